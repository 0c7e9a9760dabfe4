"""The quick bot: how strong, how fast, and how fair to a board's eight orientations."""

import subprocess
import sys
from collections.abc import Iterator

import numpy as np
import pytest
from matches import match, share, share_of_wins
from scipy.stats import chi2

import glowgrid as gg
from glowgrid.runs.intervals import Z_95, wilson

BEST = gg.kernels()[0]

# ---- Strength ----


@pytest.mark.parametrize(
    ("bots", "options", "games", "target"),
    [
        ("quick greedy", {}, 40_000, 0.72),
        ("quick search:1", {}, 10_000, 0.58),
        ("quick search:100", {}, 1_000, None),
        ("quick quick~0.1", {}, 100_000, None),
        ("quick greedy", {"size": 8}, 20_000, 0.5),
        ("quick greedy quick greedy", {}, 10_000, 0.5),
        ("quick greedy", {"corners": "solid"}, 20_000, 0.5),
        ("quick greedy", {"shade": 30}, 10_000, 0.5),
        ("quick greedy", {"shade": 100}, 2_000, None),
        ("quick greedy", {"setup": "bots"}, 10_000, None),
    ],
    ids=str,
)
def bench_zbot_strength(figure, bots: str, options: dict, games: int, target: float | None) -> None:
    own = match("zbot", bots.split(), games, **options).by_bot[0]
    label = " ".join(["zbot,", bots, *(f"{name} {value}" for name, value in options.items())])
    measured = f"scores {share(own.score, own.score_interval)}; {games:,} games"
    figure(label, measured, f"{target or 0:.0%}", target and own.score >= target)


def pooled(runs: list[gg.Simulation], scores: list[float]) -> str:
    """Each board is one trial, because the games on it are alike."""
    mean, error = np.mean(scores), np.std(scores, ddof=1) / len(scores) ** 0.5
    interval = mean - Z_95 * error, mean + Z_95 * error
    return f"{share(mean, interval)}; {sum(run.games for run in runs):,} games"


def walled_boards(count: int, walls: int) -> Iterator[gg.ZBot]:
    names = [f"{x}{y}" for x in "abcdefghijklmnop" for y in range(1, 17)]
    rng = np.random.default_rng(1)
    for _ in range(count):
        squares = rng.permutation(names).tolist()
        yield gg.ZBot.from_position(squares[:2], squares[2:22], squares[22 : 22 + walls])


@pytest.mark.parametrize("walls", [25, 100])
def bench_zbot_among_walls(figure, walls: int) -> None:
    boards = [board for board in walled_boards(500, walls) if not board.over]
    runs = [match(board, ["quick", "greedy"], 4) for board in boards]
    scores, idle = [run.by_bot[0].score for run in runs], sum(run.ends["idle"] for run in runs)
    figure(f"zbot, quick greedy, {walls} walls", f"scores {pooled(runs, scores)}, {idle} idle")


@pytest.mark.parametrize(
    ("game", "players", "end", "target"),
    [
        ("zbot", 2, "idle", 0.005),
        ("maze", 2, "rounds", None),
        ("maze", 3, "rounds", 0.01),
        ("maze", 4, "rounds", 0.01),
    ],
)
def bench_games_cut_short(figure, game: str, players: int, end: str, target: float | None) -> None:
    run = gg.simulate(game, 200_000, bots="quick", players=players, seed=1)
    rate = run.ends[end] / run.games
    measured = f"{share(rate, wilson(run.ends[end], run.games))} end at the limit"
    figure(f"{game}, {players} quick", measured, f"{target or 0:.1%}", target and rate < target)


@pytest.mark.parametrize(
    ("rival", "games", "target"), [("greedy", 20_000, 0.45), ("search:1", 1_200, 0.25)]
)
def bench_maze_strength(figure, rival: str, games: int, target: float) -> None:
    score, interval = share_of_wins(match("maze", ["quick", *[rival] * 3], games))
    measured = f"{share(score, interval)} of the wins; {games:,} games"
    figure(f"maze, quick : 3 {rival}", measured, f"{target:.0%}", score >= target)


@pytest.mark.parametrize(("highest", "fields"), [(2, 2_000), (4, 1_000), (19, 100)])
def bench_maze_on_random_fields(figure, highest: int, fields: int) -> None:
    runs = []
    for seed, field in enumerate(np.random.default_rng(1).integers(0, highest + 1, (fields, 5, 5))):
        board = gg.loads("\n".join(" ".join(map(str, row)) for row in field))
        runs.append(gg.simulate(board, 4, bots=["quick", *["greedy"] * 3], rotate=True, seed=seed))
    decided = [run for run in runs if run.ends["centre"]]
    scores = [share_of_wins(run)[0] for run in decided]
    label = f"maze, quick : 3 greedy, heights 0 to {highest}"
    figure(label, f"takes {pooled(decided, scores)}", "28%", bool(np.mean(scores) >= 0.28))


# ---- Direction ----


@pytest.mark.parametrize(("bot", "games"), [("quick", 4_000), ("greedy~0", 200), ("greedy", 1)])
def bench_orientations(figure, bot: str, games: int) -> None:
    """Where no direction is favoured, one board in twenty fails a test at the 5% level."""
    boards = gg.ZBotBatch(500 if games == 1 else 100, seed=1)
    turned = [boards.transform(k).batch for k in range(8)]
    differing = mirrored = 0
    for i in range(len(boards)):
        runs = [
            gg.simulate(each[i], games, bots=bot, seed=8 * i + k) for k, each in enumerate(turned)
        ]
        scores = np.array([run.by_seat[0].score for run in runs])
        variance = np.mean([run.by_seat[0].score_error ** 2 for run in runs]) if games > 1 else 0
        differing += np.sum((scores - scores.mean()) ** 2) > chi2.ppf(0.95, 7) * variance
        mirrored += scores[0] != scores[4]
    measured = f"differs by orientation on {differing} of {len(boards)} boards"
    figure(f"zbot, {bot}'s score", measured + f", and by mirroring on {mirrored}" * (games == 1))


# ---- Speed ----


def rate(game: str, games: int, bot: str = "quick", threads: int = 1, **settings) -> float:
    run = gg.simulate(game, games, bots=bot, seed=1, threads=threads, **settings)
    return run.moves / run.seconds


@pytest.mark.parametrize("kernel", gg.kernels())
def bench_maze_speed(compare, kernel: str) -> None:
    compare(
        f"maze, 4 quick, {kernel} : greedy",
        lambda: rate("maze", 50_000, kernel=kernel),
        lambda: rate("maze", 2_000, "greedy"),
        30 if kernel == BEST else None,
    )


@pytest.mark.parametrize("game", ["zbot", "maze"])
def bench_two_threads_speed(compare, game: str) -> None:
    label = f"{game}, quick, two threads : one"
    compare(label, lambda: rate(game, 600_000, threads=2), lambda: rate(game, 300_000), 1.8)


@pytest.mark.parametrize("game", ["zbot", "maze"])
def bench_memory(figure, game: str) -> None:
    script = (
        f"import glowgrid as gg; gg.simulate({game!r}, 2 * 10**6, bots='quick');"
        "print(open('/proc/self/status').read().partition('VmHWM:')[2].split()[0])"
    )
    megabytes = int(subprocess.check_output([sys.executable, "-c", script])) * 1024 / 1e6
    figure(f"{game}, quick, peak memory", f"{megabytes:.0f} MB", "100 MB", megabytes < 100)
