"""How time and memory grow when a data file is ten times as large."""

import io
import tracemalloc
from statistics import median
from time import process_time

import numpy as np
from openpyxl import Workbook

from perceptron_lab.datasets.files import choose_points, read_table

REPEATS = 5
MEMORY_REPEATS = 3
HEADER = ("length", "mass", "ripe")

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


def measure() -> list[tuple[str, str, float, str]]:
    """Rows of (what, baseline, ratio, target)."""
    rows = []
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


if __name__ == "__main__":
    for what, baseline, ratio, target in measure():
        print(f"{what}: {ratio:.2f} times {baseline} (target: {target})")
