"""This computer's addresses and ports."""

import errno
import re
import socket
from ipaddress import IPv4Address
from urllib.parse import urlsplit

from tornado.httputil import HTTPServerRequest

from ...experiment.settings.parameters import InputError

DEFAULT_PORT = 5006
WIRELESS = re.compile(r"wi-?fi|wl|wireless", re.IGNORECASE)
WIRED = re.compile(r"en|eth", re.IGNORECASE)
# Containers, virtual machines and VPNs, whose addresses a student's phone cannot reach.
VIRTUAL = re.compile(
    r"^(br-|bridge|veth|virbr|u?tun|tap|wg|zt)|docker|vmnet|vbox|virtual|vpn|tailscale|zerotier|bluetooth",
    re.IGNORECASE,
)
PROBE_SECONDS = 0.1
PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Real-IP", "Via")


def is_from_this_computer(request: HTTPServerRequest) -> bool:
    """A proxy's visitors also come from loopback, but their page has another address."""
    origin = urlsplit(request.headers.get("Origin", "")).hostname
    is_relayed = any(name in request.headers for name in PROXY_HEADERS)
    return request.remote_ip == "127.0.0.1" and origin in ("localhost", "127.0.0.1") and not is_relayed


def network_addresses() -> list[str]:
    """This computer's addresses on its networks, the likeliest first."""
    import psutil  # not installed everywhere, and only a classroom needs it

    states = psutil.net_if_stats()
    found = [
        (name, IPv4Address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and name in states and states[name].isup
    ]
    found.sort(key=lambda pair: (pair[1].is_link_local, _unlikeliness(pair[0])))
    return [str(address) for _, address in found if not address.is_loopback]


def _unlikeliness(adapter: str) -> int:
    if VIRTUAL.search(adapter):
        return 3
    return 0 if WIRELESS.match(adapter) else 1 if WIRED.match(adapter) else 2


def free_port(interface: str, wanted: int | None) -> int:
    port = DEFAULT_PORT if wanted is None else wanted
    try:
        with socket.create_server((interface, port)) as probe:
            port = probe.getsockname()[1]
        if _is_answered(port):
            raise OSError(errno.EADDRINUSE, "in use")
    except OSError as error:
        if wanted is None:
            return free_port(interface, 0)
        cause = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be used ({error.strerror})"
        raise InputError(f"Port {wanted} {cause}, so choose another.") from None
    return port


def _is_answered(port: int) -> bool:
    """macOS and Windows let two servers share a port on two interfaces. `localhost` reaches only one."""
    try:
        socket.create_connection(("localhost", port), PROBE_SECONDS).close()
    except OSError:
        return False
    return True
