"""Turns what latex2mathml writes into the part of MathML that Chromium, Firefox and Safari all draw alike.

A `class` here is one that `static/js/wording/maths.css` draws.
"""

import contextlib
import re
import unicodedata
from typing import Any
from xml.etree.ElementTree import Element

from ..experiment.settings.parameters import InputError

Tree = list[Any]  # a tag, its attributes, its text and its children

TIGHT = {"lspace": "0", "rspace": "0"}
# A browser leaves no room around a function's name, as in y ln x, unless it is told to.
FUNCTION = {"class": "word", "lspace": "0.17em", "rspace": "0.17em"}
BEFORE_A_SIGN = set("([{=<>≤≥≈≠←→,;")
BRACKETS = set("()[]{}|‖")
ACCENTS = {"^": "ˆ", "¯": "¯", "¨": "¨"}
STRUCK_OUT = "\N{COMBINING LONG SOLIDUS OVERLAY}"


def drawable(element: Element) -> Tree:
    # The library writes its symbols as character references, inside the text.
    text = re.sub(r"&#x([0-9A-Fa-f]{1,5});", lambda found: chr(int(found[1], 16)), element.text or "")
    tag, attributes = element.tag, dict(element.attrib)
    if tag == "mi" and re.fullmatch(r"\\[a-zA-Z]+", text):
        raise InputError(f"a formula has the unknown command {text}.")
    if tag in ("mfrac", "msub", "msup", "mroot") and len(element) != 2:
        raise ValueError
    if tag in ("mi", "mn", "mo", "mtext"):
        return _token(tag, attributes, text)
    children = [drawable(child) for child in element]
    match tag, children:
        case "mover" | "munder", [base, ["mo", _, "―"]]:
            return ["mrow", {"class": "overline" if tag == "mover" else "underline"}, "", base]
        case "mover", [["mi", style, "y"] | ["mrow", _, _, ["mi", style, "y"]], ["mo", _, "^"]]:
            return ["mi", style, "ŷ"]  # as in the rest of the page
        case "mover", [base, ["mo", _, sign]] if sign in ACCENTS:
            return [tag, {"accent": "true"}, "", base, ["mo", {"stretchy": "false"}, ACCENTS[sign]]]
        case "mover", [_, ["mo", _, "˙"] as dot]:
            dot[2] = "·"  # the fonts lack the other
        case "msup", [base, ["mi", _, "′" | "″" | "‴"] as prime]:
            return ["mrow", {}, "", base, prime]  # the font's primes are raised already
        case "menclose", _:
            return [
                "mrow",
                {"class": "boxed" if "box" in attributes["notation"] else "struck"},
                "",
                *children,
            ]
        case "mrow" | "mtd" | "mstyle", _:
            children = _row(children)
    return [tag, attributes, text, *children]


def _token(tag: str, attributes: dict[str, str], text: str) -> Tree:
    style = attributes.pop("mathvariant", "").upper()
    if len(text) == 1 and unicodedata.name(text, "").startswith("MATHEMATICAL") and text.isalnum():
        style, text = unicodedata.name(text), unicodedata.normalize("NFKC", text)
    if ornament := re.search("SCRIPT|DOUBLE-STRUCK|FRAKTUR", style):
        text = "".join(_ornate(letter, ornament[0]) for letter in text)
    elif "BOLD" in style:
        attributes["class"] = "bold"
    elif tag in ("mi", "mo") and len(text) > 1 and text.isalpha():
        return ["mo", attributes | FUNCTION, text]
    if text in ("±", "∓"):
        return ["mo", attributes, text]
    if tag == "mi":
        # Otherwise Firefox takes an italic letter from a maths font, unlike the rest of the page.
        attributes["mathvariant"] = "normal"
    return [tag, attributes | (TIGHT if text in ("/", "∂", "∇", "|", "‖", "⊤") else {}), text]


def _ornate(letter: str, style: str) -> str:
    """The letter in a script, double-struck or Fraktur style. Some, such as ℝ, have a shorter name."""
    name = re.sub("LATIN |LETTER ", "", unicodedata.name(letter, ""))
    for prefix in ("MATHEMATICAL ", ""):
        with contextlib.suppress(KeyError):
            return unicodedata.lookup(f"{prefix}{style} {name}")
    return letter


def _row(nodes: list[Tree]) -> list[Tree]:
    """Adjusts the nodes whose look depends on their neighbours: matrices, negations and signs."""
    row: list[Tree] = []
    for node in nodes:
        row.append(node)
        match row[-3:]:
            case [["mo", *_] as left, ["mtable", *_], ["mo", _, sign] as right] if {
                left[2],
                sign,
            } <= BRACKETS:
                # A bracket grows to the tallest thing in its row, so a matrix gets a row of its own.
                left[1]["stretchy"] = right[1]["stretchy"] = "true"
                row[-3:] = [["mrow", {}, "", *row[-3:]]]
            case [*_, ["mpadded", _, _, ["mtext", _, "⧸"]], [tag, attributes, sign]]:
                row[-2:] = [[tag, attributes, unicodedata.normalize("NFC", sign + STRUCK_OUT)]]
            case [*_, ["mo", _, before], ["mo", _, "−"]] if before in BEFORE_A_SIGN:
                node[1] |= TIGHT
            case [*_, ["mo", attributes, "‖"]] if "minsize" not in attributes:
                attributes.setdefault("stretchy", "false")
    return row
