"""The Python that a published file starts, under Pyodide. `static/js/hosts/published-worker.js` calls it."""

import json
from collections.abc import Callable
from typing import Any

from ...experiment.document.document import Preset
from ...experiment.document.own_points import OwnPoints
from ...service.first_scene import scene_of_link
from ...service.session import Session


def start(first_scene_json: str, send: Callable[[str], None]) -> Callable[[str], None]:
    """Gives the function that takes each message from the page."""
    given = json.loads(first_scene_json)
    points = given["points"] and OwnPoints.from_json(given["points"])
    session = Session(send, Preset(given["settings"], points, []), publish=_publish_a_copy)
    return session.post


def _publish_a_copy(preset: Preset, kit: Any = None, **given: Any) -> Any:
    from .package import publish
    from .page import Kit

    return publish(lambda: Kit(**kit), preset, **given)


def warm_up() -> None:
    """Imports what training imports, so that `compile.py` can tell those modules from the rest."""
    for query in ({}, {"dataset": "xor"}, {"dataset": "penguins", "activation": "sigmoid"}):
        scene_of_link(query=query)
