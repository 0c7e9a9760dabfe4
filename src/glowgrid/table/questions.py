"""What takes thought: a bot's next action, and a hint. Neither needs the table's lock."""

from dataclasses import dataclass

from glowgrid._core.arguments import whole_number
from glowgrid._core.errors import IllegalMove
from glowgrid._core.names import COLOURS
from glowgrid.bots import BotError, hint
from glowgrid.games import Maze, ZBot
from glowgrid.table.seats import Occupant
from glowgrid.table.view import View

ADVISER = "search:200ms"
"""A budget of time, so that a hint comes as quickly on a Pi."""


@dataclass(frozen=True, eq=False)
class Question:
    """A bot is asked for its action, on a copy of the game."""

    turn: int
    player: int
    occupant: Occupant
    game: ZBot | Maze

    def think(self) -> int:
        assert self.occupant.bot
        return self.occupant.bot(self.game, self.player)

    def failure(self, error: BaseException) -> str:
        cause = error.cause if isinstance(error, BotError) else repr(error)
        return f"{COLOURS[self.player].capitalize()} cannot move: {cause}"


def check_hint(view: View, player: int) -> None:
    if whole_number(player, "player", 0, view.game.players - 1) not in view.waiting:
        raise IllegalMove(f"{COLOURS[player]} has nothing to decide just now")


def advice(view: View, player: int) -> int:
    check_hint(view, player)
    if isinstance(view.game, ZBot):
        return hint(view.game, ADVISER).action
    return hint(view.game, ADVISER).best(player)
