"""What front ends tell people about a game: its name, its progress and its rules in a few lines."""

from glowgrid.games import Maze, ZBot

TITLES = {ZBot.name: "Z-Bot Racers", Maze.name: "Maze to the Middle"}
CREDITS = {ZBot.name: "from Peegue's Puzzle Page", Maze.name: "by CarlPalmner"}

_RULES = {
    ZBot.name: (
        "Collect more points than anybody else. To set up, players take turns to shade the "
        "points, and then each picks where the next player starts.",
        "*Your bot keeps its velocity.* A steer changes it by one at most, across and up, and the "
        "bot then drives that far in a straight line.",
        "*A point that you drive over scores 1 and becomes a wall.* Hitting a wall or the edge is "
        "a *crash*: you stop dead and lose your next turn. You may drive over another bot, but "
        "not stop on it.",
        "The race ends when the points are gone or walled off, or when the idle limit passes with "
        "no score.",
    ),
    Maze.name: (
        "Be the first to rest your cube on the centre, c3. Cubes that get there together tie.",
        'A round has two steps. In each, the Arbiter calls "Choose!", everybody chooses in '
        'secret, and at "Go!" all the choices happen at once.',
        "*Click.* Raise or lower a column by one. Heights run from 0 to 19, and cubes ride their "
        "columns.",
        "*Push.* Slide your cube along its row or column, as far as you like or not at all, over "
        "squares of exactly its own height. Cubes pass each other and may share a square.",
    ),
}
_GUARDED = (
    "*Guard* is on: you may not click the centre, the column under a rival's cube, or the column "
    "that you clicked last round."
)
_UNGUARDED = "With two players, either can force a draw. Play with --guard to stop that."


def paragraphs(game: ZBot | Maze) -> list[str]:
    """The rules, and last this game's options. Stars enclose what is bold."""
    rules, options = list(_RULES[game.name]), game.options
    if options.get("guard"):
        rules.append(_GUARDED)
    elif isinstance(game, Maze) and game.players == 2:
        rules.append(_UNGUARDED)
    chosen = [
        f"{name.replace('_', ' ')} {value or 'none'}"
        for name, value in options.items()
        if name not in ("players", "size", "guard")
    ]
    return [*rules, f"This game: {', '.join(chosen)}."]


def runs(paragraph: str) -> list[tuple[str, bool]]:
    """Each stretch of a paragraph, and whether it is bold."""
    return [(run, index % 2 == 1) for index, run in enumerate(paragraph.split("*")) if run]


def progress(game: ZBot | Maze) -> str:
    if isinstance(game, Maze):
        limit, current = game.options["round_limit"], game.round + (not game.over)
        return f"round {current}" + (f" of {limit}" if limit else "")
    left = len(game.points)
    return f"{left} point{'s' * (left != 1)}{' left' * (game.phase != 'shade')}"
