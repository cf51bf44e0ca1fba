"""The page's scripts and fonts, as text to put inside it, so that they need no route or bundler."""

import base64
import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from urllib.parse import quote

from markupsafe import Markup

from ... import static

STATIC = files(static)
FONTS = STATIC / "fonts"
# For the head of a page that has no server to fetch the maths font from. Its host adds `maths_font_face()`.
INLINE_MATHS = Markup("<style data-host>:root{--maths-font:InlineMaths}</style>")
# Left as they are in a data: URL, where they are harmless, so that the page compresses well.
PLAIN = " !$&'()*+,/:;=?@[]^`{|}~"
JSDOC = re.compile(r"^ */\*\*.*?\*/", re.MULTILINE | re.DOTALL)


def walk(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, Traversable]]:
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if entry.is_dir():
            yield from walk(entry, f"{prefix}{entry.name}/")
        else:
            yield f"{prefix}{entry.name}", entry


def _without_types(source: str) -> str:
    """JSDoc is a fifth of the scripts, and only delays the first picture. Every line keeps its number."""
    return JSDOC.sub(lambda comment: "\n" * comment[0].count("\n"), source)


@cache
def import_map() -> dict[str, dict[str, str]]:
    """Lets a module import `lab/drawing/canvas.js`, and shows it under that name in the debugger."""
    sources = {
        f"lab/{name}": f"{_without_types(entry.read_text(encoding='utf-8'))}\n//# sourceURL=lab/{name}"
        for name, entry in walk(STATIC / "js")
        if name.endswith(".js")
    }
    prefix = "data:text/javascript;charset=utf-8,"
    return {"imports": {name: prefix + quote(source, safe=PLAIN) for name, source in sources.items()}}


@cache
def font_face() -> str:
    return f"@font-face{{font-family:Inter;font-weight:400 700;src:{_font_source('inter.woff2')}}}"


@cache
def maths_font_face() -> str:
    return f"@font-face{{font-family:InlineMaths;font-weight:400 700;src:{_font_source('maths.woff2')}}}"


def _font_source(name: str) -> str:
    return f"url(data:font/woff2;base64,{base64.b64encode((FONTS / name).read_bytes()).decode()})"
