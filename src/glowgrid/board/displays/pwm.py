"""WS2812 and SK6812 LEDs on a PWM or PCM pin, through rpi_ws281x."""

import atexit

import numpy as np

from glowgrid.board.displays.base import USUAL_SIZE, DisplayDriver, Pixels
from glowgrid.board.drivers import library
from glowgrid.board.settings import ConfigError, Section

_PCM_PIN = 21
_CHANNEL_OF_PIN = {12: 0, 13: 1, 18: 0, 19: 1, _PCM_PIN: 0}
_SAFE_DMA = 10
_SHIFTS = np.array([16, 8, 0, 24], np.uint32)


class RpiWs281x(DisplayDriver):
    strip = True
    libraries = ("rpi_ws281x",)

    def __init__(self, settings: Section) -> None:
        self.size = settings.size("size", USUAL_SIZE)
        self.pin = settings.one_of("pin", list(_CHANNEL_OF_PIN), 18)
        self.pins = [(self.pin, "data")]
        self.uses_pwm = self.pin != _PCM_PIN

    def open(self, shape: tuple[int, ...]) -> None:
        ws = library("rpi_ws281x")
        leds, channels = shape
        # The encoder has ordered the channels, so the library must send them as they come.
        as_they_come = ws.SK6812_STRIP_RGBW if channels == 4 else ws.WS2811_STRIP_RGB
        self._strip = ws.PixelStrip(
            leds,
            self.pin,
            dma=_SAFE_DMA,
            channel=_CHANNEL_OF_PIN[self.pin],
            strip_type=as_they_come,
        )
        # Its exit hook crashes after a failed begin, and could run before our black frame.
        atexit.unregister(self._strip._cleanup)  # noqa: SLF001
        try:
            self._strip.begin()
        except RuntimeError as error:
            raise ConfigError(f"{error}; run glowgrid board doctor") from None

    def show(self, pixels: Pixels) -> None:
        colours = (pixels.astype(np.uint32) << _SHIFTS[: pixels.shape[1]]).sum(axis=1)
        for led, colour in enumerate(colours.tolist()):
            self._strip.setPixelColor(led, colour)
        try:
            self._strip.show()
        except RuntimeError as error:
            raise OSError(str(error)) from None

    def close(self) -> None:
        self._strip._cleanup()  # noqa: SLF001 (the library has no public way)
