import numpy as np
import pytest
from inks import over_time, squares, where

import glowgrid as gg
from glowgrid import draw
from glowgrid.draw import View
from glowgrid.draw import palettes as ink

LEDS = (5, 5)
every_size = pytest.mark.parametrize("size", [(n, n) for n in (5, 8, 11, 16, 21, 32, 64)], ids=str)


def ever(game, size, colour, **view):
    return any(where(frame, colour).any() for frame in over_time(game, size, **view))


def looks(game, size, **view):
    return b"".join(frame.tobytes() for frame in over_time(game, size, **view))


def test_heights_and_cubes_are_on_their_squares():
    game = gg.Maze.from_position(np.arange(25).reshape(5, 5) % 20, ["a1", "b1", "c1", "d1"])
    picture = draw.frame(game, LEDS)
    assert squares(picture, ink.HEIGHT + 1) == {"b5"}
    assert squares(picture, ink.HEIGHT + 19) == {"e2"}
    assert [squares(picture, ink.PLAYER + p) for p in range(4)] == [{cube} for cube in game.cubes]


@every_size
def test_the_height_under_a_cube_shows(size):
    heights = [[0] * 5] * 4 + [[7, 0, 0, 0, 0]]
    assert ever(gg.Maze.from_position(heights), size, ink.HEIGHT + 7)


@every_size
@pytest.mark.parametrize("players", [2, 3, 4])
def test_all_cubes_on_one_square_show(size, players):
    game = gg.Maze.from_position(cubes=["b2"] * players)
    assert all(ever(game, size, ink.PLAYER + player) for player in range(players))


def test_only_level_neighbours_are_joined():
    bottom_row = draw.frame(gg.Maze.from_position([[1, 2, 2, 3, 3]] * 5), (16, 16))[14]
    assert bottom_row[3:15:3].any(axis=1).tolist() == [False, True, False, True]


def test_slides_show_for_all_or_for_the_one_who_looks():
    game = gg.Maze.from_position(cubes=["a2", "e4"], step="push")
    both, green = draw.frame(game, LEDS), draw.frame(game, LEDS, View(player=1))
    assert [squares(both, ink.PALE + player) for player in (0, 1)] == [{"b2"}, {"d4"}]
    assert [squares(green, ink.PALE + player) for player in (0, 1)] == [set(), {"d4"}]


@every_size
def test_two_cubes_can_slide_to_one_square(size):
    game = gg.Maze.from_position(cubes=["b3", "d3"], step="push")
    middle = slice(size[0] * 2 // 5, size[0] * 3 // 5 + (size[0] > 8))
    centres = [frame[middle, middle] for frame in over_time(game, size)]
    for player in (0, 1):
        assert any(where(c, i + player).any() for c in centres for i in (ink.PLAYER, ink.PALE))


@every_size
def test_all_that_a_player_needs_looks_different(size):
    views = [
        *[{"player": 0, "action": action} for action in ("b2+", "b2-", "b3+")],
        *[{"player": 0, "cursor": square} for square in ("b2", "a1")],
        {"player": 1, "cursor": "b2"},
        {"player": 0},
        *[{"hint": action} for action in ("b2+", "b2-")],
        *[{"ready": ready} for ready in ([0], [1], [2, 3])],
    ]
    assert len({looks(gg.Maze(), size, **view) for view in views}) == len(views)


@pytest.mark.parametrize("size", [LEDS, (16, 16)])
def test_a_choice_that_is_not_allowed_is_grey(size):
    guarded, pushing = gg.Maze(guard=True), gg.Maze.from_position(step="push")
    assert ever(guarded, size, ink.WALL, player=0, action="c3+")
    assert not ever(guarded, size, ink.WALL, player=0, cursor="c2")
    assert ever(pushing, size, ink.WALL, player=0, cursor="c1")
    assert not ever(pushing, size, ink.WALL, player=0, cursor="a1")


def test_a_step_is_revealed_as_it_travels():
    game = gg.Maze.from_position([[3] * 5] * 5, players=2)
    game.play("b4+ d2-")
    clicks = draw.frame(game, LEDS, View(progress=0.5))
    assert (squares(clicks, ink.WHITE), squares(clicks, ink.DARK)) == ({"b4"}, {"d2"})
    game.play("e1 e5")
    frames = [draw.frame(game, LEDS, View(progress=step / 4)) for step in range(5)]
    assert [squares(frame, ink.PLAYER) for frame in frames] == [{f"{x}1"} for x in "abcde"]


@every_size
def test_the_winner_rings_the_field(size):
    game = gg.Maze.from_position(cubes=["a1", "b3"], step="push")
    game.play("a1 c3")
    assert where(draw.frame(game, size), ink.PLAYER + 1).sum() >= 3 * size[0]
