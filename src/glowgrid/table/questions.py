"""What takes thought: a bot's next action, and a hint. Neither needs the table's lock."""

from dataclasses import dataclass

from glowgrid._core.arguments import whole_number
from glowgrid._core.errors import IllegalMove
from glowgrid._core.names import COLOURS
from glowgrid.games import Maze, ZBot
from glowgrid.table.seats import Occupant
from glowgrid.table.stand_in import hint
from glowgrid.table.view import View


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
        cause = str(error).partition("\n")[0] or type(error).__name__
        return f"{COLOURS[self.player].capitalize()} cannot move: {cause}"


def check_hint(view: View, player: int) -> None:
    if whole_number(player, "player", 0, view.game.players - 1) not in view.waiting:
        raise IllegalMove(f"{COLOURS[player]} has nothing to decide just now")


def advice(view: View, player: int) -> int:
    check_hint(view, player)
    found = hint(view.game)
    return int(found.action if isinstance(view.game, ZBot) else found.best(player))
