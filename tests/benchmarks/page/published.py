"""A published file on a static server: how soon it draws and answers, how smoothly it trains, its size."""

import tempfile
from contextlib import redirect_stdout
from pathlib import Path
from statistics import median

from benchmarks.page.opening import NOTE_FIRST_PICTURE
from benchmarks.page.painting import RATES, painted_share, visitor_at
from playwright.sync_api import sync_playwright

from support.publishing import StaticSite, publish, starting_with
from support.serving import Server, launch_browser

REPEATS = 5
ONLY_NUMPY = "import numpy\ndef start(opening, send): return lambda text: send('{}')"
NOTE_FIRST_ANSWER = """
window.Worker = class extends Worker {
  constructor(...given) {
    super(...given)
    this.addEventListener("message", ({ data }) => {
      if (data.text) window.firstAnswer ??= performance.now()
    })
  }
}"""


def milliseconds(browser, url, *events):
    """From the start of a visit in a fresh browser, with an empty cache, to each of these."""
    with browser.new_page() as page:
        page.add_init_script(NOTE_FIRST_PICTURE)
        page.add_init_script(NOTE_FIRST_ANSWER)
        page.goto(url, wait_until="commit")
        return [page.wait_for_function(f"window.{event}", polling=200).json_value() for event in events]


def measure():
    with tempfile.TemporaryDirectory() as folder, redirect_stdout(None):
        content = publish(Path(folder) / "lab.html").read_bytes()
    pages = {"/lab.html": content, "/numpy.html": starting_with(content, ONLY_NUMPY)}
    with Server() as server, StaticSite(pages) as site, sync_playwright() as playwright:
        browser, url = launch_browser(playwright), f"{site.url}/lab.html"

        def ratios():
            picture, answer = milliseconds(browser, url, "firstPicture", "firstAnswer")
            [served] = milliseconds(browser, server.url, "firstPicture")
            [bare] = milliseconds(browser, f"{site.url}/numpy.html", "firstAnswer")
            return picture / served, answer / bare

        # The first round warms the server up.
        pictures, answers = zip(*[ratios() for _ in range(REPEATS + 1)][1:], strict=True)
        visitor = visitor_at(browser, server.url, "")
        idle, _ = visitor.page.evaluate(RATES, 1.5)
        visitor.base = url
        few, many = (painted_share(visitor, f"dataset=blobs&n={n}", idle) for n in (200, 10_000))
    bare_engine = "the same file starting only Pyodide and NumPy"
    return [
        ("published: time to the first picture", "the served page", median(pictures), "1.5 or less"),
        ("published: time until the engine answers", bare_engine, median(answers), "1.25 or less"),
        ("published: frames painted while training, 200 points", "idle frame rate", few, "0.9 or more"),
        ("published: frames painted while training, 10,000 points", "idle frame rate", many, "0.6 or more"),
        ("published: megabytes in the file", "none", len(content) / 1e6, "18 or less"),
    ]
