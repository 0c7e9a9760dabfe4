"""Runs a script on the real spidev module with the shim under it, and decodes what it sent."""

import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np

from rigs import program


class Transfer(NamedTuple):
    hertz: int
    mode: int
    data: bytes

    @property
    def wave(self):
        return np.unpackbits(np.frombuffer(self.data, np.uint8))


class Shim:
    def __init__(self, folder):
        self.folder = folder
        self._library = folder / "spishim.so"
        source = Path(__file__).with_name("spishim.c")
        subprocess.run(
            [program("cc"), "-shared", "-fPIC", source, "-o", self._library, "-ldl"], check=True
        )

    def run(self, script, bufsiz=4096):
        """Gives the transfers, and what the script printed."""
        log = self.folder / "spi.log"
        log.write_text("")
        environment = {
            **os.environ,
            "LD_PRELOAD": str(self._library),
            "SPISHIM_LOG": str(log),
            "SPISHIM_BUFSIZ": str(bufsiz),
        }
        printed = subprocess.check_output(
            [sys.executable, "-c", script], env=environment, cwd=self.folder, text=True, timeout=60
        )
        lines = map(str.split, log.read_text().splitlines())
        transfers = [Transfer(int(hz), int(mode), bytes.fromhex(data)) for hz, mode, data in lines]
        return transfers, printed


def sigrok_frames(wave, samples_a_second, folder):
    """The bytes of each frame that sigrok's WS281x decoder sees latched, in the wire's order."""
    path = folder / "wave.bin"
    path.write_bytes(wave.tobytes())
    command = [program("sigrok-cli"), "-i", path]
    command += ["-I", f"binary:numchannels=1:samplerate={samples_a_second}"]
    command += ["-P", "rgb_led_ws281x:din=0", "-A", "rgb_led_ws281x=rgb:reset"]
    frames = [b""]
    for line in subprocess.check_output(command, text=True, timeout=60).splitlines():
        word = line.split()[-1]
        if word == "RESET":
            frames.append(b"")
        else:
            red, green, blue = bytes.fromhex(word.lstrip("#"))
            frames[-1] += bytes([green, red, blue])  # it takes every LED to be GRB
    return frames[:-1]
