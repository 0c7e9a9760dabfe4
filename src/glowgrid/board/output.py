"""One open display, kept showing the latest frame through silence and failure."""

import threading
import time
from contextlib import suppress

import numpy as np

from glowgrid.board.displays.base import Display, Pixels
from glowgrid.board.stage import Stage
from glowgrid.board.troubles import PATIENCE_SECONDS, RETRY_SECONDS, tell_failure, tell_recovery


class Output:
    """The caller's thread sends frames. Resending and retrying are left to another."""

    def __init__(self, name: str, display: Display, stage: Stage) -> None:
        self.name = name
        self.stage = stage
        self._display = display
        self._latest: Pixels | None = None
        self._sent_at = time.monotonic()
        self._failed = False
        self._dark = self._closed = False
        self._sending = threading.RLock()  # a signal may darken the display in mid-send
        self._attention = threading.Event()
        threading.Thread(target=self._keep, name=f"glowgrid {name}", daemon=True).start()

    def show(self, rgb: Pixels) -> None:
        self._latest = self.stage(rgb)
        if not self._failed:
            self._send()

    def darken(self) -> None:
        """Sends black, and nothing else from then on."""
        self._dark = True
        if not self._closed and self._sending.acquire(timeout=PATIENCE_SECONDS):
            try:
                with suppress(OSError):
                    self._display.show(np.zeros(self.stage.shape, np.uint8))
            finally:
                self._sending.release()

    def close(self) -> None:
        try:
            self.darken()
        finally:
            self._closed = True
            self._attention.set()
            with suppress(OSError):
                self._display.close()

    def _send(self) -> None:
        with self._sending:
            sent = None
            # A newer frame may have come, and been left to us, during a retry.
            while not self._dark and sent is not self._latest:
                sent = self._latest
                assert sent is not None
                self._sent_at = time.monotonic()
                try:
                    self._display.show(sent)
                except OSError as error:
                    self._fail(error)
                    return
                if self._failed:
                    self._failed = False
                    tell_recovery(self.name)

    def _fail(self, error: Exception) -> None:
        if not self._failed:
            self._failed = True
            self._attention.set()
            tell_failure(self.name, error)

    def _keep(self) -> None:
        while not self._dark:
            period = RETRY_SECONDS if self._failed else self._display.resend
            left = None if period is None else self._sent_at + period - time.monotonic()
            if left is None or left > 0:
                self._attention.wait(left)
                self._attention.clear()
                continue
            self._sent_at = time.monotonic()
            try:
                self._send()
            except Exception as error:  # there is no caller here to raise it to
                self._fail(error)
