"""A reload of a long run, and an Undo after one, beside the time that it took to train."""

import time

from playwright.sync_api import sync_playwright

from support.serving import Server, launch_browser
from support.visitor import Visitor

RUN = "?dataset=three-spirals&n=10000&hidden=16,16,16,16,16,16&epochs=1000"
SECONDS = 30
SEEK = "(frame) => void lab.seek({ frame, visit: 0 })"
SHOWS = "(frame) => window.lab?.isLoaded && lab.player.moment.frame === frame && stage.isReady"


def seconds_until(page, frame, act):
    began = time.perf_counter()
    act()
    page.wait_for_function(SHOWS, arg=frame, timeout=0)
    return time.perf_counter() - began


def measure():
    with Server() as server, sync_playwright() as playwright:
        visitor = Visitor(launch_browser(playwright).new_context(), server.url).open(RUN)
        page = visitor.page

        def train_to(frame):
            """A far seek trains as fast as the engine can."""
            return seconds_until(page, frame, lambda: page.evaluate(SEEK, frame))

        frame, training = 0, 0.0
        while training < SECONDS:
            frame += 20_000
            training += train_to(frame)
        weights = visitor.rest().exact_weights

        reload = seconds_until(page, frame, lambda: page.reload(wait_until="commit"))
        assert visitor.rest().exact_weights == weights
        yield f"a reload after {training:.0f} s of training", "that time", reload / training, "0.05 or less"

        visitor.click("Reset")
        undo = seconds_until(page, frame, visitor.button("Undo").click)
        assert visitor.rest().exact_weights == weights
        yield "Undo, back to the end of that run", "the same", undo / training, "0.05 or less"
