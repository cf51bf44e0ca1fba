"""How long a change of dataset takes in a real browser, while a hundred pages train on the same process."""

import asyncio
import base64
import math
import multiprocessing
import random
from contextlib import contextmanager
from statistics import median, quantiles

import numpy as np
from playwright.sync_api import sync_playwright

from perceptron_lab.app.experiment.experiment import Experiment
from perceptron_lab.models.engine.frames import WEIGHTS
from support.client import Client
from support.serving import Server, launch_browser
from support.visitor import Visitor

PAGES = 100
CHANGES = 60
REPEATS = 3
LONGEST_LOAD = 300  # seconds
HEARTBEAT = 2.5
SPEEDS = (2, 5, 20, 100, 1000)  # frames a second, shared out among the pages
EVERY_FEATURE = "x1,x2,x1x2,x1sq,x2sq,noise"
HEAVIEST = {"dataset": "blobs", "n": 10_000, "hidden": 8, "features": EVERY_FEATURE, "batch": "all"}

TIME_A_CHANGE = """(dataset) => new Promise((done) => {
  const began = performance.now()
  document.querySelector(`[data-setting=dataset][value=${dataset}]`).click()
  requestAnimationFrame(function check() {
    const isDrawn = lab.resolved.settings.dataset === dataset && stage.composer.viewport.scene === lab.scene
    if (isDrawn) done(performance.now() - began)
    else requestAnimationFrame(check)
  })
})"""


async def keep_training(client, settings, speed, reached=None):
    """Asks for frames as the player does, and keeps up its heartbeat. `reached` gains each last frame."""
    opened = await client.open(**settings, order="shuffled", epochs=100_000)
    chunk, width = opened["chunk"], WEIGHTS.start + len(Experiment(settings).start)
    clock, rounded = asyncio.get_running_loop().time, 2 ** round(math.log2(speed))
    # Pages are at different places in their chunks.
    began = clock() - random.random() * 300 / speed
    while True:
        last = int(np.frombuffer(base64.b64decode(chunk["frames"]))[-width])
        if reached is not None:
            reached.append(last)
        while (ahead := (last - 20 - speed) / speed - (clock() - began)) > 0:
            await asyncio.sleep(min(ahead, HEARTBEAT))
            if ahead > HEARTBEAT:
                await client.ask("ping")
        place = {"frame": last, "visit": chunk["endVisit"], "sampled_after": last}
        reply = await client.ask("frames", run=opened["run"], count=max(20, rounded), speed=rounded, **place)
        chunk = reply if "frames" in reply else chunk


def mixed_loads(has_heavy_page):
    """Each page has its own points, so that none gains from another's work."""
    loads = [
        (
            {"dataset": "blobs", "n": 200, "seed": at, "activation": ("step", "sigmoid")[at % 2]},
            SPEEDS[at % len(SPEEDS)],
        )
        for at in range(PAGES - 1)
    ]
    return [(HEAVIEST, 5000), *loads[1:]] if has_heavy_page else loads


async def hold_pages(url, loads, settling, is_ready):
    random.seed(0)
    async with asyncio.timeout(LONGEST_LOAD), asyncio.TaskGroup() as pages:
        clients = [await Client(url).connect() for _ in loads]
        for client, (settings, speed) in zip(clients, loads, strict=True):
            pages.create_task(keep_training(client, settings, speed))
        await asyncio.sleep(settling)
        is_ready.set()


def run_pages(*given):
    asyncio.run(hold_pages(*given))


@contextmanager
def crowd_at(url, loads, settling=2 * HEARTBEAT):
    """A page for each pair of settings and speed, in a process of their own."""
    spawning = multiprocessing.get_context("spawn")
    is_ready = spawning.Event()
    process = spawning.Process(target=run_pages, args=(url, loads, settling, is_ready))
    process.start()
    try:
        assert is_ready.wait(120)
        yield
        assert process.is_alive(), "the crowd stopped early"
    finally:
        process.terminate()
        process.join()


def slow_change(visitor):
    times = []
    for change in range(CHANGES):
        times.append(visitor.page.evaluate(TIME_A_CHANGE, ("blobs", "diagonal")[change % 2]))
        visitor.rest()
    return quantiles(times, n=20)[-1]


def measure():
    ratios = {False: [], True: []}
    with Server() as server, sync_playwright() as playwright:
        visitor = Visitor(launch_browser(playwright).new_context(), server.url).open()
        slow_change(visitor)
        for _ in range(REPEATS):
            alone = slow_change(visitor)
            for has_heavy_page, found in ratios.items():
                with crowd_at(server.url, mixed_loads(has_heavy_page)):
                    found.append(slow_change(visitor) / alone)
    what, baseline = "100 pages training: a change of dataset, 95th percentile", "the same with one page"
    return [
        (what, baseline, median(ratios[False]), "3 or less"),
        ("the same, with one on the heaviest settings", baseline, median(ratios[True]), "5 or less"),
    ]
