import numpy as np
import pytest

import glowgrid as gg


def test_print_draws_heights_and_cubes_that_share_a_square():
    heights = [[19, 1, 2, 1, 0], *[[0] * 5] * 4]
    assert str(gg.Maze.from_position(heights, ["b2", "b2", "a5"], round=3)).splitlines() == [
        "5 | 19b   1    2    1    0",
        "4 |  0    0    0    0    0",
        "3 |  0    0    0    0    0",
        "2 |  0    0rg  0    0    0",
        "1 |  0    0    0    0    0",
        "     a    b    c    d    e",
        "1 red    b2",
        "2 green  b2",
        "3 blue   a5",
        "Round 4: all to click.",
    ]


@pytest.mark.parametrize(
    "step", [["a1+", "E4-"], (0, 39), np.array([0, 39]), "a1+ e4-", iter(["a1+", 39])]
)
def test_a_step_is_any_sequence_of_actions(step):
    game = gg.Maze(players=2)
    game.play(step)
    assert game.history == [(0, 39)]
    assert [game.action_name(action) for action in game.legal_actions(0)] == ["a1", "b1", "a2"]


@pytest.mark.parametrize(
    ("moves", "step", "why"),
    [
        ("", ["a1+"], "a step takes 2 actions, one per player, not 1"),
        ("", ["a1+", "e5"], "green's e5 is a push, but in this step every player clicks"),
        ("", ["a1+", "f1+"], "'f1+' is no action"),
        ("a1+ e4-", ["a1+", "e5"], "red's a1+ is a click, but in this step every player pushes"),
        ("a1+ e4-", ["b2", "e5"], "red's b2 is not in the row or column of its cube on a1"),
        ("a1+ e4-", ["a2", "e3"], "green's e3 is out of reach: the way from e5 is not all at"),
    ],
)
def test_an_illegal_step_says_why_and_changes_nothing(moves, step, why):
    game = gg.loads(f"game: maze\nplayers: 2\nmoves: {moves}")
    before = game.dumps()
    with pytest.raises(gg.IllegalMove) as raised:
        game.play(step)
    assert str(raised.value).startswith(why)
    assert game.dumps() == before


def test_a_set_of_actions_is_refused_for_having_no_order():
    with pytest.raises(TypeError, match="player order"):
        gg.Maze(2).play({0, 1})


def test_only_seated_players_have_legal_actions():
    with pytest.raises(ValueError, match="player must be 0 to 1, not 2"):
        gg.Maze(2).legal_actions(2)


def test_players_can_change_until_a_cube_has_moved():
    assert gg.Maze().with_options(players=2) == gg.Maze(2)
    with pytest.raises(ValueError, match="has players 2, not 3"):
        gg.Maze.from_position(cubes=["a2", "e5"]).with_options(players=3)
