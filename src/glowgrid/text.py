"""The plain text that all games share: the status line, players' labels and a labelled grid."""

from collections.abc import Callable
from importlib import import_module

from glowgrid._core.game import GameCore
from glowgrid._core.maze import MazeCore
from glowgrid._core.names import COLOURS, COLUMNS
from glowgrid._core.zbot import ZBotCore

_TASKS = {"shade": "to shade a square", "place": "to pick the next start", "race": "to move"}
_ENDS = {
    "collected": "every point is collected",
    "sealed": "no bot can reach a point",
    "idle": "the idle limit is reached",
    "centre": "the centre is reached",
    "rounds": "the round limit is reached",
}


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


def labelled_grid(cells: list[list[str]], letter_at: int = 0) -> list[str]:
    """The rows of a board, top first, with their numbers and the columns' letters."""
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


def __getattr__(name: str) -> Callable[[GameCore], str]:  # FORWARDER
    if name not in ("zbot_text", "maze_text"):
        raise AttributeError(name)
    return vars(import_module(f"glowgrid.record.{name[:4]}"))[name]  # type: ignore[no-any-return]
