"""A lesson as the editor holds it, and its way back to TOML.

A draft has the file's own keys: `version`, `title`, the sets of `points` by name, and a `card` list.
"""

import json
import re
from typing import Any

import tomli_w

from .lesson import Lesson, read_lesson

Table = dict[str, Any]

# tomli_w puts each item of a list on its own line. This finds lists of plain values, to join them again.
SIMPLE_LIST = re.compile(r'\[\n((?:(?:[-+.\w]+|".*"),\n)+)\]')
# What JSON has in place of TOML's inf and nan.
NOT_FINITE = {"Infinity": 1e308, "-Infinity": -1e308, "NaN": "nan"}


def draft_of(lesson: Lesson) -> Table:
    cards = [dict(card) if isinstance(card, dict) else {} for card in lesson.cards]
    for card in cards:
        # The form holds a list of texts, or none.
        if choices := card.pop("choices", None):
            card["choices"] = list(map(str, choices if isinstance(choices, list) else [choices]))
    draft = {"version": lesson.format, "title": lesson.title} | _with_points_shared(cards)
    return json.loads(json.dumps(draft, default=str), parse_constant=NOT_FINITE.get)


def lesson_text(draft: Table) -> str:
    """The draft's file. One that the lab could not open again is refused."""
    cards = [_tidied(card, draft["points"]) for card in draft["card"]]
    points, cards = _with_points_shared(cards).values()
    # Format 1 stays, since its words are not Markdown.
    version = 1 if draft["version"] == 1 else 3 if points else 2
    parts = [_toml({"version": version, "title": draft["title"]}), *map(card_text, cards)]
    text = "\n".join(parts + ([_toml({"points": points})] if points else []))
    read_lesson(text)
    return text


def card_text(card: Table) -> str:
    """Under its own heading, so that a text editor can move it to any lesson."""
    return _toml({"card": card}).replace("[card]", "[[card]]", 1)


def _tidied(card: Table, points: Table) -> Table:
    """Without what the form left blank, and with its points in place of their name."""
    card = dict(card)
    if isinstance(name := card.get("points"), str):
        card["points"] = points.get(name, name)
    if choices := card.get("choices"):
        filled = [number for number, choice in enumerate(choices, 1) if choice.strip()]
        card["choices"] = [choices[number - 1] for number in filled]
        if (right := card.get("right")) in range(1, len(choices) + 1):
            card["right"] = filled.index(right) + 1 if right in filled else 0
    return {"title": ""} | {key: value for key, value in card.items() if value not in ("", [], {}, None)}


def _with_points_shared(cards: list[Table]) -> Table:
    """Each different set of points once, and cards that name theirs."""
    sets: list[Any] = []

    def naming(card: Table) -> Table:
        if not isinstance(points := card.get("points"), list | dict):
            return card
        if points not in sets:
            sets.append(points)
        return card | {"points": f"set{sets.index(points) + 1}"}

    named = list(map(naming, cards))
    return {"points": {f"set{number}": points for number, points in enumerate(sets, 1)}, "card": named}


def _toml(table: Table) -> str:
    text = tomli_w.dumps(_without_nulls(table), indent=0)
    return SIMPLE_LIST.sub(lambda found: "[" + found[1][:-2].replace("\n", " ") + "]", text)


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nulls(part) for key, part in value.items() if part is not None}
    return list(map(_without_nulls, value)) if isinstance(value, list) else value
