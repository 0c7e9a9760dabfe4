"""What holds for every game on every panel."""

import math
from dataclasses import replace

import numpy as np
import pytest
from samples import any_games

import glowgrid as gg
from glowgrid import draw
from glowgrid.draw import View


def any_panel(game, rng):
    return tuple(rng.choice([side, rng.randint(side, 24), 64]) for side in game.size)


def any_view(game, rng):
    player = rng.randrange(game.players)
    legal = game.legal_actions(player) if isinstance(game, gg.Maze) else game.legal_actions()
    return View(
        action=rng.choice([None, *legal[:: len(legal) // 2 or 1]]),
        hint=rng.choice([None, None, *legal[:1]]),
        player=rng.choice([None, player]),
        ready=rng.sample(range(game.players), rng.randint(0, 2)),
        call=rng.choice([None] * 8 + ["choose", "go"]),
        progress=rng.choice([1, 1, 1, 0, rng.random()]),
        scores=rng.random() < 0.15,
        clock=rng.uniform(-10, 1e6),
    )


def test_any_game_draws_on_any_panel_and_is_left_alone(rng):
    for game in any_games(rng, 600):
        (width, height), record = any_panel(game, rng), game.dumps()
        picture = draw.frame(game, (width, height), any_view(game, rng))
        assert (picture.shape, picture.dtype) == ((height, width, 3), np.uint8)
        assert picture.flags.c_contiguous
        assert game.dumps() == record


def test_a_frame_is_the_callers_own(race):
    first = draw.frame(race)
    expected = first.copy()
    first[:] = 7
    assert (draw.frame(race) == expected).all()


def test_the_picture_holds_until_its_next_change(rng):
    moved = waits = 0
    for game in any_games(rng, 300):
        size, view = any_panel(game, rng), any_view(game, rng)
        picture, due = draw.frame(game, size, view), draw.next_change(game, size, view)
        assert due > view.clock
        for clock in np.arange(view.clock, min(due, view.clock + 5), 0.25):
            assert (draw.frame(game, size, replace(view, clock=clock)) == picture).all()
        if due < math.inf:
            after = replace(view, clock=due)
            assert draw.next_change(game, size, after) >= due + 0.25
            waits += 1
            moved += (draw.frame(game, size, after) != picture).any()
    assert moved > 0.9 * waits > 50


def test_nothing_blinks_without_a_clock_or_a_reason(race):
    assert draw.next_change(race, view=View(action="N")) == math.inf
    assert draw.next_change(race, view=View(clock=3)) == math.inf


@pytest.mark.parametrize("size", [(5, 5), (8, 8), (16, 16), (64, 32)])
def test_the_calls_differ_and_take_the_colour_of_the_one_who_looks(size):
    choose, go = (draw.frame(gg.Maze(), size, View(call=call)) for call in ("choose", "go"))
    green = draw.frame(gg.Maze(), size, View(call="choose", player=1))
    assert choose.any()
    assert go.any()
    assert (choose != go).any()
    assert (green.any(axis=2) == choose.any(axis=2)).all()
    assert green.sum(axis=(0, 1)).argmax() == 1


def test_options_suit_every_panel():
    assert draw.zbot_options((8, 8)) == {"players": 2, "size": (8, 8), "shade": 5}
    assert gg.ZBot(**draw.zbot_options((64, 32))) == gg.ZBot()
    for size in [(4, 4), (5, 5), (32, 8), (7, 20)]:
        for players in range(2, 9):
            assert draw.frame(gg.ZBot.random(1, **draw.zbot_options(size, players)), size).any()


def test_the_largest_panel(race):
    assert draw.frame(race, (1024, 1024)).any()


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"size": (8, 8)}, ValueError, "panel of 16x16 or more, or a race of size 8x8"),
        ({"game": gg.Maze(), "size": (4, 9)}, ValueError, "panel of 5x5 or more$"),
        ({"size": (1025, 16)}, ValueError, "4 to 1024"),
        ({"size": 16}, TypeError, r"\(width, height\)"),
        ({"size": (16.0, 16)}, TypeError, r"\(width, height\)"),
        ({"game": "zbot"}, TypeError, "ZBot or a Maze"),
        ({"palette": "neon"}, ValueError, "standard or colour-blind"),
        ({"view": {}}, TypeError, "draw.View"),
        ({"view": View(player=2)}, ValueError, "player"),
        ({"view": View(ready=[-1])}, ValueError, "ready"),
        ({"view": View(action="N")}, ValueError, "race has not begun"),
        ({"view": View(cursor="z9")}, ValueError, "z9"),
        ({"game": gg.ZBot(size=8), "view": View(cursor="p1")}, ValueError, "off the 8x8 board"),
    ],
)
def test_mistakes_name_their_cause(arguments, error, message):
    with pytest.raises(error, match=message):
        draw.frame(**{"game": gg.ZBot()} | arguments)


@pytest.mark.parametrize("wrong", [{"call": "stop"}, {"progress": math.nan}, {"clock": math.inf}])
def test_a_view_checks_itself(wrong):
    with pytest.raises(ValueError, match=next(iter(wrong))):
        View(**wrong)
