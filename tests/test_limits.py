"""With 1 GB of memory, what is past a limit or too large to hold is refused, with the cause."""

import json
import os
import subprocess
import sys

import pytest

# Work that grows with the square of these inputs would pass one of the two caps many times over.
CAPPED = r"""
import json, pickle, resource, sys
import numpy as np
import glowgrid as gg
from glowgrid import board

resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
ROWS = "..*.\n.X.2\n....\n1..*\n"

def endless_race(moves):
    game = gg.loads("idle-limit: 0\n" + ROWS)
    for _ in range(moves):
        game.play(4)
    return game

def unpickle(sample, **damage):
    type(sample).__new__(type(sample)).__setstate__(sample.__getstate__() | damage)

for call in json.load(sys.stdin):
    try:
        eval(call)
        print("accepted", flush=True)
    except (ValueError, MemoryError) as error:
        print(f"{type(error).__name__}: {error}", flush=True)
"""
REFUSALS = {
    "gg.load('huge')": "RecordError: the record is over 16 MiB",
    "gg.load('/dev/zero')": "RecordError: the record is over 16 MiB",
    "gg.loads(ROWS + 'moves: ' + 'N ' * 2**23)": "RecordError: the record is over 16 MiB",
    "endless_race(2**23 + 1).save('race.txt')": "RecordError: the record is over 16 MiB",
    r"gg.loads('\n' * 2**24)": "at most 65,536 characters before moves:",
    r"gg.loads('*' + ',' * 30_000 + '\n,' * 15_000)": "the sheet is 30001x15001",
    r"gg.loads('board:' + '\n#' * 15_000 + '\n*' + ' .' * 15_000)": "the board is 15001x1",
    r"gg.loads('board:' + '\n1' * 15_000 + '\n#' * 15_000)": "the board has 15000 heights",
    r"gg.loads('#' + '.' * 65_000)": "RecordError",
    "board.load('huge')": "ConfigError: huge: it is over 1 MiB",
    "board.loads('a.' * 500_000 + 'a = 1')": "too many dotted parts",
    "gg.ZBotBatch(2**26 + 1)": "the size of a batch must be 0 to 67,108,864",
    "gg.ZBotBatch(2**26)": "MemoryError: no room for a batch of 67,108,864 games",
    "gg.MazeBatch(2**26)": "MemoryError: no room for a batch of 67,108,864 games",
    "gg.MazeBatch(1).take(range(10**9))": "a list of at most 67,108,864",
    "gg.ZBotBatch(400_000, threads=1).observe()": "MemoryError: Unable to allocate 1.05 GiB",
    "unpickle(gg.ZBotBatch(1), size=2**26)": "damaged: its size is 67108864",
    "gg.line((0, 0), (10**8, 0))": "over 100,000,000 cells",
    "gg.lines((0, 0), np.broadcast_to(2**30, (10**6, 2)))": "over 100,000,000 cells",
    "gg.lines((0, 0), np.broadcast_to(0, (10**8 + 1, 2)))": "over 100,000,000 cells",
    "gg.lines((0, 0), np.broadcast_to(0, (10**8, 2)))": "MemoryError: Unable to allocate",
    "gg.ZBotBatch(1000, threads=1).observe()": "accepted",  # none of that has done lasting harm
}


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("limits")
    with open(folder / "huge", "wb") as file:
        file.truncate(2**36)
    printed = subprocess.check_output(
        [sys.executable, "-c", CAPPED],
        input=json.dumps(list(REFUSALS)),
        text=True,
        cwd=folder,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # each of its threads reserves memory
    )
    assert os.listdir(folder) == ["huge"]
    return dict(zip(REFUSALS, printed.splitlines(), strict=True))


def test_each_refusal_names_its_cause(outcomes):
    assert {call: got for call, got in outcomes.items() if REFUSALS[call] not in got} == {}
