"""Images that Python makes: a GIF of the pictures that the browser drew, and a link's QR code."""

import base64
import io
from collections.abc import Generator

from ..experiment.settings.parameters import InputError

MAX_PICTURES = 64
MAX_SIDE = 1200
PLAYING_TIME = 8000  # milliseconds
LONGEST_PICTURE = 500
FIRST_PAUSE, LAST_PAUSE = 1000, 2500


def gif(pictures: list[str]) -> Generator[float, None, str]:
    """PNG files in, one GIF file out, all in base64."""
    from PIL import Image

    if not 0 < len(pictures) <= MAX_PICTURES:
        raise InputError(f"An animation takes from 1 to {MAX_PICTURES} pictures.")
    frames = []
    for picture in pictures:
        with Image.open(io.BytesIO(base64.b64decode(picture)), formats=["PNG"]) as image:
            if max(image.size) > MAX_SIDE:
                raise InputError(f"An animation's pictures may be up to {MAX_SIDE} pixels a side.")
            frames.append(image.convert("RGB").quantize(dither=Image.Dither.NONE))
        yield len(frames) / (len(pictures) + 1)
    durations = [min(LONGEST_PICTURE, PLAYING_TIME // len(frames))] * len(frames)
    durations[0], durations[-1] = FIRST_PAUSE, LAST_PAUSE
    file = io.BytesIO()
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return base64.b64encode(file.getvalue()).decode()


def qr_code(link: str) -> str | None:
    """An image's data: URL, or None if the link is too long for any QR code."""
    import segno

    try:
        return segno.make_qr(link, error="L").svg_data_uri(border=4, light="#fff", omitsize=True)
    except segno.DataOverflowError:
        return None
