"""Signals that are deferred until a block ends."""

import signal

import pytest
from rigs import Recorder
from rigs.children import child, status

from glowgrid import board, shutdown


def test_the_first_signal_is_raised_when_the_outermost_block_ends():
    seen = []

    def run():
        with shutdown.deferring_signals():
            with shutdown.deferring_signals():
                signal.raise_signal(signal.SIGTERM)
                signal.raise_signal(signal.SIGINT)
            seen.append(shutdown.requested())

    with pytest.raises(SystemExit, match="143"):
        run()
    assert (seen, shutdown.requested()) == ([True], False)


def test_a_programs_own_handler_is_left_in_charge():
    calls = []
    earlier = signal.signal(signal.SIGTERM, lambda *_: calls.append(1))
    try:
        with shutdown.deferring_signals():
            signal.raise_signal(signal.SIGTERM)
    finally:
        signal.signal(signal.SIGTERM, earlier)
    assert calls == [1]


def test_a_board_that_closes_in_the_block_leaves_no_handler():
    leds = board.open(displays=Recorder())
    with shutdown.deferring_signals():
        leds.close()
    assert signal.getsignal(signal.SIGTERM) == signal.SIG_DFL


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ("shutdown.GRACE_SECONDS = 0; signal.raise_signal(15); time.sleep(99)", 143),
        ("os._exit(os.wait()[1]) if os.fork() else signal.raise_signal(15)", signal.SIGTERM),
    ],
    ids=["after the grace", "in a forked worker"],
)
def test_a_signal_that_is_not_deferred(tmp_path, body, code):
    script = "import os, signal, time\nfrom glowgrid import shutdown\n"
    with child(f"{script}with shutdown.deferring_signals(): {body}", tmp_path) as process:
        assert status(process) == code
