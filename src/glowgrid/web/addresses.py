"""The addresses and names by which this machine is reached. Finding them sends nothing."""

import ipaddress
import socket

import ifaddr

_VIRTUAL = ("br-", "cni", "docker", "lxc", "podman", "tailscale", "tun", "utun", "veth", "virbr")


def reachable(with_ipv6: bool) -> list[str]:
    """This machine's addresses on its networks, the likeliest to suit a phone first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for entry in adapter.ips:
            ip = ipaddress.ip_address(entry.ip if isinstance(entry.ip, str) else entry.ip[0])
            if not ip.is_loopback and not ip.is_link_local and (with_ipv6 or ip.version == 4):
                virtual = adapter.nice_name.startswith(_VIRTUAL)
                ranked.append(((virtual, ip.version, not ip.is_private), str(ip)))
    return list(dict.fromkeys(ip for _, ip in sorted(ranked, key=lambda pair: pair[0])))


def own_names() -> set[str]:
    name = socket.gethostname().lower()
    return {"localhost", name, name.partition(".")[0] + ".local"}


def is_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True
