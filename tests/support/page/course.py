"""A course system for SCORM packages. Its side of the API is npm's scorm-again, and its records are here."""

import json
import os
import zipfile
from urllib.parse import urlencode

import pytest

from support.publishing import StaticSite
from support.serving import ROOT
from support.visitor import Visitor

RUNTIME = ROOT / "node_modules" / "scorm-again" / "dist" / "scorm12.min.js"
# `held` is what its server has: only a commit changes it, and while `isDown` every commit fails.
PLAYER = """<!DOCTYPE html><body style="margin: 0"><script src="/runtime.js"></script><script>
const given = new URLSearchParams(location.search)
var held = JSON.parse(given.get("held")), isDown = false, refused = []
var API = new Scorm12API({ logLevel: 5, lmsCommitUrl: "unused", dataCommitFormat: "flattened", httpService: {
  updateSettings() {},
  processHttpRequest(url, values) {
    if (!isDown) held = values
    return isDown ? { result: "false", errorCode: 101 } : { result: "true", errorCode: 0 }
  },
}})
API.loadFromFlattenedJSON(held)
API.on("LMSSetValue", (name) => API.lastErrorCode === "0" || refused.push(name))
const filling = 'style="border: 0; position: fixed" width=100% height=100%'
if (given.has("frame")) document.write(`<iframe src="${given.get("frame")}" ${filling}></iframe>`)
</script>"""
KEPT = ("cmi.suspend_data", "cmi.core.score.raw", "cmi.core.lesson_status")


def site_of(**packages):
    """Serves the player at /player, and each package's page at its name."""
    if not RUNTIME.exists() and os.environ.get("CI") != "true":
        pytest.skip("The SCORM runtime, scorm-again, is missing. `npm install` fetches it.")
    pages = {f"/{name}": zipfile.ZipFile(path).read("index.html") for name, path in packages.items()}
    return StaticSite(pages | {"/player": PLAYER.encode(), "/runtime.js": RUNTIME.read_bytes()})


class Student(Visitor):
    """`tab` has the course's page, and `page` is the package's frame inside it."""

    def __init__(self, *given):
        super().__init__(*given)
        self.tab = self.page

    def open(self, link=""):
        return self

    def launch(self, package, held=None, **more):
        """Starts a visit from what the course system holds, with `more` of cmi.core."""
        values = {name: value for name, value in (held or {}).items() if name in KEPT}
        values |= {f"cmi.core.{name}": value for name, value in more.items()}
        self.tab.goto(f"{self.base}/player?{urlencode({'held': json.dumps(values), 'frame': package})}")
        self.page = self.tab.frames[1]
        return self.rest()

    @property
    def held(self):
        assert self.tab.evaluate("refused") == []
        return self.tab.evaluate("held")

    @property
    def grade(self):
        held = self.held
        return held.get("cmi.core.lesson_status"), held.get("cmi.core.score.raw")

    def rest(self):
        """The score is saved just after the page has been drawn."""
        super().rest().page.evaluate("new Promise((resolve) => setTimeout(resolve))")
        return super().rest()
