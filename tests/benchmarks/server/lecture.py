"""A class of 150 on one process: the teacher's wait while they all train, and their own as they arrive."""

import asyncio
import time
from statistics import median

import psutil
from playwright.sync_api import sync_playwright

from perceptron_lab.app.experiment.settings.parameters import declared
from perceptron_lab.app.experiment.settings.view import View
from support.client import Client, run
from support.serving import Server, launch_browser
from support.visitor import Visitor, give_file

from .crowd import TIME_A_CHANGE, crowd_at, keep_training

PAGES = 150
TRIES = 15
ARRIVING = 10  # seconds
NETWORK = {"dataset": "moons", "hidden": 8}
TOP_SPEED = declared(View)["speed"].bounds[1]
# Each card has its own seed, so that none comes from a cache.
LESSON = 'title = "The teacher\'s"\n' + "".join(
    f"""[[card]]
title = "A loss of {{loss}}"
start_at = "end"
settings = {{ dataset = "noisy-labels", activation = "sigmoid", batch = "all", epochs = 300, seed = {seed} }}
"""
    for seed in range(1 + 3 * TRIES)
)
TIME_A_CARD = """() => new Promise((done) => {
  const [began, left] = [performance.now(), lab.lesson.card.number]
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "PageDown", bubbles: true }))
  requestAnimationFrame(function check() {
    const isTurned = lab.lesson.card.number > left && !lab.player.sought
    if (isTurned && stage.composer.viewport.scene === lab.scene) done(performance.now() - began)
    else requestAnimationFrame(check)
  })
})"""


def teacher_beside_a_class():
    def waits():
        cards, changes = [], []
        # A tab in the background paints about once a second.
        in_lesson.page.bring_to_front()
        for _ in range(TRIES):
            cards.append(in_lesson.rest().page.evaluate(TIME_A_CARD))
        in_lab.page.bring_to_front()
        for at in range(TRIES):
            changes.append(in_lab.rest().page.evaluate(TIME_A_CHANGE, ("blobs", "diagonal")[at % 2]))
        in_lab.rest().page.evaluate(TIME_A_CHANGE, "or")
        return median(cards), median(changes)

    with Server() as server, sync_playwright() as playwright:
        context = launch_browser(playwright).new_context()
        in_lesson, in_lab = Visitor(context, server.url).open(), Visitor(context, server.url).open()
        file = {"name": "lesson.toml", "mimeType": "text/plain", "buffer": LESSON.encode()}
        give_file(in_lesson.page, "pickLesson", file)
        in_lesson.page.get_by_text("Every card of this lesson works").wait_for()
        waits()
        alone = waits()
        with crowd_at(server.url, [(NETWORK | {"seed": seed}, TOP_SPEED) for seed in range(PAGES)]):
            crowded = waits()
    beside = f"in a real browser, while {PAGES} pages train their own networks at top speed"
    return [
        (f"the teacher's {what}, {beside}", "alone", slow / quick, "3 or less")
        for what, slow, quick in zip(("card", "dataset"), crowded, alone, strict=True)
    ]


async def first_answer(url, settings):
    """The median seconds from asking for the page to the service's reading of its link."""

    async def visit(after):
        await asyncio.sleep(after)
        began = time.perf_counter()
        page = await Client(url).connect(query="&".join(f"{name}={settings[name]}" for name in settings))
        await page.open(**settings)
        return time.perf_counter() - began, page

    waits, pages = zip(
        *await asyncio.gather(*(visit(ARRIVING * at / PAGES) for at in range(PAGES))), strict=True
    )
    for page in pages:
        page.close()
    return median(waits)


def arriving_class():
    waits = []
    for settings in ({}, NETWORK):
        with Server() as server:
            waits.append(run(first_answer(server.url, settings)))
    what = f"the first answer, for {PAGES} visits to one costly link in {ARRIVING} s"
    return [(what, "the plain link", waits[1] / waits[0], "3 or less")]


async def updates_a_second(server, pages, speed, seconds=5):
    """Of all the pages together, for a second of the server's CPU time."""
    process, played = psutil.Process(server.process.pid), [[] for _ in range(pages)]
    clients = [await Client(server.url).connect() for _ in range(pages)]
    training = asyncio.gather(
        *(
            keep_training(client, NETWORK | {"seed": at}, speed, played[at])
            for at, client in enumerate(clients)
        )
    )
    marks = []
    for wait in (2, seconds):
        await asyncio.sleep(wait)
        marks.append((sum(process.cpu_times()[:2]), sum(frames[-1] for frames in played if frames)))
    training.cancel()
    await asyncio.gather(training, return_exceptions=True)
    (cpu_before, before), (cpu, after) = marks
    return (after - before) / (cpu - cpu_before)


def capacity():
    with Server() as server:
        rate = run(updates_a_second(server, 20, 1000))
    return [
        ("networks of 8 units that one core trains at 1,000 updates a second", "none", rate / 1000, "none")
    ]


def measure():
    return teacher_beside_a_class() + arriving_class() + capacity()
