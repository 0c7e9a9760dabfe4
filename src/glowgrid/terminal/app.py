"""The screen: it shows a table's views, and hands keys and clicks to the table."""

import os
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import ClassVar

from rich.console import RenderableType
from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.events import Click, Event, Key
from textual.screen import ModalScreen
from textual.widgets import Footer, Static

from glowgrid import shutdown
from glowgrid._core.errors import IllegalMove, printable
from glowgrid._core.names import COLOURS
from glowgrid._core.native import in_setup
from glowgrid.board.controls.pads import is_typing
from glowgrid.description import DESCRIPTIONS, game_module
from glowgrid.games import Game
from glowgrid.table import Host, TooLate, View, events
from glowgrid.table.host import SAVE_PATIENCE
from glowgrid.table.presenter import Advice, presenter
from glowgrid.table.view import Invitation
from glowgrid.terminal.dialogs import LinkDialog, RulesDialog
from glowgrid.terminal.review import ReviewDialog
from glowgrid.terminal.scene import FAINT, Choice, Scene, Styles, fitted
from glowgrid.text import status

_WIDTH, _NEWS_LINES = 80, 2
_AGAIN = "Press r again to leave this game for a rematch."


class GameApp(App[bool]):
    """Its result is true if Ctrl-C ended it."""

    TITLE = "glowgrid"
    ALLOW_SELECT = False
    ENABLE_COMMAND_PALETTE = False
    CSS_PATH = "app.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark,f1", "rules", "rules"),
        Binding("h,H", "hint", "hint"),
        Binding("u,U", "undo", "undo"),
        Binding("r,R", "rematch", "rematch"),
        Binding("v,V", "review", "review"),
        Binding("w,W", "invite", "web link"),
        Binding("q,Q", "quit", "quit"),
        Binding("ctrl+c", "interrupt", show=False, priority=True),
        Binding("ctrl+z", "suspend_process", show=False, priority=True),
    ]

    def __init__(
        self, host: Host, palette: str = "standard", invitation: Invitation | None = None
    ) -> None:
        # Otherwise Textual answers NO_COLOR with greys, which are colours too.
        super().__init__(ansi_color="NO_COLOR" in os.environ)
        self._host, self._table, self._styles = host, host.table, Styles(palette)
        self._invitation = invitation
        self._view = self._table.view()
        self._arrivals = deque[View]()
        self._news = deque[str](maxlen=_NEWS_LINES)
        self._choice: Choice | None = None
        self._notice = ""
        self.crashed = False
        names = ("title", "board", "side", "news", "prompt", "notice", "keys")
        self._parts = {name: Static(id=name) for name in names}

    def compose(self) -> ComposeResult:
        title, board, side, *lines = self._parts.values()
        yield from (title, Horizontal(board, side), *lines, Footer())

    def on_mount(self) -> None:
        self._unsubscribe = self._table.subscribe(self._arrive)
        self._catch_up()
        self.action_invite()
        self.set_interval(shutdown.POLL_SECONDS, self._exit_on_signal)

    def panic(self, *renderables: RenderableType) -> None:
        """Textual calls this when its input thread fails, and leaves the return code at 0."""
        self.crashed = True
        super().panic(*renderables)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "review":
            return self._view.game.over
        return action != "invite" or self._invitation is not None

    def on_unmount(self) -> None:
        self._unsubscribe()

    async def on_event(self, event: Event) -> None:
        """A board's keyboard control types into the terminal too, and acts on that key itself."""
        if not (isinstance(event, Key) and event.key != "ctrl+c" and is_typing()):
            await super().on_event(event)

    def on_key(self, event: Key) -> None:
        key = event.key.lower().removeprefix("shift+")
        if isinstance(self.screen, ModalScreen):
            return
        if key == "d" and in_setup(self._view.game):
            self._ask(lambda: self._table.deal(turn=self._view.turn))
        elif self._choice and key != "r":
            self._choose(self._scene(self._choice).pressed(self._choice, key))

    def on_click(self, event: Click) -> None:
        # The second half of a double click would choose for the next person.
        repeated = event.chain > 1 and self._people_seated() > 1
        if self._choice is None or repeated or isinstance(self.screen, ModalScreen):
            return
        at, scene = event.screen_offset, self._scene(self._choice)
        board, side = self._parts["board"].region, self._parts["side"].region
        if board.contains_point(at):
            self._choose(scene.clicked_board(*(at - board.offset), event.button != 1 or event.ctrl))
        elif side.contains_point(at):
            self._choose(scene.clicked_side(*(at - side.offset)))

    def action_rules(self) -> None:
        self.push_screen(RulesDialog(self._view.game, self._scene(None).LEGEND))

    def action_invite(self) -> None:
        if self._invitation:
            self.push_screen(LinkDialog(self._invitation, self._view, self._styles))

    def action_hint(self) -> None:
        def think() -> None:
            if (choice := self._choice) is None:
                raise IllegalMove("hints are for your own turn")
            answer = self._host.hint(choice.player)
            answer.add_done_callback(lambda _: self.call_later(self._show_hint, choice, answer))
            self._notice = "Thinking of a hint..."

        self._ask(think)

    def action_undo(self) -> None:
        self._ask(self._table.undo)

    def action_rematch(self) -> None:
        if self._view.game.over or self._notice == _AGAIN:
            self._ask(self._table.rematch)
        else:
            self._notice = _AGAIN
            self._redraw()

    def action_review(self) -> None:
        self.push_screen(ReviewDialog(self._view.game))

    def action_interrupt(self) -> None:
        self.exit(True)

    def _exit_on_signal(self) -> None:
        if shutdown.requested():
            self.exit()

    def _arrive(self, view: View) -> None:
        """Runs on any thread."""
        self._arrivals.append(view)
        self.call_later(self._catch_up_if_behind)

    def _catch_up_if_behind(self) -> None:
        if self._arrivals:
            self._catch_up()

    def _show_hint(self, choice: Choice, answer: Future[Advice | None]) -> None:
        if choice is not self._choice:
            return
        if error := answer.exception():
            self._notice = f"There is no hint: {error}"
        elif (advice := answer.result()) is not None:
            name = self._view.game.action_name(advice)
            self._scene(choice).take_hint(choice, name)
            choice.route = advice.route
            self._notice = f"Hint: {presenter(self._view.game).in_words(name)} ({advice.outlook})"
        self._redraw()

    def _choose(self, action: str | None) -> None:
        def play() -> None:
            if action is None or (choice := self._choice) is None:
                return
            try:
                self._table.play(choice.player, action, turn=self._view.turn)
            except IllegalMove as refusal:
                if choice.secret and not isinstance(refusal, TooLate):
                    raise IllegalMove("that is not allowed; choose again") from None
                raise

        self._ask(play)

    def _ask(self, request: Callable[[], None]) -> None:
        """Shows the outcome at once, so that the next key meets the position that it led to."""
        self._notice = ""
        try:
            request()
        except IllegalMove as refusal:
            self._notice = f"Sorry: {refusal}."
        self._catch_up()

    def _catch_up(self) -> None:
        views = [self._arrivals.popleft() for _ in range(len(self._arrivals))]
        if views:
            self._host.wait_until_saved(SAVE_PATIENCE)
        for view in views:
            before, self._view = self._view, view
            self._add_news(view)
            if before.game.over != view.game.over:
                self.screen_stack[0].refresh_bindings()
            asked = self._view.people[0] if self._view.people else None
            if before.turn != self._view.turn or asked != (self._choice and self._choice.player):
                self._choice = None if asked is None else self._new_choice(asked, before)
                self._notice = _AGAIN if self._notice == _AGAIN else ""
        self._redraw()

    def _add_news(self, view: View) -> None:
        # The rest of the screen shows these, and they would push the last moves out of sight.
        shown = events.Ready | events.Trouble | events.Ended
        if any(isinstance(event, events.Started | events.Undone) for event in view.events):
            self._news.clear()
        told = [events.describe(e, view) for e in view.events if not isinstance(e, shown)]
        if events.Started() in view.events:  # the seats can fill a line
            self._news.append(told.pop(0))
        if told:
            self._news.append("  ".join(told))

    def _new_choice(self, player: int, before: View) -> Choice:
        game = self._view.game
        last = self._choice.cursor if self._choice and before.game.options == game.options else None
        secret = DESCRIPTIONS[game.name].simultaneous and self._people_seated() > 1
        return Choice(player, self._scene(None).first_cursor(player, last), secret)

    def _people_seated(self) -> int:
        return sum(seat.human for seat in self._view.seats)

    def _scene(self, choice: Choice | None) -> Scene[Game]:
        game = self._view.game
        kind: type[Scene[Game]] = game_module(__package__, game.name).SCENE
        return kind(game, self._view, choice, self._styles)

    def _title(self) -> Text:
        game = self._view.game
        title = Text.assemble(
            (DESCRIPTIONS[game.name].title, "bold"), (f" · {presenter(game).progress()}", FAINT)
        )
        if self._invitation and len(title) + len(self._invitation.link) < _WIDTH:
            title.append(self._invitation.link.rjust(_WIDTH - len(title)))
        return title

    def _news_or_troubles(self) -> Text:
        if self._view.troubles:
            return Text(" ".join(f"! {trouble}" for trouble in self._view.troubles), "bold")
        return Text("\n").join(fitted(line, _WIDTH) for line in self._news)

    def _prompt(self, scene: Scene[Game]) -> Text:
        view, choice = self._view, self._choice
        if choice:
            asking = f" {COLOURS[choice.player].capitalize()}, {scene.task(choice)}"
            return Text.assemble(self._styles.badge(choice.player), asking)
        if view.game.over:
            return Text(f"{status(view.game)} Press r for a rematch.")
        return Text(f"Waiting for {', '.join(COLOURS[player] for player in view.waiting)}...")

    def _redraw(self) -> None:
        scene = self._scene(self._choice)
        if isinstance(self.screen, LinkDialog):
            self.screen.show(self._view)
        texts = {
            "title": self._title(),
            "board": scene.board(),
            "side": scene.side(),
            "news": self._news_or_troubles(),
            "prompt": self._prompt(scene),
            "notice": Text(printable(self._notice)),
            "keys": Text(scene.keys()),
        }
        for name, text in texts.items():
            if self._parts[name].content != text:
                self._parts[name].update(text, layout=False)
