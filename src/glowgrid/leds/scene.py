"""What each game supplies to be played on LEDs. Its part is in the module of its name."""

from typing import Any, ClassVar, Generic

from glowgrid.board.settings import Size
from glowgrid.description import game_module
from glowgrid.games import Game
from glowgrid.table.presenter import SomeGame


class Scene(Generic[SomeGame]):
    """How a game is offered on a board, and the words that go with it."""

    SMALLEST_GOOD_SIDE: ClassVar[int]
    """On a smaller panel, a board starts with another game."""
    INSTRUCTIONS: ClassVar[dict[str, str]]
    """For each phase, how to enter an action with a stick and a button."""
    DEMO_OPTIONS: ClassVar[dict[str, Any]]
    """For bots that play by themselves. A limit should end a game that stalls, as that is dull."""

    def options_for(self, panel: Size, options: dict[str, Any]) -> dict[str, Any]:
        """These options, with those that are left out chosen to suit a panel."""
        return options

    def instruction(self, game: SomeGame) -> str:
        return self.INSTRUCTIONS[game.phase]

    def standings(self, game: SomeGame) -> str:
        """Who is ahead, as a sentence, if the game keeps a score."""
        return ""


def scene(game: str) -> Scene[Game]:
    found: Scene[Game] = game_module(__package__, game).SCENE()
    return found
