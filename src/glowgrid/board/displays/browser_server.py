"""The browser panel's server: it sends a page each frame, and takes the presses of its pads."""

import asyncio
import base64
import json
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import numpy as np

from glowgrid.board.controls.base import KEYS
from glowgrid.board.displays.base import Caption, Pixels
from glowgrid.board.displays.browser import Browser
from glowgrid.board.drivers import log_news
from glowgrid.board.encoder import FrameEncoder
from glowgrid.board.settings import is_whole
from glowgrid.table import Table
from glowgrid.table.view import Invitation
from glowgrid.web import messages
from glowgrid.web.access import USUAL_PORT, Listener, saved_link
from glowgrid.web.connections import Client
from glowgrid.web.server import PageServer

FRAME_SECONDS = 1 / 60
_SCREEN_GAMMA = 2.2

_links: dict[str, tuple[str, int]] = {}
"""Each panel's code and port. A program that opens its board again finds its page still there."""


class _PanelListener(Listener):
    usual_port = USUAL_PORT + 1  # which leaves the usual one to --web
    only_here = "Only this machine can open it. For others, write browser,host=0.0.0.0"
    settings = "host or port"


def serve(panel: Browser, viewers: "Viewers", table: Table | None) -> tuple[PageServer, Invitation]:
    """The table's save keeps the link, so that open pages come back after a restart."""
    name, note = panel.name, panel.link_note
    earlier = saved_link(table, note) if table else _links.get(name, (None, None))
    listener = _PanelListener(panel.host, panel.port, earlier)
    if table:
        listener.save_link(table, note)

    def report(error: Exception) -> None:
        log_news(name, f"has stopped: {error!r}", trouble=True)

    server = PageServer(listener, "panel_page", viewers.welcome(), viewers.open, report)
    if table or earlier != (listener.code, listener.port):
        _links[name] = listener.code, listener.port
        with suppress(OSError):
            lines = f"See the LED panel at {listener.invitation.link}", *listener.invitation.advice
            print(*lines, sep="\n", file=sys.stderr, flush=True)
    return server, listener.invitation


class Viewers:
    """The open pages. It lives on the server's loop; any thread may set a frame or a caption."""

    def __init__(self, panel: Browser, encoder: FrameEncoder) -> None:
        self._panel, self._encoder, self._pads = panel, encoder, list(panel.pads.values())
        self._levels: Pixels = np.zeros(encoder.shape, np.uint8)
        self._caption = Caption("")
        self._wake: Callable[[], object] = lambda: None
        self.clients: set[Client] = set()
        self._held: set[tuple[Client, int, str]] = set()

    def welcome(self) -> bytes:
        height, width = self._panel.mounted(np.zeros(self._encoder.size[::-1])).shape
        return messages.write(
            "welcome",
            version=messages.VERSION,
            width=width,
            height=height,
            limit=self._encoder.tone.max_milliamps,
            pads=[pad.player for pad in self._pads],
        )

    def open(self) -> "Viewers":
        self._changed = asyncio.Event()
        self._wake = partial(asyncio.get_running_loop().call_soon_threadsafe, self._changed.set)
        return self

    def close(self) -> None:
        self._wake = lambda: None

    def show(self, levels: Pixels) -> None:
        self._levels = levels
        self._wake()

    def set_caption(self, caption: Caption) -> None:
        if caption != self._caption:
            self._caption = caption
            self._wake()

    async def follow(self) -> None:
        while True:
            await self._changed.wait()
            self._changed.clear()
            if self.clients:
                frame = self._frame()
                for client in list(self.clients):
                    await client.show(frame)
                await asyncio.sleep(FRAME_SECONDS)

    async def enter(self, client: Client, token: str) -> None:
        self.clients.add(client)
        self._changed.set()

    def leave(self, client: Client) -> None:
        self.clients.discard(client)
        for _, pad, key in [held for held in self._held if held[0] is client]:
            self._set_key(client, pad, key, False)

    def obey(self, client: Client, text: str) -> bytes:
        """Edges come in a list, so that several people stay within one page's rate."""
        with suppress(ValueError, RecursionError):
            match json.loads(text):
                case {"type": "ping"}:
                    return messages.write("pong")
                case {"type": "keys", "edges": list(edges)} if all(map(self._is_edge, edges)):
                    for pad, key, down in edges:
                        self._set_key(client, pad, key, down)
                    return messages.write("pong")
        return messages.write("refused", text="keys come as edges, a list of [pad, key, down]")

    def _is_edge(self, edge: object) -> bool:
        match edge:
            case [pad, str(key), bool()]:
                return is_whole(pad, 0, len(self._pads) - 1) and key in KEYS
        return False

    def _set_key(self, client: Client, pad: int, key: str, down: bool) -> None:
        """A key is down for as long as any page holds it."""
        (self._held.add if down else self._held.discard)((client, pad, key))
        self._pads[pad].report(key, any(held[1:] == (pad, key) for held in self._held))

    def _frame(self) -> bytes:
        levels, caption = self._levels, self._caption
        light, has_led = self._encoder.decode(levels)
        rgba = np.dstack([light ** (1 / _SCREEN_GAMMA), has_led])
        pixels = np.rint(255 * self._panel.mounted(rgba)).astype(np.uint8)
        return messages.write(
            "frame",
            rgba=base64.b64encode(pixels.tobytes()).decode(),
            milliamps=round(self._encoder.milliamps(levels)),
            caption=caption.text,
            labels=[caption.labels.get(pad.player) for pad in self._pads],
            troubles=caption.troubles,
            lights=caption.lights,
        )
