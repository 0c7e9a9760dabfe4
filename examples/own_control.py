"""A control of your own: this one takes lines of w, a, s, d and x from a file, pipe or terminal.

From this folder:  python own_animation.py --display own_display:Blocks --control own_control:Typed
"""

import threading

from glowgrid import board

KEYS = {"w": "up", "a": "left", "s": "down", "d": "right", "x": "main"}


class Typed(board.Control):
    def __init__(self, path: str = "/dev/stdin") -> None:
        self._path = path

    def start(self, report: board.Report) -> None:
        threading.Thread(target=self._read, args=[report], daemon=True).start()

    def _read(self, report: board.Report) -> None:
        with open(self._path) as lines:
            for line in lines:
                for key in filter(None, map(KEYS.get, line.lower())):
                    report(key, True)
                    report(key, False)
