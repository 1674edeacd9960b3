"""The server's place on the network: its socket, and an address that phones can reach."""

import errno
import socket
import sys
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Address, ip_network

import ifaddr
from django.utils.translation import gettext as _

from tournaments.core.actions import Refusal

EVERY_INTERFACE = {"0.0.0.0", "::"}
BACKLOG = 2048
# Routers mostly hand out the first of these, and containers and virtual machines the last.
PRIVATE_NETWORKS = [ip_network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
VIRTUAL_ADAPTERS = (
    *("docker", "podman", "lxc", "lxd", "br-", "bridge", "veth"),  # Containers.
    *("vir", "vbox", "vmnet", "vmware", "vnic", "hyper-v"),  # Virtual machines.
    *("tun", "utun", "tap", "wg", "wireguard", "tailscale", "zt", "zerotier"),  # VPNs.
)


def listen(host: str, port: int) -> socket.socket:
    facts = {"host": host, "port": port}
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server(
            (host, port), family=family, backlog=BACKLOG, dualstack_ipv6=host == "::"
        )
    except (OSError, OverflowError, TypeError, ValueError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            message = _("Port %(port)s is in use. Is cccj running already? Try another --port.")
            raise Refusal("port-in-use", message % facts) from None
        message = _("Cannot serve at %(host)s, port %(port)s: %(reason)s")
        raise Refusal("cannot-listen", message % {**facts, "reason": error}) from None
    # Connections inherit this. Without it, each answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def is_free(port: int) -> bool:
    """On every address: Windows and macOS would let two programs share a port between them."""
    with socket.socket() as probe:
        if sys.platform != "win32":  # Or the last run's closed connections would count.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind(("", port))  # It does not listen, so no firewall asks.
        except (OSError, OverflowError):
            return False
    return True


def adapter_names() -> dict[str, str]:
    """By IPv4 address. They are read from the system: a hall may have no way out to ask."""
    return {
        address.ip: adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str)
    }


def local_addresses() -> list[str]:
    return likeliest_first((name, address) for address, name in adapter_names().items())


def likeliest_first(adapters: Iterable[tuple[str, str]]) -> list[str]:
    """Order (adapter, IPv4 address) pairs by how likely each is to be the hall's Wi-Fi."""
    ranked = [
        (name.lower().startswith(VIRTUAL_ADAPTERS), [ip not in net for net in PRIVATE_NETWORKS], ip)
        for name, text in adapters
        if not (ip := IPv4Address(text)).is_loopback and not ip.is_link_local
    ]
    return [str(ip) for _is_virtual, _networks, ip in sorted(ranked)]


def url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def allow_sockets(wanted: int) -> int:
    """Raise the limit on open files, which is 256 on macOS, and return how many there can be."""
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    limit = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft == resource.RLIM_INFINITY or soft >= limit:
        return limit
    with suppress(OSError, ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]
