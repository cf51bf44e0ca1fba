"""A seeded walk through every control, with changes made mid-run. WALK_SEEDS and WALK_MOVES lengthen it."""

import os
import random
import re

import pytest
from playwright.sync_api import Error
from playwright.sync_api import TimeoutError as Covered

from support.awkward import as_link, awkward
from support.recount import check_verdicts

SEEDS, MOVES = int(os.environ.get("WALK_SEEDS", "3")), int(os.environ.get("WALK_MOVES", "120"))
STARTS = [
    "",
    "?dataset=xor",
    as_link(*awkward("far rows", n=40), "activation=sigmoid"),
    "?activation=sigmoid",
]
# These leave the page for the computer's own dialogs.
LEFT_OUT = "[data-action^=pick], [data-action=printVisits], [data-action=exportGif], [data-action=present]"
TYPED = ["0", "1", "2", "3", "0,5", "1/50", "−1", "7", "40", "1e9", ""]
PICK_CONTROL = """([leftOut, share]) => {
  const scope = document.querySelector("dialog[open], .menu:not([hidden])") ?? document
  const usable = [...scope.querySelectorAll("button, input, select, summary")]
    .filter((control) => control.checkVisibility({ visibilityProperty: true }))
    .filter((control) => !control.matches(`${leftOut}, :disabled, [readonly], #point-rows tr + tr + tr *`))
  return usable[Math.floor(share * usable.length)]
}"""


def use_a_control(page, rng):
    control = page.evaluate_handle(PICK_CONTROL, [LEFT_OUT, rng.random()]).as_element()
    kind, name = control.evaluate("(control) => [control.type, control.outerHTML.slice(0, 90)]")
    options = {"timeout": 1500}
    if kind == "select-one":
        control.select_option(index=rng.randrange(control.evaluate("(control) => control.length")), **options)
    elif kind in ("text",):
        control.fill(rng.choice(TYPED), **options)
        page.keyboard.press("Enter")
    elif kind == "range":
        control.click(position={"x": 4 + 35 * rng.random(), "y": 12}, **options)
    else:
        control.click(**options)
    return name


def use_the_picture(page, rng):
    box = page.locator("#canvas").bounding_box()
    start, end = (
        [box["x"] + box["width"] * rng.random(), box["y"] + box["height"] * rng.random()] for _ in range(2)
    )
    if tip := page.evaluate("stage.picture.arrow?.tip"):
        start = [box["x"] + tip[0], box["y"] + tip[1]]
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=2)
    page.mouse.up()
    return "a drag"


def check_at_rest(visitor):
    visitor.page.evaluate("lab.queue.add(() => lab.pause())")
    check_verdicts(visitor.rest())
    assert not re.search(r"NaN|Infinity|\[object|could not", visitor.page.locator("#app").inner_text())


def work_on(page):
    """The document, wherever the run stands."""
    return page.evaluate("JSON.parse(JSON.stringify(lab.doc))") | {"view": 0, "moment": 0}


@pytest.mark.parametrize("seed", range(SEEDS))
def test_a_random_walk_keeps_one_verdict_and_undoes_to_its_start(visit, seed):
    visitor, rng = visit(STARTS[seed % len(STARTS)]), random.Random(seed)
    page, moves = visitor.more_settings().page, []
    first = work_on(page)
    for move in range(MOVES):
        chance = rng.random()
        try:
            if chance < 0.2:
                moves.append(
                    rng.choice(
                        ["Space", "Space", "ArrowRight", "ArrowLeft", "PageDown", "Escape", "Control+z"]
                    )
                )
                page.keyboard.press(moves[-1])
            else:
                moves.append((use_the_picture if chance < 0.3 else use_a_control)(page, rng))
        except Error as error:
            # The page moves on meanwhile, so the chosen control may have gone.
            if not isinstance(error, Covered) and "not attached" not in str(error):
                raise
        if move % 6 == 5:
            print(*moves, sep="\n")
            moves.clear()
            check_at_rest(visitor)
        assert not visitor.errors

    while page.locator("dialog[open], .menu:not([hidden])").count():
        visitor.press("Escape")
    while page.evaluate("lab.queue.add(() => {}).then(() => lab.history.past.length)"):
        page.keyboard.press("Control+z")
    check_at_rest(visitor)
    assert work_on(page) == first
