import numpy as np
import pytest
from inks import over_time, squares, where
from samples import any_zbot_options, play_on
from skimage.draw import line

import glowgrid as gg
from glowgrid import draw
from glowgrid._core.native import last_drives
from glowgrid.draw import View
from glowgrid.draw import palettes as ink

SIZE = (8, 8)


def flying(points=("h1",), walls=(), **position):
    """Red is about to cross d4 to g5."""
    velocities = [(2, 1), (0, 0)]
    return gg.ZBot.from_position(
        ["d4", "a8"], points, walls, velocities=velocities, size=8, **position
    )


def test_every_point_wall_and_bot_is_on_its_square(rng):
    for _ in range(200):
        game = play_on(gg.ZBot(**any_zbot_options(rng)), rng, rng.choice([2, 20, 90]))
        picture, bots = draw.frame(game, game.size), {bot.at for bot in game.bots}
        points = [ink.POINT, ink.POINT_IN_REACH, ink.CRASH_ON_POINT]
        walls = [ink.WALL, ink.CRASH_ON_WALL] + [ink.SOFT + winner for winner in game.winners]
        assert set().union(*(squares(picture, i) for i in points)) == set(game.points)
        assert set().union(*(squares(picture, i) for i in walls)) >= set(game.walls) - bots
        for player, bot in enumerate(game.bots):
            colour = ink.PALE if bot.stunned and not game.over else ink.PLAYER
            assert squares(picture, colour + player) == {bot.at} - {None}


def test_the_nine_landing_squares_with_crashes_marked():
    picture = draw.frame(flying(["e5", "g6"], ["f4", "f6"]), SIZE)
    assert squares(picture, ink.SOFT) == {"e4", "e6", "f5", "g5"}
    assert squares(picture, ink.POINT_IN_REACH) == {"e5"}
    assert squares(picture, ink.CRASH_ON_WALL) == {"f4", "f6"}
    assert squares(picture, ink.CRASH_ON_POINT) == {"g6"}
    assert squares(picture, ink.CRASH) == {"g4"}


def test_a_bot_that_must_leave_the_board_sees_crashes_on_the_edge():
    game = gg.ZBot.from_position(["g4", "a8"], ["a1"], velocities=[(3, 0), (0, 0)], size=8)
    assert squares(draw.frame(game, SIZE), ink.CRASH) == {"h3", "h4", "h5"}


def test_each_bots_last_move_is_found(rng):
    for _ in range(60):
        game, latest = gg.ZBot.random(rng.getrandbits(32), **any_zbot_options(rng)), {}
        while not game.over and len(game.history) < 150:
            assert last_drives(game) == list(reversed(latest.values()))
            player, steer = game.to_move, rng.choice(game.legal_actions())
            latest.pop(player, None)
            latest[player] = (player, game.bots[player].at, game.preview(steer))
            game.play(steer)


def test_a_move_travels_along_its_line_and_leaves_its_path():
    game = flying(["f5", "h1"])
    game.play("E")
    frames = [draw.frame(game, SIZE, View(progress=step / 3)) for step in range(4)]
    assert [squares(frame, ink.PLAYER) for frame in frames] == [{"d4"}, {"e4"}, {"f5"}, {"g5"}]
    assert ["f5" in squares(frame, ink.POINT) for frame in frames] == [True, True, False, False]
    assert squares(frames[-1], ink.TRAIL) == {"d4", "e4"}
    assert squares(frames[-1], ink.WALL) == {"f5"}


def test_larger_panels_have_bresenham_trails():
    game = flying()
    game.play("E")
    picture, expected = draw.frame(game, (40, 44)), np.zeros((44, 40), bool)
    expected[line(22, 17, 17, 32)] = True
    assert (where(picture, ink.SOFT) == expected & ~where(picture, ink.PLAYER)).all()


def test_a_crash_bursts_and_the_bot_blinks_while_stunned():
    game = flying(walls=["f5"])
    game.play("E")
    early, late = (draw.frame(game, SIZE, View(progress=progress)) for progress in (0.2, 0.9))
    assert not squares(early, ink.CRASH_ON_WALL)
    assert squares(late, ink.CRASH_ON_WALL) == {"d3", "d5", "f3"}
    blinks = [squares(frame, ink.CRASH_ON_WALL) for frame in over_time(game, SIZE)]
    assert blinks.count({"e4"}) == blinks.count(set()) == 10


@pytest.mark.parametrize(
    ("view", "colour", "square"),
    [
        ({"action": "S"}, ink.WHITE, "f4"),
        ({"action": 5}, ink.ALARM, "g5"),
        ({"hint": "SW"}, ink.HINT, "e4"),
        ({"route": ["a1"]}, ink.ROUTE, "a1"),
    ],
)
def test_a_selected_steer_and_a_hint_blink(view, colour, square):
    frames = over_time(flying(walls=["f5"]), SIZE, **view)
    assert {tuple(squares(frame, colour)) for frame in frames} == {(square,), ()}


def test_a_route_must_be_on_the_board():
    with pytest.raises(ValueError, match="'i9' is not a square of the 8x8 board"):
        draw.frame(gg.ZBot(size=8), SIZE, View(route=["a1", "i9"]))


def test_the_cursor_shows_who_shades():
    game = gg.ZBot(size=8)
    game.play("a1")
    assert squares(draw.frame(game, SIZE, View(cursor="c7")), ink.PALE + 1) == {"c7"}


def test_scores_are_numerals_where_they_fit():
    picture = draw.frame(flying(scores=[7, 12]), (16, 16), View(scores=True))

    def drawn(player):
        lit = where(picture, ink.PLAYER + player)
        ys, xs = lit.nonzero()
        rows = lit[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1]
        return " ".join("".join(".#"[int(on)] for on in row) for row in rows)

    assert drawn(0) == "### ..# ..# ..# ..#"
    assert drawn(1) == "#.### #...# #.### #.#.. #.###"


@pytest.mark.parametrize("scores", [[3, 0], [9, 1, 4], [1, 2, 0, 3, 1, 4, 2, 3]])
def test_on_the_smallest_panel_a_pixel_is_a_point(scores):
    bots = [gg.square_name(player % 5, player // 5) for player in range(len(scores))]
    game = gg.ZBot.from_position(bots, ["e5"], scores=scores, size=5)
    picture = draw.frame(game, (5, 5), View(scores=True))
    assert [where(picture, ink.PLAYER + p).sum() for p in range(len(scores))] == scores


@pytest.mark.parametrize("size", [(8, 16), (32, 8), (12, 8)])
def test_spare_pixels_carry_the_score(size):
    assert (draw.frame(flying(scores=[1, 2]), size) != draw.frame(flying(), size)).any()


def test_the_winner_colours_the_walls_by_turns_with_the_scores():
    game = flying(["f5"], ["a1", "b1"], scores=[0, 2])
    game.play("E")
    board, card = draw.frame(game, SIZE), draw.frame(game, SIZE, View(scores=True))
    assert squares(board, ink.SOFT + 1) == {"a1", "b1", "f5"}
    assert {frame.tobytes() for frame in over_time(game, SIZE)} == {board.tobytes(), card.tobytes()}
    assert where(card, ink.PLAYER + 1).any()
    assert not where(card, ink.PLAYER).any()
