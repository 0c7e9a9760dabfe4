"""What a display is."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from glowgrid.board.settings import Size

Pixels: TypeAlias = NDArray[np.uint8]


class Display(ABC):
    """Set `size` and write `show`.

    An OSError from `show` means that the display is absent. It is then tried again each second, on
    another thread.
    """

    __module__ = "glowgrid.board"

    size: Size
    """Width and height. Without it, the `size` setting, or else 16x16."""

    strip: bool = False
    """True for a chain of LEDs. It gets a layout, gamma, the current limit and RGB order."""

    resend: float | None = None
    """Show a still frame again after this many seconds, on another thread."""

    @abstractmethod
    def show(self, pixels: Pixels, /) -> None:
        """`pixels` is (height, width, 3), or for a strip (LEDs, channels) in the chain's order."""

    def close(self) -> None:  # noqa: B027
        """Called once, after a last black frame."""


@dataclass(frozen=True)
class Tone:
    """How colours become levels, and what those draw. The defaults suit a WS2812B."""

    order: str = "GRB"
    gamma: float = 2.2
    brightness: float = 1
    max_milliamps: float | None = 850
    channel_milliamps: float = 20
    idle_milliamps: float = 1
    response: float = 1
    """Current goes as a level to this power, on a device that applies a curve of its own."""
    dimmest: int = 1
    """The lowest level that gives any light."""


class PadLabel(NamedTuple):
    """Whose a control is just now."""

    name: str
    """That of its player's colour."""
    colour: str
    """As #rrggbb."""
    call: str
    """What it is invited to do, if anything."""


class Caption(NamedTuple):
    """What the LEDs show, in words, for a display that has room for them."""

    text: str
    labels: Mapping[int | None, PadLabel] = {}
    """By a control's player."""
    troubles: Sequence[str] = ()
    lights: Mapping[str, object] | None = None
    """The game and its colours, for a key to the lights."""


AS_DRAWN = Tone("RGB", gamma=1, max_milliamps=None, idle_milliamps=0)
USUAL_SIZE = (16, 16)


class DisplayDriver(Display):
    """One of our own displays. It is made from its settings, and touches nothing until `open`."""

    tone = Tone()
    serpentine = True
    libraries: Sequence[str] = ()
    pins: Sequence[tuple[int, str]] = ()
    """Each GPIO pin that it takes, and what for."""
    uses_pwm = False
    """Whether it takes the Pi's PWM, which serves one display whatever the pin."""
    uses_network = False

    @abstractmethod
    def open(self, shape: tuple[int, ...]) -> None:
        """`shape` is that of the arrays to come."""
