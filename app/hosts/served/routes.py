"""What the server answers, or refuses, before Panel sees it."""

import re
import sys
import zlib
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urlsplit
from weakref import WeakSet

from bokeh.embed.bundle import extension_dirs
from tornado.httpserver import HTTPServer
from tornado.httputil import HTTPHeaders, HTTPServerRequest
from tornado.iostream import IOStream
from tornado.web import Application, OutputTransform, RequestHandler
from tornado.websocket import WebSocketHandler

from ...page.assets import FONTS, bokeh_script

IP_ADDRESS = r"[\d.]+|\[.*\]"
GZIP = 16 + zlib.MAX_WBITS

# On Windows, Python watches at most 512 sockets, and one more would hang the server for good.
MAX_SOCKETS = 500 if sys.platform == "win32" else 5050
# Phones leave these free, so that the teacher can still reload in a full hall.
SPARE_SOCKETS = 50
OPEN_FILES = 10_240  # the most that macOS grants
IDLE_SECONDS = 10  # a browser opens some sockets that it never uses


class UnknownHost(RequestHandler):
    def prepare(self) -> None:
        self.set_status(403)
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.finish("Perceptron Lab does not answer to this name. Start it with --allow-host and the name.")


class OwnOrigin(WebSocketHandler):
    """Tornado 6.6 does this itself. Before it, Bokeh's list would refuse a page that came through a proxy."""

    def check_origin(self, origin: str) -> bool:
        return urlsplit(origin).netloc.lower() == self.request.host.lower() or super().check_origin(origin)


def guard(application: Application, names: Sequence[str]) -> None:
    """Another site can point its own name at this computer, and would then pass for the page's own origin."""
    known = "|".join([IP_ADDRESS, *map(re.escape, names)])
    application.add_handlers(f"(?!({known})$).*", [(".*", UnknownHost)])
    for rule in application.wildcard_router.rules:
        if issubclass(rule.target, WebSocketHandler):
            rule.target = type(rule.target.__name__, (OwnOrigin, rule.target), {})


class BokehScript(RequestHandler):
    """Bokeh's own handler sends it in pieces, which `compress_once` could not match."""

    def get(self) -> None:
        self.set_header("Content-Type", "text/javascript")
        # The page asks for it by version.
        self.set_header("Cache-Control", "max-age=31536000")
        self.write(bokeh_script())


def compress_once(application: Application, start: bytes) -> None:
    """For responses that begin with `start`. Compressing that for each visitor would stall a class."""
    compressor = zlib.compressobj(wbits=GZIP)
    zipped_start = compressor.compress(start) + compressor.flush(zlib.Z_SYNC_FLUSH)

    class Compressed(OutputTransform):
        def __init__(self, request: HTTPServerRequest) -> None:
            self._may_zip = "gzip" in request.headers.get("Accept-Encoding", "")

        def transform_first_chunk(
            self, status_code: int, headers: HTTPHeaders, chunk: bytes, finishing: bool
        ) -> tuple[int, HTTPHeaders, bytes]:
            if self._may_zip and finishing and chunk.startswith(start):
                own = compressor.copy()  # to go on with this visitor's own part
                chunk = zipped_start + own.compress(chunk[len(start) :]) + own.flush()
                headers["Content-Encoding"], headers["Content-Length"] = "gzip", str(len(chunk))
            return status_code, headers, chunk

    application.transforms.insert(0, Compressed)


def offer_fonts() -> None:
    """At the address in `static/js/wording/maths.css`. Every Bokeh server has this route."""
    extension_dirs["perceptron-lab"] = Path(str(FONTS))


class OneDownloadEach(OutputTransform):
    """A phone would otherwise keep the socket of its page or its font, beside its websocket."""

    def transform_first_chunk(
        self, status_code: int, headers: HTTPHeaders, chunk: bytes, finishing: bool
    ) -> tuple[int, HTTPHeaders, bytes]:
        headers.setdefault("Connection", "close")
        return status_code, headers, chunk


class Connections:
    """Keeps the open sockets of pages, phones and downloads below what the system allows."""

    def __init__(self, server: HTTPServer, application: Application) -> None:
        application.add_transform(OneDownloadEach)
        server.conn_params.header_timeout = IDLE_SECONDS
        self._streams: WeakSet[IOStream] = WeakSet()
        self._serve, server.handle_stream = server.handle_stream, self._admit
        _allow_many_files()

    def are_nearly_full(self) -> bool:
        return self._exceed(MAX_SOCKETS - SPARE_SOCKETS)

    def _admit(self, stream: IOStream, address: tuple) -> None:
        self._streams.add(stream)
        if self._exceed(MAX_SOCKETS):
            stream.close()
        else:
            self._serve(stream, address)

    def _exceed(self, limit: int) -> bool:
        if len(self._streams) > limit:
            self._streams = WeakSet(stream for stream in self._streams if not stream.closed())
        return len(self._streams) > limit


def _allow_many_files() -> None:
    """macOS starts a program with 256 open files, and Linux with 1,024."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
        if 0 <= allowed < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
