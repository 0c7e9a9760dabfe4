"""A panel and its pads in a web page: their settings. `browser_server` serves the page."""

from typing import TYPE_CHECKING, Any

from numpy.typing import NDArray

from glowgrid.board.controls.base import KEYS, ControlDriver, Report
from glowgrid.board.displays.base import USUAL_SIZE, Caption, DisplayDriver, Pixels, Tone
from glowgrid.board.layout import turned
from glowgrid.board.settings import ConfigError, Section
from glowgrid.imports import MissingExtra

if TYPE_CHECKING:
    from glowgrid.board.encoder import FrameEncoder
    from glowgrid.table import Table
    from glowgrid.web.server import PageServer

PAGE_KEYS = ("host", "port", "players")
_USUAL_MILLIAMPS, _USUAL_LEDS = 850, 256


class PagePad(ControlDriver):
    """A stick and buttons on the page."""

    keys = KEYS

    def __init__(self, player: int | None) -> None:
        self.player = player
        self.report: Report = lambda key, down: None

    def start(self, report: Report) -> None:
        self.report = report


class Browser(DisplayDriver):
    strip = True
    libraries = ("aiohttp", "ifaddr", "segno")

    def __init__(self, settings: Section) -> None:
        self.size = width, height = settings.size("size", USUAL_SIZE)
        # A larger panel gets a larger supply, or it would pass the limit even when dark.
        self.tone = Tone(max_milliamps=_USUAL_MILLIAMPS * -(-width * height // _USUAL_LEDS))
        self.host = settings.text("host", None)
        self.uses_network = self.host is not None
        self.port = settings.integer("port", 0, 65535, None)
        players = settings.integer("players", 0, 8, 1)
        self.pads = {f"pad {player + 1}": PagePad(player) for player in range(players)}
        if players == 1:
            self.pads = {"pad": PagePad(None)}
        self.turn = 0, False
        """How far the page turns the picture, and whether it mirrors it."""
        self._server: PageServer | None = None

    def mounted(self, picture: NDArray[Any]) -> NDArray[Any]:
        return turned(picture, *self.turn)

    def open(self, shape: tuple[int, ...]) -> None:
        """The page needs more than the shape, so `attach` does the work."""

    def attach(self, encoder: "FrameEncoder", name: str) -> None:
        try:
            from glowgrid.board.displays.browser_server import Viewers
        except MissingExtra as error:
            raise ConfigError(str(error)) from None
        self.name, self.link_note = name, f"panel {name}"
        self._viewers = Viewers(self, encoder)

    def serve(self, table: "Table | None") -> None:
        from glowgrid.board.displays.browser_server import serve

        try:
            self._server, self.invitation = serve(self, self._viewers, table)
        except ValueError as error:
            raise ConfigError(f"{self.name}: {error}") from None

    def show(self, pixels: Pixels) -> None:
        self._viewers.show(pixels)

    def set_caption(self, caption: Caption) -> None:
        self._viewers.set_caption(caption)

    def close(self) -> None:
        if self._server:
            self._server.close()
