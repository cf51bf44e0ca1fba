"""Carries a Lab's messages to the pages that show it, in a Panel app or in a notebook.

`static/js/hosts/component.js` is the other end. In a notebook it is a widget, which needs no set-up line.
"""

import json
import sys
import weakref
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

import anywidget
import traitlets
from panel.custom import JSComponent

from ...page.assets import INLINE_MATHS, STATIC, maths_font_face
from ...page.markup import page_html
from ...service.session import Session
from ...service.shared import Shared

if TYPE_CHECKING:
    from .lab import Lab

Message = dict[str, Any]
FRAME_SCRIPT = (STATIC / "js" / "hosts" / "frame.js").read_text(encoding="utf-8")
# A browser that crashes says no goodbye, so the oldest page gives way.
MAX_PAGES = 8

TALLEST_IN_MARIMO = 570  # pixels


@cache
def _html() -> str:
    return page_html("component", head=INLINE_MATHS)


class Pages:
    """The pages that show one Lab through one Panel component or one widget."""

    def __init__(self, send: Callable[[Message], None]) -> None:
        self._send = send
        self._sessions: dict[str, Session] = {}
        # For each page, the pieces so far of each long message.
        self._pieces: dict[str, dict[float, dict[int, str]]] = {}
        self._latest_report: dict[str, int] = {}
        self._shared = Shared()

    def __len__(self) -> int:
        return len(self._sessions)

    def receive(self, message: Message, lab: "Lab") -> None:
        """Call it from the host's event loop."""
        page, kind = message["page"], message["kind"]
        if kind == "frame":
            self._send({"page": page, "kind": "html", "html": _html()})
        elif kind == "font":
            self._send({"page": page, "kind": "font", "css": maths_font_face()})
        elif kind == "hello":
            self._open(page)
            self._send({"page": page} | lab._first_message())
        elif kind == "goodbye":
            self._close(page)
            lab._take_goodbye(page)
        elif kind == "report":
            # Panel may swap two messages. An overtaken report counts only for its points, which come once.
            if message["number"] > self._latest_report.get(page, 0) or "points" in message["doc"]:
                self._latest_report[page] = message["number"]
                lab._take_report(message, page)
        elif kind == "piece":
            if page in self._sessions and (whole := self._joined(page, message)):
                self.receive(whole | {"page": page}, lab)
        elif page in self._sessions:
            self._sessions[page].post(message["text"])

    def tell(self, message: Message, but: str | None = None) -> None:
        for page in list(self._sessions):
            if page != but:
                self._send({"page": page} | message)

    def close(self) -> None:
        for page in list(self._sessions):
            self._close(page)

    def _joined(self, page: str, piece: Message) -> Message | None:
        """The whole message, once this is the last of its pieces to arrive. They may come in any order."""
        texts = self._pieces.setdefault(page, {}).setdefault(piece["of"], {})
        texts[piece["at"]] = piece["text"]
        if len(texts) < piece["count"]:
            return None
        del self._pieces[page][piece["of"]]
        return json.loads("".join(texts[at] for at in sorted(texts)))

    def _open(self, page: str) -> None:
        self._close(page)
        if len(self._sessions) == MAX_PAGES:
            oldest = next(iter(self._sessions))
            self._send({"page": oldest, "kind": "closed"})
            self._close(oldest)
        self._sessions[page] = Session(
            lambda text: self._send({"page": page, "kind": "reply", "text": text}), shared=self._shared
        )

    def _close(self, page: str) -> None:
        self._pieces.pop(page, None)
        self._latest_report.pop(page, None)
        if session := self._sessions.pop(page, None):
            session.close()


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
