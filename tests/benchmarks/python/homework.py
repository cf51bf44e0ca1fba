"""How the time to deal and write homework grows when the class is ten times as large."""

from statistics import median
from time import process_time

from perceptron_lab.app.exercises.homework import outputs
from perceptron_lab.app.exercises.homework.roster import numbered_students
from perceptron_lab.app.exercises.homework.variants import Homework

REPEATS = 3
SMALL, LARGE = 50, 500


def seconds(count: int) -> float:
    began = process_time()
    homework = Homework({}, updates=4)
    outputs.files(homework, list(homework.variants(numbered_students(count))))
    return process_time() - began


def measure() -> list[tuple[str, str, float, str]]:
    """Rows of (what, baseline, ratio, target)."""
    seconds(1)  # The first deal pays for the templates.
    pairs = [(seconds(LARGE), seconds(SMALL)) for _ in range(REPEATS)]
    what = f"time to make homework for {LARGE} students ({median(large for large, _ in pairs):.1f} s)"
    return [(what, f"the same for {SMALL}", median(large / small for large, small in pairs), "about 10")]


if __name__ == "__main__":
    for what, baseline, ratio, target in measure():
        print(f"{what}: {ratio:.2f} times {baseline} (target: {target})")
