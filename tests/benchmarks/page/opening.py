"""What a first visit costs, against a plain Panel page. Each visit is a fresh browser with an empty cache."""

from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import sync_playwright

from support.serving import Server, launch_browser, panel_serve

REPEATS = 9
# Both pages draw their ticks in the same paint as their points.
NOTE_FIRST_PICTURE = """
const fillText = CanvasRenderingContext2D.prototype.fillText
CanvasRenderingContext2D.prototype.fillText = function (...given) {
  if (this.canvas.width > 500) window.firstPicture ??= performance.now()
  return fillText.apply(this, given)
}"""


def first_visit(browser, served):
    """The server's CPU seconds, the milliseconds to the picture, and the bytes received."""
    process, context = psutil.Process(served.process.pid), browser.new_context()
    page, frames = context.new_page(), []
    page.add_init_script(NOTE_FIRST_PICTURE)
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(len(frame))))
    before = sum(process.cpu_times()[:2])
    page.goto(served.url)
    shown = page.wait_for_function("window.firstPicture").json_value()
    # The lab goes on loading after its first picture.
    page.wait_for_function("window.lab?.connection.isOnline ?? true")
    cpu = sum(process.cpu_times()[:2]) - before
    fetched = page.evaluate(
        "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"
    )
    context.close()
    return cpu, shown, fetched + sum(frames)


def measure():
    plain = panel_serve(app=Path(__file__).with_name("plain_page.py"))
    with Server() as ours, plain, sync_playwright() as playwright:
        browser = launch_browser(playwright)
        # The first rounds warm both servers up.
        rounds = [[first_visit(browser, served) for served in (ours, plain)] for _ in range(REPEATS + 2)][2:]
    cpu = sum(own[0] for own, _ in rounds) / sum(other[0] for _, other in rounds)
    baseline = "a Panel page with one plot and one slider"
    return [
        ("server CPU to open a page", baseline, cpu, "2.5 or less"),
        (
            "time to the first picture",
            baseline,
            median(own[1] / other[1] for own, other in rounds),
            "0.7 or less",
        ),
        ("megabytes for a first visit", "none", median(own[2] for own, _ in rounds) / 1e6, "1.2 or less"),
    ]
