"""A seeded walk through every control, lessons and practice, with changes made mid-run and double clicks.

It is longer where CI is set. WALK_SEEDS and WALK_MOVES lengthen it further.
"""

import os
import random
import re

import pytest
from playwright.sync_api import Error
from playwright.sync_api import TimeoutError as Covered

from perceptron_lab.app.lessons import built_in_lessons
from support.oracles.recount import check_verdicts
from support.samples.awkward import as_link, awkward

STARTS = [
    "",
    "?dataset=xor",
    as_link(*awkward("far rows", n=40), "activation=sigmoid"),
    "?dataset=species&activation=sigmoid&holdout=0.2&tab=scores",
    "?dataset=flippers&batch=1&lr=0.1&holdout=0.2",
    "?dataset=three-spirals&n=60&hidden=5,4,3&hidden_activation=relu&l1=0.001",
    "?dataset=digits&digits=1,7,9&train_size=150&tab=scores",
    "?dataset=flippers&train_size=60&hidden=3,2&hidden_activation=sigmoid&figures=hill,panel",
]
SEEDS = int(os.environ.get("WALK_SEEDS", len(STARTS)))
QUICK_SEEDS, SLOW = (3,), pytest.mark.slow
MOVES = int(os.environ.get("WALK_MOVES", 42 if os.environ.get("CI") else 12))
# These leave the page for the computer's own dialogs, or for the editor, which has its own Undo.
LEFT_OUT = (
    "[data-action^=pick], [data-action=printVisits], [data-action=exportGif], [data-action=present], "
    "[data-action=writeLesson]"
)
KEYS = ["Space", "Space", "ArrowRight", "ArrowLeft", "PageDown", "PageUp", "Escape", "Control+z"]
TYPED = ["0", "1", "2", "3", "0,5", "1/50", "−1", "7", "40", "1e9", ""]
LEFT_BY_A_CARD = "lab.lesson || lab.view.practice === 'on' ? [] : [...lab.view.hide, ...lab.view.conceal]"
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
        count = rng.choice([1, 1, 2])
        control.click(click_count=count, **options)
        name += " twice" * (count - 1)
    return name


def use_the_picture(page, rng):
    has_picture = not page.locator("#picture-figure.away").count()
    box = page.locator(
        "#canvas" if has_picture else "#figures .figure:not(.away):visible, #side:visible"
    ).first.bounding_box()
    start, end = (
        [box["x"] + box["width"] * rng.random(), box["y"] + box["height"] * rng.random()] for _ in range(2)
    )
    if tip := has_picture and page.evaluate("stage.picture.arrow?.tip"):
        start = [box["x"] + tip[0], box["y"] + tip[1]]
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=2)
    page.mouse.up()
    return "a drag"


def close_dialogs(page):
    while page.locator("dialog[open], .menu:not([hidden])").count():
        page.keyboard.press("Escape")


def follow_a_lesson(page, rng):
    close_dialogs(page)
    name = rng.choice(list(built_in_lessons()))
    page.locator("#lessons-button").click(timeout=1500)
    page.locator(f"#lessons-menu [value={name}]").click(timeout=1500)
    presses = rng.choices(["PageDown", "PageUp"], [4, 1], k=rng.randrange(8))
    page.evaluate("lab.queue.add(() => {})")
    for key in presses:
        page.keyboard.press(key)
    return f"{name}: {presses}"


def practise(page, rng):
    """Guesses at a few visits, or looks at their working."""
    close_dialogs(page)
    page.evaluate("lab.setView({ practice: 'on' })")
    for _ in range(3):
        page.get_by_label("z", exact=True).fill(rng.choice(TYPED), timeout=1500)
        page.get_by_label(rng.choice(["right", "wrong"]), exact=True).check(timeout=1500)
        for name in rng.choice([["Check"], ["See the working", "Next point"]]):
            button = page.locator("#practice").get_by_role("button", name=name)
            button.click(click_count=rng.choice([1, 2]), timeout=1500)
    return "practice"


def press_a_key(page, rng):
    key = rng.choice(KEYS)
    page.keyboard.press(key)
    return key


WEIGHTS = {use_a_control: 64, press_a_key: 20, use_the_picture: 10, follow_a_lesson: 3, practise: 3}


def check_at_rest(visitor):
    visitor.page.evaluate("lab.queue.add(() => lab.pause())")
    check_verdicts(visitor.rest())
    assert not re.search(r"NaN|Infinity|\[object|could not", visitor.page.locator("#app").inner_text())
    assert visitor.page.evaluate(LEFT_BY_A_CARD) == []


def work_on(page):
    """The document, wherever the run stands."""
    return page.evaluate("JSON.parse(JSON.stringify(lab.doc))") | {"view": 0, "moment": 0}


@pytest.mark.parametrize(
    "seed", [pytest.param(seed, marks=() if seed in QUICK_SEEDS else SLOW) for seed in range(SEEDS)]
)
def test_a_random_walk_keeps_one_verdict_and_undoes_to_its_start(visit, seed):
    visitor, rng = visit(STARTS[seed % len(STARTS)]), random.Random(seed)
    page, moves = visitor.more_settings().page, []
    first = work_on(page)
    check_at_rest(visitor.click("Step"))
    for move in range(MOVES):
        [make_a_move] = rng.choices(list(WEIGHTS), list(WEIGHTS.values()))
        try:
            moves.append(make_a_move(page, rng))
        except Error as error:
            # The page moves on meanwhile, so the chosen control may have gone.
            if not isinstance(error, Covered) and "not attached" not in str(error):
                raise
        if move % 6 == 5:
            print(*moves, sep="\n")
            moves.clear()
            check_at_rest(visitor)
        assert not visitor.errors

    close_dialogs(page)
    # On a card of practice, Undo stops at the first answer.
    page.evaluate("lab.lessons.leave()")
    while page.evaluate("lab.queue.add(() => {}).then(() => lab.history.past.length)"):
        page.keyboard.press("Control+z")
    check_at_rest(visitor)
    assert work_on(page) == first
