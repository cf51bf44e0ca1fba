"""Frames painted while the optimizers race, and Adam's speed beside TensorFlow Playground.

The environment variable PLAYGROUND holds the address of a copy that runs on this machine.
"""

import os

from benchmarks.page.painting import RATES, painted_share, visitor_at
from benchmarks.page.playground import OUR_EPOCHS, THREE, epochs_a_second, its_rate, ours
from playwright.sync_api import sync_playwright

from support.serving import Server, launch_browser

# In single points the weights never rest, so the races last.
RACES = {
    "on the loss surface": "dataset=blobs&n=200&activation=sigmoid&figures=hill,loss",
    f"on the loss chart, {THREE}": f"dataset=spiral&hidden={THREE}&figures=picture,loss",
}


def measure():
    with Server() as server, sync_playwright() as playwright:
        browser = launch_browser(playwright)
        visitor = visitor_at(browser, server.url, "")
        idle, _ = visitor.page.evaluate(RATES, 1.5)
        for where, link in RACES.items():
            share = painted_share(visitor, f"{link}&runs=optimizers", idle)
            yield f"frames painted during the race {where}", "idle frame rate", share, "0.9 or more"
        if address := os.environ.get("PLAYGROUND"):
            visitor.open(f"?{ours(THREE)}&optimizer=adam&speed=50000&epochs=100000")
            own = epochs_a_second(visitor.page, visitor.button("Train"), OUR_EPOCHS)
            visitor.context.close()
            its = its_rate(browser, address)
            what = f"epochs a second at top speed, {THREE} under Adam, served ({own:.3g} and {its:.3g})"
            yield what, "TensorFlow Playground", own / its, "10 or more"
