"""Converts between a Lab's values and a document's: a switch is a Boolean here, and "on" or "off" there."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import param

from ...experiment.settings.parameters import declared, read_value
from ...experiment.settings.settings import Settings, switch
from ...experiment.settings.view import View


class Playing(param.Parameterized):
    playing = switch("Playing", "Whether the run is playing, at `speed`.", "off")


#: The parameters that can be assigned, as a document declares them.
LIVE = declared(Settings) | declared(View) | declared(Playing)
SWITCHES = {name: one for name, one in LIVE.items() if list(getattr(one, "objects", ())) == ["on", "off"]}

Switches: Any = param.parameterized_class(
    "Switches",
    {
        name: param.Boolean(default=one.default == "on", label=one.label, doc=one.doc)
        for name, one in SWITCHES.items()
    },
)


def read(name: str, value: Any) -> Any:
    """As a document has it, or a BadValue. None leaves a setting to the lab, where that is its default."""
    if isinstance(value, np.ndarray) and value.size == 1:
        value = value.item()
    return None if value is None and LIVE[name].default is None else read_value(LIVE[name], value)


def for_python(values: Mapping[str, Any]) -> dict[str, Any]:
    """Lists are copies, so that a change to one cannot reach the document."""
    copies = {name: list(value) for name, value in values.items() if isinstance(value, list)}
    return {**values, **copies} | {name: values[name] == "on" for name in SWITCHES.keys() & values.keys()}
