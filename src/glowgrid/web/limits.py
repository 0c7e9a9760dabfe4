"""What one client may ask of the server. docs/web.md states each of these."""

import time

MESSAGE_BYTES = 1024
MESSAGES_A_SECOND, MESSAGE_BURST = 30, 60
CONNECTIONS, CONNECTIONS_PER_ADDRESS = 500, 250
ARRIVALS_A_SECOND, ARRIVAL_BURST = 200, 500
"""New connections from one address."""
UNSENT_BYTES = 16_384
"""A client is behind once this much waits for it, beyond what the system holds."""

JOIN_SECONDS = 10.0
"""For a connection to fetch its file, or to give the code."""
SEND_SECONDS = 10.0
HEARTBEAT_SECONDS = 10.0
CLOSING_SECONDS = 1.0
LEFT_SECONDS = 20.0
"""A seat counts as left once its device has been gone this long."""


class Allowance:
    """A token bucket."""

    def __init__(self, a_second: float, burst: float) -> None:
        self._a_second, self._burst = a_second, burst
        self._left, self._at = burst, time.monotonic()

    def spend(self) -> bool:
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._at) * self._a_second)
        self._at = now
        if self._left < 1:
            return False
        self._left -= 1
        return True
