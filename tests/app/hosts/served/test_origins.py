"""Which pages may open the websocket. Tornado decides that in two ways, so `.ci/run` tries both versions."""

import pytest
from tornado.httpclient import AsyncHTTPClient

from support.client import run
from support.serving import Server

# It names no version of the protocol, so a request that passes the guards gets 426, and starts no session.
UPGRADE = {"Upgrade": "websocket", "Connection": "Upgrade"}


@pytest.fixture(scope="module")
def served():
    with Server("--allow-host", "lab.example") as running:
        yield running


@pytest.mark.parametrize(
    ("host", "origin", "is_allowed"),
    [
        ("localhost:{port}", "http://localhost:{port}", True),
        ("lab.example", "https://lab.example", True),  # behind a proxy
        ("LAB.example:8443", "https://lab.example:8443", True),
        ("localhost:9000", "http://localhost:9000", True),  # through a tunnel
        ("[::1]:9000", "http://[::1]:9000", True),
        ("lab.example", "https://other.example", False),
        ("lab.example", "https://lab.example.other.example", False),
        ("lab.example", "https://lab.example:8443", False),
        ("localhost:{port}", "http://localhost:9000", False),
        ("localhost:{port}", "null", False),
        ("other.example", "http://other.example", False),
        ("other.example:{port}", "http://localhost:{port}", False),
    ],
)
def test_a_page_must_come_from_the_same_known_host(served, host, origin, is_allowed):
    headers = {"Host": host.format(port=served.port), "Origin": origin.format(port=served.port)}

    async def status():
        client = AsyncHTTPClient()
        return (await client.fetch(f"{served.url}ws", headers=UPGRADE | headers, raise_error=False)).code

    assert run(status()) == (426 if is_allowed else 403)
