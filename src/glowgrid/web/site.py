"""Plain HTTP: the page's files, and which requests are answered at all."""

import re
from collections.abc import Collection
from pathlib import Path

from aiohttp import hdrs, web

from glowgrid.web.addresses import is_address

SOCKET_PATH = "/socket"

_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::[0-9]{1,5})?")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; "
    "connect-src 'self'"
)
_HEADERS = {
    "Cache-Control": "no-cache",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class Site:
    def __init__(self, names: Collection[str]) -> None:
        self._names = names
        folder = Path(__file__).with_name("page")
        self._files = {
            f"/{path.name}": (path.read_bytes(), _TYPES[path.suffix])
            for path in folder.iterdir()
            if path.suffix in _TYPES
        }
        self._files["/"] = self._files.pop("/index.html")

    def answer(self, request: web.BaseRequest) -> web.Response | None:
        """None for a WebSocket that may open."""
        host = request.headers.get(hdrs.HOST, "").lower()
        if not self._is_ours(host):
            return _refusal(403, "Open the game by the link that it printed.")
        if request.method not in (hdrs.METH_GET, hdrs.METH_HEAD):
            return _refusal(405, "Only GET is served.")
        if request.path == SOCKET_PATH:
            if request.headers.get(hdrs.ORIGIN, "").lower() != f"http://{host}":
                return _refusal(403, "Only the game's own page may connect.")
            if hdrs.SEC_WEBSOCKET_PROTOCOL in request.headers:  # aiohttp would log it
                return _refusal(400, "There are no subprotocols.")
            return None
        if request.path not in self._files:
            return _refusal(404, "There is no such page.")
        # Older Safari does not count a WebSocket as 'self'. A policy cannot name an IPv6 address.
        policy = _POLICY if "[" in host else f"{_POLICY} ws://{host}"
        return _response(200, *self._files[request.path], policy)

    def _is_ours(self, host: str) -> bool:
        """Another site can point its own name at this machine, but it cannot be a bare address."""
        match = _HOST.fullmatch(host)
        name = (match[1] or match[2]) if match else ""
        return is_address(name) or (name != "" and name in self._names)


def _refusal(status: int, text: str) -> web.Response:
    return _response(status, text.encode(), "text/plain", _POLICY)


def _response(status: int, body: bytes, kind: str, policy: str) -> web.Response:
    headers = _HEADERS | {"Content-Security-Policy": policy}
    response = web.Response(
        status=status, body=body, content_type=kind, charset="utf-8", headers=headers
    )
    response.force_close()  # so that one connection cannot ask without end
    return response
