"""The page's templates, and its scripts, styles and fonts as text, so that they need no route or bundler."""

import base64
import re
from functools import cache
from pathlib import Path
from urllib.parse import quote

import jinja2
from bokeh.util.paths import static_path
from markupsafe import Markup

from ... import static

STATIC = Path(static.__file__).parent
FONTS = STATIC / "fonts"
# For the head of a page that has no server to fetch the maths font from. Its host adds `maths_font_face()`.
INLINE_MATHS = Markup("<style data-host>:root{--maths-font:InlineMaths}</style>")
# Left as they are in a data: URL, where they are harmless, so that the page compresses well.
PLAIN = " !$&'()*+,/:;=?@[]^`{|}~"
JSDOC = re.compile(r"^ */\*\*.*?\*/", re.MULTILINE | re.DOTALL)
# Cascade layers: a later one wins, whatever its selectors. A sheet that is named after none is in `parts`.
LAYERS = ("base", "widgets", "parts", "small-screens", "print")

# A feature's template and style sheet lie beside its scripts.
templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader([Path(__file__).parent / "templates", STATIC / "js"]),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


@cache
def bokeh_script() -> str:
    return (static_path() / "js" / "bokeh.min.js").read_text(encoding="utf-8")


def styles() -> str:
    sheets = [f"@layer {', '.join(LAYERS)};"]
    for sheet in sorted(STATIC.rglob("*.css"), key=lambda sheet: (sheet.name, sheet)):
        name = sheet.name.partition(".")[0]
        if name != "phone":  # which has a page of its own
            sheets.append(f"@layer {name if name in LAYERS else 'parts'} {{\n{sheet.read_text('utf-8')}}}")
    return "\n".join(sheets)


def _without_types(source: str) -> str:
    """JSDoc is a fifth of the scripts, and only delays the first picture. Every line keeps its number."""
    return JSDOC.sub(lambda comment: "\n" * comment[0].count("\n"), source)


@cache
def import_map() -> dict[str, dict[str, str]]:
    """Lets a module import `lab/drawing/canvas.js`, and shows it under that name in the debugger."""
    sources = {}
    for script in sorted((STATIC / "js").rglob("*.js")):
        name = f"lab/{script.relative_to(STATIC / 'js').as_posix()}"
        sources[name] = f"{_without_types(script.read_text('utf-8'))}\n//# sourceURL={name}"
    prefix = "data:text/javascript;charset=utf-8,"
    return {"imports": {name: prefix + quote(source, safe=PLAIN) for name, source in sources.items()}}


@cache
def font_face(family: str, file: str) -> str:
    source = f"url(data:font/woff2;base64,{base64.b64encode((FONTS / file).read_bytes()).decode()})"
    return f"@font-face{{font-family:{family};font-weight:400 700;src:{source}}}"


def maths_font_face() -> str:
    return font_face("InlineMaths", "maths.woff2")
