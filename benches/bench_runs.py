"""Run folders and Dask: what rows cost, how workers compare with threads, and peak memory."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

import glowgrid as gg

# getrusage would count the memory of the process that started this one.
WITH_PEAK = """
from glowgrid.cli import main
assert not main()
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


def games_a_second(game, games, **settings):
    began = time.perf_counter()
    gg.simulate(game, games, seed=1, **settings)
    return games / (time.perf_counter() - began)


@pytest.mark.parametrize(
    ("game", "games", "threads", "target"),
    [("zbot", 500_000, 1, 0.8), ("zbot", 1_000_000, 2, 0.8), ("maze", 2_000_000, 1, None)],
)
def bench_rows(compare, game, games, threads, target):
    """A cost of 25% is 0.8x the rate."""

    def with_rows():
        with tempfile.TemporaryDirectory() as folder:
            return games_a_second(game, games, threads=threads, out=folder)

    compare(
        f"{game} games, {threads} thread: with rows / without",
        with_rows,
        lambda: games_a_second(game, games, threads=threads),
        target,
    )


def command(*flags):
    """The totals, the whole process's seconds and its peak memory in MB."""
    line = [sys.executable, "-c", WITH_PEAK, "simulate", "--seed", "1", "--json", *map(str, flags)]
    began = time.perf_counter()
    totals, peak = subprocess.check_output(line, stderr=subprocess.DEVNULL).splitlines()
    return json.loads(totals), time.perf_counter() - began, int(peak) / 1024


def bench_workers(figure):
    """Three pairs, because a shared machine's speed drifts from one minute to the next."""
    games = int(round(60 * games_a_second("zbot", 2_000_000, threads=2), -5))
    pairs = []
    for _ in range(3):
        threads, alone, _ = command("zbot", "--games", games, "--threads", 2)
        workers, spread, _ = command("zbot", "--games", games, "--workers", 2)
        assert workers["digest"] == threads["digest"]
        pairs.append((alone / spread, alone))
    (worst, _), (share, seconds), (best, _) = sorted(pairs)
    measured = f"{share:.0%} of a {seconds:.0f} s run ({worst:.0%} to {best:.0%})"
    figure("two Dask workers / two threads", measured, "85%", share >= 0.85)


@pytest.mark.parametrize("game", ["zbot", "maze"])
def bench_memory(figure, tmp_path, game):
    """Z-Bot is on a small board, so that 10^8 games do not take long."""
    rules = ["--size", "4", "--shade", "1", "--idle-limit", "10"] * (game == "zbot")
    small, large = (
        command(game, *rules, "--games", games, "--out", tmp_path / games)[2]
        for games in ("1e7", "1e8")
    )
    measured = f"{small:.0f} MB at 10^7 games, {large:.0f} MB at 10^8"
    figure(f"{game} peak memory with --out", measured, "within 10%", large <= 1.1 * small)


def bench_moves(figure, tmp_path):
    """With shards as large as those of a long run."""
    flags = "zbot", "--games", "2e6", "--shard-games", "2e5", "--moves"
    (_, one, _), (_, two, peak), (_, _, peak_of_eight) = (
        command(*flags, "--threads", threads, "--out", tmp_path / threads) for threads in "128"
    )
    figure("--moves, two threads / one", f"{one / two:.2f}x", "1.7x", one / two >= 1.7)
    figure("--moves, peak memory on two threads", f"{peak:.0f} MB", "under 300 MB", peak < 300)
    figure("--moves, peak memory on eight threads", f"{peak_of_eight:.0f} MB")


@pytest.mark.parametrize("game", ["zbot", "maze"])
def bench_shard_costs(figure, tmp_path, game):
    """For the sums in README.md here."""
    from distributed import Client, LocalCluster

    games, tasks = 1_000_000, 500
    gg.simulate(game, games, seed=1, out=tmp_path, shard_games=games)
    size = sum(file.stat().st_size for file in Path(tmp_path).iterdir()) / games
    figure(f"{game}: a row", f"{size:.1f} bytes")

    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster,
        Client(cluster) as client,
    ):
        gg.simulate(game, 10, client=client, shard_games=1)
        rate = games_a_second(game, tasks, client=client, shard_games=1)
    figure(f"{game}: shards of one game through Dask", f"{rate:.0f} a second")
