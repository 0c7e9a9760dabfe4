"""A display or a control as it is described, checked but not yet opened."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from glowgrid._core.errors import shown
from glowgrid.board.controls.base import Builtin, Control, ControlInfo
from glowgrid.board.controls.buttons import Buttons
from glowgrid.board.controls.matrix import Matrix
from glowgrid.board.controls.pads import Gamepad, Keyboard, SenseStick
from glowgrid.board.displays.base import AS_DRAWN, USUAL_SIZE, Display, Driver, Tone
from glowgrid.board.displays.hats import SenseHat, UnicornHD
from glowgrid.board.displays.hub75 import Hub75
from glowgrid.board.displays.pwm import RpiWs281x
from glowgrid.board.displays.spi import Sk6812, Ws2812
from glowgrid.board.displays.wled import Wled
from glowgrid.board.imports import users_class, with_arguments
from glowgrid.board.inputs import Timing
from glowgrid.board.layout import Layout, Wiring
from glowgrid.board.own import Named, Own
from glowgrid.board.settings import LONGEST_SIDE, ConfigError, Section, is_size
from glowgrid.board.stage import Stage, read_tone


class Entry:
    TYPES: ClassVar[Mapping[str, type]]
    BASE: ClassVar[type]
    METHOD: ClassVar[str]

    def __init__(self, settings: Section, folder: Path, given: object = None) -> None:
        """`given` is a user's ready-made object, which stands in for the type."""
        self.settings = settings
        self.builtin: Any = None
        """If the type is one of ours, an unopened one to ask what it needs."""
        self._make: Callable[[], Any]
        if given is not None:
            self.type = type(given).__name__
            self._make = lambda: given
            cls = given
        elif ":" in (spelt := settings.text("type", "")):
            self.type = spelt
            cls = users_class(spelt, self.METHOD, folder, settings)
            self._make = with_arguments(cls, settings)
        else:
            self.type = settings.choice("type", list(self.TYPES), "")
            if not self.type:
                raise settings.missing("type", f"choose from {', '.join(self.TYPES)}")
            self._make = partial(self.TYPES[self.type], settings)
            cls = self.builtin = self._make()
        if not callable(getattr(cls, self.METHOD, None)):
            raise settings.fault(f"{self.type} has no {self.METHOD} method")
        self.given_name = settings.text("name", None)
        self.name = self.given_name or self.type
        self._read(cls)

    def _read(self, cls: Any) -> None:
        raise NotImplementedError

    def _made(self) -> Any:
        if ":" in self.type:
            return Named(self.type, self._make, self.BASE)
        made = self._make()
        return made if isinstance(made, self.BASE) else Own(made, self.BASE)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Says which entry it was that could not be opened."""
        try:
            yield
        except ConfigError as error:
            if ":" in self.name and self.name in str(error):  # it names the class already
                raise
            raise ConfigError(f"{self.name}: {error}") from error.__cause__


class DisplayEntry(Entry):
    TYPES: ClassVar = {
        "ws2812": Ws2812,
        "sk6812": Sk6812,
        "rpi-ws281x": RpiWs281x,
        "wled": Wled,
        "hub75": Hub75,
        "unicorn-hd": UnicornHD,
        "sense-hat": SenseHat,
    }
    BASE = Display
    METHOD = "show"

    def _read(self, cls: Any) -> None:
        ours = isinstance(cls, Driver)
        self.strip: bool = getattr(cls, "strip", Display.strip)
        self._size = None if ours else self.settings.size("size", None)
        wiring = Wiring(serpentine=cls.serpentine if ours else True)
        self.layout = Layout(self.settings, wiring if self.strip else None)
        usual = cls.tone if ours else Tone(order="RGB") if self.strip else AS_DRAWN
        self.tone = read_tone(self.settings, usual, white=self.strip)
        self.settings.finish()
        if ours:
            self.build()

    def build(self) -> tuple[Display, Stage]:
        display: Display = self._made()
        size = getattr(display, "size", self._size or USUAL_SIZE)
        if not is_size(size):
            raise self.settings.fault(
                f"{self.type}.size must be a width and a height of 1 to {LONGEST_SIDE}, "
                f"not {shown(size)}"
            )
        told = "size" in getattr(self._make, "keywords", ())
        if not told and self._size not in (None, tuple(size)):
            raise self.settings.fault(f"{self.type} sets its own size; leave size out")
        picture, index = self.layout.picture_size(size), self.layout.index(size)
        stage = Stage(picture, index, self.tone, None if self.strip else size)
        limit = self.tone.max_milliamps
        if limit is not None and stage.idle_milliamps >= limit:
            raise self.settings.fault(
                f"{stage.leds} LEDs draw {stage.idle_milliamps:g} mA even when dark, and the limit "
                f"is {limit:g}; set max-milliamps to what their supply can give"
            )
        return display, stage


class ControlEntry(Entry):
    TYPES: ClassVar = {
        "buttons": Buttons,
        "matrix": Matrix,
        "gamepad": Gamepad,
        "keyboard": Keyboard,
        "sense-stick": SenseStick,
    }
    BASE = Control
    METHOD = "start"

    def _read(self, cls: Any) -> None:
        def seconds(key: str, least: int, most: int, usual: float) -> float:
            return self.settings.number(f"{key}-ms", least, most, 1000 * usual) / 1000

        self.particular = isinstance(cls, Gamepad) and bool(cls.match)
        self._player = self.settings.integer("player", 1, 8, None)
        self._debounce = self.settings.number("debounce-ms", 0, 200, None)
        self._timing = Timing(
            hold=seconds("hold", 100, 10_000, Timing.hold),
            repeat_delay=seconds("repeat-delay", 50, 10_000, Timing.repeat_delay),
            repeat=seconds("repeat", 20, 10_000, Timing.repeat),
        )
        self.settings.finish()

    def build(self) -> tuple[Control, ControlInfo, Timing]:
        control: Control = self._made()
        if isinstance(control, Builtin):
            control.name = self.name
        player = control.player if self._player is None else self._player - 1
        keys = frozenset(control.keys) | ({"square"} if control.grid else set())
        debounce = control.debounce if self._debounce is None else self._debounce / 1000
        info = ControlInfo(self.name, player, keys, control.grid)
        return control, info, replace(self._timing, debounce=debounce)
