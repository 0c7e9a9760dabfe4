"""The last and the next moves of a game, as the core tells them."""

from functools import cache, lru_cache
from typing import NamedTuple

from glowgrid._core.maze import MazeCore
from glowgrid._core.names import STEERS, ZBOT_SQUARES, square_xy
from glowgrid._core.views import Preview, Racer
from glowgrid._core.zbot import ZBotCore


class Drive(NamedTuple):
    """A race move that has been played."""

    player: int
    start: str
    move: Preview


def step_back(game: MazeCore) -> tuple[MazeCore, tuple[int, ...]] | None:
    """The game before its last step, and that step."""
    before = game.copy()
    try:
        return before, before.undo()
    except IndexError:
        return None


def last_drives(game: ZBotCore) -> list[Drive]:
    """Each bot's last move, if the history has it, the newest first."""
    before, players = game.copy(), game.players
    drives: dict[int, Drive] = {}
    # Nobody loses two turns in a row, so two rounds hold a move of everybody.
    for _ in range(2 * players):
        try:
            steer = before.undo()
        except IndexError:
            break
        player = before.to_move
        if steer >= len(STEERS) or player is None:
            break
        if player not in drives:
            drives[player] = _drive(before.pack(), player, steer)
            if len(drives) == players:
                break
    return list(drives.values())


@lru_cache(maxsize=64)
def _drive(packed: bytes, player: int, steer: int) -> Drive:
    """Remembered, since a move stays in the picture for a whole round."""
    game = ZBotCore.unpack(packed)
    return Drive(player, game.bots[player].at or "", game.preview(steer))


def landings(game: ZBotCore, bots: list[Racer]) -> list[tuple[str, Preview]]:
    """Each steer's landing square and move, in the race. An aim past the edge is on the edge."""
    if game.phase != "race" or game.to_move is None:
        return []
    at, (speed_x, speed_y), *_ = bots[game.to_move]
    (x, y), (width, height) = square_xy(at or ""), game.size
    columns, rows = _around(x + speed_x, width), _around(y + speed_y, height)
    aims = [ZBOT_SQUARES[16 * row + column] for row in rows for column in columns]
    return list(zip(aims, map(game.preview, STEERS), strict=True))


@cache
def _around(middle: int, side: int) -> list[int]:
    return [min(max(middle + change, 0), side - 1) for change in (-1, 0, 1)]


def slides(game: MazeCore, player: int) -> list[str]:
    """Where a cube can be pushed now, besides its own square."""
    if game.phase != "push":
        return []
    cube = game.cubes[player]
    return [to for to in map(game.action_name, game.legal_actions(player)) if to != cube]
