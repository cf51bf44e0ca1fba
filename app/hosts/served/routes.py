"""What the server answers, or refuses, before Panel sees it."""

import re
import zlib
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urlsplit

from bokeh.embed.bundle import extension_dirs
from tornado.httputil import HTTPHeaders, HTTPServerRequest
from tornado.web import Application, OutputTransform, RequestHandler
from tornado.websocket import WebSocketHandler

from ...page.assets import FONTS, bokeh_script

IP_ADDRESS = r"[\d.]+|\[.*\]"
GZIP = 16 + zlib.MAX_WBITS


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
