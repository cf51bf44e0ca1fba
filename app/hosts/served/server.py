"""Serves the page, to this computer alone or to a classroom."""

import contextlib
import socket
import sys
import webbrowser
from collections.abc import Sequence
from typing import Any

import panel as pn

from ...experiment.document.document import Preset
from ...experiment.settings.parameters import InputError
from ...page.assets import bokeh_script
from ...service.session import requests
from .network import free_port, network_addresses
from .room_routes import offer_rooms
from .routes import BokehScript, Connections, compress_once, guard, offer_fonts
from .visitor import create_page, page_parts, shared

# Seconds that a busy worker thread may keep the server waiting. Python's own 5 ms adds up over a reply.
SWITCH_INTERVAL = 0.0005


def serve(
    preset: Preset, port: int | None, *, open_browser: bool, classroom: bool, allowed_hosts: Sequence[str]
) -> None:
    if port is not None and not 0 <= port <= 65535:
        raise InputError(f"port must be from 0 to 65535, not {port}.")
    interface = "0.0.0.0" if classroom else "127.0.0.1"
    port = free_port(interface, port)
    hosts = network_addresses() if classroom else []
    addresses = [f"http://{host}:{port}/" for host in hosts]
    own_names = [socket.gethostname(), f"{socket.gethostname()}.local"] if classroom else []
    names = [name.lower() for name in ("localhost", "127.0.0.1", *hosts, *own_names, *allowed_hosts)]

    def page() -> pn.Template:
        # Another name means a proxy, behind which everybody can look local.
        return create_page(preset, addresses, has_rooms=True, publishes=not allowed_hosts)

    server: Any = pn.serve(
        {"/": page},
        port=port,
        address=interface,
        websocket_origin=[f"{name}:{port}" for name in names],
        title="Perceptron Lab",
        location=False,
        compress_response=True,
        # Bokeh would copy these into the token, which the page sends back as one long header.
        include_headers=[],
        include_cookies=[],
        show=False,
        start=False,
        verbose=False,
    )
    guard(server._tornado, names)
    server._tornado.add_handlers(".*", [(r"/static/js/bokeh\.min\.js", BokehScript)])
    for start in (bokeh_script(), page_parts(True)["start"]):
        compress_once(server._tornado, start.encode())
    offer_rooms(server._tornado, Connections(server._http, server._tornado), shared.jobs)
    offer_fonts()
    sys.setswitchinterval(SWITCH_INTERVAL)
    # Loaded now, so that the first card is not the slow one.
    requests()
    server.start()
    here = f"http://localhost:{port}/"
    print(f"Perceptron Lab is at {here} (Ctrl+C stops it).", flush=True)
    if classroom:
        joining = f"can open {' or '.join(addresses)}" if addresses else "cannot join: there is no network."
        print(f"Others on this network {joining}", flush=True)
    if open_browser:
        server.io_loop.run_in_executor(None, webbrowser.open, here)
    with contextlib.suppress(KeyboardInterrupt):
        server.io_loop.start()
