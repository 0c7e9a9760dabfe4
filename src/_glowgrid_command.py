"""Starts the glowgrid command.

It is outside the package, so that it runs before the package's imports. A Ctrl-C among those would
print a traceback, or NumPy would take it for a broken install.
"""

import gc
import signal


def main() -> int:
    handler = signal.getsignal(signal.SIGINT)
    if handler is signal.default_int_handler:  # a background job ignores Ctrl-C, and still should
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Collecting among the imports' objects, now and at exit, takes up to a fifth of a command.
    gc.disable()
    from glowgrid import cli

    gc.freeze()
    gc.enable()
    signal.signal(signal.SIGINT, handler)
    return cli.main()
