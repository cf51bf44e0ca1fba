"""`lab.figure()` while it plays at 30 updates a second, beside the same app written by hand."""

from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import sync_playwright

from support.serving import launch_browser, panel_serve

REPEATS, SECONDS = 3, 4
CASES = {"200 points": "n=200", "10,000 points": "n=10000", "hidden=8,8": "n=200&deep"}
BASELINE = "the app written by hand"


def costs(browser, server, query):
    """For each picture that the server sends: its CPU, the browser's, and the bytes."""
    page, process, sizes = browser.new_page(), psutil.Process(server.process.pid), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: note(frame)))
    devtools, pictures = page.context.new_cdp_session(page), []
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def note(frame):
        sizes.append(len(frame))
        if isinstance(frame, str) and "wrong after" in frame:
            pictures.append(frame)

    def totals():
        metrics = {one["name"]: one["value"] for one in devtools.send("Performance.getMetrics")["metrics"]}
        return len(pictures), sum(process.cpu_times()[:2]), metrics["TaskDuration"], sum(sizes)

    page.goto(f"{server.url}?{query}")
    train = page.get_by_role("button", name="Train")
    train.wait_for()
    page.wait_for_timeout(1000)
    before = totals()
    train.click()
    page.wait_for_timeout(1000 * SECONDS)
    train.click()
    seen = None
    while seen != len(sizes):
        seen = len(sizes)
        page.wait_for_timeout(1500)
    count, *spent = (late - early for early, late in zip(before, totals(), strict=True))
    page.close()
    return [amount / count for amount in spent]


def measure():
    with sync_playwright() as playwright, panel_serve(app=Path(__file__).with_name("plain_app.py")) as server:
        browser = launch_browser(playwright)
        for case, query in CASES.items():
            runs = [[costs(browser, server, query + more) for more in ("&lab", "")] for _ in range(REPEATS)]
            ours, theirs = (
                [median(cost) for cost in zip(*app, strict=True)] for app in zip(*runs, strict=True)
            )
            for what, one, other in zip(("server CPU", "browser CPU", "bytes"), ours, theirs, strict=True):
                yield f"lab.figure(): {what} a picture, {case}", BASELINE, one / other, "none"
