"""Digests of what the LEDs show. One changes only when a picture is changed on purpose."""

import hashlib
import random

import pytest
from samples import any_games

from glowgrid import draw
from glowgrid.draw import View
from glowgrid.leds.pictures import Sign

PANELS = [(5, 5), (8, 8), (32, 8), (11, 23), (16, 16), (17, 16), (32, 32), (64, 32), (64, 64)]
PINNED = {
    ("zbot", "still"): "40c34a96f767131d",
    ("zbot", "blinking"): "e0dc2100c1ec9859",
    ("zbot", "moving"): "ae63b3e633a9e3c8",
    ("zbot", "cards"): "da8fd7d5fd5cd7b7",
    ("maze", "still"): "4205d4f6d1587f1a",
    ("maze", "blinking"): "1d56855733daf3b0",
    ("maze", "moving"): "ada38a38ba9f9ae2",
    ("maze", "cards"): "2787ae86088cc3c1",
}


def any_marks(game, rng):
    player = rng.randrange(game.players)
    squares = [f"{'abcdefghijklmnop'[rng.randrange(game.size[0])]}{row}" for row in (1, 2, 4)]
    actions = [*squares, *{"race": range(9), "click": range(50)}.get(game.phase, ())]
    return {
        "action": rng.choice([None, *actions]),
        "hint": rng.choice([None, rng.choice(actions)]),
        "route": rng.choice([(), squares]),
        "player": rng.choice([None, player, player]),
        "ready": rng.sample(range(game.players), rng.randint(0, 2)),
    }


def any_view(kind, game, rng):
    if kind == "still":
        return View(**any_marks(game, rng))
    if kind == "blinking":
        return View(**any_marks(game, rng), clock=rng.randrange(-800, 80_000) / 8)
    if kind == "moving":
        return View(progress=rng.randrange(20) / 20 + 0.0123)
    call = rng.choice([None, "go"] + ["choose"] * (not game.over))
    return View(call=call, scores=not call, player=rng.choice([None, 1]))


def cases(name, kind):
    rng = random.Random(1)
    for game in any_games(rng, 150):
        width, height = game.size
        doubled, tripled = (2 * width + 1, 2 * height), (3 * width, 3 * height + 1)
        for size in [game.size, doubled, tripled, (150, 131), *PANELS]:
            if game.name == name and size[0] >= width and size[1] >= height:
                yield game, size, any_view(kind, game, rng), rng.choice(draw.PALETTES)


@pytest.mark.parametrize("kind", ["still", "blinking", "moving", "cards"])
@pytest.mark.parametrize("name", ["zbot", "maze"])
def test_frames_are_as_pinned(name, kind):
    digest = hashlib.sha256()
    for game, size, view, palette in cases(name, kind):
        frame = draw.frame(game, size, view, palette=palette)
        until = draw.next_change(game, size, view)
        digest.update(frame.tobytes() + f"{until:.3f}".encode())
    assert digest.hexdigest()[:16] == PINNED[name, kind]


def test_signs_are_as_pinned():
    names = "zbot maze continue deal hint undo rematch level wait refused click push"
    digest = hashlib.sha256()
    for name in [*names.split(), *"12345678", *(f"bars{count}" for count in range(1, 6))]:
        for size in [(4, 4), *PANELS]:
            for player, page in [(None, (0, 0)), (3, (2, 9))]:
                digest.update(Sign(name, player, page).paint(size, 1)[0].tobytes())
    assert digest.hexdigest()[:16] == "f4385b36221b142d"
