import json
import random
import signal
from pathlib import Path
from types import SimpleNamespace

import pytest

import glowgrid as gg
from glowgrid.cli import main
from glowgrid.games import seeds


@pytest.fixture(autouse=True, scope="session")
def ctrl_c_interrupts():
    """A shell starts background jobs with SIGINT ignored, and their children inherit that."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def best_kernel(monkeypatch):
    monkeypatch.delenv("GLOWGRID_KERNEL", raising=False)


@pytest.fixture(autouse=True)
def repeatable_fresh_seeds(request, monkeypatch):
    """A test draws the same seeds in every run. A child process does not: give it a seed."""
    source = random.Random(request.node.nodeid)
    monkeypatch.setattr(seeds, "os", SimpleNamespace(urandom=source.randbytes))


@pytest.fixture(scope="session", params=["zbot", "maze"])
def cases(request):
    """Records, and the states that an independent model of the rules computed for them."""
    lines = (Path(__file__).parent / "cases" / f"{request.param}.jsonl").read_text().splitlines()
    return [json.loads(line) for line in lines]


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Runs a glowgrid command in an empty folder, and gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)

    def run(line):
        status = main(line.split(" "))
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def rng():
    return random.Random(1)


@pytest.fixture
def race():
    return gg.ZBot.from_position(["d6", "e7"], ["f8", "a1"], ["b2"], size=8)
