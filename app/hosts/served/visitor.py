"""What one visitor gets: the page and a session, or word that the server is full."""

import asyncio
import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache, partial
from typing import Any
from urllib.parse import parse_qsl

import bokeh
import jinja2
import panel as pn
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from ...experiment.document.document import Preset
from ...page.assets import templates
from ...page.markup import page_html, room_html
from ...service.first_scene import scene_of_link
from ...service.session import Session
from ...service.shared import Shared
from ..published.kit import new_kit
from ..published.package import publish
from .channel import Channel, open_pages

MAX_PAGES = int(os.environ.get("PERCEPTRON_LAB_MAX_PAGES", "250"))
TOKEN = '<meta data-host name="bokeh-token" content="{{ doc.token }}">'
# A page that reconnects needs only a new token, which a slow network delivers in time.
TOKEN_QUERY, TOKEN_ONLY = "token-only=1", jinja2.Template(TOKEN)

# Heavy jobs take one thread between them, so the others are free for cards and questions.
_threads = ThreadPoolExecutor(max_workers=6, thread_name_prefix="lab")
shared = Shared(lambda job: asyncio.wrap_future(_threads.submit(job)))
# Some versions of Bokeh make each page in a thread.
_one_opening_at_a_time = threading.Lock()


@cache
def page_parts(has_rooms: bool) -> dict[str, str]:
    """The page is made once. Only the opening scene and the session's token differ between visitors.

    They come between these parts, and so after the scripts, which `routes.py` compresses only once.
    """
    script = Markup('<script id="bokeh" data-src="static/js/bokeh.min.js?v={}"></script>').format(
        bokeh.__version__
    )
    scene = {"stands for": "the opening scene"}
    room = room_html() if has_rooms else None
    page = page_html("served", opened=scene, bokeh=script, tail=room)
    start, rest = page.split(htmlsafe_json_dumps(scene))
    middle, end = rest.split("</head>", 1)
    return {"start": start, "middle": middle, "end": f"</head>{end}"}


@cache
def page_template(has_rooms: bool) -> jinja2.Template:
    source = "{{ start }}{{ opened }}{{ middle }}" + TOKEN + "{{ end }}"
    return jinja2.Environment().from_string(source, page_parts(has_rooms))


@lru_cache(maxsize=8)
def first_scene_json(preset: Preset | None, query: str) -> Markup:
    """A class that follows one link has its scene worked out once."""
    scene = scene_of_link(preset, dict(parse_qsl(query, keep_blank_values=True)))
    return htmlsafe_json_dumps(scene and scene | {"query": query})


def create_page(
    preset: Preset | None = None,
    addresses: Sequence[str] = (),
    has_rooms: bool = False,
    publishes: bool = False,
) -> pn.Template:
    """`addresses` are those at which a classroom can reach this server. Rooms need routes of their own.

    If it `publishes`, it does so only for a page on this computer.
    """

    def new_session(send: Callable[[str], None], is_local: bool) -> Session:
        may_publish = partial(publish, new_kit) if publishes and is_local else None
        return Session(send, preset, addresses=addresses, shared=shared, publish=may_publish)

    if open_pages() >= MAX_PAGES:
        template = pn.Template(templates.get_template("full.html"))
        template.add_variable("limit", MAX_PAGES)
        return template
    query = ""
    document: Any = pn.state.curdoc
    if document and document.session_context:
        Channel(document, new_session)
        query = document.session_context.request.query
    if query == TOKEN_QUERY:
        return pn.Template(TOKEN_ONLY)
    template = pn.Template(page_template(has_rooms))
    with _one_opening_at_a_time:
        template.add_variable("opened", first_scene_json(preset, query))
    return template
