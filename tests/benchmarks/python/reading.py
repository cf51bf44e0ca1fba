"""Reading a data file: beside NumPy, at ten times the size, and in the page's dialog."""

import asyncio
import base64
import io
import tracemalloc
from itertools import count
from statistics import mean, median
from time import perf_counter, process_time

import numpy as np
from openpyxl import Workbook
from playwright.sync_api import sync_playwright

from perceptron_lab.datasets.files import choose_points, read_table
from support.client import Client, run
from support.serving import Server, launch_browser
from support.visitor import Visitor, give_file

REPEATS = 5
MEMORY_REPEATS = 3
SEEDS = count()
HEADER = ("length", "mass", "ripe")

# The milliseconds from a change of a control until the dialog has its answer.
TIME_A_CHANGE = """() => {
  window.timed = new Promise((done) => addEventListener("change", () => {
    const began = performance.now()
    new MutationObserver(() => {
      if (document.querySelector("#reading p")) done(performance.now() - began)
    }).observe(document.getElementById("reading"), { childList: true })
  }, { once: true, capture: true }))
}"""

Row = tuple[float, float, str]


def table(size: int) -> list[Row]:
    X = np.random.default_rng(0).normal([50, 4000], [10, 800], (size, 2)).round(2)
    return [(length, mass, "yes" if mass > 80 * length else "no") for length, mass in X.tolist()]


def as_csv(rows: list[Row]) -> bytes:
    return "".join(",".join(map(str, row)) + "\n" for row in [HEADER, *rows]).encode()


def as_xlsx(rows: list[Row]) -> bytes:
    book, content = Workbook(), io.BytesIO()
    for row in [HEADER, *rows]:
        book.worksheets[0].append(row)
    book.save(content)
    return content.getvalue()


def seconds(content: bytes) -> float:
    began = process_time()
    choose_points(read_table(content))
    return process_time() - began


def peak_bytes(content: bytes) -> int:
    tracemalloc.start()
    try:
        choose_points(read_table(content))
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def ten_megabytes() -> bytes:
    X = np.random.default_rng(0).normal(50, 10, (200_000, 8))
    content = io.BytesIO()
    rows = np.column_stack([X, X[:, 0] > X[:, 1]])
    np.savetxt(
        content, rows, ["%.3f"] * 4 + ["%.2f"] * 4 + ["%d"], ",", header="a,b,c,d,e,f,g,h,y", comments=""
    )
    return content.getvalue()


def beside_numpy(content: bytes) -> float:
    began = process_time()
    np.loadtxt(io.BytesIO(content), delimiter=",", skiprows=1)
    baseline = process_time() - began
    return seconds(content) / baseline


def change_of_column(visitor: Visitor, content: bytes) -> float:
    page = visitor.page
    page.evaluate(TIME_A_CHANGE)
    give_file(page, "pickData", {"name": "large.csv", "mimeType": "text/csv", "buffer": content})
    first = page.evaluate("timed")
    page.evaluate(TIME_A_CHANGE)
    visitor.choose("The role of c", "input, up")
    change = page.evaluate("timed")
    visitor.press("Escape")
    return change / first


async def slowing_of_others(url: str, content: bytes) -> float:
    """The mean time of another page's change of points during a reading, over that before it."""
    reader, other = await Client(url).connect(), await Client(url).connect()

    async def change() -> float:
        began = perf_counter()
        await other.open(dataset="blobs", seed=next(SEEDS))
        return perf_counter() - began

    alone = [await change() for _ in range(50)][10:]
    for at in range(0, len(content), 2**19):
        await reader.ask("upload", content=base64.b64encode(content[at : at + 2**19]).decode(), at=at)
    reading, during = asyncio.ensure_future(reader.ask("upload", choices={})), []
    while not reading.done():
        during.append(await change())
    reader.close()
    other.close()
    return mean(during) / mean(alone)


def measure() -> list[tuple[str, str, float, str]]:
    """Rows of (what, baseline, ratio, target)."""
    large = ten_megabytes()
    seconds(large)
    loading = median(beside_numpy(large) for _ in range(REPEATS))
    with Server() as server, sync_playwright() as playwright:
        visitor = Visitor(launch_browser(playwright).new_context(), server.url).open("?dataset=or")
        change = median(change_of_column(visitor, large) for _ in range(REPEATS))
        wait = median(run(slowing_of_others(server.url, large)) for _ in range(REPEATS))
    rows = [
        ("time to read a 10 MB CSV file", "`np.loadtxt`", loading, "5 or less"),
        ("changing a column of that file, on the page", "its first reading", change, "0.2 or less"),
        ("another page's change of points while it is read", "the same before", wait, "3 or less"),
    ]
    for kind, save, size in (("CSV", as_csv, 2_000), ("xlsx", as_xlsx, 800)):
        small, large = save(table(size)), save(table(10 * size))
        seconds(small)  # The first reading pays for imports.
        time = median(seconds(large) / seconds(small) for _ in range(REPEATS))
        memory = median(peak_bytes(large) / peak_bytes(small) for _ in range(MEMORY_REPEATS))
        baseline = f"the same for {size:,} rows"
        rows += [
            (f"time to read {10 * size:,} rows of {kind}", baseline, time, "about 10"),
            (f"peak memory to read {10 * size:,} rows of {kind}", baseline, memory, "about 10, or less"),
        ]
    return rows
