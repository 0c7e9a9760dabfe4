"""How strong the bots are, with every set-up played from every seat, and how fast greedy is."""

import ctypes
import itertools
import os
import subprocess
from pathlib import Path

import pytest
from matches import match, outcomes, share, share_of_wins

import glowgrid as gg

CSRC = Path(__file__).parent.parent / "csrc"


@pytest.fixture(scope="module")
def blocker(tmp_path_factory):
    library = tmp_path_factory.mktemp("blocker") / "blocker.so"
    parts = "grid/*.c", "games/common/bot.c", "games/maze/*.c", "games/maze/bots/*.c"
    parts += "platform/posix.c", "platform/cpu_quota.c", "simd/dispatch.c"
    sources = [source for part in parts for source in CSRC.glob(part)]
    left_out = "quick", "mcts", "deep", "descr", "evaluate", "record"
    sources = [each for each in sources if not each.name.startswith(left_out)]
    compiler = [
        os.environ.get("CC", "cc"),
        "-O3",
        "-DGG_WITHOUT_QUICK",
        "-DGG_WITHOUT_DEEP",
        "-shared",
        "-fPIC",
        "-Wl,-Bsymbolic",
    ]
    folders = [f"-I{CSRC}", f"-I{CSRC / 'include'}"]
    source = Path(__file__).with_name("maze_blocker.c")
    subprocess.run([*compiler, *folders, source, *sources, "-o", library], check=True)
    action = ctypes.CDLL(str(library)).blocker_action
    action.argtypes = [
        *(ctypes.c_char_p, ctypes.c_size_t, ctypes.c_int),
        *(ctypes.c_uint32, ctypes.c_uint64),
    ]

    def make(nodes: int):
        draws = itertools.count()
        return lambda game, player: action(
            packed := game.pack(), len(packed), player, nodes, next(draws)
        )

    return make


@pytest.mark.parametrize(
    ("bots", "games", "target"),
    [
        (["greedy", "random"], 100_000, 0.995),
        (["search:10ms", "greedy"], 600, 0.92),
        (["search:1000", "search:100"], 600, 0.6),
        (["search:10000", "search:1000"], 300, 0.6),
    ],
    ids=str,
)
def bench_zbot_strength(figure, bots: list[str], games: int, target: float) -> None:
    own = match("zbot", bots, games).by_bot[0]
    measured = f"scores {share(own.score, own.score_interval)}; {games:,} games"
    figure(f"zbot, {' : '.join(bots)}", measured, f"{target:.1%}", own.score >= target)


def bench_greedy_speed(compare, yardstick, figure) -> None:
    rates = []

    def ours() -> float:
        run = gg.simulate("zbot", 20_000, bots="greedy", seed=1, threads=1)
        rates.append(run.games / run.seconds)
        return run.moves / run.seconds

    compare("zbot, greedy moves : yardstick", ours, lambda: yardstick("zbot", 2).rate)
    rate = sorted(rates)[len(rates) // 2]
    figure("zbot, greedy on one core", f"{rate:,.0f} games a second", "20,000", rate >= 20_000)


@pytest.mark.parametrize("guard", [False, True])
def bench_maze_against_one_greedy(figure, guard: bool) -> None:
    run = match("maze", ["search", "greedy"], 1000, guard=guard)
    won, lost = (bot.wins for bot in run.by_bot)
    met = won >= max(run.games / 4, 3 * lost)
    figure(f"maze{', guard' * guard}, search : greedy", outcomes(run), "25%, 3 x lost", met)


@pytest.mark.parametrize("guard", [False, True])
def bench_maze_against_three_greedy(figure, guard: bool) -> None:
    run = match("maze", ["search", *["greedy"] * 3], 1200, guard=guard)
    score, interval = share_of_wins(run)
    measured = f"{share(score, interval)} of the wins; {outcomes(run)}"
    figure(f"maze{', guard' * guard}, search : 3 greedy", measured, "33%", score >= 0.33)


@pytest.mark.parametrize(
    ("guard", "nodes", "games"),
    [(False, 2000, 40), (True, 2000, 300), (True, 20_000, 150), (True, 200_000, 40)],
)
def bench_maze_against_a_blocker(figure, blocker, guard: bool, nodes: int, games: int) -> None:
    run = match("maze", ["search", blocker(nodes)], games, guard=guard)
    measured = f"{outcomes(run)} of {run.moves / games:.1f} rounds"
    figure(f"maze{', guard' * guard}, search : blocker of {nodes:,}", measured)
