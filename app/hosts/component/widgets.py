"""Carries a Lab's messages, in a Panel app or in a notebook. A widget needs no set-up line there."""

import sys
import weakref
from typing import TYPE_CHECKING, Any

import anywidget
import traitlets
from panel.custom import JSComponent

from .pages import FRAME_SCRIPT, Pages

if TYPE_CHECKING:
    from .lab import Lab

TALLEST_IN_MARIMO = 570  # pixels


def height_in_marimo(wanted: int) -> int:
    """Its editor scrolls a tall output, which would put Train out of sight."""
    marimo = sys.modules.get("marimo")
    return min(wanted, TALLEST_IN_MARIMO) if marimo and marimo.app_meta().mode == "edit" else wanted


class NotebookFrame(anywidget.AnyWidget):
    """Jupyter keeps a widget until it is closed. This one closes once its Lab is neither shown nor named."""

    _esm = FRAME_SCRIPT
    # The frame's own, because marimo does not read a widget's layout.
    size = traitlets.Dict().tag(sync=True)

    def __init__(self, lab: "Lab", width: int | None, height: int) -> None:
        size = {"width": f"{width}px" if width else "100%", "height": f"{height}px"}
        super().__init__(size=size, layout=size)
        self.pages = Pages(self.send)
        self._lab = weakref.ref(lab)
        self._shown: Lab | None = lab
        self.on_msg(self._receive)
        weakref.finalize(lab, self.close).atexit = False

    def _receive(self, _widget: Any, message: Any, _buffers: Any) -> None:
        if lab := self._lab():
            self.pages.receive(message, lab)
            self._shown = None if message.get("isRemoved") and not self.pages else lab

    def close(self) -> None:
        self.layout.close()
        super().close()


class PanelFrame(JSComponent):
    _esm = FRAME_SCRIPT

    def __init__(self, lab: "Lab", **layout: Any) -> None:
        super().__init__(**layout)
        self._lab, self.pages = lab, Pages(self._send_msg)

    async def _handle_msg(self, data: Any) -> None:  # pyright: ignore[reportIncompatibleMethodOverride]
        self.pages.receive(data, self._lab)

    def _cleanup(self, root: Any = None) -> None:
        super()._cleanup(root)
        if not self._models:
            self.pages.close()
