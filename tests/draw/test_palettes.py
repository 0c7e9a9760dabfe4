"""Colour differences in CIEDE2000, where about 2 is just noticeable."""

from itertools import combinations

import numpy as np
import pytest
from daltonlens.simulate import Deficiency, Simulator_Brettel1997, Simulator_Machado2009
from skimage.color import deltaE_ciede2000, rgb2lab

import glowgrid as gg
from glowgrid import board, draw
from glowgrid.draw import palettes as ink

PLAYERS = range(ink.PLAYER, ink.PLAYER + 8)
HEIGHTS = range(ink.HEIGHT, ink.HEIGHT + 20)
RACE = [*PLAYERS[:2], ink.SOFT, ink.SOFT + 1, ink.DARK, ink.WALL, ink.POINT, ink.CRASH]

# The palette was tuned on Brettel's model. Machado's is a second opinion, for the red-green kinds.
EYES = [(Simulator_Brettel1997, deficiency) for deficiency in Deficiency] + [
    (Simulator_Machado2009, deficiency) for deficiency in (Deficiency.PROTAN, Deficiency.DEUTAN)
]


def closest(colours, inks, apart=None):
    """The least difference among some inks, or among those that are one step apart."""
    lab = rgb2lab(colours[None])[0]
    pairs = np.array([(a, b) for a, b in combinations(inks, 2) if apart in (None, b - a)])
    return deltaE_ciede2000(lab[pairs[:, 0]], lab[pairs[:, 1]]).min()


def seen(palette, simulator, deficiency):
    return simulator().simulate_cvd(ink.colours(palette)[None], deficiency, 1.0)[0]


@pytest.mark.parametrize("palette", draw.PALETTES)
def test_with_ordinary_sight(palette):
    colours = ink.colours(palette)
    assert closest(colours, PLAYERS) > 12
    assert closest(colours, RACE) > 15
    assert closest(colours, HEIGHTS) > 7
    assert closest(colours, HEIGHTS, apart=1) > 15


@pytest.mark.parametrize(("simulator", "deficiency"), EYES)
def test_with_colour_blindness(simulator, deficiency):
    colours = seen("colour-blind", simulator, deficiency)
    assert closest(colours, PLAYERS[:2]) > 25
    assert closest(colours, PLAYERS[:4]) > 15
    assert closest(colours, PLAYERS) > 8
    assert closest(colours, RACE) > 8
    assert closest(colours, HEIGHTS) > 5
    assert closest(colours, HEIGHTS, apart=1) > 12


def test_the_standard_palette_would_fail_that():
    assert min(closest(seen("standard", *eye), HEIGHTS) for eye in EYES) < 3


@pytest.mark.parametrize("palette", draw.PALETTES)
@pytest.mark.parametrize("milliamps", [500, 850])
def test_heights_survive_gamma_and_a_usb_current_limit(palette, milliamps):
    settings = f'format = 1\n[[display]]\ntype = "ws2812"\nmax-milliamps = {milliamps}\n'
    encoder = board.loads(settings + 'colour-order = "RGB"').displays[0].build()[1]
    game = gg.Maze.from_position(np.arange(24, -1, -1).reshape(5, 5)[::-1] % 20, ["a5", "b5"])
    picture = draw.frame(game, palette=palette)
    levels = encoder(picture)
    # The encoder reorders the LEDs, so number the pixels to follow them through it.
    pixels = picture.reshape(-1, 3)[stage_order(settings)]
    light = np.array([levels[(pixels == ink.colours(palette)[i]).all(axis=1)][0] for i in HEIGHTS])
    adapted = (light / levels.max()) ** (1 / 2.2)
    assert levels.max() < 128
    assert closest(adapted, range(20)) > 5
    assert closest(adapted, range(20), apart=1) > 12


def stage_order(settings):
    plain = settings.rpartition("max-")[0] + 'max-milliamps = "none"\ngamma = 1'
    numbers = np.arange(256, dtype=np.uint8).reshape(16, 16, 1).repeat(3, axis=2)
    return board.loads(plain).displays[0].build()[1](numbers)[:, 0]


@pytest.mark.parametrize("typed", ["Color-Blind", "colourblind", " colour_blind "])
def test_a_palette_may_be_spelt_loosely(typed):
    assert np.array_equal(ink.colours(typed), ink.colours("colour-blind"))
