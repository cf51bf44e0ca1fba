"""The lab: experiments, lessons, exercises, the page and its hosts, and the command line."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .exercises.check import check
    from .exercises.check_gradient import check_gradient
    from .hosts.component.lab import Lab

__all__ = ["Lab", "check", "check_gradient"]
# Imported on first use, because the service and the commands run without Panel.
_MODULES = {
    "Lab": ".hosts.component.lab",
    "check": ".exercises.check",
    "check_gradient": ".exercises.check_gradient",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULES[name], __name__), name)
