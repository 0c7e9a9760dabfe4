"""The training example runs, and its result takes a seat. benches/ shows how well it learns."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import glowgrid as gg

EXAMPLE = Path(__file__).parents[2] / "examples" / "train_zbot.py"


@pytest.mark.slow
def test_a_brief_training_beats_random_and_plays_whole_games(tmp_path):
    def python(*arguments):
        command = [sys.executable, *arguments]
        return subprocess.check_output(command, cwd=tmp_path, stdin=subprocess.DEVNULL)

    assert b"against greedy" in python(EXAMPLE, "--minutes", "0.1", "--tests", "1", "--games", "2")
    seats = f"{EXAMPLE}:searching,random"
    simulate = "-m", "glowgrid", "simulate", "zbot", "--seed", "1", "--json", "--bots", seats
    small = "--size", "7x5", "--shade", "3"
    assert (
        json.loads(python(*simulate, *small, "--games", "40", "--setup", "bots"))["wins"][0] >= 32
    )
    play = "-m", "glowgrid", "play", "zbot", "--seed", "1", "--seats", seats
    shown = python(*play, *small, "--save", "game.txt").decode()
    game = gg.load(tmp_path / "game.txt")
    assert game.over
    assert str(game) in shown
