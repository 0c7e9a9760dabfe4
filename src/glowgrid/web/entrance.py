"""The way in: a listening socket, the code, and the link that holds both."""

import io
import ipaddress
import os
import re
import secrets
import socket
from contextlib import suppress

import segno

from glowgrid._core.arguments import whole_number
from glowgrid._core.errors import shown
from glowgrid.table import Table
from glowgrid.table.invitation import Invitation
from glowgrid.web import addresses, limits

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


class Entrance:
    """The table's save keeps the code and the port, so that a link outlasts a restart."""

    def __init__(self, table: Table, address: str | None, port: int | None) -> None:
        address = LOOPBACK if address is None else address.strip("[]").lower()
        code, old_port = _remembered(table)
        if port is not None:
            port = whole_number(port, "port", 0, MAX_PORT)
        ports = [port] if port else [old_port or (0 if port == 0 else USUAL_PORT), 0]
        self.socket = _listen(address, ports)
        bound, self.port = self.socket.getsockname()[:2]
        self.code = code or "".join(secrets.choice(_LETTERS) for _ in range(_CODE_LENGTH))
        self.names = addresses.own_names() | {address}

        link, advice = self._directions(address, bound)
        if old_port not in (None, self.port):
            advice.append(f"The link has changed: this game was on port {old_port} before.")
        self.qr = segno.make_qr(link, error="L")
        blocks = io.StringIO()
        self.qr.terminal(blocks, border=QR_BORDER, compact=True)
        self.invitation = Invitation(link, blocks.getvalue().rstrip("\n"), tuple(advice))
        table._note(_NOTE, {"code": self.code, "port": self.port})

    def close(self) -> None:
        self.socket.close()

    def _directions(self, address: str, bound: str) -> tuple[str, list[str]]:
        ip = ipaddress.ip_address(bound)
        if ip.is_loopback:
            return self._link(bound), [ONLY_HERE]
        hosts = addresses.reachable(ip.version == 6) if ip.is_unspecified else [address]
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


def _remembered(table: Table) -> tuple[str | None, int | None]:
    match table._notes.get(_NOTE):
        case {"code": str(code), "port": int(port)} if (
            _CODE.fullmatch(code) and 0 < port <= MAX_PORT
        ):
            return code, port
    return None, None


def _listen(address: str, ports: list[int]) -> socket.socket:
    """On the first of these ports that is free."""
    if not re.fullmatch(r"[\w.:-]{1,253}", address, re.ASCII):
        raise ValueError(f"the host is an address, such as 0.0.0.0, not {shown(address)}")
    try:
        for port in ports[:-1]:
            with suppress(OSError):
                return _bind(address, port)
        return _bind(address, ports[-1])
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        place = f"{address}, port {ports[0]}" if ports[0] else address
        raise ValueError(
            f"cannot listen on {place}: {cause}; try another --host or --port"
        ) from None


def _bind(address: str, port: int) -> socket.socket:
    return socket.create_server(
        (address, port),
        family=socket.AF_INET6 if ":" in address else socket.AF_INET,
        backlog=limits.CONNECTIONS,
        dualstack_ipv6=address == "::" and socket.has_dualstack_ipv6(),
    )
