"""A room of 500 phones. The teacher is a real browser. The phones speak the protocol, in another process."""

import asyncio
import csv
import multiprocessing
import random
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from benchmarks.page.painting import RATES, visitor_at
from playwright.sync_api import sync_playwright

from support.rooms import Phone, open_room, wait_for_count
from support.serving import Server, launch_browser
from support.visitor import give_file

PHONES = 500
SECONDS = 5
LONGEST_LOAD = 180  # seconds
CARDS = 12  # in each measurement
CARD = """[[card]]
title = "Card {number}"
question = "How many updates will it take?"
answer = "It takes {{updates}}."
choices = ["None", "A few", "Many"]
settings = {{ dataset = "blobs", seed = {number} }}
"""
LESSON = 'version = 2\ntitle = "Votes"\n' + "".join(CARD.format(number=number) for number in range(99))
# Gives the time of the press, and the seconds until the frame that shows the card.
NEXT_CARD = """() => new Promise((done) => {
  const [began, number] = [Date.now(), lab.lesson.card.number + 1]
  document.getElementById("next-card").click()
  requestAnimationFrame(function check() {
    const isShown = document.getElementById("card-number").textContent.startsWith(`${number} `)
    const isDrawn = stage.composer.viewport.scene === lab.scene
    if (isShown && isDrawn) done([began / 1000, (Date.now() - began) / 1000])
    else requestAnimationFrame(check)
  })
})"""


class Student(Phone):
    """Notes when each round comes, and when told to, answers until an answer has counted."""

    def __init__(self):
        super().__init__()
        self.question, self.reached_at, self.is_answering = {"round": None}, 0, False

    async def listen(self):
        while True:
            message = await self.receive()
            if "question" in message:
                if message["question"]["round"] != self.question["round"]:
                    self.reached_at = time.time()
                self.question = message["question"]
                self.try_answer()
            elif "receipt" in message and not message["receipt"]["counted"]:
                self.try_answer(True)

    def try_answer(self, is_due=False):
        self.is_answering |= is_due
        if self.is_answering and self.question.get("isOpen"):
            pick = random.randint if self.question["kind"] == "choice" else random.triangular
            self.send(round=self.question["round"], answer=[pick(*ends) for ends in self.question["limits"]])
            self.is_answering = False


async def attend(url, code, count, pipe):
    random.seed(0)
    async with asyncio.timeout(LONGEST_LOAD), asyncio.TaskGroup() as tasks:
        students = [await Student().join(url, code) for _ in range(count)]
        listening = [tasks.create_task(student.listen()) for student in students]
        while (order := await asyncio.to_thread(pipe.recv)) != "leave":
            for at, student in enumerate(students if order == "answer" else []):
                asyncio.get_running_loop().call_later(SECONDS * at / count, student.try_answer, True)
            pipe.send([student.reached_at for student in students])
        for task in listening:
            task.cancel()


def run_phones(*given):
    asyncio.run(attend(*given))


@contextmanager
def phones_in(url, code, count):
    """Gives a function that passes them an order, and returns when each was reached by its latest round."""
    spawning = multiprocessing.get_context("spawn")
    pipe, far_end = spawning.Pipe()
    process = spawning.Process(target=run_phones, args=(url, code, count, far_end))
    process.start()

    def order(words="report"):
        pipe.send(words)
        assert pipe.poll(LONGEST_LOAD)
        return pipe.recv()

    try:
        order()
        yield order
    finally:
        pipe.send("leave")
        process.join()
    assert process.exitcode == 0


def next_card(teacher):
    teacher.page.evaluate("document.getElementById('next-card').click()")
    teacher.rest().page.wait_for_timeout(200)
    found = teacher.page.evaluate(NEXT_CARD)
    teacher.rest().page.wait_for_timeout(200)
    return found


def seconds_to_the_last_phone(teacher, order):
    pressed, _ = next_card(teacher)
    while min(reached := order()) < pressed:
        time.sleep(0.2)
    return max(reached) - pressed


def answers_saved(teacher, folder):
    path = teacher.download("More for the room", "Save the counts (CSV)", folder)
    return sum(int(row["count"]) for row in csv.DictReader(path.open(encoding="utf-8-sig")))


def time_cards(teacher, url, folder):
    (folder / "votes.toml").write_text(LESSON)
    give_file(teacher.page, "pickLesson", folder / "votes.toml")
    teacher.page.get_by_text("Every card of this lesson works.").wait_for()
    alone = median(next_card(teacher)[1] for _ in range(CARDS))
    code = open_room(teacher.page)
    with phones_in(url, code, 1) as order:
        to_one = median(seconds_to_the_last_phone(teacher, order) for _ in range(CARDS))
    with phones_in(url, code, PHONES) as order:
        to_all = median(seconds_to_the_last_phone(teacher, order) for _ in range(CARDS))
        busy, spells = [], 2
        for _ in range(spells):
            order("answer")
            end = time.monotonic() + SECONDS
            while time.monotonic() < end:
                busy.append(next_card(teacher)[1])
            teacher.page.wait_for_timeout(1000)
        lost = spells * PHONES - answers_saved(teacher, folder)
    turning = f"the teacher's next card, while {PHONES} phones answer within {SECONDS} s"
    return [
        (turning, "alone", median(busy) / alone, "2 or less"),
        ("answers lost meanwhile", "one answer", lost, "0"),
        (
            f"from the teacher's press to the last of {PHONES} phones",
            "one phone",
            to_all / to_one,
            "10 or less",
        ),
    ]


def count_frames(teacher, url):
    idle, _ = teacher.page.evaluate(RATES, 2)
    code = open_room(teacher.page)
    teacher.click("Ask for lines")
    with phones_in(url, code, PHONES) as order:
        order("answer")
        arriving, _ = teacher.page.evaluate(RATES, SECONDS)
        wait_for_count(teacher.page, PHONES, PHONES)
        teacher.click("Reveal").button("Train from the average").click()
        teacher.page.wait_for_function("lab.player.moment.frame > 1")
        _, training = teacher.page.evaluate(RATES, 3)
    return [
        (
            f"frames painted while {PHONES} lines arrive",
            "the idle frame rate",
            arriving / idle,
            "0.9 or more",
        ),
        ("frames painted while training among those lines", "the idle frame rate", training / idle, "none"),
    ]


def measure():
    with Server() as server, sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = launch_browser(playwright)
        teacher = visitor_at(browser, server.url, "?dataset=blobs&order=shuffled&epochs=100000&speed=100")
        frames = count_frames(teacher, server.url)
        teacher.context.close()
        return time_cards(visitor_at(browser, server.url, ""), server.url, Path(folder)) + frames
