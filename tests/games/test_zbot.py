import numpy as np
import pytest
from samples import any_action, any_zbot_options

import glowgrid as gg
from glowgrid._core.native import aimed_squares, lost_turns, options_like


def test_print_draws_the_board_and_the_bots():
    game = gg.loads("..*.\n.X.2\n*...\n1..*\nmoves: N E")
    assert str(game).splitlines() == [
        "4 | . . * .",
        "3 | . X . 2",
        "2 | 1 . . .",
        "1 | . . . *",
        "    a b c d",
        "1 red    a2   score 1   velocity 0,1",
        "2 green  d3   score 0   stunned",
        "Red to move.",
    ]


@pytest.mark.parametrize("action", ["N", "n", " N ", 7, np.uint8(7), np.array(7)])
def test_an_action_is_a_name_or_a_number(race, action):
    race.play(action)
    assert race.bots[0] == gg.Racer("d7", (0, 1), 0, False)


@pytest.mark.parametrize(
    ("record", "action", "why"),
    [
        ("moves: a1", "a1", "a1 is already shaded"),
        ("", "e1", "e1 is off the 4x4 board"),
        ("", "N", "N is a steer, but red must pick a square to shade"),
        ("moves: a1 b1", "a1", "a1 is shaded, so is no start"),
        ("moves: a1 b1 c1", "c1", "c1 is already green's start"),
        ("moves: a1 b1 c1 d1", "c2", "c2 is a square, but the race is on and red must steer"),
        ("moves: a1 b1 c1 d1", "W", "W ends on green's square c1"),
        ("idle-limit: 1\nmoves: a1 b1 c1 d1 N", "N", "N cannot be played: the game is over"),
        ("", "8", "'8' is no action; write a steer"),
        ("", 265, "265 is no action; their numbers are 0 to 264"),
    ],
)
def test_an_illegal_move_says_why_and_changes_nothing(record, action, why):
    game = gg.loads(f"game: zbot\nsize: 4x4\nshade: 1\n{record}")
    before = game.dumps()
    with pytest.raises(gg.IllegalMove) as raised:
        game.play(action)
    assert str(raised.value).startswith(why)
    assert game.dumps() == before


def test_preview_shows_a_crash_past_a_point_and_a_bot():
    game = gg.ZBot.from_position(["d1", "f1"], ["e1", "a4"], ["g1"], velocities=[(2, 0), (0, 0)])
    assert game.preview("E") == gg.Preview(True, ("e1", "f1"), 1, ("e1",), True, "e1", (0, 0))
    assert not game.preview("coast").legal
    with pytest.raises(gg.IllegalMove, match="only a steer"):
        game.preview("a1")


def test_preview_foretells_play(rng):
    for seed in range(25):
        game = gg.ZBot.random(seed, **any_zbot_options(rng))
        while not game.over and len(game.history) < 200:
            assert [s for s in range(9) if game.preview(s).legal] == game.legal_actions()
            steer, mover, before = any_action(game, rng), game.to_move, game.copy(history=False)
            preview = game.preview(steer)
            game.play(steer)
            score = before.scores[mover] + preview.points
            assert game.bots[mover][:3] == (preview.square, preview.velocity, score)
            assert set(game.walls) - set(before.walls) == set(preview.scored)


def test_random_is_the_set_up_of_the_same_game_in_a_simulation():
    game = gg.ZBot.random(seed=7, index=3, players=3)
    assert (game.phase, len(game.points), game.seed) == ("race", 30, 7)
    assert gg.simulate("zbot", 4, players=3, seed=7).game(3).history[:33] == game.history


def test_a_fresh_seed_is_kept():
    game = gg.ZBot.random()
    assert game == gg.ZBot.random(game.seed) != gg.ZBot.random()


@pytest.mark.parametrize("size", [(8, 8), [8, 8], "8x8", "8 X 8", 8, np.array([8, 8])])
def test_size_has_several_spellings(size):
    assert gg.ZBot(size=size).size == (8, 8)


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"players": 9}, "players must be 2 to 8, not 9"),
        ({"size": (17, 4)}, "size must be 4 to 16, not 17"),
        ({"size": "big"}, "size is width x height"),
        ({"size": 4, "shade": 8}, "2 players cannot each shade 8 squares"),
        ({"corners": "round"}, "corners must be open or solid, not 'round'"),
        ({"idle_limit": 10_001}, "idle_limit must be 0 to 10,000"),
    ],
)
def test_a_bad_option_is_named(options, why):
    with pytest.raises(ValueError, match=why):
        gg.ZBot(**options)


def test_with_options_keeps_the_position(race):
    solid = race.with_options(corners="solid", shade=3)
    assert solid.options == race.options | {"corners": "solid"}
    assert solid.to_dict() == race.to_dict()
    assert gg.ZBot().with_options(players=3, size=8) == gg.ZBot(3, size=8)
    with pytest.raises(ValueError, match="has players 2, not 3"):
        race.with_options(players=3)


@pytest.mark.parametrize("flags", [[False, False], [False, True], np.zeros(2, bool), [0, 0]])
def test_stunned_says_that_it_wants_player_numbers(flags):
    with pytest.raises((TypeError, ValueError), match="stunned takes player numbers"):
        gg.ZBot.from_position(["a1", "h8"], ["d4"], stunned=flags, turn=1)


def test_aims_are_where_steers_land_and_stay_on_the_board():
    game = gg.ZBot.from_position(["d2", "a4"], ["c4"], velocities=[(1, 0), (0, 0)], size=(5, 4))
    assert aimed_squares(game) == ["d1", "e1", "e1", "d2", "e2", "e2", "d3", "e3", "e3"]
    assert aimed_squares(gg.ZBot()) == []


def test_lost_turns_are_those_of_the_players_passed_over():
    game = gg.ZBot.from_position(["a1", "c3", "e5"], ["h8"], stunned=[1, 2])
    assert lost_turns(game, "N") == [1, 2]
    assert lost_turns(game, "S") == [1, 2, 0]  # it crashes, and is passed over at once
    assert lost_turns(gg.ZBot.from_position(["a1", "c3"], ["a2"], stunned=[1]), "N") == []
    assert lost_turns(gg.ZBot(), "a1") == []
    with pytest.raises(gg.IllegalMove, match="must steer"):
        lost_turns(game, "a1")


@pytest.mark.parametrize(("size", "players"), [(4, 2), (4, 8), ((5, 7), 3), (16, 2)])
def test_new_games_like_a_race_have_the_usual_shade_or_the_last_that_fits(size, players):
    game = gg.ZBot(players, size=size, shade=1)
    assert options_like(game) == game.options
    race = gg.ZBot.random(1, **game.options)
    shade = options_like(race)["shade"]
    assert gg.ZBot(**options_like(race)).options == game.options | {"shade": shade}
    if shade != 10:
        with pytest.raises(ValueError, match="choose a smaller shade"):
            gg.ZBot(players, size=size, shade=shade + 1)
