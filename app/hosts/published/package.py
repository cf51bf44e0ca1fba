"""The file to hand out: the page alone, or a SCORM 1.2 package, which is a zip file with a manifest."""

import base64
import io
import re
import time
import zipfile
from collections.abc import Callable, Generator
from html import escape
from pathlib import Path
from typing import Any

from ...experiment.document.document import Preset
from ...experiment.settings.parameters import InputError
from ...service.jobs import CHARACTERS_PER_REPLY
from .page import Kit, published_html
from .publication import Graded, Publication, publication_of

PAGE, MANIFEST = "index.html", "imsmanifest.xml"
LONGEST_TITLE = 200  # by the standard's schema
NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
# Moodle writes a title into its own page as HTML, so these signs give way to others that look like them.
MARKUP = re.compile(r"""[<>"']|&(?=#|\w+;|lt|gt)""", re.IGNORECASE)
LOOKALIKES = {"<": "＜", ">": "＞", '"': "”", "'": "’", "&": "＆"}
# Moodle keeps students' records through an update only if the item's identifier stays the same.
ITEM = 'identifier="perceptron-lab-item"'
TEMPLATE = """\
<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="perceptron-lab-{name}" version="1"
    xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
    xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="perceptron-lab-contents">
    <organization identifier="perceptron-lab-contents">
      <title>{title}</title>
      <item {item} identifierref="perceptron-lab-page">
        <title>{title}</title>
      </item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="perceptron-lab-page" type="webcontent" adlcp:scormtype="sco" href="{page}">
      <file href="{page}"/>
    </resource>
  </resources>
</manifest>
"""


def file_content(kit: Kit, publication: Publication, graded: Graded | None) -> bytes:
    """A package if it is `graded`, and otherwise the page alone."""
    html = published_html(kit, publication, graded)
    if not graded:
        return html.encode()
    title = NOT_IN_XML.sub(" ", graded.title).strip()[:LONGEST_TITLE] or Graded.title
    title = MARKUP.sub(lambda sign: LOOKALIKES[sign[0]], title)
    manifest = TEMPLATE.format(name=graded.kind + graded.key, title=escape(title), item=ITEM, page=PAGE)
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in ((MANIFEST, manifest), (PAGE, html)):
            entry = zipfile.ZipInfo(name, time.localtime()[:6])
            # By default only its owner could read an unpacked file, and a web server has to.
            entry.external_attr = 0o100644 << 16
            # Most of the page is base64 of gzip, on which a harder try gains little.
            archive.writestr(entry, text, zipfile.ZIP_DEFLATED, compresslevel=1)
    return content.getvalue()


def is_package(path: Path) -> bool:
    """Whether `file_content` made this file."""
    try:
        with zipfile.ZipFile(path) as archive:
            return set(archive.namelist()) == {MANIFEST, PAGE} and ITEM.encode() in archive.read(MANIFEST)
    except (OSError, zipfile.BadZipFile):
        return False


def publish(
    kit: Callable[[], Kit], preset: Preset | None, form: str | None = None, **at_hand: Any
) -> Generator[float | str, None, dict[str, str]]:
    """Tells the Publish dialog what the file will hold. With a `form`, it yields the file in base64."""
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
