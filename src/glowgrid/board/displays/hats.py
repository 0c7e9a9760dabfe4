"""The Unicorn HAT HD and the Sense HAT."""

import os
from contextlib import suppress
from pathlib import Path

import numpy as np

from glowgrid.board.displays.base import DisplayDriver, Pixels, Tone
from glowgrid.board.displays.spi import SpiDriver
from glowgrid.board.settings import ConfigError, Section

_START_OF_FRAME = b"\x72"


class UnicornHD(SpiDriver):
    size = (16, 16)
    tone = Tone("RGB", gamma=1, brightness=0.5, channel_milliamps=2, idle_milliamps=0)
    hertz = 9_000_000
    rest = 1 / 120

    def __init__(self, settings: Section) -> None:
        super().__init__(0, 0)

    def show(self, pixels: Pixels) -> None:
        self._transfer(_START_OF_FRAME + pixels.transpose(1, 0, 2).tobytes())


def find_sense_hat(root: Path = Path("/")) -> Path | None:
    """The Sense HAT's framebuffer device, if there is one."""
    for name in sorted(root.glob("sys/class/graphics/fb*/name")):
        with suppress(OSError):
            if name.read_bytes().strip() == b"RPi-Sense FB":
                return root / "dev" / name.parent.name
    return None


class SenseHat(DisplayDriver):
    size = (8, 8)
    # The kernel applies a curve, which turns the lowest 6 of its 32 steps to black.
    tone = Tone("RGB", gamma=1, channel_milliamps=2, idle_milliamps=0, response=2, dimmest=48)
    pins = ((2, "I2C"), (3, "I2C"), (23, "joystick"), (24, "HAT"), (25, "HAT"))

    def __init__(self, settings: Section) -> None:
        pass

    def open(self, shape: tuple[int, ...]) -> None:
        path = find_sense_hat()
        if path is None:
            raise ConfigError("no Sense HAT is found; run glowgrid board doctor")
        try:
            self._framebuffer = os.open(path, os.O_WRONLY)
        except OSError as error:
            raise ConfigError(
                f"cannot open {path} ({error.strerror}); run glowgrid board doctor"
            ) from None

    def show(self, pixels: Pixels) -> None:
        red, green, blue = pixels.astype(np.uint16).transpose(2, 0, 1)
        rgb565 = red >> 3 << 11 | green >> 2 << 5 | blue >> 3
        os.pwrite(self._framebuffer, rgb565.tobytes(), 0)

    def close(self) -> None:
        os.close(self._framebuffer)
