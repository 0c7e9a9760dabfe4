"""The next moves of a game, as the core tells them."""  # FORWARDER: the whole file

from functools import cache

from glowgrid._core.names import STEERS, ZBOT_SQUARES, square_xy
from glowgrid._core.native import MazeCore, ZBotCore
from glowgrid._core.views import Preview, Racer


def landings(game: ZBotCore, bots: list[Racer]) -> list[tuple[str, Preview]]:
    """Each steer's landing square and move, in the race. An aim past the edge is on the edge."""
    if game.phase != "race" or game.to_move is None:
        return []
    at, (speed_x, speed_y), *_ = bots[game.to_move]
    (x, y), (width, height) = square_xy(at or ""), game.size
    columns, rows = _around(x + speed_x, width), _around(y + speed_y, height)
    aims = [ZBOT_SQUARES[16 * row + column] for row in rows for column in columns]
    return list(zip(aims, map(game.preview, STEERS), strict=True))


def steers_by_square(game: ZBotCore) -> dict[str, str]:
    """Aims past the edge share its squares, so each square gets the best of its steers."""
    aims = sorted(
        (move.legal, not move.crashed, move.points, steer, square)
        for steer, (square, move) in zip(STEERS, landings(game, game.bots), strict=False)
    )
    return {square: steer for *_, steer, square in aims}


@cache
def _around(middle: int, side: int) -> list[int]:
    return [min(max(middle + change, 0), side - 1) for change in (-1, 0, 1)]


def slides(game: MazeCore, player: int) -> list[str]:
    """Where a cube can be pushed now, besides its own square."""
    if game.phase != "push":
        return []
    cube = game.cubes[player]
    return [to for to in map(game.action_name, game.legal_actions(player)) if to != cube]
