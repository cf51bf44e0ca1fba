"""Lost connections at 400 kbit/s and 400 ms, from a first visit to ten seconds of training."""

from playwright.sync_api import sync_playwright

from support.relay import COUNT_LOSSES, Relay
from support.serving import Server, launch_browser
from support.visitor import Visitor

LINKS = {"10,000 points": "?dataset=blobs&n=10000", "8 hidden units": "?dataset=moons&hidden=8"}
TRAINING = 10_000  # milliseconds


def losses(browser, url):
    with browser.new_context() as context:
        visitor = Visitor(context, url)
        page = visitor.page
        page.goto(url, wait_until="commit")
        page.wait_for_function("window.lab")
        page.evaluate(COUNT_LOSSES)
        page.wait_for_function("lab.connection.isOnline")
        loaded = page.evaluate("lab.player.buffer.last")
        visitor.rest().choose("Speed", "1,000 a second").button("Train").click()
        page.wait_for_timeout(TRAINING)
        assert page.evaluate("lab.player.moment.frame") > loaded
        return page.evaluate("losses")


def measure():
    with Server() as server, Relay(server.port, 0.2, 50_000) as network, sync_playwright() as playwright:
        browser = launch_browser(playwright)
        return [
            (
                f"connections lost at 400 kbit/s and 400 ms, with {name}",
                "none",
                losses(browser, network.url + link),
                "0",
            )
            for name, link in LINKS.items()
        ]
