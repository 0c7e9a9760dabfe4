"""Counts the runs of `glowgrid play` that a signal fails to end cleanly.

    python benches/stop_on_signal.py --runs 300

Each run plays bots on a display, and gets the signal at a random moment. It must then end with the
signal's status, dark LEDs and a save that opens. Races show best on a machine that is busy.
"""

import argparse
import os
import random
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import glowgrid as gg

PLAY = "-m glowgrid play zbot --seats greedy --pace 0.02 --display lamp:Lamp"
HUNG_SECONDS = 30
DISPLAY = """
class Lamp:
    size = (16, 16)

    def show(self, rgb):
        with open("frames", "a") as frames:
            frames.write("*" if rgb.any() else ".")
"""


def outcome(python: str, number: signal.Signals, delay: float, folder: Path) -> str:
    """How a run ends if it gets the signal `delay` seconds after its first frame."""
    (folder / "lamp.py").write_text(DISPLAY)
    frames = folder / "frames"
    with subprocess.Popen(
        [python, *PLAY.split()],
        cwd=folder,
        env=os.environ | {"XDG_STATE_HOME": str(folder)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    ) as process:
        while not frames.exists() and process.poll() is None:
            time.sleep(0.01)
        time.sleep(delay)
        process.send_signal(number)
        try:
            errors = process.communicate(timeout=HUNG_SECONDS)[1].decode()
        except subprocess.TimeoutExpired:
            process.kill()
            return "hung"
    if process.returncode != 128 + number:
        return f"status {process.returncode}"
    if not frames.read_text().endswith("."):
        return "left lit"
    if not errors.startswith("The game is saved"):
        return f"said {errors!r}"
    gg.load(folder / "glowgrid" / "latest")
    return "clean"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=300)
    parser.add_argument("--signal", choices=["SIGTERM", "SIGHUP", "SIGINT"], default="SIGTERM")
    parser.add_argument("--within", type=float, default=0.5, help="seconds after the first frame")
    parser.add_argument("--python", default=sys.executable, help="that of another installation")
    given = parser.parse_args()
    signal.signal(signal.SIGINT, signal.default_int_handler)  # or a background job's runs ignore it
    counts = Counter[str]()
    for _ in range(given.runs):
        with tempfile.TemporaryDirectory() as folder:
            delay = random.uniform(0, given.within)
            counts[outcome(given.python, signal.Signals[given.signal], delay, Path(folder))] += 1
        print(dict(counts), end="\r", file=sys.stderr, flush=True)
    print(f"\n{counts['hung']} of {given.runs} runs hung: {dict(counts)}")
    return counts["clean"] != given.runs


if __name__ == "__main__":
    sys.exit(main())
