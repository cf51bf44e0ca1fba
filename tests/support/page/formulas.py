"""Looks at the pixels of a card's formulas, in any browser."""

import io

import numpy as np
from PIL import Image

from support.serving import wait_until

LESSON = r"""version = 2
title = "Formulas"
[[card]]
title = "Formulas"
text = '''R

$R$

$\sqrt{k}$ and $\begin{bmatrix} 1 \\ 2 \\ 3 \end{bmatrix}$'''
"""
OPEN = """const [chosen, input] = [new DataTransfer(), document.getElementById("lesson-file")]
chosen.items.add(new File([arguments[0]], "lesson.toml"))
input.files = chosen.files
input.dispatchEvent(new Event("change"))"""
# The scripts that read a lesson's file load with the first lesson.
BEGIN = """document.querySelector('[data-action="startLesson"][value="xor-wall"]').click()"""
HAS_CARD = "return Boolean(lab.now().lesson)"
HAS_FONT = (
    "return [...document.fonts].some((font) => font.family.includes('Maths') && font.status === 'loaded')"
)
IS_DRAWN = """return document.getElementById("app").getAttribute("aria-busy") === "false"
    && Boolean(document.querySelector("#card mtable"))"""
BOX = "return document.querySelector('#card ' + arguments[0]).getBoundingClientRect().toJSON()"


def in_playwright(frame):
    """Runs a script as Selenium does."""
    return lambda body, *given: frame.evaluate(
        f"(given) => (function () {{ {body} }})(...given)", list(given)
    )


def assert_formulas_are_drawn(run, screenshot):
    """`run` runs a script in a page that has shown no formula yet, and `screenshot` gives its PNG."""
    run(BEGIN)
    wait_until(lambda: run(HAS_CARD))
    assert not run(HAS_FONT)
    run(OPEN, LESSON)
    wait_until(lambda: run(IS_DRAWN) and run(HAS_FONT))
    ink = np.asarray(Image.open(io.BytesIO(screenshot())).convert("L")) < 170

    def size_of_ink(selector, **cut):
        box = {side: round(at) for side, at in (run(BOX, selector) | cut).items()}
        rows, columns = np.nonzero(ink[box["top"] : box["bottom"] + 1, box["left"] : box["right"]])
        assert len(rows), f"nothing is drawn of {selector}"
        return np.array([np.ptp(columns), np.ptp(rows)]) + 1

    letter, column = run(BOX, "msqrt mi"), run(BOX, "mtable")
    plain = size_of_ink("#card-text p")
    # A letter that no font has would be a larger box.
    assert np.abs(size_of_ink("#card-text p + p") - plain).max() <= 1
    hook_width, hook_height = size_of_ink("msqrt", right=letter["left"])
    assert hook_width > 0.5 * plain[0] and hook_height > plain[1]
    bar_width, _ = size_of_ink("msqrt", left=letter["left"], bottom=run(BOX, "msqrt")["top"] + 3)
    assert bar_width >= letter["width"] - 2
    for bracket in ("mo[stretchy=true]", "mtable + mo"):
        assert size_of_ink(bracket)[1] > 0.8 * column["height"] > 3 * plain[1]
