"""The rules, on one screen."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Footer, Static

from glowgrid.games import Maze, ZBot

_ZBOT = """\
[b]Z-Bot Racers[/], from Peegue's Puzzle Page

Collect more points (◆) than anybody else. To set up, players take turns to shade the points, \
and then each picks where the next player starts.

[b]Your bot keeps its velocity.[/] A steer changes it by one at most, across and up, and the bot \
then drives that far in a straight line. The numbers on the board show where each steer lands, \
laid out like a keypad: 5 coasts.

[b]A point that you drive over scores 1 and becomes a wall[/] (▒). Hitting a wall or the edge is \
a [b]crash[/] (!): you stop dead and lose your next turn. You may drive over another bot, but \
not stop on it.

The race ends when the points are gone or walled off, or when the idle limit passes with no score.

A capital letter is a bot, small letters are its last path, and xRx has crashed.
"""

_MAZE = """\
[b]Maze to the Middle[/], by CarlPalmner

Be the first to rest your cube on the centre, c3. Cubes that get there together tie.

A round has two steps. In each, the Arbiter calls "Choose!", everybody chooses in secret, and \
at "Go!" all the choices happen at once.

[b]Click.[/] Raise or lower a column by one. Heights run from 0 to 19, and cubes ride their \
columns.

[b]Push.[/] Slide your cube along its row or column, as far as you like or not at all, over \
squares of exactly its own height. Cubes pass each other and may share a square.

[b]Sharing a keyboard?[/] Type your choice or use the mouse, and the screen shows nothing of it. \
The arrow keys and hints do show a cursor, so the others should look away.
"""
_GUARDED = (
    "[b]Guard[/] is on: you may not click the centre, the column under a rival's cube, or the "
    "column that you clicked last round.\n"
)
_UNGUARDED = "With two players, either can force a draw. Play with --guard to stop that.\n"


class Rules(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,question_mark,f1,enter,space,q", "dismiss", "back to the game")
    ]
    DEFAULT_CSS = "Rules { background: $background; } Rules VerticalScroll { padding: 0 1; }"

    def __init__(self, game: ZBot | Maze) -> None:
        super().__init__()
        self._game = game

    def compose(self) -> ComposeResult:
        game, options = self._game, self._game.options
        text = _ZBOT if isinstance(game, ZBot) else _MAZE
        if options.get("guard"):
            text += "\n" + _GUARDED
        elif isinstance(game, Maze) and game.players == 2:
            text += "\n" + _UNGUARDED
        rules = [
            f"{name.replace('_', ' ')} {value or 'none'}"
            for name, value in options.items()
            if name not in ("players", "size", "guard")
        ]
        with VerticalScroll():
            yield Static(f"{text}\nThis game: {', '.join(rules)}.")
        yield Footer()
