"""Any picture, checked and fitted to a display."""

import numpy as np
from numpy.typing import ArrayLike

from glowgrid.board.displays.base import Pixels
from glowgrid.board.settings import Size


def checked(picture: ArrayLike) -> Pixels:
    rgb = np.asarray(picture)
    if rgb.ndim != 3 or rgb.shape[2] != 3 or not rgb.size:
        raise ValueError(f"a picture has the shape (height, width, 3), not {rgb.shape}")
    if rgb.dtype != np.uint8:
        if rgb.dtype.kind not in "iu" or rgb.min() < 0 or rgb.max() > 255:
            raise ValueError(f"a picture holds whole numbers from 0 to 255; this is {rgb.dtype}")
        rgb = rgb.astype(np.uint8)
    return rgb


def fitted(rgb: Pixels, size: Size) -> Pixels:
    """Centred on black: enlarged by a whole factor, which keeps it sharp, or shrunk to fit."""
    width, height = size
    if rgb.shape[:2] == (height, width):
        return rgb
    scale = min(height / rgb.shape[0], width / rgb.shape[1])
    if scale >= 1:
        rgb = rgb.repeat(int(scale), axis=0).repeat(int(scale), axis=1)
    else:
        from PIL import Image

        smaller = max(round(rgb.shape[1] * scale), 1), max(round(rgb.shape[0] * scale), 1)
        rgb = np.asarray(Image.fromarray(rgb).resize(smaller, Image.Resampling.BOX))
    top, left = (height - rgb.shape[0]) // 2, (width - rgb.shape[1]) // 2
    frame = np.zeros((height, width, 3), np.uint8)
    frame[top : top + rgb.shape[0], left : left + rgb.shape[1]] = rgb
    return frame
