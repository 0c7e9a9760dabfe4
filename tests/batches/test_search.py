"""Tree search, with the caller's evaluator and as the bot mcts:N, against exact answers."""

import pickle
import zlib

import numpy as np
import pytest
from samples import any_batch, any_games, any_maze_options
from solvers import any_field, any_race, matrix_value, payoff_tables, steer_values

import glowgrid as gg
from glowgrid._core.native import acting_players

SMALL = {"size": 6, "shade": 3, "idle_limit": 12}


def flat(leaves):
    """It knows nothing, so all that a search finds with it is the search's own."""
    shares = np.full((len(leaves), leaves.players), 1 / leaves.players)
    return np.zeros(leaves.legal_mask().shape), shares


def by_hash(leaves):
    """Any numbers that depend on the position alone."""
    shape, seeds = leaves.legal_mask().shape, (leaves.hash() % np.uint64(9973)).astype(float)
    logits = 3 * np.sin(np.outer(seeds, np.arange(1, np.prod(shape[1:]) + 1))).reshape(shape)
    return logits, np.sin(np.outer(seeds, np.arange(1, leaves.players + 1))) ** 2


def by_lead(leaves):
    red = 0.5 + 0.5 * np.tanh((leaves.scores[:, 0] - leaves.scores[:, 1]) / 4)
    return np.zeros((len(leaves), 9)), np.stack([red, 1 - red], 1)


def shares_of(batch):
    sharers = batch.winners | ~batch.winners.any(1, keepdims=True)
    return sharers / sharers.sum(1, keepdims=True)


@pytest.mark.parametrize("evaluate", [None, by_hash])
def test_results_are_legal_and_add_up_in_any_batch(evaluate, rng):
    for _ in range(30):
        batch, simulations = any_batch(rng), rng.choice([1, 2, 7, 40])
        before, legal, over = batch.copy(), batch.legal_mask(), batch.over
        found = gg.mcts(batch, evaluate, simulations=simulations, explore=rng.random() < 0.5)
        assert batch == before
        assert batch.validate(found.actions).legal[~over].all()
        assert found.policy.shape == found.visits.shape == legal.shape
        assert not found.policy[~legal].any()
        assert not found.visits[~legal].any()
        assert (found.visits[~over].sum(-1) == simulations).all()
        np.testing.assert_allclose(found.policy[~over].sum(-1), 1, rtol=1e-5)
        np.testing.assert_allclose(found.values[over], shares_of(batch)[over], atol=1e-5)
        assert ((found.values >= 0) & (found.values <= 1)).all()


@pytest.mark.parametrize("evaluate", [None, by_hash])
@pytest.mark.parametrize("kind", [gg.ZBotBatch, gg.MazeBatch])
def test_a_seed_gives_the_same_on_any_kernel_and_threads(kind, evaluate):
    def search(seed, **settings):
        batch = kind(700, 1, players=3, **settings)
        return vars(gg.mcts(batch, evaluate, simulations=10, seed=seed, explore=True))

    first = search(1, threads=1)
    for kernel in gg.kernels():
        np.testing.assert_equal(search(1, threads=3, kernel=kernel), first)
    assert (search(2)["actions"] != first["actions"]).any()


def test_the_evaluator_gets_one_call_a_step_and_may_keep_its_batch():
    batch, kept = gg.ZBotBatch(50, 1), []

    def evaluate(leaves):
        kept.append(leaves)
        return flat(leaves)

    gg.mcts(batch, evaluate, simulations=20, seed=1)
    assert [len(leaves) for leaves in kept] == [50] * 21
    assert kept[0] == batch
    assert len({leaves.hash()[0] for leaves in kept}) > 15


def test_without_an_evaluator_it_is_the_bot(rng):
    for seed in range(20):
        game = gg.ZBot.random(seed, players=2 + seed % 3)
        found = gg.mcts(gg.ZBotBatch.from_games([game]), simulations=50, seed=seed)
        assert found.actions[0] == gg.Bot("mcts:50", seed)(game)


def test_the_bot_plays_any_game_in_any_phase(rng):
    for game in any_games(rng, 100):
        for player in acting_players(game):
            name = rng.choice(["mcts:1", "mcts:30", "mcts:20~0", "mcts:0.05ms"])
            assert gg.Bot(name)(game, player) in game.legal_actions(player)


@pytest.mark.parametrize("evaluate", [None, flat])
def test_small_races_are_played_as_minimax_would(evaluate, rng):
    """The bot first asks for proofs. A search with an evaluator has only its tree."""
    mattered = 0
    for _ in range(60):
        game = any_race(rng, rng.choice([4, 5]), rng.randint(1, 2), 4, idle_limit=rng.randint(2, 4))
        exact = steer_values(game)
        found = gg.mcts(gg.ZBotBatch.from_games([game]), evaluate, simulations=6000, seed=1)
        assert exact[game.action_name(found.actions[0])] == max(exact.values()), game.dumps()
        mattered += len(set(exact.values())) > 1
    assert mattered > 20


def test_a_player_who_moves_twice_running_plans_both_moves():
    """Only north-east twice takes the point, and green, who is stunned, would take it next."""
    game = gg.ZBot.from_position(["a1", "e5"], ["d4"], size=6, stunned=[1])
    found = gg.mcts(gg.ZBotBatch.from_games([game]), flat, simulations=400, seed=1)
    assert game.action_name(found.actions[0]) == "NE"
    assert found.values.tolist() == [[1, 0]]


@pytest.mark.parametrize("evaluate", [None, flat])
def test_maze_endings_are_mixed_nearly_as_by_linear_programming(evaluate, rng):
    gaps = []
    while len(gaps) < 8:
        options = any_maze_options(rng) | {"players": 2, "round_limit": 1}
        cubes = rng.choices(["b3", "c2", "d3", "c4", "a3", "c1"], k=2)
        batch = gg.MazeBatch.from_games(
            [gg.Maze.from_position(any_field(rng, 2), cubes, **options)]
        )
        [payoffs] = payoff_tables(batch)
        if 0.01 < abs(value := matrix_value(payoffs)) < 0.99:
            found = gg.mcts(batch, evaluate, simulations=100_000, seed=1)
            red, green = (found.policy[0, p][batch.legal_mask()[0, p]] for p in (0, 1))
            gaps.append(max(value - (red @ payoffs).min(), (payoffs @ green).max() - value) / 2)
            assert found.values[0, 0] == pytest.approx((1 + value) / 2, abs=0.04)
    assert np.mean(gaps) < 0.02
    assert max(gaps) < 0.06


def test_in_maze_each_player_draws_from_its_own_mix_alone():
    found = gg.mcts(gg.MazeBatch(4000, players=2), simulations=30, seed=1)
    raises = found.policy[:, :, 0:50:2].sum(-1)
    surprises = (found.actions % 2 == 0) - raises
    assert 0.05 < raises.mean() < 0.95
    assert np.abs(surprises.mean(0)).max() < 0.03
    assert abs(np.corrcoef(surprises.T)[0, 1]) < 0.06


def test_with_no_values_to_go_by_exploring_draws_from_the_logits():
    odds = np.arange(1.0, 10)

    def evaluate(leaves):
        return np.tile(np.log(odds) + 1000, (len(leaves), 1)), flat(leaves)[1]

    batch = gg.ZBotBatch.from_games([gg.ZBot.from_position(["h8", "a1"], ["p16"])] * 9000)
    found = gg.mcts(batch, evaluate, simulations=4, seed=1, explore=True)
    np.testing.assert_allclose(found.policy[0], odds / 45, atol=0.002)
    np.testing.assert_allclose(np.bincount(found.actions) / 9000, odds / 45, atol=0.015)
    assert set(gg.mcts(batch, evaluate, simulations=4, seed=1).actions.tolist()) == {8}


def test_a_few_simulations_improve_on_the_evaluator_and_more_on_those():
    def searching(simulations):
        return gg.BatchBot(
            lambda b, _: gg.mcts(b, by_lead, simulations=simulations, seed=1, explore=True).actions
        )

    for bots in ([searching(8), "random"], [searching(100), searching(8)], ["mcts:300", "mcts:10"]):
        run = gg.simulate("zbot", 200, bots=bots, rotate=True, seed=1, **SMALL)
        assert run.by_bot[0].score_interval[0] > 0.52


def copies(game, count=1):
    return gg.ZBotBatch.from_games([game] * count)


@pytest.mark.parametrize(
    ("simulations", "visits"),
    [
        (3, [0, 0, 0, 0, 0, 0, 1, 1, 1]),
        (9, [1] * 9),
        (32, [1, 1, 1, 1, 1, 3, 3, 10, 11]),
        (200, [5, 5, 5, 5, 5, 17, 17, 70, 71]),
    ],
)
def test_every_steer_has_a_visit_before_any_is_dropped(simulations, visits):
    """These are the visits of mctx's sequential halving."""
    race = gg.ZBot.from_position(["h8", "a16"], ["p1"])
    found = gg.mcts(copies(race, 20), flat, simulations=simulations, seed=1)
    assert np.sort(found.visits).tolist() == [visits] * 20


def any_odds_and_sure_to_win(leaves):
    return by_hash(leaves)[0], np.tile([1.0, 0.0], (len(leaves), 1))


@pytest.mark.parametrize("evaluate", [None, flat, by_lead, any_odds_and_sure_to_win])
@pytest.mark.parametrize("simulations", [9, 32, 800])
def test_a_leader_takes_the_last_point_at_once_in_any_direction(evaluate, simulations):
    game = gg.ZBot.from_position(["c3", "f1"], ["d4"], size=6, scores=[3, 0], idle_limit=0)
    sideways = gg.ZBot.from_position(["c3", "f1"], ["c4"], size=6, scores=[3, 0], idle_limit=0)
    for symmetry in range(8):
        batch = gg.ZBotBatch.from_games([game, sideways] * 4).transform(symmetry).batch
        found = gg.mcts(batch, evaluate, simulations=simulations, seed=1, explore=symmetry % 2 == 1)
        batch.step(found.actions)
        assert batch.over.all()
        assert (found.policy.max(1) == 1).all()


def test_in_maze_a_player_who_is_sure_to_win_does_so_at_once():
    heights = [[10] * 5, [10] * 5, [10, 10, 9, 10, 10], [10] * 5, [10] * 5]
    game = gg.Maze.from_position(heights, ["b3", "e5"], round_limit=0)
    batch = gg.MazeBatch.from_games([game] * 20)
    found = gg.mcts(batch, lambda b: (flat(b)[0], [[1, 0]] * 20), simulations=800, seed=1)
    levelling = [game.action_number(click) for click in ("b3-", "c3+")]
    assert found.policy[:, 0, levelling].sum(1).mean() > 0.8


@pytest.mark.parametrize("simulations", [200, 3000])
def test_a_leader_ends_a_race_with_no_limit_though_the_seed_is_always_the_same(simulations):
    game = gg.ZBot.from_position(["a1", "f6"], ["d4"], size=6, scores=[3, 0], idle_limit=0)
    while not game.over and len(game.history) < 200:
        found = gg.mcts(copies(game), by_lead, simulations=simulations, seed=1)
        game.play("coast" if game.to_move else int(found.actions[0]))
    assert game.end == "collected"
    assert simulations < 3000 or len(game.history) == 3


@pytest.mark.parametrize(
    ("evaluate", "simulations", "idle"),
    [(flat, 4, 0), (by_lead, 40, 0), (None, 4, 0), (None, 4, 20)],
)
def test_no_direction_is_favoured(evaluate, simulations, idle):
    """The board is its own mirror image. After 20 idle moves the bot takes a greedy steer."""
    points = ["b2", "b8", "h2", "h8"]
    game = gg.ZBot.from_position(["e5", "e1"], points, size=9, idle=idle)
    shares = []
    for symmetry in range(8):
        batch, permutation = copies(game, 600).transform(symmetry)
        actions = gg.mcts(batch, evaluate, simulations=simulations, seed=symmetry).actions
        shares.append(np.bincount(actions, minlength=9)[permutation] / 600)
    assert np.abs(shares - np.mean(shares, 0)).max() < 0.08


def test_a_few_simulations_are_no_weaker_than_fewer():
    for more, fewer in (3, 1), (9, 2), (32, 9):
        bots = [f"mcts:{more}", f"mcts:{fewer}"]
        run = gg.simulate("zbot", 1500, bots=bots, rotate=True, seed=1, shade=8)
        assert run.by_bot[0].score > 0.5


@pytest.mark.parametrize(("usual", "mask"), [(0, -np.inf), (0, -1e4), (-1e9, -np.inf)])
@pytest.mark.parametrize("kind", [gg.ZBotBatch, gg.MazeBatch])
def test_a_masked_action_is_never_searched_or_played(kind, usual, mask):
    batch = kind(64, 1, players=2)
    masked = np.arange(batch.legal_mask().shape[-1]) % 3 == 1

    def evaluate(leaves):
        logits, values = by_hash(leaves)
        return np.where(masked, mask, usual + logits), values

    found = gg.mcts(batch, evaluate, simulations=200, seed=1, explore=True)
    assert not masked[found.actions].any()
    assert not found.policy[..., masked].any()
    assert not found.visits[..., masked].any()


def test_a_mask_holds_below_the_root_and_against_a_win():
    def never_north_east(leaves):
        logits, values = flat(leaves)
        logits[:, 8] = -np.inf
        assert not (leaves.velocities == 1).all(-1)[leaves.idle < 3].any()
        return logits, values

    game = gg.ZBot.from_position(["c3", "f1"], ["d4"], size=6)
    assert gg.mcts(copies(game), never_north_east, simulations=300, seed=1).policy[0, 8] == 0


@pytest.mark.parametrize("kind", [gg.ZBotBatch, gg.MazeBatch])
def test_if_every_action_is_masked_then_none_is(kind):
    def evaluate(leaves):
        logits, values = flat(leaves)
        return logits - np.inf, values

    batch = kind(5, 1)
    np.testing.assert_equal(
        vars(gg.mcts(batch, evaluate, seed=1)), vars(gg.mcts(batch, flat, seed=1))
    )


def spoilt(which, value):
    def evaluate(leaves):
        answer = flat(leaves)
        answer[which][2, 1] = value
        return answer

    return evaluate


@pytest.mark.parametrize(
    ("evaluate", "fault", "cause"),
    [
        (
            spoilt(0, np.nan),
            ValueError,
            "a logit is NaN.* for leaf 2, which is this position:\nformat",
        ),
        (spoilt(0, np.inf), ValueError, "plus infinity"),
        (spoilt(1, np.nan), ValueError, "a value is not a share"),
        (spoilt(1, -0.5), ValueError, "from 0 to 1"),
        (
            lambda leaves: flat(leaves)[::-1],
            ValueError,
            r"logits must have shape \(3, 9\), not \(3, 2\)",
        ),
        (lambda leaves: (flat(leaves)[0], np.zeros(3)), ValueError, r"shape \(3, 2\), not \(3,\)"),
        (lambda leaves: flat(leaves)[0], TypeError, "logits and values"),
        (lambda leaves: ("a", None), TypeError, "must be numbers"),
        (lambda leaves: 1 / 0, ZeroDivisionError, "zero"),
        ("quick", TypeError, "a function of a batch"),
    ],
)
def test_a_bad_evaluator_is_named(evaluate, fault, cause):
    with pytest.raises(fault, match=cause):
        gg.mcts(gg.ZBotBatch(3, 1), evaluate)


def test_masked_logits_are_welcome():
    def evaluate(leaves):
        return np.where(leaves.legal_mask(), 0, -np.inf), flat(leaves)[1]

    batch = gg.MazeBatch(5, guard=True)
    np.testing.assert_equal(
        vars(gg.mcts(batch, evaluate, seed=1)), vars(gg.mcts(batch, flat, seed=1))
    )


def test_limits():
    with pytest.raises(ValueError, match="at most 16 GiB"):
        gg.mcts(gg.MazeBatch(4096), flat, simulations=1000)
    with pytest.raises(ValueError, match="simulations must be 1 to 10,000,000"):
        gg.mcts(gg.MazeBatch(1), simulations=0)
    with pytest.raises(TypeError, match="takes a batch"):
        gg.mcts(gg.Maze())
    with pytest.raises(ValueError, match="might never end"):
        gg.self_play(gg.MazeBatch(1, round_limit=0))


@pytest.mark.parametrize("size", [0, 9])
@pytest.mark.parametrize("evaluate", [None, by_hash])
@pytest.mark.parametrize("kind", [gg.ZBotBatch, gg.MazeBatch])
def test_self_play_gives_whole_games_with_their_outcomes(kind, evaluate, size):
    options = SMALL if kind is gg.ZBotBatch else {"round_limit": 5}
    batch = kind(size, 1, players=3, autoreset="same_step", **options)
    data = pickle.loads(pickle.dumps(gg.self_play(batch, evaluate, simulations=8, seed=1)))
    assert len(data.positions) == len(data.policy) == len(data.outcomes) >= size
    assert not data.policy[~data.positions.legal_mask()].any()
    for slot, game in enumerate(batch):
        rows = np.flatnonzero(data.games == slot)
        for row in rows:
            assert data.positions[row].pack() == game.pack()
            game.play(data.actions[row].tolist())
        assert game.over
        wanted = shares_of(kind.from_games([game]))
        np.testing.assert_allclose(data.outcomes[rows], wanted.repeat(len(rows), 0), rtol=1e-6)


def test_a_maze_tree_that_outgrows_its_usual_memory_finds_the_same():
    """A sharp policy goes deep, so most nodes get arms. The sum is of trees that never moved."""
    batch = gg.MazeBatch(20, 1, players=2)
    logits = np.broadcast_to(np.arange(75) % 50 * -1.5, batch.legal_mask().shape)
    found = gg.mcts(batch, lambda _: (logits, np.full((20, 2), 0.5)), simulations=300, seed=1)
    assert zlib.crc32(found.visits.tobytes() + found.policy.tobytes()) == 610183300
