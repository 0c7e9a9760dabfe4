"""One open display, kept showing the latest frame through silence and failure."""

import threading
import time
from contextlib import suppress

import numpy as np

from glowgrid.board.displays.base import Display, Pixels
from glowgrid.board.drivers import CLOSE_SECONDS, RETRY_SECONDS, log_failure, log_recovery
from glowgrid.board.encoder import FrameEncoder


class Output:
    """Sends a display its frames in the caller's thread, and resends and retries in another."""

    def __init__(self, name: str, display: Display, encoder: FrameEncoder) -> None:
        self.name = name
        self.encoder = encoder
        self._display = display
        self._latest: Pixels | None = None
        self._sent_at = time.monotonic()
        self._failed = False
        self._dark = self._closed = False
        self._sending = threading.RLock()  # a signal may darken the display in mid-send
        self._wakeup = threading.Event()
        threading.Thread(
            target=self._resend_and_retry, name=f"glowgrid {name}", daemon=True
        ).start()

    def show(self, rgb: Pixels) -> None:
        self._latest = self.encoder(rgb)
        if not self._failed:
            self._send()

    def darken(self) -> None:
        """Sends black, and nothing else from then on."""
        self._dark = True
        if not self._closed and self._sending.acquire(timeout=CLOSE_SECONDS):
            try:
                with suppress(OSError):
                    self._display.show(np.zeros(self.encoder.shape, np.uint8))
            finally:
                self._sending.release()

    def close(self) -> None:
        try:
            self.darken()
        finally:
            self._closed = True
            self._wakeup.set()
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
                    log_recovery(self.name)

    def _fail(self, error: Exception) -> None:
        if not self._failed:
            self._failed = True
            self._wakeup.set()
            log_failure(self.name, error)

    def _resend_and_retry(self) -> None:
        while not self._dark:
            period = RETRY_SECONDS if self._failed else self._display.resend
            left = None if period is None else self._sent_at + period - time.monotonic()
            if left is None or left > 0:
                self._wakeup.wait(left)
                self._wakeup.clear()
                continue
            self._sent_at = time.monotonic()
            try:
                self._send()
            except Exception as error:  # there is no caller here to raise it to
                self._fail(error)
