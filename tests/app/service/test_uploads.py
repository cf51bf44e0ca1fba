"""The file that the service keeps while a page's dialog is open."""

import asyncio
import base64
import gc

import pytest

from perceptron_lab.app.service import jobs
from perceptron_lab.app.service.requests import uploads
from perceptron_lab.datasets.files.limits import MAX_BYTES
from perceptron_lab.datasets.files.table import Table
from support.client import LocalClient, Refused, run

FILE = ("a,b,c,y\n" + "".join(f"{n}.5,{n % 7},{-n},{n % 2}\n" for n in range(30_000))).encode()


def piece(content, at=0):
    return {"content": base64.b64encode(content).decode(), "at": at}


def is_anything_kept():
    gc.collect()
    return any(
        type(thing) is uploads.Upload or (type(thing) is Table and len(next(iter(thing))) == 30_000)
        for thing in gc.get_objects()
    )


def test_a_file_is_parsed_once_for_all_choices(monkeypatch):
    async def visit():
        page = LocalClient()
        await page.ask("upload", **piece(FILE[:1001]))
        first = await page.ask("upload", **piece(FILE[1001:], 1001), choices={})
        assert (first["count"], first["points"], first["choices"]["x2"]) == (10_000, None, "b")
        monkeypatch.delattr(uploads, "grid_in_steps")
        points = (await page.ask("upload", choices=first["choices"] | {"x2": "c"}, wants_points=True))[
            "points"
        ]
        assert all(x1 == 0.5 - x2 for x1, x2, _ in points["rows"])
        assert (points["axes"], points["unused"]) == (["a", "c"], ["b"])

    run(visit())


@pytest.mark.parametrize("ending", ["the dialog closes", "the page closes", "Escape while it is read"])
def test_nothing_is_kept_afterwards(ending, monkeypatch):
    async def visit():
        page = LocalClient()
        if ending == "Escape while it is read":
            monkeypatch.setattr(jobs, "SECONDS_PER_REPLY", jobs.SECONDS_PER_TURN)
            reply = await page.exchange({"id": 99, "op": "upload", "with": piece(FILE) | {"choices": {}}})
            assert "result" not in reply
            await page.exchange({"id": 99, "op": "cancel", "with": {}})
        else:
            await page.ask("upload", **piece(FILE), choices={})
        assert is_anything_kept()
        if ending == "the page closes":
            page.session.close()
        else:
            await page.ask("close_upload")
            assert await page.ask("upload", choices={}) == {"needsFile": True}
        assert not is_anything_kept()

    run(visit())


def test_another_page_is_answered_during_a_reading():
    async def visit():
        reader = LocalClient()
        other = LocalClient(shared=reader.session._shared)
        await reader.ask("upload", **piece(FILE))
        reading = asyncio.ensure_future(reader.ask("upload", choices={}))
        for _ in range(10):
            await asyncio.sleep(0)
        await other.open(dataset="or")
        assert not reading.done()
        assert (await reading)["count"] == 10_000

    run(visit())


def test_a_piece_out_of_turn_or_past_the_limit_is_not_kept():
    async def visit():
        page = LocalClient()
        assert await page.ask("upload", **piece(b"1", 5)) == {"needsFile": True}
        await page.ask("upload", **piece(bytes(MAX_BYTES)))
        assert await page.ask("upload", **piece(b"1", 5)) == {"needsFile": True}
        with pytest.raises(Refused, match="limit of 20 MB"):
            await page.ask("upload", **piece(b"1", MAX_BYTES))
        page.session.close()

    run(visit())


def test_the_files_of_all_pages_share_a_total_and_the_idlest_is_dropped(monkeypatch):
    async def visit():
        first, second, third = LocalClient(), LocalClient(), LocalClient()
        await first.ask("upload", **piece(FILE), choices={})
        held = first.session._page_state["upload"]
        monkeypatch.setattr(uploads, "MAX_HELD_BYTES", 2.1 * (len(FILE) + held.table_bytes))
        await second.ask("upload", **piece(FILE), choices={})
        await first.ask("upload", choices={})
        await third.ask("upload", **piece(FILE), choices={})
        assert await second.ask("upload", choices={}) == {"needsFile": True}
        assert second.session._page_state["upload"].table is None
        assert (await first.ask("upload", choices={}))["count"] == 10_000
        assert (await second.ask("upload", **piece(FILE), choices={}))["count"] == 10_000
        for page in (first, second, third):
            page.session.close()

    run(visit())
