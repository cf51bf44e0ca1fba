"""Keeps the server's open sockets below what the system allows."""

import sys
from weakref import WeakSet

from tornado.httpserver import HTTPServer
from tornado.httputil import HTTPHeaders
from tornado.iostream import IOStream
from tornado.web import Application, OutputTransform

# On Windows, Python watches at most 512 sockets, and one more would hang the server for good.
MAX_SOCKETS = 500 if sys.platform == "win32" else 5050
# Phones leave these free, so that the teacher can still reload in a full hall.
SPARE_SOCKETS = 50
OPEN_FILES = 10_240  # the most that macOS grants
IDLE_SECONDS = 10  # a browser opens some sockets that it never uses


class OneDownloadEach(OutputTransform):
    """A phone would otherwise keep the socket of its page or its font, beside its websocket."""

    def transform_first_chunk(
        self, status_code: int, headers: HTTPHeaders, chunk: bytes, finishing: bool
    ) -> tuple[int, HTTPHeaders, bytes]:
        headers.setdefault("Connection", "close")
        return status_code, headers, chunk


class Connections:
    """Counts the sockets of pages, phones and downloads alike, and closes any past the limit."""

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
