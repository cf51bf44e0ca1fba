"""The pages that show one Lab through one transport. `static/js/hosts/component.js` is the other end."""

import json
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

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


@cache
def _html() -> str:
    return page_html("component", head=INLINE_MATHS)


class Pages:
    def __init__(self, send: Callable[[Message], None]) -> None:
        self._send = send
        self._sessions: dict[str, Session] = {}
        # For each page, the pieces so far of each long message.
        self._pieces: dict[str, dict[float, dict[int, str]]] = {}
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
        if session := self._sessions.pop(page, None):
            session.close()
