"""A person at the page under Node, which costs a fraction of a visit in a browser.

The page's own HTML, scripts and service run, on the small stand-in for a browser in tests/js/reader. It has
no layout, pixels, pointer, storage, address bar, network or Tab key. Those need a `Visitor`.
"""

import asyncio
import base64
import json
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from markupsafe import Markup

from perceptron_lab.app.page.markup import page_html
from perceptron_lab.app.service.session import UNEXPECTED, Session
from support.node import NODE
from support.page.person import Person
from support.serving import ROOT

PAGE = ROOT / "tests" / "js" / "reader" / "page.js"
BASE = "http://localhost/"
TEXTS = "(selector) => document.querySelectorAll(selector).map((element) => element.innerText)"
ATTRIBUTES = "([selector, name]) => document.querySelectorAll(selector).map((one) => one.getAttribute(name))"


@cache
def _markup():
    """Node reads the scripts from their files."""
    page = page_html("served", bokeh=Markup('<script id="bokeh" data-src="bokeh.js"></script>'))
    return re.sub('<script type="importmap".*?</script>', "", page)


class Reader(Person):
    """Each action returns once the page is at rest. A control's name may also be a selector, with a #."""

    def __init__(self):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
        # The test workers already fill the cores.
        self._node = subprocess.Popen([NODE, "--single-threaded", PAGE], **pipes)
        # Playwright keeps an event loop running in the main thread.
        self._thread, self._loop = ThreadPoolExecutor(1), asyncio.new_event_loop()
        self._replies = []
        self._session = Session(self._replies.append)

    def open(self, link):
        """Only once."""
        self._node.stdout.readline()
        self._tell({"markup": _markup(), "address": link if link.startswith(BASE) else BASE + link})
        return self

    def close(self):
        self._node.kill()
        self._node.communicate()
        self._session.close()
        self._thread.shutdown()
        self._loop.close()

    async def _serve_until_at_rest(self, message):
        while True:
            print(json.dumps(message), file=self._node.stdin, flush=True)
            if "request" not in (said := json.loads(self._node.stdout.readline() or "{}")):
                return said
            self._replies.clear()
            await self._session.receive(said["request"])
            assert not any(UNEXPECTED in reply for reply in self._replies)
            message = self._replies

    def _tell(self, message):
        said = self._thread.submit(self._loop.run_until_complete, self._serve_until_at_rest(message)).result()
        assert said, "The page stopped, with the error that Node printed."
        return said["result"]

    def _each(self, action, names):
        for name in names:
            self._tell([action, name])
        return self

    def click(self, *names):
        return self._each("click", names)

    def tick(self, *labels):
        """Clicks checkboxes and radio buttons."""
        return self._each("tick", labels)

    def press(self, *keys):
        return self._each("press", keys)

    def fill(self, label, value):
        """Types, with no Enter."""
        self._tell(["fill", label, str(value)])
        return self

    def type(self, label, value):
        self._tell(["type", label, str(value)])
        return self

    def choose(self, label, option):
        self._tell(["choose", label, option])
        return self

    def set(self, setting, value):
        self.evaluate("(given) => lab.setSetting(...given)", [setting, value])
        return self

    def more_settings(self):
        return self.click("More settings")

    def pick_file(self, name, path):
        self.click(name)._tell(["giveFile", path.name, base64.b64encode(path.read_bytes()).decode()])
        return self

    def download(self, *names, folder):
        """The text file that the last of these buttons gives."""
        name, text = self.click(*names)._tell(["takeDownload"])
        (folder / name).write_text(text, encoding="utf-8")
        return folder / name

    def share_link(self):
        link = self.click("Share").value("Link")
        self.press("Escape")
        return link

    def evaluate(self, script, given=None):
        return self._tell(["evaluate", script, given])

    def rest(self):
        return self

    def text(self, selector):
        """Of one element, which must be shown."""
        return " ".join(self._tell(["text", selector]).split())

    def texts(self, selector):
        return [" ".join(text.split()) for text in self.evaluate(TEXTS, selector)]

    def attribute(self, selector, name):
        [value] = self.evaluate(ATTRIBUTES, [selector, name])
        return value

    def value(self, label):
        return self._tell(["value", label])

    def is_shown(self, selector):
        return self._tell(["isShown", selector])

    def offers(self, name):
        """Whether a button or a field of this name is shown."""
        return self._tell(["offers", name])

    def sums(self):
        """The lines of arithmetic on the step's card."""
        return self.texts("#step-card .sum")
