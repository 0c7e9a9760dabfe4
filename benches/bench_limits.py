"""CPU time and peak memory at a usual size and at ten times it, with 1 GB of memory."""

import json
import os
import subprocess
import sys

import pytest

ROUNDS = 2
MOST_GROWTH = 20  # in proportion is 10, and with the square is 100

# Writing 5 to clear_refs makes Linux forget the peak, so that the set-up's does not count.
MEASURE = r"""
import json, re, resource, sys, time
from pathlib import Path
import numpy as np
import glowgrid as gg
from glowgrid import board

def peak():
    return 1024 * int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1])

resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
n = int(sys.argv[1])
exec(sys.argv[2])
Path("/proc/self/clear_refs").write_text("5")
memory, seconds = peak(), time.process_time()
exec(sys.argv[3])
print(json.dumps([time.process_time() - seconds, peak() - memory]))
"""
RACE = r"text = 'idle-limit: 0\n..*.\n.X.2\n....\n1..*\nmoves: ' + 'S E coast ' * (n // 3)"
MAZE = r"text = 'game: maze\nplayers: 2\nround-limit: 0\nmoves: ' + 'b2+ b2- a1 e5\n' * (n // 4)"
MAP = r"""rows = np.arange(n).reshape(-1, 250).tolist()
text = f"format = 1\n[[display]]\ntype = 'ws2812'\nmax-milliamps = 'none'\nmap = {rows}" """
ENDS = "ends = np.random.default_rng(1).integers(-13, 14, (n // 13, 2))"
BATCH = "batch = gg.{}Batch(n, 1, threads=1); batch.step(np.full({}, 4, np.uint8))"

CASES = {
    "read Z-Bot moves": (300_000, RACE, "gg.loads(text)"),
    "read Maze moves": (300_000, MAZE, "gg.loads(text)"),
    "write Z-Bot moves": (300_000, f"{RACE}; game = gg.loads(text)", "game.dumps()"),
    "write Maze moves": (300_000, f"{MAZE}; game = gg.loads(text)", "game.dumps()"),
    "read a map's LEDs": (10_000, MAP, "board.loads(text)"),
    "deal and step Z-Bot games": (300_000, "", BATCH.format("ZBot", "n")),
    "deal and step Maze games": (300_000, "", BATCH.format("Maze", "(n, 4)")),
    "trace cells of short lines": (5_000_000, ENDS, "gg.lines((0, 0), ends)"),
    "trace cells of one line": (5_000_000, "", "gg.line((0, 0), (n - 1, n // 3), 'bresenham')"),
}


def cost(size: int, setup: str, work: str) -> tuple[float, int]:
    """The least seconds and bytes of a few fresh processes."""
    command = [sys.executable, "-c", MEASURE, str(size), setup, work]
    settings = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    runs = [json.loads(subprocess.check_output(command, env=settings)) for _ in range(ROUNDS)]
    return min(seconds for seconds, _ in runs), min(memory for _, memory in runs)


@pytest.mark.parametrize("label", CASES)
def bench_growth(figure, label: str) -> None:
    size, setup, work = CASES[label]
    (seconds, memory), (more_seconds, more_memory) = (
        cost(n, setup, work) for n in (size, 10 * size)
    )
    slower, larger = more_seconds / seconds, more_memory / memory
    figure(
        f"{label}, {10 * size:,}",
        f"{more_seconds:.3f} s, {more_memory / 1e6:.0f} MB: "
        f"{slower:.1f}x and {larger:.1f}x those of a tenth",
        f"under {MOST_GROWTH}x",
        max(slower, larger) < MOST_GROWTH,
    )
