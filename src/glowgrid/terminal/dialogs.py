"""The screens that cover the game for a while: the rules, and the web page's link."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Footer, Static

from glowgrid.description import DESCRIPTIONS
from glowgrid.games import Game
from glowgrid.table.presenter import bold_runs, presenter
from glowgrid.table.view import Invitation, View
from glowgrid.terminal.scene import FAINT, Styles, fitted

_NAME_WIDTH = 16


class RulesDialog(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,question_mark,f1,enter,space,q", "dismiss", "back to the game")
    ]

    def __init__(self, game: Game, legend: str) -> None:
        super().__init__()
        about = DESCRIPTIONS[game.name]
        heading = f"*{about.title}*, {about.credit}"
        self._text = "\n\n".join([heading, *presenter(game).rules(), legend])

    def compose(self) -> ComposeResult:
        runs = [(run, "bold" if bold else "") for run, bold in bold_runs(self._text)]
        with VerticalScroll():
            yield Static(Text.assemble(*runs))
        yield Footer()


class LinkDialog(ModalScreen[None]):
    """Shows the link and its QR code, and who has joined so far."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,escape,space,w,W", "dismiss", "to the game"),
        Binding("q,Q", "app.quit", "quit"),
    ]

    def __init__(self, invitation: Invitation, view: View, styles: Styles) -> None:
        super().__init__()
        self._invitation, self._inks = invitation, styles
        self._guests = Static(self._seats_and_advice(view), id="guests")

    def compose(self) -> ComposeResult:
        yield Static(Text.assemble("Join at ", (self._invitation.link, "bold")), id="link")
        qr = Text.assemble((self._invitation.qr, "#ffffff on #000000"))
        yield Horizontal(Static(qr, id="qr"), self._guests)
        yield Footer()

    def show(self, view: View) -> None:
        self._guests.update(self._seats_and_advice(view))

    def _seats_and_advice(self, view: View) -> Text:
        text = Text()
        for player, seat in enumerate(view.seats):
            where = "on the web" if seat.remote else "free, or here" if seat.human else "a bot"
            name = fitted(seat.label, _NAME_WIDTH)
            text += Text.assemble(self._inks.badge(player), " ", name, (f" {where}\n", FAINT))
        return text.append("\n" + "\n".join(self._invitation.advice))
