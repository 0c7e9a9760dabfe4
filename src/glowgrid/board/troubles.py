"""Devices that fail, come and go: how it is logged, and how long they are waited for."""

import logging

RETRY_SECONDS = 1.0
PATIENCE_SECONDS = 2.0
"""How long closing waits for a display or a control that is stuck."""

_log = logging.getLogger("glowgrid.board")


def tell(name: str, news: str, *, trouble: bool) -> None:
    """Logs that a device's trouble has begun or cleared, in a way that a front end can pair up."""
    level = logging.WARNING if trouble else logging.INFO
    _log.log(level, "%s %s", name, news, extra={"source": name, "trouble": trouble})


def tell_failure(name: str, error: Exception) -> None:
    tell(name, f"failed, and will be tried again: {error}", trouble=True)


def tell_recovery(name: str) -> None:
    tell(name, "is back", trouble=False)
