"""Child processes that start at once, as they are forked from one that has done the imports."""

import multiprocessing
import os
import signal
import sys
from contextlib import contextmanager

PLAY = "import sys; from glowgrid.cli import main; sys.exit(main(['play', *{!r}.split()]))"

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(
    ["pytest", "glowgrid.session", "glowgrid.terminal", "textual.drivers.linux_driver"]
)


@contextmanager
def child(script, folder, terminal=None, **variables):
    """It runs on the terminal of this path, or else writes to the files `out` and `err`.

    Exit hooks may not run in it, so tests of those need a process of the usual kind.
    """
    inherited = {k: v for k, v in os.environ.items() if k not in ("NO_COLOR", "COLUMNS", "LINES")}
    environment = inherited | {"TERM": "xterm-256color", "XDG_STATE_HOME": str(folder)} | variables
    for name in ("out", "err"):
        (folder / name).write_text("")
    process = _FORKS.Process(target=_run, args=[script, folder, terminal, environment])
    process.start()
    try:
        yield process
    finally:
        process.kill()
        process.join()


def status(process):
    process.join(60)
    assert process.exitcode is not None, "it never ended"
    return process.exitcode


def _run(script, folder, terminal, environment):
    os.setsid()  # so the first terminal that it opens is its own
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    paths = {"stdin": os.devnull, "stdout": "out", "stderr": "err"}
    for number, (name, path) in enumerate(paths.items()):
        os.dup2(os.open(terminal or path, os.O_RDWR), number)
        stream = open(number, "w" if number else "r", 1, "utf-8", closefd=False)  # noqa: SIM115
        vars(sys).update({name: stream, f"__{name}__": stream})
    exec(script, {})
