"""How long the teacher waits while a class turns a card, and while a few pages make the heaviest exports.

Every page speaks the real protocol, without a browser. The teacher never asks for the same thing twice, so
none of the teacher's answers comes from a cache.
"""

import asyncio
import base64
import multiprocessing
import time
from contextlib import contextmanager, suppress
from itertools import count
from statistics import median

import numpy as np

from perceptron_lab.app.lessons import card_json, find_lesson, lesson_menu
from perceptron_lab.models.engine.frames import WEIGHTS
from support.client import Client, run
from support.serving import Server

PAGES = 120
SECONDS = 5
LONGEST_LOAD = 60  # seconds
THINKING = 0.1  # seconds between two of the teacher's requests
EXPORTS = [
    ("visits", {"dataset": "moons", "hidden": 8}),
    ("visits", {"dataset": "moons", "hidden": 8, "seed": 1}),
    ("replay", {"dataset": "blobs", "n": 10_000, "activation": "sigmoid", "batch": "all", "epochs": 100_000}),
]
LESSON = """title = "The teacher's"
[[card]]
title = "A loss of {loss}"
start_at = "end"
settings = { dataset = "noisy-labels", activation = "sigmoid", batch = "all", epochs = 300, seed = SEED }
"""
seeds = count(1)


async def turn_to(page, name, text, number):
    """As the browser does: the card, its scene, and the frames up to its moment."""
    document = (await page.ask("card", name=name, text=text, number=number))["before"]
    opened = await page.ask("open", document=document, source="edit")
    width = WEIGHTS.start + sum(
        len(layer["units"]) * len(layer["symbols"]) for layer in opened["scene"]["layers"]
    )
    sought, frame, visit = document["moment"]["frame"], 0, 0
    while frame < sought:
        place = {"frame": frame, "visit": visit, "count": sought - frame, "sampled_after": frame}
        if "frames" in (chunk := await page.ask("frames", run=opened["run"], **place)):
            frame, visit = int(np.frombuffer(base64.b64decode(chunk["frames"]))[-width]), chunk["endVisit"]


async def next_card(teacher):
    await turn_to(teacher, "own", LESSON.replace("SEED", str(next(seeds))), 1)


async def qr_code(teacher):
    await teacher.ask("qr", link=f"http://192.168.1.23:5006/?dataset=blobs&seed={next(seeds)}")


async def why(teacher):
    opened = await teacher.open(dataset="blobs", seed=next(seeds))
    for question in ("separability", "best"):
        await teacher.ask("analyze", run=opened["run"], question=question)


async def time_the_teacher(url, actions, starting=None):
    """The seconds that each action took, each time that it was tried."""
    teacher, times = await Client(url).connect(), {action: [] for action in actions}
    if starting:
        starting.set()
    end = time.perf_counter() + SECONDS
    while time.perf_counter() < end:
        for action in actions:
            await asyncio.sleep(THINKING)
            began = time.perf_counter()
            await action(teacher)
            times[action].append(time.perf_counter() - began)
    teacher.close()
    return times


def costliest_card():
    costs = {}
    for name in (name for titles in lesson_menu().values() for name in titles):
        lesson = find_lesson(name, None)
        for number in range(1, len(lesson.cards) + 1):
            began = time.process_time()
            card_json(lesson, number)
            costs[name, None, number] = time.process_time() - began
    return max(costs, key=costs.get)


async def turning_class(url, wait, card):
    async def turn(page, after):
        await asyncio.sleep(after)
        await turn_to(page, *card)

    pages = [await Client(url).connect() for _ in range(PAGES)]
    await wait()
    await asyncio.gather(*(turn(page, SECONDS * at / PAGES) for at, page in enumerate(pages)))


async def exporting_pages(url, wait):
    async def export(kind, settings):
        page = await Client(url).connect()
        opened = await page.open(**settings)
        while True:
            await page.ask("export", run=opened["run"], kind=kind, document=opened["document"])

    await wait()
    with suppress(TimeoutError):
        await asyncio.wait_for(asyncio.gather(*(export(*one) for one in EXPORTS)), SECONDS + 2)


def run_load(load, url, is_ready, starting, *given):
    async def wait():
        is_ready.set()
        await asyncio.to_thread(starting.wait, LONGEST_LOAD)

    asyncio.run(asyncio.wait_for(load(url, wait, *given), LONGEST_LOAD))


@contextmanager
def under(load, url, *given):
    """The load runs in a process of its own, from when the event that this gives is set."""
    spawning = multiprocessing.get_context("spawn")
    is_ready, starting = spawning.Event(), spawning.Event()
    process = spawning.Process(target=run_load, args=(load, url, is_ready, starting, *given))
    process.start()
    try:
        assert is_ready.wait(LONGEST_LOAD)
        yield starting
    finally:
        starting.set()
        process.join()
    assert process.exitcode == 0


def measure():
    card, actions = costliest_card(), {next_card: "card", qr_code: "QR code", why: "Why?"}
    with Server() as server:
        alone = {
            action: median(times) for action, times in run(time_the_teacher(server.url, actions)).items()
        }
        with under(turning_class, server.url, card) as starting:
            cards = run(time_the_teacher(server.url, [next_card], starting))[next_card]
        with under(exporting_pages, server.url) as starting:
            beside_exports = run(time_the_teacher(server.url, actions, starting))
    turning = f"the teacher's next card, while {PAGES} pages turn to the costliest card within {SECONDS} s"
    return [
        (turning, "alone", median(cards) / alone[next_card], "3 or less"),
        ("the slowest of those cards", "the usual one, alone", max(cards) / alone[next_card], "none"),
        *(
            (
                f"the teacher's {actions[action]}, while 3 pages make the heaviest exports",
                "alone",
                median(times) / alone[action],
                "3 or less",
            )
            for action, times in beside_exports.items()
        ),
    ]
