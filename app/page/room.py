"""The room's HTML: what it adds to the teacher's page, and the whole of a phone's."""

import re
from functools import cache

from markupsafe import Markup

from .assets import STATIC, import_map, templates

PHONE_SCRIPT = "lab/features/room/phone/phone.js"
PHONE_SHEETS = ("css/base.css", "js/wording/maths.css", "js/features/room/phone/phone.css")


def room_html() -> Markup:
    return Markup(templates.get_template("features/room/room.html").render())


@cache
def phone_html() -> str:
    """It has none of the lab, and no Bokeh, so that a whole hall can load it at once."""
    modules = import_map()["imports"]
    return templates.get_template("features/room/phone/phone.html").render(
        script=PHONE_SCRIPT,
        import_map={"imports": {name: modules[name] for name in sorted(_needed_by(PHONE_SCRIPT))}},
        styles=Markup("".join((STATIC / name).read_text("utf-8") for name in PHONE_SHEETS)),
    )


def _needed_by(module: str) -> set[str]:
    source = (STATIC / "js" / module.removeprefix("lab/")).read_text("utf-8")
    imported = re.findall(r'^(?:import|export|\}).*"(lab/.+)"$', source, re.MULTILINE)
    return {module}.union(*map(_needed_by, imported))
