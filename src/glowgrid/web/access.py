"""How the page is reached: the listening socket, the link and its code, and plain HTTP."""

import io
import ipaddress
import re
import secrets
import socket
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

import ifaddr
import segno
from aiohttp import hdrs, web

from glowgrid._core.errors import shown
from glowgrid._core.native import whole_number
from glowgrid.table import Table
from glowgrid.table.view import Invitation
from glowgrid.web import limits

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8516
MAX_PORT = 65_535
MAX_OTHER_LINKS = 3
QR_BORDER = 2
ONLY_HERE = "Only this machine can open it. For phones, add --host 0.0.0.0"
NO_NETWORK = "This machine is on no network, so phones cannot reach it."

_NOTE = "web"
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that could be read as another
_CODE_LENGTH = 12
_CODE = re.compile(f"[{_LETTERS}]{{{_CODE_LENGTH}}}")
# An adapter has a short name on Linux and macOS, and a description on Windows.
_VIRTUAL = re.compile(
    r"^(br-|bridge|cni|docker|lx[cd]|podman|tailscale|tap|u?tun|vboxnet|veth|virbr|vmnet|wg|zt)"
    r"|virtual|tunnel|vpn|loopback",
    re.IGNORECASE,
)
_USUAL_FOR_GUESTS = ipaddress.ip_network("172.16.0.0/12")  # of Docker, WSL and Hyper-V
SOCKET_PATH = "/socket"

_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_SHARED = ("icon.svg", "connection.js", "dom.js")
"""The files of the phones' page that every page may use."""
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


class Listener:
    """Listens for pages. With the code and port of an `earlier` one, that one's link works on."""

    usual_port = USUAL_PORT
    only_here = ONLY_HERE
    settings = "--host or --port"
    """How the user sets the address and the port."""

    def __init__(
        self, address: str | None, port: int | None, earlier: tuple[str | None, int | None]
    ) -> None:
        address = LOOPBACK if address is None else address.strip("[]").lower()
        code, old_port = earlier
        if port is not None:
            port = whole_number(port, "port", 0, MAX_PORT)
        ports = [port] if port else [old_port or (0 if port == 0 else self.usual_port), 0]
        self.socket = _listen(address, ports, self.settings)
        bound, self.port = self.socket.getsockname()[:2]
        self.code = code or "".join(secrets.choice(_LETTERS) for _ in range(_CODE_LENGTH))
        self.names = _own_names() | {address}

        link, advice = self._directions(address, bound)
        if old_port not in (None, self.port):
            advice.append(f"The link has changed: this game was on port {old_port} before.")
        self.qr = segno.make_qr(link, error="L")
        blocks = io.StringIO()
        self.qr.terminal(blocks, border=QR_BORDER, compact=True)
        self.invitation = Invitation(link, blocks.getvalue().rstrip("\n"), tuple(advice))

    def close(self) -> None:
        self.socket.close()

    def save_link(self, table: Table, note: str) -> None:
        table.note(note, {"code": self.code, "port": self.port})

    def _directions(self, address: str, bound: str) -> tuple[str, list[str]]:
        ip = ipaddress.ip_address(bound)
        if ip.is_loopback:
            return self._link(bound), [self.only_here]
        hosts = _reachable(ip.version == 6) if ip.is_unspecified else [address]
        if not hosts:
            return self._link(LOOPBACK), [NO_NETWORK]
        first, *others = map(self._link, hosts)
        return first, [
            f"Phones must be on the same network, with port {self.port} open in any firewall.",
            *(f"Or try {link}" for link in others[:MAX_OTHER_LINKS]),
        ]

    def _link(self, host: str) -> str:
        """Browsers never send what follows a #, so the code reaches no log and no Referer."""
        host = f"[{host}]" if ":" in host else host
        return f"http://{host}:{self.port}/#{self.code}"


class Endpoint(Listener):
    """A table's listener. The save keeps its code and port, so that a link outlasts a restart."""

    def __init__(self, table: Table, address: str | None, port: int | None) -> None:
        super().__init__(address, port, saved_link(table, _NOTE))
        self.save_link(table, _NOTE)


def saved_link(table: Table, note: str) -> tuple[str | None, int | None]:
    match table.notes.get(note):
        case {"code": str(code), "port": int(port)} if (
            _CODE.fullmatch(code) and 0 < port <= MAX_PORT
        ):
            return code, port
    return None, None


def _listen(address: str, ports: list[int], settings: str) -> socket.socket:
    """On the first of these ports that is free."""
    if not re.fullmatch(r"[\w.:-]{1,253}", address, re.ASCII):
        raise ValueError(f"the host is an address, such as 0.0.0.0, not {shown(address)}")
    try:
        for port in ports[:-1]:
            with suppress(OSError):
                return _bind(address, port)
        return _bind(address, ports[-1])
    except OSError as error:
        cause = str(error.strerror).partition(" (while")[0]
        place = f"{address}, port {ports[0]}" if ports[0] else address
        raise ValueError(f"cannot listen on {place}: {cause}; try another {settings}") from None


def _bind(address: str, port: int) -> socket.socket:
    return socket.create_server(
        (address, port),
        family=socket.AF_INET6 if ":" in address else socket.AF_INET,
        backlog=limits.CONNECTIONS,
        dualstack_ipv6=address == "::" and socket.has_dualstack_ipv6(),
    )


def _reachable(with_ipv6: bool) -> list[str]:
    """This machine's addresses on its networks, the likeliest to suit a phone first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for entry in adapter.ips:
            ip = ipaddress.ip_address(entry.ip if isinstance(entry.ip, str) else entry.ip[0])
            if not ip.is_loopback and not ip.is_link_local and (with_ipv6 or ip.version == 4):
                virtual = bool(_VIRTUAL.search(adapter.nice_name))
                # Hyper-V can move the real network's address to a virtual adapter too.
                for_guests = virtual and ip in _USUAL_FOR_GUESTS
                ranked.append(((virtual, for_guests, ip.version, not ip.is_private), str(ip)))
    return list(dict.fromkeys(ip for _, ip in sorted(ranked, key=lambda pair: pair[0])))


def _own_names() -> set[str]:
    name = socket.gethostname().lower()
    return {"localhost", name, name.partition(".")[0] + ".local"}


class Site:
    """Serves the files of one of this package's folders."""

    def __init__(self, names: Collection[str], folder: str) -> None:
        self._names = names
        here = Path(__file__).parent
        self._files = {
            f"/{path.name}": (path.read_bytes(), _TYPES[path.suffix])
            for path in [*(here / "page" / name for name in _SHARED), *(here / folder).iterdir()]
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
        return _is_address(name) or (name != "" and name in self._names)


def _is_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True


def _refusal(status: int, text: str) -> web.Response:
    return _response(status, text.encode(), "text/plain", _POLICY)


def _response(status: int, body: bytes, kind: str, policy: str) -> web.Response:
    headers = _HEADERS | {"Content-Security-Policy": policy}
    response = web.Response(
        status=status, body=body, content_type=kind, charset="utf-8", headers=headers
    )
    response.force_close()  # so that one connection cannot ask without end
    return response
