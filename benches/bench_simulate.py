"""Random play on each kernel against the yardstick, plain.c, and two threads against one."""

import pytest

import glowgrid as gg

TARGETS = {
    ("avx512", 2): 20,
    ("avx2", 2): 10,
    ("portable", 2): 3,
    ("avx512", 4): 16,
    ("avx2", 4): 8,
}
GAMES = {"zbot": 100_000, "maze": 1_000_000}


@pytest.mark.parametrize("kernel", gg.kernels())
@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("game", ["zbot", "maze"])
def bench_one_thread(compare, yardstick, game: str, players: int, kernel: str) -> None:
    mean_length = {}

    def ours() -> float:
        run = gg.simulate(game, GAMES[game], players=players, seed=1, threads=1, kernel=kernel)
        mean_length["ours"] = run.moves / run.games
        return run.moves / run.seconds

    def theirs() -> float:
        run = yardstick(game, players)
        mean_length["theirs"] = run.mean_length
        return run.rate

    label = f"{game}, {players} players, {kernel} : yardstick"
    compare(label, ours, theirs, TARGETS.get((kernel, players)))
    assert mean_length["ours"] == pytest.approx(mean_length["theirs"], rel=0.02)


@pytest.mark.parametrize("game", ["zbot", "maze"])
def bench_two_threads(compare, game: str) -> None:
    digests = set()

    def rate(threads: int) -> float:
        run = gg.simulate(game, 6 * GAMES[game], players=2, seed=1, threads=threads)
        digests.add(run.digest)
        return run.moves / run.seconds

    compare(f"{game}, two threads : one", lambda: rate(2), lambda: rate(1), 1.8)
    assert len(digests) == 1
