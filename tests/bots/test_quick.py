"""The quick bot, and any built-in bot with ~ after its name."""

import json
import os
import pickle
import platform
import subprocess
from collections import Counter
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from digests import MASK, documented_hash
from run_folders import rows, totals
from samples import any_games

import glowgrid as gg
import glowgrid.rl

ROOT = Path(__file__).parents[2]
BEST = gg.kernels()[0]


def score(game, bots, games, **settings):
    return gg.simulate(game, games, bots=bots, rotate=True, seed=1, **settings).by_bot[0].score


def test_it_beats_greedy_and_slips_make_it_weaker():
    assert score("zbot", ["quick", "greedy"], 600) > 0.75
    assert score("maze", ["quick", "greedy", "greedy", "greedy"], 400) > 0.45
    for game in ("zbot", "maze"):
        assert score(game, ["quick", "quick~0.2"], 2000) > 0.55
        assert score(game, ["quick~0.2", "random"], 2000) > 0.8


@pytest.mark.parametrize(
    "options",
    [
        {"size": 4, "shade": 7},
        {"size": (16, 4)},
        {"shade": 120},
        {"players": 8, "corners": "solid"},
    ],
    ids=str,
)
def test_it_finishes_races_on_odd_boards(options):
    assert gg.simulate("zbot", 200, bots="quick", seed=1, **options).ends["idle"] <= 1


def test_its_set_ups_are_better_than_random_ones():
    def careless_at_first(game):
        return (quick if game.phase == "race" else careless)(game)

    quick, careless = gg.Bot("quick", 1), gg.Bot("random", 2)
    assert score("zbot", ["quick", careless_at_first], 1000, setup="bots", size=12, shade=4) > 0.54


def test_each_kernel_plays_the_games_of_the_plain_rules(rng):
    for seed, start in enumerate(game for game in any_games(rng, 24) if not game.over):
        bots = [*rng.choices(["random", "quick", "quick~0.3"], k=start.players - 1), "quick"]
        settings = {"bots": bots, "rotate": seed % 2 == 1, "seed": seed, "first_game": seed}
        runs = [gg.simulate(start, 5, kernel=kernel, **settings) for kernel in gg.kernels()]
        replayed = sum(documented_hash(i, runs[0].game(i)) for i in range(seed, seed + 5))
        assert {run.kernel: run.digest for run in runs} == dict.fromkeys(
            gg.kernels(), replayed & MASK
        )


def test_a_run_names_what_played_it(race):
    assert gg.simulate("zbot", 2, bots="random", rotate=True).kernel == BEST
    assert gg.simulate(race, 2, bots="quick", setup="bots").kernel == BEST
    assert gg.simulate("zbot", 2, bots=["quick", "greedy"], setup="starts").kernel == BEST
    assert gg.simulate("zbot", 2, bots=["quick", "search:1"]).kernel == "plain"
    event = gg.tournament("maze", ["quick", "quick~0.5", "random"], 40, seed=1)
    assert {match.kernel for match in event.matches.values()} == {BEST}
    assert [each.name for each in event.ratings] == ["quick", "quick~0.5", "random"]


@pytest.mark.parametrize("game", ["zbot", "maze"])
def test_threads_and_long_runs_change_no_total(game):
    settings = {"bots": ["quick", "quick~0.1", "random"], "rotate": True, "seed": 1}
    settings |= {"size": 5, "shade": 1} if game == "zbot" else {}
    one, three = (gg.simulate(game, 60_000, threads=n, **settings) for n in (1, 3))
    assert totals(one) == totals(three)


def test_one_board_gives_many_games_and_the_same_score_every_way_round():
    board = gg.ZBot.random(3)
    run = gg.simulate(board, 100, bots="quick", seed=1)
    assert len({tuple(run.game(i).history) for i in range(100)}) > 60
    batch = gg.ZBotBatch(1)
    batch[0] = board
    for bot, games in (("quick", 4000), ("greedy~0", 400)):
        turned = [batch.transform(k).batch[0] for k in range(8)]
        seats = [gg.simulate(each, games, bots=bot, seed=1).by_seat[0] for each in turned]
        mean = np.mean([seat.score for seat in seats])
        assert all(abs(seat.score - mean) <= 4 * seat.score_error for seat in seats)


@pytest.mark.parametrize("name", ["greedy", "search:5", "quick"])
def test_a_bot_slips_as_often_as_its_name_says(name):
    """Here one push wins, and a slip picks it or staying put or the square between."""
    game = gg.loads("game: maze\nplayers: 2\nstep: push\ncubes: a3 e5\nboard:\n" + FIELD)
    bot = gg.Bot(f"{name}~0.3", seed=1)
    counts = Counter(game.action_name(bot(game, 0)) for _ in range(3000))
    shares = {push: count / 3000 for push, count in counts.items()}
    assert shares == pytest.approx({"a3": 0.1, "b3": 0.1, "c3": 0.8}, abs=0.025)


FIELD = "11111\n11111\n00011\n11111\n11111\n"


def test_a_turned_bot_plays_what_the_plain_one_would_in_some_orientation():
    batch = gg.ZBotBatch(60, size=(9, 5), shade=3, seed=1)
    seeds = np.arange(60)
    plain = []
    for turned, permutation in map(batch.transform, range(8)):
        plain.append(np.argsort(permutation)[turned.choose("greedy", seeds)])
    chosen = [batch.choose("greedy~0", seeds + 100 * i) for i in range(120)]
    assert list(map(set, np.transpose(chosen))) == list(map(set, np.transpose(plain)))


def test_names_with_a_chance_to_slip():
    def digest(name):
        return gg.simulate("zbot", 20, bots=name, seed=1, size=6, shade=2).digest

    assert digest("quick~0") == digest("quick") != digest("quick~0.1")
    assert digest("quick~1") == digest("greedy~1") == digest("random~0.5") == digest("random")
    assert len({digest(f"Easy {chance}") for chance in ("~0.05", "~ .05", "~5%", "~5e-2")}) == 1
    assert gg.simulate("zbot", 1, bots="search:1,000~0.05,quick", size=4, shade=1).bots == [
        "search:1,000~0.05",
        "quick",
    ]
    assert pickle.loads(pickle.dumps(gg.Bot("quick~0.1", 3))).name == "quick~0.1"


@pytest.mark.parametrize("chance", ["", "5", "-0.1", "0.00001", "nan", "0.1~0.1", "101%", "0,1"])
def test_a_bad_chance_is_refused(chance):
    with pytest.raises(ValueError, match=r"no chance of a slip; after the ~ write 0 to 1"):
        gg.Bot(f"greedy~{chance}")


@pytest.mark.parametrize("name", ["quick", "search:20~0"])
def test_they_give_no_hints(name, race):
    with pytest.raises(ValueError, match="gives no hints"):
        gg.hint(race, name)


def test_a_users_module_may_be_called_quick(run, tmp_path):
    source = "class Mine:\n    def play(game):\n        return game.legal_actions()[0]\n"
    (tmp_path / "quick.py").write_text(source)
    status, printed, _ = run("simulate maze --games 1 --bots quick:Mine.play --json")
    assert (status, json.loads(printed)["repeatable"]) == (0, False)


@pytest.mark.parametrize(
    ("bots", "repeats"),
    [
        ("greedy,search:1", True),
        ("greedy,quick", True),
        ("greedy,random", False),
        ("random", False),
    ],
)
def test_the_totals_flag_a_run_of_a_few_games(bots, repeats, race):
    run = gg.simulate(race, 30, bots=bots, seed=1)
    assert (len({tuple(run.game(i).history) for i in range(30)}) <= 15) == repeats
    assert run.repeats_games is run.to_dict()["repeats_games"] is repeats
    assert ("repeat their games" in str(run)) == repeats
    assert not gg.simulate("zbot", 1, bots=bots, size=4, shade=1).repeats_games


@pytest.mark.parametrize("name", ["quick", "quick~0.3", "greedy", "greedy~0.1", "search:20"])
@pytest.mark.parametrize("kind", [gg.ZBotBatch, gg.MazeBatch])
def test_a_batch_chooses_as_single_bots_do_on_any_threads(kind, name):
    games = 40 if "search" in name else 4000
    seeds = np.arange(games)
    alone, shared = (kind(games, seed=1, threads=threads) for threads in (1, 3))
    chosen = shared.choose(name, seeds)
    assert (chosen == alone.choose(name, seeds)).all()
    for i in range(0, games, games // 10):
        bot, game = gg.Bot(name, i), shared[i]
        wanted = bot(game) if game.name == "zbot" else [bot(game, p) for p in range(4)]
        assert chosen[i].tolist() == wanted


@pytest.mark.parametrize("name", ["quick", "quick~0.3"])
def test_a_few_games_get_the_choices_that_they_would_among_many(name):
    batch, seeds = gg.ZBotBatch(4000, seed=1, players=3), np.arange(4000)
    for step in range(20):
        chosen, few = batch.choose(name, seeds + step), seeds % 20 == step
        assert (batch.choose(name, seeds + step, few) == chosen * few).all()
        batch.step(chosen)


@pytest.mark.parametrize("name", ["ZBot", "Maze"])
def test_it_beats_a_random_learner_in_the_vector_environment(name):
    envs = gymnasium.make_vec(f"glowgrid/{name}-v1", 64, opponent="quick", rewards="outcome")
    envs.reset(seed=1)
    envs.action_space.seed(1)
    rewards = np.concatenate([envs.step(envs.action_space.sample())[1] for _ in range(60)])
    assert (rewards == -1).sum() > 20 * ((rewards == 1).sum() + 1)


def test_a_folder_records_the_tables_and_needs_no_moves(tmp_path):
    settings = {"bots": ["quick", "quick~0.1"], "rotate": True, "seed": 1, "shard_games": 20}
    stored = gg.simulate("zbot", 60, out=tmp_path / "a", **settings)
    with_moves = gg.simulate("zbot", 60, out=tmp_path / "b", moves=True, **settings)
    assert (stored.kernel, with_moves.kernel) == (BEST, BEST)
    assert totals(stored) == totals(with_moves)
    opened = gg.open_run(tmp_path / "a")
    assert opened.manifest["quick_revision"] == 1
    assert opened.game(41).history == gg.open_run(tmp_path / "b").game(41).history
    assert list(opened.game(41).scores) == rows(tmp_path / "a")[41]["scores"]


def test_a_sweep_stays_on_the_kernel(run):
    line = "simulate maze --games 50 --vary bots=quick,quick~0.1+random --players 2 --json"
    assert [each["kernel"] for each in json.loads(run(line)[1])["runs"]] == [BEST, BEST]


@pytest.mark.slow
@pytest.mark.parametrize(("bot", "flag"), [("quick", []), ("deep", ["--deep"])])
def test_the_trainer_gives_the_same_tables_with_any_vector_instructions(tmp_path, bot, flag):
    def train(name, seed, flags):
        command = [ROOT / "training/run", *flag, tmp_path / name, seed, "0.0005"]
        subprocess.run(command, check=True, env=os.environ | {"CFLAGS": flags})
        return [(tmp_path / name / f"{game}.tables").read_bytes() for game in ("maze", "zbot")]

    no_vectors = " -mno-avx2" if platform.machine() == "x86_64" else ""
    native, plain = train("native", "1", ""), train("plain", "1", f"-O1 -fno-lto{no_vectors}")
    assert native == plain
    built_in = [ROOT / "csrc/games" / game / f"bots/{bot}.tables" for game in ("maze", "zbot")]
    assert list(map(len, native)) == [file.stat().st_size for file in built_in]
    assert all(
        ours != other for ours, other in zip(native, train("other", "2", "-O1"), strict=True)
    )
