"""What the server answers, or refuses, before Panel sees it."""

import gzip
import re
import zlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

from bokeh.embed.bundle import extension_dirs
from bokeh.util.paths import static_path
from tornado.httputil import HTTPHeaders, HTTPServerRequest
from tornado.web import Application, OutputTransform, RequestHandler
from tornado.websocket import WebSocketHandler

from ...page.assets import FONTS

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


@cache
def _zipped_bokeh() -> bytes:
    return gzip.compress((static_path() / "js" / "bokeh.min.js").read_bytes(), compresslevel=6)


class BokehScript(RequestHandler):
    def get(self) -> None:
        self.set_header("Content-Type", "text/javascript")
        # The page asks for it by version.
        self.set_header("Cache-Control", "max-age=31536000")
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(_zipped_bokeh())
        else:
            self.write(gzip.decompress(_zipped_bokeh()))


def zip_bokeh_once(application: Application) -> None:
    """Tornado would compress it anew for each visitor, and a class that joins would stall the server."""
    application.add_handlers(".*", [(r"/static/js/bokeh\.min\.js", BokehScript)])


def zip_page_start_once(application: Application, start: bytes) -> None:
    """Likewise for the page's scripts. A copy of the compressor goes on with each visitor's own part."""
    compressor = zlib.compressobj(wbits=GZIP)
    zipped_start = compressor.compress(start) + compressor.flush(zlib.Z_SYNC_FLUSH)

    class ZippedPage(OutputTransform):
        def __init__(self, request: HTTPServerRequest) -> None:
            self._may_zip = "gzip" in request.headers.get("Accept-Encoding", "")

        def transform_first_chunk(
            self, status_code: int, headers: HTTPHeaders, chunk: bytes, finishing: bool
        ) -> tuple[int, HTTPHeaders, bytes]:
            if self._may_zip and finishing and chunk.startswith(start):
                own = compressor.copy()
                chunk = zipped_start + own.compress(chunk[len(start) :]) + own.flush()
                headers["Content-Encoding"], headers["Content-Length"] = "gzip", str(len(chunk))
            return status_code, headers, chunk

    application.transforms.insert(0, ZippedPage)


def offer_fonts() -> None:
    """At the address in `static/js/wording/maths.css`. Every Bokeh server has this route."""
    extension_dirs["perceptron-lab"] = Path(str(FONTS))
