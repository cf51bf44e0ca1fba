"""A card's picture. It travels inside its lesson as a `data:` URL, so the page fetches nothing."""

import base64
import binascii
import io
import re
from importlib.resources.abc import Traversable
from pathlib import PureWindowsPath
from typing import Any
from urllib.parse import unquote_to_bytes

from ...datasets.wording import quoted
from ..experiment.settings.parameters import InputError
from .drafts import draft_of, lesson_text
from .lesson import Card, read_lesson

# How the file of each kind of image begins. The page shows any of them only in an <img>, where nothing runs.
SIGNATURES = {
    "image/png": re.compile(rb"\x89PNG"),
    "image/jpeg": re.compile(rb"\xff\xd8\xff"),
    "image/gif": re.compile(rb"GIF8"),
    "image/webp": re.compile(rb"RIFF....WEBP", re.DOTALL),
    "image/svg+xml": re.compile(rb"(\xef\xbb\xbf)?\s*(?=<).*?<svg[\s>]", re.DOTALL),
}
NOT_AN_IMAGE = "must be a PNG, JPEG, GIF, WebP or SVG image"
MAX_FILE_BYTES = 30_000_000
# A file that is larger is scaled to this many pixels on its longer side, and compressed.
SMALL_BYTES, LONGEST_SIDE = 100_000, 1200


def picture_json(card: Card) -> dict[str, str] | None:
    if not card.picture:
        return None
    head, _, body = card.picture.strip().partition(",")
    if not _is_data_url(head):
        raise InputError(
            f"the page fetches nothing, so it cannot show {quoted(card.picture)}. "
            "Give the picture as a data: URL, or keep its file beside the lesson and use publish --lesson."
        )
    try:
        content = unquote_to_bytes(body)
        if head.lower().endswith(";base64"):
            content = base64.b64decode(b"".join(content.split()), validate=True)
    except binascii.Error:
        raise InputError("its picture's data: URL is damaged or cut short.") from None
    return {"src": _data_url(content, "its picture"), "alt": card.alt or "The card's picture"}


def with_pictures(text: str, folder: Traversable) -> str:
    """The lesson's text, with each picture that names a file in `folder` written into it."""
    draft = draft_of(read_lesson(text))
    names = {at: name for at, card in enumerate(draft["card"]) if _is_file(name := card.get("picture"))}
    for at, name in names.items():
        draft["card"][at]["picture"] = _read(folder, name)
    return lesson_text(draft) if names else text


def _is_file(picture: Any) -> bool:
    return isinstance(picture, str) and bool(picture) and not _is_data_url(picture) and "://" not in picture


def _is_data_url(picture: str) -> bool:
    return picture.lstrip().lower().startswith("data:")


def _kind_of(content: bytes) -> str | None:
    return next((kind for kind, signature in SIGNATURES.items() if signature.match(content)), None)


def _data_url(content: bytes, subject: str) -> str:
    if not (kind := _kind_of(content)):
        raise InputError(f"{subject} {NOT_AN_IMAGE}.")
    if kind == "image/svg+xml" and b"http://www.w3.org/2000/svg" not in content:
        raise InputError(f'{subject} needs xmlns="http://www.w3.org/2000/svg" in its svg tag.')
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def _read(folder: Traversable, name: str) -> str:
    subject, path = f"the picture {quoted(name)}", PureWindowsPath(name)  # which takes either slash
    # Somebody else's lesson must not carry off the publisher's other images.
    if path.anchor or ".." in path.parts:
        raise InputError(f"{subject} must be in the lesson's folder, or in a folder inside it.")
    try:
        with folder.joinpath(*path.parts).open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"{subject} cannot be read: {getattr(error, 'strerror', error)}.") from None
    if len(content) > MAX_FILE_BYTES:
        raise InputError(f"{subject} is larger than the limit of {MAX_FILE_BYTES // 10**6} MB.")
    is_pixels = _kind_of(content) not in (None, "image/svg+xml")
    return _data_url(_shrunk(content, subject) if is_pixels else content, subject)


def _shrunk(content: bytes, subject: str) -> bytes:
    """Scaled and compressed, without its EXIF data, which may say where it was taken. Animations are kept."""
    from PIL import Image, ImageOps

    try:
        with Image.open(io.BytesIO(content)) as image:
            image.load()
            is_animation = image.format != "MPO" and getattr(image, "is_animated", False)
            if is_animation or (len(content) <= SMALL_BYTES and not image.getexif()):
                return content
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except (OSError, SyntaxError, Image.DecompressionBombError):
        raise InputError(f"{subject} is damaged, or has too many pixels.") from None
    upright.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    upright.save(smaller := io.BytesIO(), "WEBP", quality=80)
    return smaller.getvalue()
