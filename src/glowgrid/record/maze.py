"""Maze to the Middle to and from a record."""

from itertools import groupby
from typing import Any

from glowgrid._core.errors import shown
from glowgrid._core.maze import MazeCore
from glowgrid._core.names import MAZE_ACTIONS
from glowgrid.record.document import Document, cell_number
from glowgrid.record.line import Line
from glowgrid.record.moves import play_maze_moves
from glowgrid.record.writing import compose, spaced

SIDE = 5
MAX_HEIGHT = 19
NO_CLICK = "none"


def read_maze(document: Document, game: MazeCore) -> None:
    """Makes `game` the one that the record holds."""
    options: dict[str, Any] = document.options(
        numbers=("players", "round-limit"), words=("clicks", "guard")
    )
    cubes = document.words("cubes") if "cubes" in document else None
    if cubes is not None and 2 <= len(cubes) <= 4:
        options.setdefault("players", len(cubes))
    with document.blaming_lines():
        MazeCore.__init__(game, **options)
        game._start(
            _heights(document) if "board" in document else None,
            cubes,
            document.number("round") if "round" in document else 0,
            document.word("step", default="click"),
            _clicked(document),
        )
    play_maze_moves(game, document.moves)


def _clicked(document: Document) -> list[str | None] | None:
    words = document.words("clicked")
    return [None if word in (NO_CLICK, "-") else word for word in words] if words else None


def _heights(document: Document) -> list[list[int]]:
    lines = [line for line in document.rows if line.content]
    rows = [_row(document, line) for line in lines]
    # The Jalak arena's /savecolumns writes one height to a line.
    if len(rows) == 1 or all(len(row) == 1 for row in rows):
        heights = [height for row in rows for height in row]
        if len(heights) != SIDE**2:
            raise document.error("board", f"the board has {len(heights)} heights, and needs 25")
        return [heights[i : i + SIDE] for i in range(0, SIDE**2, SIDE)]
    for line, row in zip(lines, rows, strict=True):
        if len(row) != SIDE:
            fault = "short" if len(row) < SIDE else "long"
            raise document.row_error(
                line.number, f"this row is {fault}: it has {len(row)} heights, and needs 5"
            )
    if len(rows) != SIDE:
        raise document.error("board", f"the board has {len(rows)} rows, and needs 5")
    return rows


def _row(document: Document, line: Line) -> list[int]:
    words = line.words
    if len(words) == 1 and len(words[0]) == SIDE and words[0].isdecimal():
        words = list(words[0])
    heights = []
    for word in words:
        height = cell_number(word)
        if height is None or not 0 <= height <= MAX_HEIGHT:
            raise document.row_error(
                line.number,
                f"{shown(word)} is no height; write five numbers from 0 to 19, with spaces between",
            )
        heights.append(height)
    return heights


def write_maze(game: MazeCore) -> str:
    start, standard = game.root(), MazeCore(game.players)
    settings = start.options
    if settings.pop("guard"):
        settings["guard"] = "on"
    if start.cubes != standard.cubes:
        settings["cubes"] = spaced(start.cubes)
    if start.round:
        settings["round"] = start.round
    begins_with_push = start.phase == "push"
    if begins_with_push:
        settings["step"] = "push"
    if any(start.clicked):
        settings["clicked"] = spaced(square or NO_CLICK for square in start.clicked)
    board = []
    if start.heights != standard.heights:
        width = len(str(max(map(max, start.heights))))
        board = [spaced(f"{height:{width}}" for height in row) for row in start.heights]
    steps = enumerate(game.history, start=begins_with_push)
    rounds = [
        spaced(MAZE_ACTIONS[action] for _, step in both for action in step)
        for _, both in groupby(steps, key=lambda numbered: numbered[0] // 2)
    ]
    return compose("maze", settings, board, rounds)
