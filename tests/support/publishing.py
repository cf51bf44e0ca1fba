"""Published files for the tests and the benchmarks, and a static server for them on loopback."""

import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from perceptron_lab.app.cli import main
from support.visitor import AT_REST, Visitor

FIRST_PIECE = b'class="engine-piece">'


def publish(path, *flags):
    assert main(["publish", str(path), *map(str, flags)]) == 0
    return path


def starting_with(content, python):
    """The file, with other Python in place of that which imports the service. It must define `start`."""
    code = f"exec(bytes.fromhex('{python.encode().hex()}'))".encode()
    changed, count = re.subn(rb"from \S+\.worker import start", code, content, count=1)
    assert count == 1
    return changed


class StaticSite:
    """Serves these pages, by path, and nothing else. While `flowing` is clear, an engine is held back."""

    def __init__(self, pages):
        self.pages, self.asked, self.flowing = pages, [], threading.Event()
        self.flowing.set()
        site = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                site._answer(self)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        # A browser may hang up in the middle of a file.
        self._server.handle_error = lambda *_: None
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def _answer(self, request):
        self.asked.append(request.path)
        content = self.pages.get(urlsplit(request.path).path)
        if content is None:
            return request.send_error(404)
        request.send_response(200)
        request.send_header("Content-Type", "text/html")
        request.send_header("Content-Length", str(len(content)))
        request.end_headers()
        held_from = content.find(FIRST_PIECE) + 1_000_000
        request.wfile.write(content[:held_from])
        self.flowing.wait()
        return request.wfile.write(content[held_from:])

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.flowing.set()
        self._server.shutdown()
        self._server.server_close()


class PatientVisitor(Visitor):
    """Waits for the engine to start, as the tests that are shared with the server expect."""

    def rest(self):
        self.page.wait_for_function(
            f"{AT_REST} && (lab.resolved.run || !lab.connection.host.can.engine) && !lab.waiting.isWaiting"
        )
        return self
