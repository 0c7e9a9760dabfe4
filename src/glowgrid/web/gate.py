"""Counts connections from the moment they open, so that silent ones cannot fill the server."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable

from aiohttp import web

from glowgrid.web import limits

_REMEMBERED_ADDRESSES = 1024

log = logging.getLogger("glowgrid.web")
# Otherwise a malformed request would print a traceback over the terminal's game.
log.addHandler(logging.NullHandler())


class Gate(web.Server):
    """Cuts a connection that is over a limit, or that is not admitted in time."""

    def __init__(self, handler: Callable[[web.BaseRequest], Awaitable[web.StreamResponse]]) -> None:
        super().__init__(handler, access_log=None, logger=log, auto_decompress=False)
        self._open: dict[web.RequestHandler, tuple[str, asyncio.Transport, asyncio.Handle]] = {}
        self._counts = Counter[str]()
        self._arrivals: dict[str, limits.Allowance] = {}

    def connection_made(self, handler: web.RequestHandler, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        address = (transport.get_extra_info("peername") or [""])[0]
        loop = asyncio.get_running_loop()
        if not self._has_room(address):
            loop.call_soon(transport.abort)  # aiohttp's task fails if it is lost before it starts
            return
        deadline = loop.call_later(limits.JOIN_SECONDS, transport.abort)
        self._open[handler] = address, transport, deadline
        self._counts[address] += 1

    def connection_lost(
        self, handler: web.RequestHandler, exc: BaseException | None = None
    ) -> None:
        super().connection_lost(handler, exc)
        if handler in self._open:
            address, _, deadline = self._open.pop(handler)
            deadline.cancel()
            self._counts -= Counter([address])

    def admit(self, handler: web.RequestHandler) -> None:
        if handler in self._open:
            self._open[handler][2].cancel()

    def cut_all(self) -> None:
        for _, transport, _ in self._open.values():
            transport.abort()

    def _has_room(self, address: str) -> bool:
        if address not in self._arrivals:
            if len(self._arrivals) >= _REMEMBERED_ADDRESSES:
                self._arrivals.clear()
            self._arrivals[address] = limits.Allowance(
                limits.ARRIVALS_A_SECOND, limits.ARRIVAL_BURST
            )
        return (
            self._arrivals[address].spend()
            and len(self._open) < limits.CONNECTIONS
            and self._counts[address] < limits.CONNECTIONS_PER_ADDRESS
        )
