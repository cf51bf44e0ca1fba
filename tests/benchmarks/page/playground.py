"""The spiral with the network figure showing, beside TensorFlow Playground.

The environment variable PLAYGROUND holds the address of a copy that runs on this machine. Without it, only
the rows that need no copy are measured.
"""

import os
import sys
import tempfile
from contextlib import redirect_stdout
from pathlib import Path
from statistics import median

from benchmarks.page.painting import RATES, REPEATS, painted_share, visitor_at
from playwright.sync_api import sync_playwright

from support.publishing import PatientVisitor, StaticSite, publish
from support.serving import Server, launch_browser

THREE, SIX = "8,8,8", "8,8,8,8,8,8"
STARTS, SECONDS, LONGEST = 5, 3, 60
# Playground shows no accuracy. This is its loss with 3% of the points confidently wrong.
ITS_SOLVED_LOSS = 0.06
ITS_EPOCHS = "Number(document.getElementById('iter-number').textContent.replaceAll(',', ''))"
ITS_SOLVED = f"Number(document.getElementById('loss-train').textContent) <= {ITS_SOLVED_LOSS}"
OUR_EPOCHS = "lab.player.moment.visit / 250"
OUR_SOLVED = "parseInt(document.getElementById('headline').textContent) <= 0.03 * 250"


def ours(hidden):
    return f"dataset=spiral&hidden={hidden}&figures=network,picture"


def open_playground(browser, address, activation="tanh", start=0):
    """Its defaults are 250 training points, in batches of 10."""
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.goto(f"{address}#dataset=spiral&networkShape={THREE}&activation={activation}&seed=0.{start + 1}")
    return page


def epochs_a_second(page, button, epochs):
    """After a second to get going."""
    rate = f"""async (seconds) => {{
      const [began, before] = [performance.now(), {epochs}]
      await new Promise((done) => setTimeout(done, 1000 * seconds))
      return ({epochs} - before) / ((performance.now() - began) / 1000)
    }}"""
    button.click()
    page.evaluate(rate, 1)
    return median(page.evaluate(rate, SECONDS) for _ in range(REPEATS))


def seconds_to_solve(button, is_solved):
    return button.evaluate(f"""async (button) => {{
      const began = performance.now()
      const seconds = () => (performance.now() - began) / 1000
      button.click()
      while (!({is_solved}) && seconds() < {LONGEST}) await new Promise((done) => setTimeout(done, 20))
      return seconds()
    }}""")


def its_rate(browser, address, slowdown=1):
    """It paints once an epoch, so this is its frames a second too."""
    with open_playground(browser, address) as page:
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        return epochs_a_second(page, page.locator("#play-pause-button"), ITS_EPOCHS)


def its_time(browser, address, start):
    with open_playground(browser, address, "relu", start) as page:
        return seconds_to_solve(page.locator("#play-pause-button"), ITS_SOLVED)


def our_rate(browser, url):
    with browser.new_context() as context:
        visitor = PatientVisitor(context, url).open(f"?{ours(THREE)}&speed=50000&epochs=100000")
        return epochs_a_second(visitor.page, visitor.button("Train"), OUR_EPOCHS)


def our_time(browser, url, start):
    with browser.new_context() as context:
        link = f"?{ours(THREE)}&hidden_activation=relu&speed=50000&attempt={start}"
        return seconds_to_solve(PatientVisitor(context, url).open(link).button("Train"), OUR_SOLVED)


def measure():
    address = os.environ.get("PLAYGROUND")
    with Server() as server, sync_playwright() as playwright:
        browser = launch_browser(playwright)
        visitor = visitor_at(browser, server.url, "")
        idle, _ = visitor.page.evaluate(RATES, 1.5)
        for hidden, target in ((THREE, "0.9 or more"), (SIX, "0.6 or more")):
            share = painted_share(visitor, ours(hidden), idle)
            yield f"frames painted, the spiral with `hidden={hidden}`", "idle frame rate", share, target
        slowed = painted_share(visitor, ours(THREE), 1, slowdown=4)
        visitor.context.close()
        if not address:
            return print("Set PLAYGROUND to a local copy's address for the other rows.", file=sys.stderr)

        def beside(what, own, its, target):
            return f"{what} ({own:.3g} and {its:.3g})", "TensorFlow Playground", own / its, target

        its = its_rate(browser, address, slowdown=4)
        yield beside(f"frames a second, {THREE}, the CPU slowed 4 times", slowed, its, "4 or more")
        its, what = its_rate(browser, address), f"epochs a second at top speed, {THREE}"
        yield beside(f"{what}, served", our_rate(browser, server.url), its, "10 or more")
        with tempfile.TemporaryDirectory() as folder, redirect_stdout(None):
            content = publish(Path(folder) / "lab.html").read_bytes()
        with StaticSite({"/lab.html": content}) as site:
            yield beside(f"{what}, published", our_rate(browser, f"{site.url}/lab.html"), its, "5 or more")
        times = [(our_time(browser, server.url, at), its_time(browser, address, at)) for at in range(STARTS)]
        own, its = map(median, zip(*times, strict=True))
        yield beside(f"seconds to solve the spiral at top speed, {THREE}, ReLU", own, its, "0.2 or less")
