"""A file of digits, of three classes or of a number, from opening it to the end of training."""

import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

import numpy as np
from benchmarks.python.engine import digits, noisy_rows
from playwright.sync_api import sync_playwright

from support.publishing import PatientVisitor
from support.serving import Server, launch_browser
from support.visitor import give_file

REPEATS = 3
SCRIPT = """import numpy, sys
from sklearn import linear_model
rows = numpy.loadtxt(sys.argv[1], delimiter=",", skiprows=1)
print(linear_model.{}.fit(rows[:, :-1], rows[:, -1]).score(rows[:, :-1], rows[:, -1]))"""


def ten_digits(n):
    X, y = digits()
    return np.resize(16 * X, (n, 64)), np.resize(y, n)


# The rows, the lab's activation, and scikit-learn's estimator.
KINDS = {
    "ten digits": (ten_digits, "step", "Perceptron()"),
    "three classes": (lambda n: noisy_rows(n, 4, 0.7, 3), "sigmoid", "LogisticRegression(C=numpy.inf)"),
    "a number": (lambda n: noisy_rows(n, 4, 0.7, 0), "linear", "LinearRegression()"),
}


def seconds(*arguments):
    began = perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
    return perf_counter() - began


def seconds_on_the_page(browser, url, path, activation):
    with browser.new_context() as context:
        visitor = PatientVisitor(context, url).open(f"?activation={activation}&speed=50000")
        began = perf_counter()
        give_file(visitor.page, "pickData", path)
        visitor.page.locator("#input-choice [value=all]").click()
        visitor.page.locator("#input-choice [value=all][aria-pressed=true]").wait_for()
        visitor.click("Use these points", "Train").page.wait_for_function("lab.player.isAtEnd")
        return perf_counter() - began


def measure():
    with Server() as server, sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser, path = launch_browser(playwright), Path(folder) / "rows.csv"
        for kind, (rows, activation, estimator) in KINDS.items():
            on_page = []
            for n in (1000, 10_000):
                X, y = rows(n)
                header = ",".join([*(f"c{k}" for k in range(X.shape[1])), "label"])
                np.savetxt(path, np.column_stack([X, y]), "%.5g", ",", header=header, comments="")
                ours = ("-m", "perceptron_lab.app.cli", "train", "--data", path, "--inputs", "all")
                ratio = median(
                    seconds("-c", SCRIPT.format(estimator), path) / seconds(*ours, "--activation", activation)
                    for _ in range(REPEATS)
                )
                yield f"speed of `train`, {kind}, {n:,} rows", "a scikit-learn script", ratio, "2 or more"
                on_page.append(seconds_on_the_page(browser, server.url, path, activation))
            what = f"time on the page, {kind}, 10,000 rows ({on_page[1]:.1f} s)"
            yield what, "the same for 1,000", on_page[1] / on_page[0], "10 or less"
