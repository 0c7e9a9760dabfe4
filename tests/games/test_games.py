"""What both game classes share: history, copies, equality and pickles."""

import copy
import pickle
from pathlib import Path

import numpy as np
import pytest
from samples import any_action, any_games, any_new_game, play_on

import glowgrid as gg
from glowgrid._core.native import acting_players, in_setup, legal_number, planes_for, reward_so_far
from glowgrid.description import DESCRIPTIONS

STORED = Path(__file__).parents[1] / "stored"


class Annotated(gg.ZBot):
    def __init__(self, note):
        super().__init__(players=3)
        self.notes = [note]


def test_undo_retraces_every_state(rng):
    for _ in range(30):
        game, trail = any_new_game(rng), []
        while not game.over and len(trail) < 150:
            trail.append((game.copy(history=False), any_action(game, rng)))
            game.play(trail[-1][1])
        assert game.history == [action for _, action in trail]
        assert game.root() == trail[0][0]
        for before, action in reversed(trail):
            assert game.undo() == action
            assert game == before
        with pytest.raises(IndexError, match="no move to undo"):
            game.undo()


def test_play_after_undo_starts_a_new_branch(rng):
    game = gg.ZBot.random(seed=1)
    for _ in range(40):
        play_on(game, rng, rng.randint(1, 20))
        for _ in range(rng.randint(0, min(20, len(game.history)))):
            game.undo()
        assert gg.loads(game.dumps()) == game


@pytest.mark.parametrize(
    "duplicate",
    [
        lambda game: game.copy(),
        copy.copy,
        copy.deepcopy,
        lambda game: pickle.loads(pickle.dumps(game)),
        lambda game: pickle.loads(pickle.dumps(game, protocol=0)),
    ],
)
def test_a_duplicate_is_whole_and_independent(duplicate, rng):
    for game in any_games(rng, 60):
        record, twin = game.dumps(), duplicate(game)
        assert (type(twin), twin, twin.history) == (type(game), game, game.history)
        assert twin.root() == game.root()
        while twin.history:
            twin.undo()
        play_on(twin, rng, 20)
        assert game.dumps() == record


def test_duplicates_keep_the_class_seed_and_attributes():
    game = Annotated("first")
    game.seed, game.itself = 5, game
    for twin in (copy.deepcopy(game), pickle.loads(pickle.dumps(game))):
        assert (type(twin), twin.players, twin.seed) == (Annotated, 3, 5)
        assert twin.notes == ["first"]
        assert twin.notes is not game.notes
        assert twin.itself is twin
    assert game.copy().notes is game.notes


def test_records_and_repr_rebuild_any_game(rng):
    for game in any_games(rng, 200):
        assert gg.loads(game.dumps()) == game
        assert gg.loads(game.dumps(history=False)) == game
        assert eval(repr(game), vars(gg)) == game


def test_equality_covers_options_and_hidden_counters_but_not_history():
    def race(**changes):
        return gg.ZBot.from_position(["a1", "b1"], ["d4"], **changes)

    variants = [{}, {"idle": 1}, {"idle_limit": 9}, {"corners": "solid"}, {"stunned": [1]}]
    games = [race(**changes) for changes in variants]
    games += [gg.ZBot(), gg.ZBot(shade=9), gg.Maze(), gg.Maze(clicks="once")]
    assert [[a == b for b in games] for a in games] == np.eye(len(games), dtype=bool).tolist()
    assert gg.loads("game: zbot\nmoves: a1 b2") == gg.loads("game: zbot\nmoves: b2 a1")
    assert gg.ZBot() != "zbot"
    with pytest.raises(TypeError, match="unhashable"):
        hash(gg.ZBot())


def test_a_list_of_legal_actions_belongs_to_its_caller():
    game = gg.ZBot.from_position(["a1", "h8"], ["d4"])
    held = [game.legal_actions() for _ in range(5)]
    assert len({id(actions) for actions in held}) == 5
    del held
    for change in (list.reverse, list.clear, list.pop, lambda actions: actions.insert(0, "x")):
        for _ in range(3):
            change(game.legal_actions())
            assert game.legal_actions() == list(range(9))


def test_pickles_name_only_public_classes():
    for value in (gg.ZBot.random(seed=1), gg.Maze(), gg.simulate("maze", 3)):
        assert b"glowgrid." not in pickle.dumps(value)


def test_a_newer_pickle_is_refused_by_name():
    game = gg.Maze()
    with pytest.raises(ValueError, match=r"format 99.*upgrade"):
        game.__setstate__(game.__getstate__() | {"format": 99})


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"format": None}, "it has no format"),
        ({"position": {}}, "it has no 'heights'"),
        ({"options": {"\x1b": 1}}, r"unexpected keyword argument '\\x1b'"),
        ({"history": [(0, 0), (0, 0)]}, "is a click, but"),
        ({"attributes": 7}, "not a mapping"),
    ],
)
def test_a_damaged_pickle_is_refused_and_changes_nothing(damage, cause):
    game = gg.loads("game: maze\nplayers: 3\nmoves: a1+ b2- c4+")
    before = game.dumps()
    with pytest.raises(ValueError, match=f"the pickle is damaged: .*{cause}"):
        game.__setstate__(gg.Maze(2).__getstate__() | damage)
    assert game.dumps() == before


def test_a_pickled_result_needs_its_fields():
    advice = gg.hint(gg.Maze(), "easy")
    with pytest.raises(ValueError, match="damaged: it has no 'probabilities'"):
        advice.__setstate__({"format": 1, "fields": {}})


@pytest.mark.parametrize(("end", "limit"), [("idle", "idle_limit"), ("rounds", "round_limit")])
def test_a_larger_limit_lets_a_game_that_was_cut_short_go_on(rng, end, limit):
    ended = [game for game in any_games(rng, 150) if game.end == end and game.history]
    assert len(ended) > 5
    for game in ended:
        unlimited = gg.loads(game.dumps().replace(f"limit: {game.options[limit]}", "limit: 999"))
        assert not unlimited.over
        assert game.with_options(**{limit: 999}) == unlimited
        assert game.with_options(**{limit: 1}).end == end
        with pytest.raises(ValueError, match=f"a larger {limit.replace('_', ' ')} lets it go on"):
            game.with_options()
    assert gg.simulate(game.name, 5, board=game, **{limit: 999}).games == 5


def test_a_race_that_is_over_and_has_no_moves_cannot_go_on():
    game = gg.ZBot.from_position(["a1", "b1"], ["c3"], idle=200, turn=1)
    with pytest.raises(ValueError, match="change idle-limit in the record itself"):
        game.with_options(idle_limit=999)


def test_stored_pickles_and_records_still_open():
    zbot, maze, run = pickle.loads((STORED / "format-1.pickle").read_bytes())
    assert zbot == gg.load(STORED / "format-1-zbot.txt")
    assert maze == gg.load(STORED / "format-1-maze.txt")
    assert (zbot.scores, len(zbot.history), maze.round, len(maze.history)) == ([3, 3, 0], 12, 3, 2)
    assert run.digest == gg.simulate("maze", run.games, seed=run.seed).digest


ODD_VALUES = [None, 2.0, -1, 2**70, -(2**70), True, "", "a\0", b"1", [], [[]], {}, object(), 256]


@pytest.mark.parametrize("odd", ODD_VALUES)
def test_no_value_crashes_the_core_or_half_changes_a_game(odd):
    zbot, maze = gg.ZBot.random(seed=1), gg.Maze(2)
    calls = [
        lambda: maze.play(["a1+", odd]),
        lambda: maze.play(odd),
        lambda: maze.legal_actions(odd),
        lambda: zbot.play(odd),
        lambda: zbot.preview(odd),
        lambda: zbot.__init__(odd),
        lambda: zbot.__init__(size=odd),
        lambda: zbot.__init__(corners=odd),
        lambda: maze.__init__(clicks=odd),
        lambda: gg.ZBot.from_position(["a1", odd], ["b2"]),
        lambda: gg.ZBot.from_position(["a1", "c1"], ["b2"], velocities=[(0, 0), odd]),
        lambda: gg.Maze.from_position([odd] * 5),
        lambda: gg.line(odd, (0, 0)),
        lambda: gg.loads(odd),
        lambda: gg.simulate(odd),
    ]
    for call in calls:
        with pytest.raises((TypeError, ValueError)):
            call()
    assert (zbot, maze) == (gg.ZBot.random(seed=1), gg.Maze(2))


def test_a_game_that_skipped_init_is_the_default_game():
    assert gg.ZBot.__new__(gg.ZBot) == gg.ZBot()
    assert gg.Maze.__new__(gg.Maze) == gg.Maze()


def test_an_action_that_changes_the_game_while_it_is_read_does_no_harm():
    game, actions = gg.Maze(4), [0, 0, 0, 0]

    class Meddler:
        def __index__(self):
            actions.clear()
            return 0

    actions[0] = Meddler()
    with pytest.raises(IndexError):
        game.play(actions)
    assert game == gg.Maze(4)


def test_square_names_and_coordinates_agree():
    assert gg.square_xy("E7") == (4, 6)
    assert gg.square_name(15, 15) == "p16"
    with pytest.raises(ValueError, match="'q1' is not a square"):
        gg.square_xy("q1")
    with pytest.raises(ValueError, match="0 to 15"):
        gg.square_name(-1, 0)


def test_a_game_agrees_with_its_batch_on_planes_and_rewards(rng):
    for game in any_games(rng, 150):
        if in_setup(game):
            continue
        batch = (gg.ZBotBatch if game.name == "zbot" else gg.MazeBatch).from_games([game])
        for player in range(game.players):
            assert np.array_equal(planes_for(game, player), batch.observe(player=player)[0])
            won = player in game.winners
            outcome = (len(game.winners) == 1) if won else -bool(game.winners)
            assert reward_so_far(game, "outcome", player) == outcome
            points = game.scores[player] if game.name == "zbot" else won
            assert reward_so_far(game, "points", player) == points


def test_planes_of_a_set_up_show_the_points_and_the_bots_placed_so_far():
    game = gg.ZBot(size=(5, 4), shade=1)
    for square in ("a1", "b3", "e2"):
        game.play(square)
    marked = {
        tuple(place): planes_for(game, 1)[*place] for place in np.argwhere(planes_for(game, 1))
    }
    assert marked == {(0, 0, 0): 1, (0, 2, 1): 1, (2, 1, 4): 6, (3, 1, 4): 6, (9, 1, 4): 1}


def test_those_who_act_are_those_with_legal_actions(rng):
    for game in any_games(rng, 100):
        assert acting_players(game) == [p for p in range(game.players) if game.legal_actions(p)]
        for player in range(game.players):
            legal = game.legal_actions(player)
            for action in rng.sample(range(DESCRIPTIONS[game.name].actions), 10):
                if action in legal:
                    assert legal_number(game, player, game.action_name(action)) == action
                else:
                    with pytest.raises(gg.IllegalMove):
                        legal_number(game, player, action)


def test_an_unknown_option_is_named():
    with pytest.raises(TypeError, match="unexpected keyword argument 'guard'"):
        gg.ZBot(guard=True)


def test_the_base_class_refuses_to_be_played():
    game = gg.Game.__new__(gg.Game)
    for call in (game.copy, game.pack, game.root, game.__init__, lambda: game.over):
        with pytest.raises(TypeError, match="only a base class"):
            call()
