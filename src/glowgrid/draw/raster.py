"""PNG and GIF. Each ink gets a ramp of shades, so that a glowing LED needs no dithering."""

import io
from collections.abc import Callable, Iterable, Iterator

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image, ImageDraw, ImageFont

from glowgrid.draw import palettes as ink
from glowgrid.draw.composition import (
    BACKGROUND,
    TEXT_SIZE,
    UNLIT,
    Caption,
    Label,
    Picture,
    PictureLayout,
)

_CLEAR = 255  # in a GIF: as in the frame before
_MOST_SHADES = 24
_FULL = 0.8  # where on its ramp an ink is itself; beyond is the white heat of the middle

Pixels = NDArray[np.uint8]


def encode_png(picture: Picture, layout: PictureLayout, colours: Pixels) -> bytes:
    rasteriser, file = _Rasteriser([picture], layout, colours), io.BytesIO()
    rasteriser.image(rasteriser.draw(picture)).convert("RGB").save(file, "PNG")
    return file.getvalue()


def encode_gif(
    animation: Callable[[], Iterator[Picture]], layout: PictureLayout, colours: Pixels
) -> bytes:
    """Writes frame by frame, since Pillow's `save` would hold them all in memory."""
    rasteriser = _Rasteriser(animation(), layout, colours)
    before = np.full_like(rasteriser.background, _CLEAR)
    chunks, _ = GifImagePlugin.getheader(rasteriser.image(before), info={"loop": 0})
    for picture in animation():
        pixels = rasteriser.draw(picture)
        changed = pixels != before
        changed[0, 0] |= not changed.any()  # a frame cannot be empty
        ys, xs = np.flatnonzero(changed.any(axis=1)), np.flatnonzero(changed.any(axis=0))
        box = np.s_[ys[0] : ys[-1] + 1, xs[0] : xs[-1] + 1]
        patch = rasteriser.image(np.where(changed[box], pixels[box], _CLEAR))
        timing = {"duration": picture.milliseconds, "transparency": _CLEAR, "disposal": 1}
        chunks += GifImagePlugin.getdata(patch, (int(xs[0]), int(ys[0])), **timing)
        before = pixels
    return b"".join([*chunks, b";"])


class _Rasteriser:
    """Draws pictures as palette indices. It must be shown them all first, to learn their inks."""

    def __init__(self, pictures: Iterable[Picture], layout: PictureLayout, colours: Pixels) -> None:
        used = {ink.DARK} | {label.ink for label in layout.names}
        for picture in pictures:
            used.update(picture.inks.tobytes())
            used.update(label.ink for label in layout.labels(picture.caption))
        self.layout, self.shades = layout, min(_CLEAR // len(used), _MOST_SHADES)
        self.ramps = np.zeros(256, np.uint8)
        self.ramps[sorted(used)] = np.arange(len(used)) * self.shades
        ramps = [_ramp(colours[i], self.shades) if i else _unlit(self.shades) for i in sorted(used)]
        self.palette = np.vstack(ramps).round().astype(np.uint8).tobytes().ljust(768, b"\0")
        lit, unlit = _led(layout.led)
        self.leds = self._shaded(lit[None], self.ramps[:, None, None])
        self.leds[ink.DARK] = self._shaded(unlit, 0)
        self.font = ImageFont.load_default(TEXT_SIZE)
        self.background = np.zeros((layout.height, layout.width), np.uint8)
        self._write(layout.names)
        self.caption: Caption | None = None

    def image(self, pixels: Pixels) -> Image.Image:
        image = Image.fromarray(pixels)
        image.putpalette(self.palette)
        return image

    def draw(self, picture: Picture) -> Pixels:
        layout = self.layout
        if picture.caption != self.caption:
            self.caption, self.background[layout.caption_top :] = picture.caption, 0
            self._write(layout.labels(picture.caption))
        pixels, (across, down), led = self.background.copy(), layout.panel, layout.led
        panel = self.leds[picture.inks].swapaxes(1, 2).reshape(down * led, across * led)
        pixels[layout.top :, layout.left :][: panel.shape[0], : panel.shape[1]] = panel
        return pixels

    def _shaded(self, brightness: NDArray[np.float64], ramp: Pixels | int) -> Pixels:
        shade = (brightness * (self.shades - 1)).round().astype(np.uint8)
        return np.where(shade, ramp + shade, 0).astype(np.uint8)

    def _write(self, labels: list[Label]) -> None:
        for text, x, y, colour in labels:
            top = int(y) - TEXT_SIZE
            strip = self.background[top : top + 2 * TEXT_SIZE]
            mask = Image.new("L", strip.shape[::-1])
            ImageDraw.Draw(mask).text((x, y - top), text, 255, self.font, anchor="mm")
            shaded = self._shaded(np.asarray(mask) / 255 * _FULL, self.ramps[colour])
            np.copyto(strip, shaded, where=shaded > 0)


def _ramp(colour: Pixels, shades: int) -> NDArray[np.float64]:
    hot = colour + (255 - colour) * 0.55 * (colour.max() / 255) ** 3
    stops = np.array([BACKGROUND, colour, hot]).T
    return np.array([np.interp(np.linspace(0, 1, shades), (0, _FULL, 1), c) for c in stops]).T


def _unlit(shades: int) -> NDArray[np.float64]:
    return np.linspace(BACKGROUND, UNLIT, shades)


def _led(side: int) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The brightness of a lit and an unlit LED, each within its own square."""
    y, x = np.abs(np.indices((side, side)) + 0.5 - side / 2) / (side / 2)
    radius, edge = (x**2.6 + y**2.6) ** (1 / 2.6), 1.5 / side
    lens = 0.72 if side > 16 else 0.85
    lit = np.interp(
        radius, (0.1, lens - 0.15, lens - edge, lens + edge, 1.2), (1, _FULL, 0.74, 0.3, 0)
    )
    return lit, (radius < lens).astype(np.float64)
