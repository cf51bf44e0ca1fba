"""What one visitor gets: the page and a session, or word that the server is full."""

import os
from collections.abc import Sequence

import panel as pn

from ..document import Opening
from .channel import Channel, open_pages
from .markup import full_template, page_template
from .session import Session

MAX_PAGES = int(os.environ.get("PERCEPTRON_LAB_MAX_PAGES", "250"))


def create_page(opening: Opening | None = None, addresses: Sequence[str] = ()) -> pn.Template:
    """`addresses` are those at which a classroom can reach this server."""
    if open_pages() >= MAX_PAGES:
        template = pn.Template(full_template())
        template.add_variable("limit", MAX_PAGES)
        return template
    if (document := pn.state.curdoc) is not None:
        Channel(document, Session(opening, addresses).answer)
    return pn.Template(page_template())
