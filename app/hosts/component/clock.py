"""The timer that plays a Lab from Python."""

import asyncio
import threading
import time
from typing import TYPE_CHECKING

import panel as pn

from . import moves

if TYPE_CHECKING:
    from .lab import Lab

TICK = 1 / 30  # seconds
# What a browser can be expected to paint.
POINTS_PER_SECOND = 75_000
# After a longer hold-up, such as a cell that runs, playing goes on from where it was.
LONGEST_TICK = 0.25


class Clock:
    """Where a browser is behind, it keeps the speed and shows fewer of the frames."""

    def __init__(self, lab: "Lab") -> None:
        self._lab, self._is_running = lab, True
        self._session = pn.state.curdoc and pn.state.curdoc.session_context

    def start(self) -> None:
        """On the event loop of the server or the notebook. A plain program has none, and gets a thread."""
        try:
            self._task = asyncio.get_running_loop().create_task(self._run())
        except RuntimeError:
            threading.Thread(target=lambda: asyncio.run(self._run()), daemon=True).start()

    def stop(self) -> None:
        self._is_running = False

    async def _run(self) -> None:
        lab, played, due, last = self._lab, 0, 1.0, time.monotonic()
        tick = max(TICK, len(lab._state.experiment.scene.dataset.y) / POINTS_PER_SECOND)
        try:
            while self._is_running and not (self._session and self._session.destroyed):
                now = time.monotonic()
                due += min(now - last, LONGEST_TICK) * moves.speed(lab._state, played)
                if due >= 1 and not lab._is_behind():
                    # All that changes in a tick goes to the browser as one message.
                    with pn.io.unlocked():
                        played += lab._advance(int(due), self)
                    due %= 1
                last, spent = now, time.monotonic() - now
                # However slow a tick is, half of the time is left for everything else.
                await asyncio.sleep(max(tick - spent, spent))
        finally:
            if self._is_running:
                lab._pause()
