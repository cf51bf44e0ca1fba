"""What a page may ask for besides its run. Each module lists its own in `REQUESTS`, for `session.py`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal


@dataclass(frozen=True)
class Request:
    """`answer` takes what the page sent, as keywords, and gives JSON values or raises InputError.

    With `about`, it first takes the scene or the experiment on screen, a dict that lasts as long as the page,
    or the host's preset. An answer that `is_shared` depends on nothing else, so it is kept for other pages.
    One that may take over a second should be a generator, as `LongJob` describes. A shared one shows no
    progress, and stops when its subject leaves the screen.
    """

    answer: Callable[..., Any]
    about: Literal["scene", "experiment", "page", "preset"] | None = None
    is_shared: bool = False
