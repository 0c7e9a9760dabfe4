"""Layout, colour order, gamma and the current limit."""

import colorsys
import itertools

import numpy as np
import pytest
from rigs import AS_DRAWN, encoder_of, noise

from glowgrid import board


def chain(settings):
    """The pixels in the chain's order, each as the letter that it has in reading order."""
    text = f'format = 1\n[[display]]\ntype = "ws2812"\ngamma = 1\n{settings.replace(";", chr(10))}'
    encoder = board.loads(text).displays[0].build()[1]
    width, height = encoder.size
    picture = np.zeros((height, width, 3), np.uint8)
    picture[..., 2] = np.arange(width * height).reshape(height, width) + ord("a")
    return encoder(picture)[:, 2].tobytes().decode().replace("\0", ".")


#  abc   turned on its side:  ab   with tiles:  ab cd
#  def                        cd                ef gh
#                             ef
@pytest.mark.parametrize(
    ("settings", "order"),
    [
        ('size="3x2"', "abcfed"),
        ('size="3x2"; serpentine=false', "abcdef"),
        ('size="3x2"; start="top-right"', "cbadef"),
        ('size="3x2"; start="bottom-left"', "defcba"),
        ('size="3x2"; start="bottom-right"; serpentine=false', "fedcba"),
        ('size="3x2"; wiring="columns"', "adebcf"),
        ('size="3x2"; wiring="columns"; start="bottom-right"', "fcbeda"),
        ('size="3x2"; serpentine=false; mirror=true', "cbafed"),
        ('size="3x2"; serpentine=false; rotate=90', "ecafdb"),
        ('size="3x2"; serpentine=false; rotate=180', "fedcba"),
        ('size="3x2"; serpentine=false; rotate=270', "bdface"),
        ('size="4x2"; tile-size="2x2"', "abfecdhg"),
        ('size="2x4"; tile-size="2x2"; serpentine=false', "abcdefgh"),
        ('size="4x2"; tile-size="2x2"; tiles=[{x=2}, {x=0, serpentine=false}]', "cdhgabef"),
        ('size="4x2"; tile-size="2x2"; tiles=[{x=0}, {x=2, rotate=180}]', "abfehgcd"),
        ('size="3x2"; tile-size="2x1"; tiles=[{y=1}, {x=2, rotate=90}]', "defc"),
        ("map=[[0, 1, 2], [5, 4, 3]]", "abcfed"),
        ("map=[[[0, 1], []], [5, 3]]", "aa.d.c"),
        ("map=[[0, 1, 2], [3, 4, 5]]; rotate=90", "ecafdb"),
    ],
)
def test_layouts(settings, order):
    assert chain(settings) == order


@pytest.mark.parametrize("order", [*map("".join, itertools.permutations("RGB")), "WRGB", "grbw"])
def test_colour_orders(order):
    levels = {"R": 90, "G": 50, "B": 20}
    if len(order) == 4:
        levels = {"R": 70, "G": 30, "B": 0, "W": 20}
    encoder = encoder_of(f"ws2812,size=1x1,colour-order={order},{AS_DRAWN}")
    sent = encoder(np.array([[[90, 50, 20]]], np.uint8))
    assert sent.tolist() == [[levels[channel] for channel in order.upper()]]


def test_with_everything_off_no_colour_changes():
    picture = noise(256, 256) >> (noise(256, 256, seed=2)[..., :1] % 8)
    encoder = encoder_of(f"ws2812,size=256x256,serpentine=false,colour-order=RGB,{AS_DRAWN}")
    assert np.array_equal(encoder(picture), picture.reshape(-1, 3))


def test_gamma_and_brightness():
    greys = np.arange(256, dtype=np.uint8).repeat(3).reshape(1, 256, 3)
    sent = encoder_of("ws2812,size=256x1,brightness=0.5,max-milliamps=none")(greys)
    exact = 127.5 * (greys[0] / 255) ** 2.2
    assert np.abs(sent - exact)[exact > 1].max() <= 0.501
    assert not encoder_of("ws2812,size=256x1,brightness=0")(greys).any()


@pytest.mark.parametrize("chip", ["ws2812", "sk6812", "rpi-ws281x", "wled,host=127.0.0.1"])
def test_by_default_a_white_panel_suits_usb_and_uses_most_of_it(chip):
    sent = encoder_of(chip)(np.full((16, 16, 3), 255, np.uint8))
    assert 750 < 256 + sent.sum() * 20 / 255 <= 850


def test_no_frame_passes_the_limit(rng):
    for seed in range(400):
        limit = 256 + rng.choice([0.5, 5, 30, 80, 600, 3000]) * rng.uniform(1, 2)
        spec = f"{rng.choice(['ws2812', 'sk6812'])},gamma={rng.choice([1, 2.2, 2.8])}"
        picture = noise(16, 16, seed) >> rng.randrange(6)
        picture[noise(16, 16, seed + 1)[..., 0] < rng.randrange(256)] = rng.choice([0, 1, 255])
        sent = encoder_of(f"{spec},max-milliamps={limit}")(picture)
        assert 256 + sent.sum() * 20 / 255 <= limit + 1e-6
        if limit > 256 + 4 * 20:  # enough for the lowest level in every channel
            assert sent.any(axis=1).sum() == picture.any(axis=2).sum()


def test_the_limit_allows_for_a_displays_own_curve():
    sent = encoder_of("hub75,size=32x32")(np.full((32, 32, 3), 255, np.uint8))
    lightness = sent / 2.55
    share_of_full = (((lightness + 16) / 116) ** 3).mean()  # CIE 1931, as the library applies it
    assert 500 < 3500 * share_of_full <= 850


def test_a_frame_within_the_limit_is_not_dimmed():
    picture = np.zeros((16, 16, 3), np.uint8)
    picture[0, :9] = 255
    assert encoder_of("ws2812")(picture).sum() == picture.sum()


def test_one_faint_pixel_does_not_change_how_the_others_are_rounded():
    encoder, picture = encoder_of("ws2812,max-milliamps=3000"), noise(16, 16) | 128
    picture[0, 0] = 0
    plain = encoder(picture)
    picture[0, 0] = 1
    careful = encoder(picture)
    assert careful[0].tolist() == [1, 1, 1]
    assert np.abs(careful[1:].astype(int) - plain[1:]).max() <= 1
    assert (careful[1:] == plain[1:]).mean() > 0.99


def test_dim_colours_stay_lit_and_keep_their_hue_beside_bright_ones():
    hues = np.linspace(0, 1, 12, endpoint=False)
    picture = np.full((16, 16, 3), 255, np.uint8)
    for y, strength in enumerate([6, 12, 20, 40, 80, 160]):
        picture[y, :12] = [np.multiply(colorsys.hsv_to_rgb(hue, 1, 1), strength) for hue in hues]
        picture[y, 12:] = strength
    sent = encoder_of("ws2812,serpentine=false,colour-order=RGB")(picture).reshape(16, 16, 3)
    for row in sent[:6]:
        seen = [colorsys.rgb_to_hsv(*(pixel / 255) ** (1 / 2.2))[0] for pixel in row[:12]]
        assert np.abs(seen - hues).max() < 1 / 36
        assert row.any(axis=1).all()
        assert len(set(row[12:].flat)) == 1
