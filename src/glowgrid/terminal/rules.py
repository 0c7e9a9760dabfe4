"""The rules, on one screen."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Footer, Static

from glowgrid.games import Maze, ZBot
from glowgrid.table import briefing

_LEGENDS = {
    ZBot.name: "◆ is a point and ▒ a wall. A capital letter is a bot, small letters are its last "
    "path, and xRx has crashed. The numbers show where each steer lands, laid out like a keypad: "
    "5 coasts, and ! is a crash.",
    Maze.name: "*Sharing a keyboard?* Type your choice or use the mouse, and the screen shows "
    "nothing of it. The arrow keys and hints do show a cursor, so the others should look away.",
}


class Rules(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,question_mark,f1,enter,space,q", "dismiss", "back to the game")
    ]
    DEFAULT_CSS = "Rules { background: $background; } Rules VerticalScroll { padding: 0 1; }"

    def __init__(self, game: ZBot | Maze) -> None:
        super().__init__()
        self._game = game

    def compose(self) -> ComposeResult:
        game = self._game
        *rules, options = briefing.paragraphs(game)
        heading = f"*{briefing.TITLES[game.name]}*, {briefing.CREDITS[game.name]}"
        text = "\n\n".join([heading, *rules, _LEGENDS[game.name], options])
        runs = [(run, "bold" if bold else "") for run, bold in briefing.runs(text)]
        with VerticalScroll():
            yield Static(Text.assemble(*runs))
        yield Footer()
