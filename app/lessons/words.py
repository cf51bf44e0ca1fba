"""A card's words, as a tree for `static/js/wording/card-words.js` to draw.

A node is text, or a list of a tag, its attributes and its children. No HTML is ever made here, so nothing
that a teacher writes can be taken for it.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

from ...datasets.wording import quoted
from ..experiment.settings.parameters import InputError
from .lesson import BACKSLASH_HINT
from .mathml import drawable

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.tree import SyntaxTreeNode

Node = str | list[Any]
Quote = Callable[[str], str]  # from a figure's name to its value, in words

MAX_FORMULA = 2000
# A figure's name in braces. A LaTeX command is matched first, so that \frac{1}{n} keeps its braces.
FIGURE = re.compile(r"\\[a-zA-Z]+(?:\{[^{}]*\}){2}|\{([^\W\d]\w*)\}")
FIGURE_IN_MATHS = re.compile(r"\\fig\{(\w+)\}")
PRODUCT = re.compile(r"(?<=[^\W_]|\))\*\*?(?=[^\W_]|\()")  # the stars of w1*x1 and 2**3
MONEY = re.compile(r"\$(?=\d[^$]*(?:\$\d|\s\$|$))")  # as in "$5 or $6"
DEFINITION = re.compile(r"\\(newcommand|newenvironment|def|DeclareMathOperator)(?![a-zA-Z])")
# What TOML makes of \beta, \frac, \rho, \theta and \nabla between double quotes.
LOST_BACKSLASH = re.compile(r"[\b\f\r]|\t[a-z]|\n(abla|eq|otin)\b")


def with_figures(text: str, quote: Quote) -> str:
    return FIGURE.sub(lambda found: quote(found[1]) if found[1] else found[0], text.strip())


def plain_words(text: str, quote: Quote) -> list[Node]:
    """Format 1, which has paragraphs and **bold**."""

    def pieces(paragraph: str) -> list[Node]:
        is_power = paragraph.count("**") % 2 and re.search(r"\d\*\*\d", paragraph)
        parts = re.split(r"(?<!\d)\*\*|\*\*(?!\d)" if is_power else r"\*\*", paragraph)
        return [["strong", {}, part] if place % 2 else part for place, part in enumerate(parts)]

    return [["p", {}, *pieces(part)] for part in re.split(r"\n\s*\n", with_figures(text, quote)) if part]


def markdown_words(text: str, quote: Quote, *, is_one_line: bool = False) -> list[Node]:
    """Format 2, which has Markdown and maths."""
    from markdown_it.tree import SyntaxTreeNode

    if re.search(r"[\b\f]|\r[a-z]", text):
        raise InputError(f"a backslash was lost. {BACKSLASH_HINT}")
    parse = _parser().parseInline if is_one_line else _parser().parse
    return _children(SyntaxTreeNode(parse(text.strip())), quote)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    parser.use(dollarmath_plugin, allow_labels=False, double_inline=True)
    parser.inline.ruler.before("math_inline", "figure", _read_figure_or_plain_sign)
    return parser


def _read_figure_or_plain_sign(state: "StateInline", silent: bool) -> bool:
    found = FIGURE.match(state.src, state.pos, state.posMax) or PRODUCT.match(state.src, state.pos)
    found = found or MONEY.match(state.src, state.pos)
    if found and not silent:
        name = found.lastindex and found[1]
        state.push("figure" if name else "text", "", 0).content = name or found[0]
    state.pos = found.end() if found else state.pos
    return bool(found)


def _children(parent: "SyntaxTreeNode", quote: Quote) -> list[Node]:
    nodes: list[Node] = []
    for child in parent.children:
        for node in _nodes(child, quote):
            last = nodes[-1] if nodes else None
            if isinstance(node, str) and isinstance(last, str):
                nodes[-1] = last + node
            elif (
                isinstance(node, str)
                and isinstance(last, list)
                and last[0] == "math"
                and node.startswith(tuple(",.:;?"))
            ):
                # Left outside the formula, it could wrap onto a line of its own.
                last.append(["mtext", {}, node[0]])
                nodes.append(node[1:])
            else:
                nodes.append(node)
    return nodes


def _nodes(node: "SyntaxTreeNode", quote: Quote) -> list[Node]:
    match node.type:
        case "text":
            return [node.content]
        case "figure":
            return [quote(node.content)]
        case "softbreak":
            return [" "]
        case "code_inline":
            return [["code", {}, node.content]]
        case "fence" | "code_block":
            return [["pre", {}, node.content]]
        case "math_inline" | "math_inline_double" | "math_block":
            return [_formula(node.content, quote, "inline" if node.type == "math_inline" else "block")]
        case "image":
            # A lesson fetches nothing, so a picture is a link to it.
            return [["a", {"href": node.attrs["src"]}, *(_children(node, quote) or ["picture"])]]
    children = _children(node, quote)
    if node.type == "inline" or node.hidden:
        return children
    return [["h3" if node.type == "heading" else node.tag, node.attrs, *children]]


def _formula(latex: str, quote: Quote, display: str) -> Node:
    from latex2mathml.converter import convert_to_element

    if LOST_BACKSLASH.search(latex):
        raise InputError(f"a formula lost a backslash. {BACKSLASH_HINT}")
    if len(latex) > MAX_FORMULA:
        raise InputError(f"a formula is longer than the limit of {MAX_FORMULA:,} characters.")
    # A few definitions that use one another can expand without end.
    if defined := DEFINITION.search(latex):
        raise InputError(f"a formula cannot use {defined[0]}.")
    filled = FIGURE_IN_MATHS.sub(lambda found: rf"\text{{{quote(found[1])}}}", latex)
    # The library knows these by their other names only.
    filled = re.sub(r"\\arg(?![a-zA-Z])", r"\\operatorname{arg}", filled.replace("{aligned}", "{align*}"))
    try:
        return drawable(convert_to_element(filled, display=display))
    except InputError:
        raise
    except Exception:  # the library's errors have no common class
        raise InputError(f"the formula {quoted(latex.strip())} is not complete LaTeX.") from None
