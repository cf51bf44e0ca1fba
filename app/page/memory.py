"""Gives the memory of closed pages back to the system. Linux's allocator would keep it for the process."""

import ctypes
import sys
import threading

# Seconds. Bokeh closes pages in sweeps, and this waits for the end of one.
DELAY = 3
_is_due = threading.Lock()


def hand_back_memory_soon() -> None:
    if sys.platform == "linux" and _is_due.acquire(blocking=False):
        timer = threading.Timer(DELAY, _hand_back)
        timer.daemon = True
        timer.start()


def _hand_back() -> None:
    _is_due.release()
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)
