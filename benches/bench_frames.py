"""From a game to the bytes for a 16x16 WS2812 panel: draw.frame, the encoder, and SPI encoding."""

import random
import statistics
import time

import pytest

import glowgrid as gg
from glowgrid import board, draw
from glowgrid.board.displays.spi import pulse_coder

BUDGET = 200  # microseconds
POSITIONS = 100
LATE = 20_000  # moves, about thirty times a usual game


def race(players: int, wait: int = 0) -> gg.Game:
    """Random moves, after the bots have stood still for `wait` moves."""
    game, rng = gg.ZBot.random(1, players=players, idle_limit=0), random.Random(1)
    for _ in range(wait):
        game.play("coast")
    for _ in range(POSITIONS):
        game.play(rng.choice(game.legal_actions()))
    return game


def maze() -> gg.Game:
    game, rng = gg.Maze(), random.Random(1)
    while len(game.history) < POSITIONS:
        game = gg.Maze() if game.over else game
        game.play([rng.choice(game.legal_actions(player)) for player in range(game.players)])
    return game


GAMES = {
    "Z-Bot, 2 players": lambda: race(2),
    "Z-Bot, 8 players": lambda: race(8),
    f"Z-Bot, after {LATE:,} moves": lambda: race(2, LATE),
    "Maze, 4 players": maze,
}


@pytest.mark.parametrize("moving", [False, True], ids=["choosing", "moving"])
@pytest.mark.parametrize("name", GAMES)
def bench_frames(benchmark, capsys, name: str, moving: bool) -> None:
    """Each frame is a move later than the one before, so no position is drawn twice running."""
    game = GAMES[name]()
    if moving:
        view = draw.View(progress=0.5, clock=0)
    elif isinstance(game, gg.ZBot):
        view = draw.View(action="N", clock=0)
    else:
        view = draw.View(action="b2+", player=0, ready=(1, 2), clock=0)
    encoder = board.loads('format = 1\n[[display]]\ntype = "ws2812"').displays[0].build()[1]
    encode, drawing, totals = pulse_coder(bits=4), [], []

    def show_all() -> None:
        steps, frames = [game.undo() for _ in range(POSITIONS)], []
        began = time.process_time()
        for step in reversed(steps):
            game.play(step)
            frames.append(draw.frame(game, (16, 16), view))
        drawn = time.process_time()
        sent = [encode(encoder(frame)) for frame in frames]
        totals.append((time.process_time() - began) / POSITIONS * 1e6)
        drawing.append((drawn - began) / POSITIONS * 1e6)
        assert len(sent[-1]) == 256 * 3 * 4

    benchmark.pedantic(show_all, rounds=15, warmup_rounds=1)
    total, drawn = statistics.median(totals), statistics.median(drawing)
    benchmark.extra_info.update(microseconds=total, drawing=drawn)
    with capsys.disabled():
        print(
            f"\n{name + (', moving' if moving else ', choosing'):38}{drawn:5.1f} µs to draw,"
            f"{total:5.0f} µs in all; {BUDGET} {'met' if total < BUDGET else 'MISSED'}",
            end=" ",
        )
