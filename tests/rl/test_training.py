"""The training example learns, and its policy takes a seat."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import glowgrid as gg

EXAMPLE = Path(__file__).parents[2] / "examples" / "train_zbot.py"


@pytest.mark.slow
def test_a_brief_training_beats_random_and_plays_whole_games(tmp_path):
    def python(*arguments):
        env = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
        command = [sys.executable, "-W", "error", *arguments]
        return subprocess.check_output(command, cwd=tmp_path, env=env, stdin=subprocess.DEVNULL)

    assert b"of 2 games against random" in python(EXAMPLE, "--steps", "300", "--games", "2")
    seats = f"{EXAMPLE}:policy,random"
    simulate = "-m", "glowgrid", "simulate", "zbot", "--seed", "1", "--json", "--bots", seats
    assert json.loads(python(*simulate, "--games", "40"))["wins"][0] >= 36
    small = "--size", "7x5", "--shade", "3"
    assert json.loads(python(*simulate, *small, "--games", "2", "--setup", "bots"))["games"] == 2
    play = "-m", "glowgrid", "play", "zbot", "--seed", "1", "--seats", seats
    shown = python(*play, *small, "--save", "game.txt").decode()
    game = gg.load(tmp_path / "game.txt")
    assert game.over
    assert str(game) in shown
