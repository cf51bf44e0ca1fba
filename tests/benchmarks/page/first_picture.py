"""The time to the first picture, beside TensorFlow Playground's, whose address is as in playground.py."""

import os
import sys
from statistics import median

from playwright.sync_api import sync_playwright

from support.serving import Server, launch_browser

REPEATS = int(os.environ.get("REPEATS", "15"))
# The lab draws its ticks with its points, and Playground its output as an image. An intersection observer is
# first called once the browser has rendered, whether the drawing was made within a frame or before it.
NOTE_FIRST_PAINT = """
for (const [name, least] of [["fillText", 500], ["putImageData", 100]]) {
  const draw = CanvasRenderingContext2D.prototype[name]
  CanvasRenderingContext2D.prototype[name] = function (...given) {
    if (this.canvas.width >= least && !window.watcher) {
      window.watcher = new IntersectionObserver(() => (window.firstPaint ??= performance.now()))
      watcher.observe(document.body)
    }
    return draw.apply(this, given)
  }
}"""


def milliseconds(browser, url):
    """In a fresh browser, with an empty cache."""
    with browser.new_page(viewport={"width": 1280, "height": 720}) as page:
        page.add_init_script(NOTE_FIRST_PAINT)
        page.goto(url, wait_until="commit")
        return page.wait_for_function("window.firstPaint", polling=200).json_value()


def measure():
    if not (address := os.environ.get("PLAYGROUND")):
        return print("Set PLAYGROUND to a local copy's address for the first picture.", file=sys.stderr)
    with Server() as server, sync_playwright() as playwright:
        browser = launch_browser(playwright)
        # The first rounds warm the servers and the browser up.
        rounds = [[milliseconds(browser, url) for url in (server.url, address)] for _ in range(REPEATS + 2)][
            2:
        ]
    own, its = map(median, zip(*rounds, strict=True))
    what = f"milliseconds to the first picture ({own:.0f} and {its:.0f})"
    yield what, "TensorFlow Playground", median(own / its for own, its in rounds), "1.1 or less"
