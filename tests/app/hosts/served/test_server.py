"""Who can reach the server, and what they can ask of it."""

import asyncio
import gzip
import re
import socket
import subprocess
import sys
from types import SimpleNamespace
from urllib.request import Request, urlopen

import psutil
import pytest
from tornado.httpclient import AsyncHTTPClient, HTTPClientError

from perceptron_lab.app.experiment.settings.parameters import InputError
from perceptron_lab.app.hosts.served import network
from perceptron_lab.app.reports import train
from support.client import Client, Refused, run
from support.serving import Server


def listens_on(served):
    sockets = psutil.Process(served.process.pid).net_connections()
    return {entry.laddr.ip for entry in sockets if entry.status == psutil.CONN_LISTEN}


def status_of(url, **headers):
    async def fetch():
        return (await AsyncHTTPClient().fetch(url, headers=headers, raise_error=False)).code

    return run(fetch())


def test_only_this_computer_is_served_unless_it_is_a_classroom(server):
    assert listens_on(server) == {"127.0.0.1"}
    with Server("--classroom", "--allow-host", "lab.example") as classroom:
        assert listens_on(classroom) == {"0.0.0.0"}
        assert status_of(classroom.url, Host="lab.example") == 200
        assert status_of(classroom.url, Host="other.example") == 403
        with pytest.raises(HTTPClientError, match="403"):
            run(Client(classroom.url).connect(origin="http://other.example"))


@pytest.mark.parametrize("origin", ["http://other.example", "http://localhost:1", "null"])
def test_another_sites_page_cannot_open_the_websocket(server, origin):
    with pytest.raises(HTTPClientError, match="403"):
        run(Client(server.url).connect(origin=origin))


def test_another_sites_name_gets_nothing(server):
    assert [status_of(server.url + path, Host="localhost.other.example") for path in ("", "ws")] == [403, 403]


def test_a_visitor_cannot_name_a_file(server, tmp_path):
    path = tmp_path / "marks.csv"
    path.write_text("1,2,0\n3,4,1\n")

    async def ask():
        client = await Client(server.url).connect()
        with pytest.raises(Refused, match="no setting called “data”"):
            await client.open(data=str(path))
        with pytest.raises(Refused, match="lesson must be one of"):
            await client.ask("card", name=str(path), text=None, number=1)
        client.close()

    run(ask())
    assert status_of(f"{server.url}log") == 404


def test_a_long_seek_does_not_hold_up_another_page(server):
    async def ask():
        busy, other = await Client(server.url).connect(), await Client(server.url).connect()
        opened = await busy.open(dataset="blobs", n=10_000, hidden=8, epochs=100_000)
        seek = asyncio.ensure_future(busy.ask("frames", run=opened["run"], frame=10**7, visit=0, count=1))
        ending = (await other.open(dataset="or"))["chunk"]["ending"]
        assert "progress" in await seek
        busy.close()
        other.close()
        return ending["words"]

    assert run(ask()) == train(dataset="or")["ending"]


def test_a_busy_default_port_is_passed_over_and_a_chosen_one_is_refused(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        monkeypatch.setattr(network, "DEFAULT_PORT", port)
        assert network.free_port("127.0.0.1", None) not in (0, port)
        command = [sys.executable, "-m", "perceptron_lab.app.cli", "--no-browser", "--port", str(port)]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (2, f"Port {port} is in use, so choose another.\n")


def test_a_port_that_can_be_bound_is_busy_if_localhost_answers_on_it():
    """Linux refuses a second server on every interface, so another loopback address stands for that."""
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(InputError, match="is in use"):
        network.free_port("127.0.0.2" if sys.platform == "linux" else "127.0.0.1", taken.getsockname()[1])


def test_wifi_comes_before_virtual_adapters(monkeypatch):
    adapters = {
        "VMware Network Adapter VMnet8": "192.168.80.1",
        "Tailscale": "100.101.102.103",
        "vEthernet (WSL)": "172.20.0.1",
        "Ethernet 3": "169.254.3.4",
        "以太网": "10.0.0.7",
        "Ethernet 2": "192.168.56.1",
        "Wi-Fi": "192.168.1.23",
        "Loopback Pseudo-Interface 1": "127.0.0.1",
    }
    entries = {name: [SimpleNamespace(family=socket.AF_INET, address=at)] for name, at in adapters.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: dict.fromkeys(adapters, SimpleNamespace(isup=True)))
    found = network.network_addresses()
    assert found[:3] == [adapters[name] for name in ("Wi-Fi", "Ethernet 2", "以太网")]
    assert (len(found), found[-1]) == (7, "169.254.3.4")


def test_each_visitor_gets_a_whole_page_of_their_own_zipped_or_not(server):
    def page(query, encoding):
        request = Request(server.url + query, headers={"Accept-Encoding": encoding})
        with urlopen(request) as reply:
            body = reply.read()
            assert reply.headers["Content-Encoding"] == (encoding if encoding == "gzip" else None)
        text = (gzip.decompress(body) if encoding == "gzip" else body).decode()
        return re.split('"bokeh-token" content="([^"]+)', text)

    pages = [page(*asked) for asked in (("?dataset=or", "gzip"), ("", "gzip"), ("", "identity"))]
    starts, tokens, ends = zip(*pages, strict=True)
    assert starts[0] != starts[1] == starts[2]
    assert (len(set(tokens)), len(set(ends))) == (3, 1)
