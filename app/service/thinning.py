"""Which frames a page is sent while it plays: only those that it will paint.

Each comes with the frame before it, so that the page can explain the update wherever the run is paused.
The page glides from one to the next.
"""

import math

import numpy as np

from .wire import FrameRange

BYTES_PER_REPLY = 200_000
# A page is sent MOST_PER_SECOND frames, or fewer if they are so large that they would exceed the bytes.
FEWEST_PER_SECOND, MOST_PER_SECOND, BYTES_PER_SECOND = 8, 30, 1_000_000
# What a range of its own costs beyond its frames.
RANGE_BYTES = 200
# The frames that are held in memory to choose from.
MOST_BYTES_HELD = 32_000_000


def _frames_per_second(frame_bytes: float) -> float:
    return min(MOST_PER_SECOND, max(FEWEST_PER_SECOND, BYTES_PER_SECOND / (2 * frame_bytes)))


def bytes_to_choose_from(speed: float, frame_bytes: int) -> float:
    """So many bytes of frames fill a reply, once they are thinned for this many frames a second."""
    return min(MOST_BYTES_HELD, BYTES_PER_REPLY * max(1, speed / _frames_per_second(frame_bytes) / 2))


def thinned(span: FrameRange, count: int, speed: float, seconds: float) -> list[FrameRange]:
    """Pairs from the first `count` frames, or else one unbroken range. It took `seconds` to get them."""
    made = min(count, len(span.frames) - 1)
    if not (made and speed):
        return [span.within(BYTES_PER_REPLY)]
    frame_bytes = span.sizes()[made] / (made + 1)
    pair_bytes, rate = 2 * frame_bytes + RANGE_BYTES, _frames_per_second(frame_bytes)
    most_pairs = max(1, BYTES_PER_REPLY // pair_bytes)
    # Frames that come more slowly than the page wants them are played more slowly, so it paints more of them.
    spacing = min(speed / rate, made / min(most_pairs, max(1, rate * seconds)))
    if spacing * frame_bytes <= pair_bytes:
        return [span.within(BYTES_PER_REPLY)]
    last = min(made, int(most_pairs * speed / rate))
    rows = np.linspace(0, last, 1 + min(int(most_pairs), math.ceil(last / spacing))).round().astype(int)
    return [span.part(row - 1, row) for row in rows[1:].tolist()]
