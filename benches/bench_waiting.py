"""The share of a core that a board uses while it waits for a move.

The real `glowgrid play` runs in a process of its own, with gpiozero's mock pins as its controls.
Its display is WLED, sent to a socket of ours, so that still frames are resent as well.
"""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

TARGET = 3.0
SECONDS = 10
OPENING_SECONDS = 2  # for the first call, and the bot's first move

CONTROLS = {
    "buttons": "up = 5\ndown = 6\nleft = 13\nright = 19\nmain = 26",
    "matrix": "rows = [5, 6, 13, 19, 26]\ncolumns = [12, 16, 20, 21, 25]",
}


def cpu_seconds(process: subprocess.Popen) -> float:
    """Of all its threads, in the kernel too."""
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


@pytest.mark.parametrize(
    ("game", "size", "control"),
    [("zbot", "16x16", "buttons"), ("maze", "5x5", "matrix"), ("zbot", "64x64", "buttons")],
)
def bench_waiting(benchmark, capsys, tmp_path, game, size, control):
    with socket.socket(type=socket.SOCK_DGRAM) as wled:
        wled.bind(("127.0.0.1", 0))
        wled.settimeout(60)
        config = tmp_path / "board.toml"
        config.write_text(
            f'format = 1\n[[display]]\ntype = "wled"\nsize = "{size}"\nhost = "127.0.0.1"\n'
            f"port = {wled.getsockname()[1]}\nmax-milliamps = 20000\n"
            f'[[control]]\ntype = "{control}"\n{CONTROLS[control]}'
        )
        command = [sys.executable, "-m", "glowgrid", "play", game, "--config", config]
        environment = os.environ | {"GPIOZERO_PIN_FACTORY": "mock", "XDG_STATE_HOME": str(tmp_path)}
        with subprocess.Popen(command, env=environment, stdin=subprocess.DEVNULL) as process:
            try:
                wled.recv(2048)
                time.sleep(OPENING_SECONDS)
                before = cpu_seconds(process)
                benchmark.pedantic(time.sleep, [SECONDS])
                percent = 100 * (cpu_seconds(process) - before) / SECONDS
                assert process.poll() is None
            finally:
                process.terminate()
    benchmark.extra_info["percent_of_a_core"] = percent
    with capsys.disabled():
        print(
            f"\nwaiting, {game} on {size} with {control}: {percent:.1f}% of a core; "
            f"under {TARGET:g}% {'met' if percent < TARGET else 'MISSED'}"
        )
