"""Reads the headline, the ending and the open tab under Node, which costs far less than a visit in a browser.

It knows nothing of layout, of the picture, or of what a style sheet hides. Those need a `Visitor`.
"""

import asyncio
import json
import re
from concurrent.futures import ThreadPoolExecutor
from html import unescape

from perceptron_lab.app.service.session import Session
from support.node import start_node
from support.serving import ROOT

INLINE_TAG = re.compile(r"</?(a|b|em|i|small|span|sub|sup)\b[^>]*>")


def text_of(markup):
    return " ".join(unescape(re.sub("<[^>]*>", " ", INLINE_TAG.sub("", markup))).split())


class Reader:
    def __init__(self, folder):
        self.node = start_node([ROOT / "tests" / "js" / "with_service" / "reader.js"], folder)
        # Playwright keeps an event loop running in the main thread.
        self._thread, self._loop = ThreadPoolExecutor(1), asyncio.new_event_loop()
        self._sessions = {}

    def close(self):
        self.node.kill()
        self.node.communicate()
        self._thread.shutdown()
        self._loop.close()

    def _send(self, **message):
        print(json.dumps(message), file=self.node.stdin, flush=True)

    async def _serve_until_at_rest(self):
        for message in map(json.loads, self.node.stdout):
            if "seen" in message:
                return message["seen"]
            lab = message["lab"]
            if lab not in self._sessions:
                self._sessions[lab] = Session(lambda text, lab=lab: self._send(lab=lab, text=text), None)
            await asyncio.wait_for(self._sessions[lab].receive(message["text"]), 60)
        raise AssertionError("Node stopped with the error that it printed.")

    def _call(self, name, *given):
        self._send(call=name, given=given)
        self._seen = self._thread.submit(self._loop.run_until_complete, self._serve_until_at_rest()).result()
        return self

    def open(self, link=""):
        return self._call("open", link)

    def show(self, settings, points=None, **view):
        return self._call("show", settings, view, points)

    def click(self, *names):
        """The buttons under the picture, tabs, questions, and any button among the words."""
        for name in names:
            self._call("click", name)
        return self

    def set(self, setting, value):
        return self._call("set", setting, value)

    def markup(self, element):
        return self._seen["markup"][element.removeprefix("#")]

    def is_shown(self, element):
        return element.removeprefix("#") in self._seen["markup"]

    def text(self, element):
        return text_of(self.markup(element))

    def sums(self):
        """The lines of arithmetic on the step's card."""
        lines = re.findall(r'<(\w+) class="sum\b[^>]*>(.*?)</\1>', self.markup("#step-card"), re.DOTALL)
        return [text_of(line) for _, line in lines]

    @property
    def notices(self):
        return self._seen["notices"]

    @property
    def weights(self):
        return self._seen["weights"]

    @property
    def wrong(self):
        return int(re.fullmatch(r"(\d+) of \d+ wrong", self.text("#headline"))[1])
