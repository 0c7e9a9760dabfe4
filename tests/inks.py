"""Reads frames back."""

import numpy as np

import glowgrid as gg
from glowgrid import draw
from glowgrid.draw import palettes


def where(picture, ink):
    """Which pixels have an ink's colour."""
    return (picture == palettes.colours("standard")[ink]).all(axis=2)


def squares(picture, ink):
    """The same as names, where a pixel is a square."""
    return {gg.square_name(x, y) for y, x in np.argwhere(where(picture, ink)[::-1])}


def over_time(game, size, **view):
    """A frame for each quarter of a second, for five seconds."""
    return [draw.frame(game, size, draw.View(clock=beat / 4, **view)) for beat in range(20)]
