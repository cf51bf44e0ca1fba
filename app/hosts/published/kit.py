"""Makes a new kit, for the command and the server. A published file reads its own."""

import base64

from bokeh.util.paths import static_path
from markupsafe import Markup

from ...experiment.settings.parameters import InputError
from ...page.assets import INLINE_MATHS, maths_font_face
from ...page.markup import page_html
from . import licences
from .engine import engine
from .page import Kit, elements, packed
from .programs import Report

LARGE = elements(["scripts", "font", "maths-font", "licences"])


def new_kit(report: Report = lambda news: None) -> Kit:
    try:
        built = engine(report)
    except OSError as error:
        raise InputError(f"The engine could not be prepared: {error}.") from None
    tail = Markup('<style data-host id="maths-font">{}</style>\n<div data-host id="licences" hidden>{}</div>')
    page = page_html(
        "published",
        bokeh=Markup('<script id="bokeh"></script>'),
        head=Markup('<script data-host type="application/json" id="engine"></script>') + INLINE_MATHS,
        tail=tail.format(Markup(maths_font_face()), licences.of_the_rest() + built.licences),
    )
    parts = {
        # The page draws on a plain canvas until BokehJS is there, so that can wait for the end of the file.
        "bokeh": packed((static_path() / "js" / "bokeh.min.js").read_bytes()),
        **{name: base64.b64encode(part).decode() for name, part in built.parts.items()},
        "page": packed(LARGE.sub(r"\g<tag>", page).encode()),
    }
    return Kit(parts, {element["id"]: element["text"] for element in LARGE.finditer(page)})
