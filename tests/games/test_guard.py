"""The Maze option guard."""

import json
import pickle

import pytest
from samples import any_action

import glowgrid as gg
from glowgrid.cli import main


def test_legal_clicks_follow_the_wording_of_the_rule(rng):
    shared = 0
    for _ in range(150):
        players = rng.randint(2, 4)
        cubes = rng.choices(["b2", "c2", "b3", "a1"], k=players)
        game, last = gg.Maze.from_position(cubes=cubes, guard=True), [None] * players
        while not game.over and game.round < 6:
            for player, own in enumerate(game.cubes):
                banned = {"c3", last[player], *game.cubes} - {own} | {last[player]}
                clicks = [a for a in range(50) if game.action_name(a)[:2] not in banned]
                assert game.legal_actions(player) == clicks
                shared += game.cubes.count(own) > 1
            step = any_action(game, rng)
            last = [game.action_name(click)[:2] for click in step]
            game.play(step)
            assert game.clicked == last
            game.play(any_action(game, rng))
    assert shared > 100


@pytest.mark.parametrize(
    ("click", "why"),
    [("c3+", "the centre"), ("e5-", "under another's cube"), ("b2-", "two rounds running")],
)
def test_a_guarded_click_says_why(click, why):
    game = gg.loads("game: maze\nplayers: 2\nguard: on\nmoves: b2+ d4+ a1 e5")
    with pytest.raises(gg.IllegalMove, match=f"red's {click[:2]}.* with guard.*{why}"):
        game.play([click, "a2+"])
    assert len(game.history) == 2


def test_guard_is_off_unless_asked_for():
    game = gg.Maze(players=2)
    game.play("c3+ a1+")
    assert (game.options["guard"], game.clicked) == (False, [None, None])
    assert "guard" not in game.dumps()


def test_a_position_keeps_the_latest_clicks():
    game = gg.Maze.from_position(cubes=["a1", "e5", "b1"], clicked=["b2", None, "e1"], guard=True)
    assert "guard: on\n" in game.dumps()
    assert "clicked: b2 none e1\n" in game.dumps()
    assert game.to_dict()["clicked"] == ["b2", None, "e1"]
    assert gg.loads(game.dumps()) == pickle.loads(pickle.dumps(game)) == game
    assert gg.Maze.unpack(game.pack()) == gg.MazeBatch.from_games([game])[0] == game
    assert game.with_options(guard=False).clicked == [None] * 3
    assert gg.MazeBatch.from_games([game]).transform(4).batch[0].clicked == ["d2", None, "a1"]


@pytest.mark.parametrize(
    ("word", "guard"), [("on", True), ("TRUE", True), ("Yes", True), ("off", False), ("0", False)]
)
def test_a_record_spells_guard_as_people_do(word, guard):
    assert gg.loads(f"game: maze\nguard: {word}").options["guard"] is guard


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("guard: maybe", "line 3: guard must be off or on"),
        ("clicked: a1 b1", "line 3: clicked matters only with guard"),
        ("guard: on\nclicked: c3 b1", "line 4: .* nobody can have clicked c3"),
        ("guard: on\nclicked: b1", "line 4: clicked needs 2 values"),
        ("guard: on\nclicked: b1 f1", "line 4: clicked: 'f1' is not a square"),
    ],
)
def test_impossible_guards_are_refused(lines, cause):
    with pytest.raises(gg.RecordError, match=cause):
        gg.loads(f"game: maze\nplayers: 2\n{lines}")


def test_simulate_takes_the_flag(capsys):
    assert main(["simulate", "maze", "--guard", "--games", "50", "--seed", "1", "--json"]) == 0
    totals = json.loads(capsys.readouterr().out)
    run = gg.simulate("maze", 50, seed=1, guard=True)
    assert (totals["options"]["guard"], totals["digest"]) == (True, run.digest)
    assert run.moves == sum(run.game(index).round for index in range(50))
    assert run.digest != gg.simulate("maze", 50, seed=1).digest
