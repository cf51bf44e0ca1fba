"""Answers the page's Publish dialog, `static/js/features/export/publishing.js`."""

import base64
from collections.abc import Callable, Generator
from typing import Any

from ...experiment.document.document import Preset
from ...experiment.settings.parameters import InputError
from ...service.long_job import CHARACTERS_PER_REPLY
from .package import file_content
from .page import Kit
from .publication import publication_of


def publish(
    kit: Callable[[], Kit], preset: Preset | None, form: str | None = None, **at_hand: Any
) -> Generator[float | str, None, dict[str, str]]:
    """Says what the file will hold. With a `form`, "html" or "zip", its text is that file, in base64."""
    publication = publication_of(preset and preset.points, **at_hand)
    if form:
        graded = publication.graded() if form == "zip" else None
        text = base64.b64encode(file_content(kit(), publication, graded)).decode()
        for start in range(0, len(text), CHARACTERS_PER_REPLY):
            yield text[start : start + CHARACTERS_PER_REPLY]
    try:
        reports = publication.graded().in_words
    except InputError as error:
        reports = str(error)
    return {"name": publication.lesson or "lab", "holds": publication.in_words, "reports": reports}
