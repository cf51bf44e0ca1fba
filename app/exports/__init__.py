"""Files made from the document on screen.

A maker gives the "text", and a "note" if it was cut short. A slow one is a generator, which yields its
progress and the text in parts, and returns the note.
"""

from collections.abc import Callable
from typing import Any

from ..experiment.document.document import Document
from .points import points_csv
from .script import script
from .tables import visits_csv

EXPORTS: dict[str, Callable[[Document], Any]] = {
    "points": points_csv,
    "visits": visits_csv,
    "script": script,
}
