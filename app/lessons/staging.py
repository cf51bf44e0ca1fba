"""A card made ready for the page: its scenes before and after the reveal, and its words, filled in."""

from functools import cache
from typing import Any

from ...datasets import DataError
from ...datasets.wording import quoted
from ...models.engine.run import Run
from ..experiment.document.document import read_document
from ..experiment.document.own_points import OwnPoints, is_numbers
from ..experiment.settings.parameters import InputError, without
from ..experiment.settings.settings import OWN
from .asking import asking_json, numbers_json, scored_cards, slider_json
from .lesson import Card, Lesson, read_card
from .pictures import picture_json
from .quantities import QUANTITIES, in_words, value_of
from .snapshot import Snapshot
from .words import Node, Quote, markdown_words, plain_words, with_figures

# A card's scene is written as a document of this format, which leaves the recommendations to the lab.
SCENE_FORMAT = 2
# A scene that was copied with its weights needs no recommendations.
CHECKPOINT_FORMAT = 4
# A card of format 1 could count on these being in view.
FORMAT_1_VIEW = {"controls": ["data", "activation", "lr", "weights", "tabs"]}
# These view parameters apply only while the card is open, so they are never stored in the document.
OVERLAID = ("hide", "conceal", "speed")
# A card that has a picture and none of these shows the picture alone.
SCENE_KEYS = (
    "settings",
    "view",
    "points",
    "edits",
    "start_at",
    "then",
    "then_view",
    "task",
    "room",
    "slider",
)
NO_POINTS = "it has no points. Give it a line of points, or start the lab with --data and a file."


def card_json(lesson: Lesson, number: int, lab_points: OwnPoints | None = None) -> dict[str, Any]:
    """`faults` has a sentence for each thing that is wrong. A card that cannot be staged has no scenes.

    `lab_points` are those of `--data`. A card gets them if its dataset is `own` and it has none itself.
    """
    number = min(max(number, 1), len(lesson.cards))
    try:
        staged = _staged(read_card(lesson.cards[number - 1]), lesson.format, lab_points)
    except (InputError, DataError) as error:
        staged = {"title": ["This card is broken"], "text": [], "question": [], "answer": []}
        staged |= {"before": None, "after": None, "faults": [str(error)]}
    return staged | {
        "faults": [f"Card {number}: {fault}" for fault in staged["faults"]],
        "lesson": lesson.title,
        "number": number,
        "count": len(lesson.cards),
        "scored": scored_cards(lesson),
        "previous": lesson.previous,
        "next": lesson.next,
    }


def _staged(card: Card, lesson_format: int, lab_points: OwnPoints | None) -> dict[str, Any]:
    raw_points = {"rows": card.points} if isinstance(card.points, list) else card.points
    asks_for_own = OWN in (card.settings.get("dataset"), card.then.get("dataset"))
    points = OwnPoints.from_json(raw_points) if card.points else lab_points if asks_for_own else None

    has_no_points = asks_for_own and not (points and len(points.dataset.y))
    # A copied scene's recommendations were made for its points, so they are dropped with those.
    given = without(card.settings, ["recommended", "rescaling"]) if has_no_points else card.settings

    def snapshot(settings: dict[str, Any], view: dict[str, Any], place: Any, run: Run | None) -> Snapshot:
        raw = {"version": SCENE_FORMAT, "edits": card.edits, "pins": card.pins}
        own = {"dataset": OWN} if card.points else {}
        if _keeps_checkpoint(card) and not settings:
            raw |= {"version": CHECKPOINT_FORMAT, "checkpoint": card.checkpoint, "moment": card.start_at}
        document = read_document(raw | {"settings": given | own | settings, "view": view}, points)
        if document.problems:
            raise InputError(document.problems[0])
        return Snapshot(document, place, run)

    has_scene = not card.picture or any(getattr(card, key) for key in SCENE_KEYS) or card.run_to is not None
    # A picture, large numbers or a slider take the place of the panel.
    has_extras = card.picture or card.numbers or card.then_numbers or card.slider
    view = (FORMAT_1_VIEW if lesson_format == 1 else {}) | ({"figures": "picture"} if has_extras else {})
    view |= card.view if has_scene else {"hide": "train"}
    before = snapshot({}, view, card.start_at, None)
    run_to = card.start_at if card.run_to is None else card.run_to
    after = snapshot(card.then, view | card.then_view, run_to, None if card.then else before.run)

    @cache
    def quantity(name: str, at: Snapshot) -> Any:
        if (bare := name.removeprefix("before_")) not in QUANTITIES:
            raise InputError(f"there is no figure called {quoted(name)}.")
        return value_of(bare, at if bare == name else before)

    def quoting(at: Snapshot) -> Quote:
        return lambda name: in_words(quantity(name, at))

    def scene(at: Snapshot) -> dict[str, Any]:
        view = without(at.document.view, OVERLAID)
        shown = points and points.to_json() | _window(raw_points or {})
        return at.document.to_json() | {"points": shown, "moment": at.moment, "view": view}

    def overlay(at: Snapshot) -> dict[str, Any]:
        return {name: value for name, value in at.document.view.items() if name in OVERLAID}

    def line(text: str) -> list[Node]:
        if lesson_format == 1:
            return [with_figures(text, quoting(before))]
        return markdown_words(text, quoting(before), is_one_line=True)

    words = plain_words if lesson_format == 1 else markdown_words
    outputs_chance = after.experiment.rule.activation == "sigmoid"
    asking = asking_json(
        card, before.view("figures") or ["picture"], line, lambda name: quantity(name, after), outputs_chance
    )
    revealed, plays = (card.answer, card.then, card.then_view, card.then_numbers), card.run_to is not None
    faults = [NO_POINTS] if has_no_points and before.view("tab") != "own" else []
    for name, claim in card.expect.items():
        if not _holds(found := quantity(name, after), claim):
            faults.append(f"it expects {name} to be {claim}, but the run gives {in_words(found, digits=9)}.")
    return asking | {
        "title": line(card.title),
        "text": words(card.text, quoting(before)),
        "question": words(card.question, quoting(before)),
        "answer": words(card.answer, quoting(after)),
        "picture": picture_json(card),
        "hasScene": has_scene,
        "numbers": numbers_json(card, quantity, before, after),
        "slider": slider_json(card),
        "before": scene(before),
        "after": scene(after),
        "overlay": {"before": overlay(before), "after": overlay(after)},
        "hasLabPoints": points is not None and points is lab_points,
        "reveals": plays or any([*revealed, *asking.values()]),
        "plays": plays,
        "restarts": bool(card.then),
        "task": card.task or None,
        "faults": faults,
    }


def _keeps_checkpoint(card: Card) -> bool:
    """Whether a copied scene's stored weights still apply. Editing its run, or a slider, invalidates them."""
    made_for = {name: getattr(card, name) for name in ("settings", "edits", "start_at")}
    return card.checkpoint.get("made_for") == made_for and not card.slider


def _window(points: Any) -> dict[str, Any]:
    """The part of the plane that points were drawn in, which only the page uses."""
    window = points.get("window")
    return {"window": window} if is_numbers(window, 1e100) and len(window) == 4 else {}


def _holds(value: Any, claim: Any) -> bool:
    """A claim is a value, right to three digits or more, or a list of the lowest and the highest allowed."""
    numbers = (int, float)
    if isinstance(claim, list) and len(claim) == 2 and all(isinstance(end, numbers) for end in claim):
        return isinstance(value, numbers) and claim[0] <= value <= claim[1]
    if isinstance(value, float) and isinstance(claim, numbers):
        is_rounded = any(float(f"{value:.{digits}g}") == claim for digits in range(3, 10))
        return is_rounded or abs(value - claim) <= 1e-9 * max(1, abs(claim))
    return value == claim
