"""The JavaScript package in Node, against the same calls from Python on one thread."""

import subprocess
import time
import timeit
from pathlib import Path

import pytest

import glowgrid as gg
from glowgrid import draw

HERE = Path(__file__).parent
SECONDS = 0.03


def played_out(start: gg.Game) -> gg.Game:
    return gg.simulate(start, 1, seed=1).game(0)


SMALL, LARGE = gg.ZBot.random(1, size=5, shade=2), gg.ZBot.random(1)
MAZE = gg.Maze(2)
SHORT, LONG = played_out(SMALL), played_out(gg.ZBot(8, idle_limit=0))
CASES = {
    "play a short race": ("play", SHORT, ""),
    "play a long race": ("play", LONG, ""),
    "play Maze": ("play", played_out(MAZE), ""),
    "legal steers": ("legal", LARGE, ""),
    "legal shadings": ("legal", gg.ZBot(), ""),
    "preview": ("preview", LARGE, ""),
    "loads, short": ("loads", SHORT, ""),
    "loads, long": ("loads", LONG, ""),
    "dumps, short": ("dumps", SHORT, ""),
    "dumps, long": ("dumps", LONG, ""),
    "draw 16x16": ("draw", LARGE, "16"),
    "draw 256x256": ("draw", LARGE, "256"),
    "easy, Z-Bot": ("choose", LARGE, "easy"),
    "expert, Z-Bot": ("choose", LARGE, "expert"),
    "easy, Maze": ("choose", MAZE, "easy"),
    "expert, Maze": ("choose", MAZE, "expert"),
    "search, Z-Bot": ("choose", LARGE, "search"),
    "mcts, Maze": ("choose", MAZE, "mcts"),
    "hint, small": ("hint", SMALL, "deep:1000"),
    "hint, large": ("hint", LARGE, "deep:200000"),
    "solve 5x5": ("solve", SMALL, ""),
    "solve 8x8": ("solve", gg.ZBot.random(1, size=8, shade=3), ""),
    "10 random races": ("random", gg.ZBot(), "10"),
    "10,000 random races": ("random", gg.ZBot(), "10000"),
    "10,000 random Maze games": ("random", MAZE, "10000"),
    "10,000 quick races": ("quick", gg.ZBot(), "10000"),
    "10,000 quick Maze games": ("quick", MAZE, "10000"),
}


def native_seconds(feature: str, game: gg.Game, setting: str) -> float:
    record, history, start = game.dumps(), game.history, game.root()

    def play() -> None:
        played = start.copy()
        for step in history:
            played.play(step)

    features = {
        "play": play,
        "legal": lambda: game.legal_actions(0),
        "preview": lambda: game.preview("NE"),
        "loads": lambda: gg.loads(record),
        "dumps": game.dumps,
        "draw": lambda: draw.frame(game, (int(setting), int(setting))),
        "choose": lambda: gg.Bot(setting, 1)(game, 0),
        "hint": lambda: gg.hint(game, setting),
        "solve": lambda: gg.solve(game, threads=1),
        "random": lambda: gg.simulate(game, int(setting), seed=1, threads=1),
        "quick": lambda: gg.simulate(game, int(setting), seed=1, threads=1, bots="quick"),
    }
    timer, calls = timeit.Timer(features[feature], timer=time.process_time), 1
    while timer.timeit(calls) < SECONDS:
        calls *= 2
    return min(timer.repeat(3, calls)) / calls


@pytest.fixture(scope="module")
def package() -> None:
    subprocess.run(["node", HERE.parent / "js" / "build.js"], check=True)


@pytest.mark.parametrize("label", CASES)
def bench_javascript(package, figure, label):
    feature, game, setting = CASES[label]
    command = ["node", HERE / "javascript.mjs", feature, game.dumps(), setting, str(SECONDS)]
    ours, native = float(subprocess.check_output(command)), native_seconds(feature, game, setting)
    figure(f"JavaScript: {label}", f"{ours * 1e6:12,.1f} µs, {ours / native:5.2f} times Python's")
