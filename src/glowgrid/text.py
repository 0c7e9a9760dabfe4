"""Games as plain text, with no colour codes."""

from glowgrid._core.game import GameCore
from glowgrid._core.maze import MazeCore
from glowgrid._core.names import COLOURS, COLUMNS, square_name
from glowgrid._core.zbot import ZBotCore

_TASKS = {"shade": "to shade a square", "place": "to pick the next start", "race": "to move"}
_ENDS = {
    "collected": "every point is collected",
    "sealed": "no bot can reach a point",
    "idle": "the idle limit is reached",
    "centre": "the centre is reached",
    "rounds": "the round limit is reached",
}


def zbot_cells(game: ZBotCore) -> list[list[str]]:
    """The board in a record's symbols, top row first."""
    symbols = dict.fromkeys(game.points, "*") | dict.fromkeys(game.walls, "X")
    symbols |= {bot.at: str(number) for number, bot in enumerate(game.bots, start=1) if bot.at}
    width, height = game.size
    return [
        [symbols.get(square_name(x, y), ".") for x in range(width)] for y in reversed(range(height))
    ]


def zbot_text(game: ZBotCore) -> str:
    lines = _framed(zbot_cells(game))
    for label, bot in zip(player_labels(game.players), game.bots, strict=True):
        if bot.at:
            motion = "stunned" if bot.stunned else "velocity {},{}".format(*bot.velocity)
            lines.append(f"{label}  {bot.at:3}  score {bot.score:<2}  {motion}")
    return "\n".join([*lines, status(game)])


def maze_text(game: MazeCore) -> str:
    """Each cube shows as the initial of its colour, after the height of its column."""
    cubes = game.cubes
    initials = {
        square: "".join(COLOURS[p][0] for p, cube in enumerate(cubes) if cube == square)
        for square in cubes
    }
    room = max(map(len, initials.values()))
    cells = [
        [f"{height:2}{initials.get(square_name(x, y), ''):{room}}" for x, height in enumerate(row)]
        for y, row in zip(reversed(range(5)), game.heights, strict=True)
    ]
    lines = _framed(cells, letter_at=1)
    labels = player_labels(game.players)
    lines += [f"{label}  {cube}" for label, cube in zip(labels, cubes, strict=True)]
    return "\n".join([*lines, status(game)])


def status(game: GameCore) -> str:
    """What is to happen next, or how the game ended."""
    if isinstance(game, ZBotCore) and game.to_move is not None:
        return f"{COLOURS[game.to_move].capitalize()} {_TASKS[game.phase]}."
    if isinstance(game, MazeCore) and not game.over:
        return f"Round {game.round + 1}: all to {game.phase}."
    return _result(game)


def player_labels(players: int) -> list[str]:
    """Each player's number and colour, padded to one width."""
    width = max(map(len, COLOURS[:players]))
    return [f"{player + 1} {COLOURS[player]:{width}}" for player in range(players)]


def _framed(cells: list[list[str]], letter_at: int = 0) -> list[str]:
    margin, cell_width = len(str(len(cells))), len(cells[0][0])
    letters = [
        f"{' ' * letter_at}{letter}".ljust(cell_width) for letter in COLUMNS[: len(cells[0])]
    ]
    lines = [f"{len(cells) - i:{margin}} | {' '.join(row)}" for i, row in enumerate(cells)]
    lines.append(f"{'':{margin}}   {' '.join(letters)}")
    return [line.rstrip() for line in lines]


def _result(game: GameCore) -> str:
    *others, last = [COLOURS[player] for player in game.winners] or ["nobody"]
    outcome = f"{', '.join(others)} and {last} tie" if others else f"{last} wins"
    return f"{outcome.capitalize()}: {_ENDS[game.end or '']}."
