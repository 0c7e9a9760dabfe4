"""How a table presents a game to people. Each game's part is in the module of its name."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar

from glowgrid._core.views import Preview
from glowgrid.description import game_module
from glowgrid.games import Game

if TYPE_CHECKING:
    from glowgrid.table.events import Event, Moved
    from glowgrid.table.view import View

SomeGame = TypeVar("SomeGame", bound=Game)

ADVISER = "deep:200ms"
"""The bot that gives hints. Its budget is one of time, so that they come as quickly on a Pi."""


class Advice(int):
    """The number of a good action, with what people are told about it."""

    outlook: str
    """What the adviser expects, and whether that is proven, in a few words."""
    route: Sequence[Preview]
    """In a race, the player's next few moves, from this action on."""

    def __new__(cls, action: int, outlook: str = "", route: Sequence[Preview] = ()) -> Self:
        advice = super().__new__(cls, action)
        advice.outlook, advice.route = outlook, route
        return advice


class Presenter(Generic[SomeGame]):
    """Answers the table's and the front ends' questions about one position."""

    GOAL: ClassVar[str]
    """What a newcomer must know first, in one sentence."""
    RULES: ClassVar[tuple[str, ...]]
    """The rules, in a few paragraphs. Stars enclose what is bold."""

    def __init__(self, game: SomeGame) -> None:
        self.game = game

    def rules(self) -> list[str]:
        """The paragraphs of the rules as they apply to this game. They name no flags."""
        return [*self.RULES, *self.remarks()]

    def remarks(self) -> list[str]:
        """Paragraphs that say what this game's options mean."""
        raise NotImplementedError

    def warning(self) -> str | None:
        """What whoever chose these options should know before play begins."""
        return None

    def progress(self) -> str:
        """How far the game has got, in a few words."""
        raise NotImplementedError

    def countdown(self) -> str | None:
        """A few words of warning, once a limit is about to cut an unfinished game short."""
        raise NotImplementedError

    def scores(self) -> Sequence[int]:
        """Each player's, if the game keeps any."""
        return ()

    def details(self) -> dict[str, Any]:
        """What a page draws besides the position, such as the last moves, in JSON's types."""
        raise NotImplementedError

    def advise(self, player: int) -> Advice:
        """What `ADVISER` recommends."""
        raise NotImplementedError

    def paces(self, view: "View") -> float:
        """How long people need to take in the view's events, as a multiple of the bots' pace."""
        raise NotImplementedError

    def in_words(self, action: str) -> str:
        """An action's name, as a sentence for people has it."""
        return action

    def describe_choices(self, actions: Sequence[str]) -> list[str]:
        """If all choose at once, what each did to reach this position, in a word or two."""
        raise NotImplementedError

    # Only a game that is played in turns needs the next two.

    def events_of(self, player: int, action: int) -> list["Event"]:
        """What will happen when this legal action is played."""
        raise NotImplementedError

    def describe(self, move: "Moved") -> str:
        """What the player did to reach this position, as the rest of a sentence."""
        raise NotImplementedError


def presenter(game: Game) -> Presenter[Game]:
    found: Presenter[Game] = game_module(__package__, game.name).PRESENTER(game)
    return found


def bold_runs(paragraph: str) -> list[tuple[str, bool]]:
    """Each stretch of a paragraph, and whether it is bold."""
    return [(run, index % 2 == 1) for index, run in enumerate(paragraph.split("*")) if run]
