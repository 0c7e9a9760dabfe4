"""Single calls from Python, against the same calls on OpenSpiel's Connect Four: another game.

Both sides go through the positions of random games, and the times include Python's loop.
"""

import random
import time
from collections.abc import Callable
from typing import Any

import pyspiel
import pytest

import glowgrid as gg

CALLS = 100_000
POSITIONS = 500
TARGET = 4

CONNECT_FOUR = pyspiel.load_game("connect_four")

# A way to make the starting position, and the actions to play from it.
Script = tuple[Callable[[], Any], list[Any]]


def our_scripts(name: str) -> list[Script]:
    scripts = []
    while sum(len(actions) for _, actions in scripts) < CALLS:
        seed = len(scripts)
        start = gg.ZBot.random(seed) if name == "zbot" else gg.Maze(players=2)
        game = gg.simulate(start, 1, seed=seed).game(0)
        scripts.append((game.root().copy, game.history))
    return scripts


@pytest.fixture(scope="module")
def their_scripts() -> list[Script]:
    choose, scripts, calls = random.Random(1).choice, [], 0
    while calls < CALLS:
        state = CONNECT_FOUR.new_initial_state()
        while not state.is_terminal():
            state.apply_action(choose(state.legal_actions()))
        scripts.append((CONNECT_FOUR.new_initial_state, state.history()))
        calls += state.move_number()
    return scripts


def rate_of_play(scripts: list[Script], is_ours: bool) -> float:
    games = [(start(), actions) for start, actions in scripts]
    began = time.perf_counter()
    if is_ours:
        for game, actions in games:
            for action in actions:
                game.play(action)
    else:
        for game, actions in games:
            for action in actions:
                game.apply_action(action)
    seconds = time.perf_counter() - began
    assert all(game.over if is_ours else game.is_terminal() for game, _ in games)
    return sum(len(actions) for _, actions in games) / seconds


def positions(scripts: list[Script], is_ours: bool) -> list[Any]:
    choose, found = random.Random(2), []
    for start, actions in choose.choices(scripts, k=POSITIONS):
        game = start()
        for action in actions[: choose.randrange(len(actions))]:
            (game.play if is_ours else game.apply_action)(action)
        found.append(game)
    return found * (CALLS // POSITIONS)


def rate_of_legal_actions(games: list[Any]) -> float:
    began = time.perf_counter()
    if isinstance(games[0], gg.Maze):
        for game in games:
            legal = game.legal_actions(1)
    else:
        for game in games:
            legal = game.legal_actions()
    seconds = time.perf_counter() - began
    assert legal
    return len(games) / seconds


@pytest.mark.parametrize("name", ["zbot", "maze"])
def bench_play(compare, their_scripts: list[Script], name: str) -> None:
    scripts = our_scripts(name)
    compare(
        f"{name} play : OpenSpiel",
        lambda: rate_of_play(scripts, is_ours=True),
        lambda: rate_of_play(their_scripts, is_ours=False),
        TARGET,
    )


@pytest.mark.parametrize("name", ["zbot", "maze"])
def bench_legal_actions(compare, their_scripts: list[Script], name: str) -> None:
    ours = positions(our_scripts(name), is_ours=True)
    theirs = positions(their_scripts, is_ours=False)
    compare(
        f"{name} legal_actions : OpenSpiel",
        lambda: rate_of_legal_actions(ours),
        lambda: rate_of_legal_actions(theirs),
    )
