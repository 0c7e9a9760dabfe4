"""One page's WebSocket. Showing it a state never waits, so it can hold up only itself."""

import asyncio
import sys
from contextlib import suppress

from aiohttp import WSCloseCode, WSMsgType, web

from glowgrid.web import limits

WRONG_CODE = 4403
"""The close code after which the page does not try again."""


class Client:
    def __init__(self, request: web.BaseRequest, transport: asyncio.Transport) -> None:
        self.key: str | None = None
        """The digest of its token."""
        self.socket = web.WebSocketResponse(
            timeout=limits.CLOSING_SECONDS,
            autoping=False,  # pings count towards the rate too
            heartbeat=limits.HEARTBEAT_SECONDS,
            compress=False,  # it would compress the same state anew for each client
            max_msg_size=limits.MESSAGE_BYTES + 1,  # aiohttp refuses this size itself
            writer_limit=sys.maxsize,  # so that sending never waits; _catch_up does that
        )
        self._transport, self._writer = transport, request.writer
        transport.set_write_buffer_limits(limits.UNSENT_BYTES)
        self._allowance = limits.Allowance(limits.MESSAGES_A_SECOND, limits.MESSAGE_BURST)
        self._catching_up: asyncio.Task[None] | None = None
        self._held_state: bytes | None = None

    async def reply(self, message: bytes, kind: WSMsgType = WSMsgType.TEXT) -> None:
        """Waits for a client that is behind, so that it cannot ask faster than it reads."""
        await self._send(message, kind)
        if self._catching_up:
            await self._catching_up

    async def show(self, state: bytes) -> None:
        """Each state is whole, so a client that is behind needs only the latest."""
        if self._catching_up:
            self._held_state = state
        else:
            await self._send(state)

    async def receive(self) -> str | None:
        """The next text, or None once the connection is over."""
        async for frame in self.socket:
            if frame.type is WSMsgType.ERROR:  # aiohttp has closed it
                break
            if not self._allowance.spend():
                await self.close(WSCloseCode.POLICY_VIOLATION, "too many messages")
                break
            if frame.type is WSMsgType.TEXT:
                await asyncio.sleep(0)  # a backlog would be read without giving others a turn
                return str(frame.data)
            if frame.type is WSMsgType.PING:
                await self.reply(frame.data, WSMsgType.PONG)
            elif frame.type is not WSMsgType.PONG:
                await self.close(WSCloseCode.UNSUPPORTED_DATA, "messages are text")
                break
        return None

    async def close(self, code: int, reason: str) -> None:
        """It waits for no answer, as that would mean reading the rest of a flood."""
        await self._send(code.to_bytes(2) + reason.encode(), WSMsgType.CLOSE)
        self.cut()

    def cut(self) -> None:
        """A polite close would wait for ever on data that the other side does not read."""
        self._transport.abort()

    async def _send(self, message: bytes, kind: WSMsgType = WSMsgType.TEXT) -> None:
        with suppress(ConnectionError):
            await self.socket.send_frame(message, kind)
        if self._transport.get_write_buffer_size() > limits.UNSENT_BYTES and not self._catching_up:
            self._catching_up = asyncio.create_task(self._catch_up())

    async def _catch_up(self) -> None:
        """Cutting the connection ends the wait too."""
        deadline = asyncio.get_running_loop().call_later(limits.SEND_SECONDS, self.cut)
        with suppress(ConnectionError):
            await self._writer.drain()
        deadline.cancel()
        state, self._held_state, self._catching_up = self._held_state, None, None
        if state:
            await self._send(state)
