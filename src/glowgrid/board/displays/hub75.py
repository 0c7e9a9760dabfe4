"""HUB75 panels, through rpi-rgb-led-matrix."""

from pathlib import Path

from glowgrid.board.displays.base import Driver, Pixels, Tone
from glowgrid.board.imports import library
from glowgrid.board.settings import ConfigError, Section

AUDIO_MODULE = "sys/module/snd_bcm2835"
SILENCE_AUDIO = (
    "put 'blacklist snd_bcm2835' in /etc/modprobe.d/glowgrid.conf, "
    "set dtparam=audio=off in config.txt, and reboot"
)

_ADAFRUIT_PINS = (4, 5, 6, 12, 13, 16, 17, 20, 21, 22, 23, 24, 26, 27)
_PINS = {
    "regular": (4, 7, 8, 9, 10, 11, 15, 17, 18, 22, 23, 24, 25, 27),
    "adafruit-hat": _ADAFRUIT_PINS,
    "adafruit-hat-pwm": (*_ADAFRUIT_PINS, 18),
}
_PINS_OF_FURTHER_CHAINS = ((5, 6, 12, 13, 19, 20), (2, 3, 14, 16, 21, 26))


class Hub75(Driver):
    # The library corrects luminance itself. A white 32x32 panel draws 3.5 A.
    tone = Tone("RGB", gamma=1, channel_milliamps=1.14, idle_milliamps=0, response=2)
    libraries = ("rgbmatrix",)

    def __init__(self, settings: Section) -> None:
        columns, rows = settings.size("size", (64, 32))
        if rows % 2 or not 8 <= rows <= 64 or columns < 16:
            raise settings.wrong("size", "one panel's: 16 or more wide, and an even 8 to 64 high")
        chain = settings.integer("chain", 1, 16, 1)
        parallel = settings.integer("parallel", 1, 3, 1)
        folded = settings.flag("folded", False)
        if folded and chain % 2:
            raise settings.error("folded", "it needs an even number of panels in chain")
        mapping = settings.choice("mapping", list(_PINS), "regular")
        if parallel > 1 and mapping != "regular":
            raise settings.error("parallel", f"{mapping} has one socket")
        pulsing = settings.flag("hardware-pulsing", True)
        self._options = {
            "rows": rows,
            "cols": columns,
            "chain_length": chain,
            "parallel": parallel,
            "pixel_mapper_config": "U-mapper" if folded else "",
            "hardware_mapping": mapping,
            "gpio_slowdown": settings.integer("slowdown", 0, 10, 2),
            "multiplexing": settings.integer("multiplexing", 0, 30, 0),
            "row_address_type": settings.integer("row-address-type", 0, 5, 0),
            "panel_type": settings.choice("panel-type", ("FM6126A", "FM6127"), ""),
            "disable_hardware_pulsing": not pulsing,
            "drop_privileges": False,  # as the user `daemon`, a game could not be saved
        }
        folds = 2 if folded else 1
        self.size = columns * chain // folds, rows * parallel * folds
        further = (pin for pins in _PINS_OF_FURTHER_CHAINS[: parallel - 1] for pin in pins)
        self.pins = [(pin, "HUB75") for pin in (*_PINS[mapping], *further)]
        self.uses_pwm = pulsing and mapping != "adafruit-hat"

    def open(self, shape: tuple[int, ...]) -> None:
        rgbmatrix = library("rgbmatrix")
        if self.uses_pwm and Path("/", AUDIO_MODULE).exists():  # the library would end the process
            raise ConfigError(f"the Pi's audio holds the PWM; {SILENCE_AUDIO}")
        options = rgbmatrix.RGBMatrixOptions()
        for name, value in self._options.items():
            setattr(options, name, value)
        self._matrix = rgbmatrix.RGBMatrix(options=options)
        self._canvas = self._matrix.CreateFrameCanvas()

    def show(self, pixels: Pixels) -> None:
        from PIL import Image

        # The unsafe way reads Pillow's private pointers, which change between its releases.
        self._canvas.SetImage(Image.fromarray(pixels), unsafe=False)
        self._canvas = self._matrix.SwapOnVSync(self._canvas)

    def close(self) -> None:
        del self._canvas, self._matrix  # which stops the library's refresh thread
