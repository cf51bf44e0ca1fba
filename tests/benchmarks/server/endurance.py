"""Memory over a million updates, and over 300 pages opened and closed."""

import asyncio
import time

import psutil
from playwright.sync_api import sync_playwright

from support.client import Client, run
from support.serving import Server, launch_browser
from support.visitor import Visitor

UPDATES = 1_000_000
PAGES, AT_ONCE = 300, 100
# Bokeh keeps a closed session for 15 seconds, and sweeps every 17.
SWEEP = 45
WARM_UP = 5


def browser_bytes(visitor):
    tools = visitor.context.new_cdp_session(visitor.page)
    tools.send("HeapProfiler.collectGarbage")
    used = tools.send("Runtime.getHeapUsage")
    return used["usedSize"] + used.get("backingStorageSize", 0)


def long_run():
    with Server() as server, sync_playwright() as playwright:
        visitor = Visitor(launch_browser(playwright).new_context(), server.url)
        visitor.open("?dataset=blobs&order=shuffled&epochs=100000&speed=5000").button("Train").click()
        sizes = []
        for goal in (UPDATES // 4, UPDATES):
            visitor.page.wait_for_function(f"lab.player.moment.frame >= {goal}", timeout=400_000, polling=500)
            sizes.append((psutil.Process(server.process.pid).memory_info().rss, browser_bytes(visitor)))
        weights = visitor.click("Pause").exact_weights
        assert visitor.click("Back").exact_weights != weights
        assert visitor.click("Step").exact_weights == weights
        visitor.page.get_by_label("Timeline").fill("123456")
        assert visitor.rest().text("#subline").endswith("update 123,456")
        assert not visitor.errors
    return [
        (f"{whose} memory after a million updates", "after 250,000", late / early, "levels off")
        for whose, early, late in zip(("server", "browser"), *sizes, strict=True)
    ]


async def open_and_close(url):
    for _ in range(PAGES // AT_ONCE):
        clients = [await Client(url).connect() for _ in range(AT_ONCE)]
        for seed, client in enumerate(clients):
            await client.open(dataset="blobs", n=2000, seed=seed, activation="sigmoid")
        for client in clients:
            client.close()
        await asyncio.sleep(0)


def many_pages():
    with Server() as server:
        process = psutil.Process(server.process.pid)
        time.sleep(WARM_UP)
        sizes = [process.memory_info().rss]
        for _ in range(2):
            run(open_and_close(server.url))
            time.sleep(SWEEP)
            sizes.append(process.memory_info().rss)
        busy = process.cpu_percent(5) / 100
    return [
        ("server memory once 300 pages have come and gone", "before them", sizes[1] / sizes[0], "back down"),
        ("the same after 300 more", "before any", sizes[2] / sizes[0], "levels off"),
        ("server CPU once they have gone", "one core", busy, "about 0"),
    ]


def measure():
    return long_run() + many_pages()
