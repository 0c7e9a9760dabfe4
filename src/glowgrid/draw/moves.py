"""The last moves of a game, as the core tells them."""

from typing import NamedTuple

from glowgrid._core.maze import MazeCore
from glowgrid._core.names import STEERS, square_xy
from glowgrid._core.views import Preview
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
    before, drives = game.copy(), dict[int, Drive]()
    # Nobody loses two turns in a row, so two rounds hold a move of everybody.
    for _ in range(2 * game.players):
        try:
            steer = before.undo()
        except IndexError:
            break
        player = before.to_move
        if steer >= len(STEERS) or player is None:
            break
        if player not in drives:
            drives[player] = Drive(player, before.bots[player].at or "", before.preview(steer))
            if len(drives) == game.players:
                break
    return list(drives.values())


def landings(game: ZBotCore) -> list[tuple[int, int, Preview]]:
    """The x and y that each steer aims at, and what it does. An aim may be off the board."""
    if game.phase != "race" or game.to_move is None:
        return []
    bot = game.bots[game.to_move]
    x, y = square_xy(bot.at or "")
    x, y = x + bot.velocity[0] - 1, y + bot.velocity[1] - 1
    return [(x + steer % 3, y + steer // 3, game.preview(steer)) for steer in range(len(STEERS))]
