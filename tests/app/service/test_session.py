"""Pages that share one service: what is worked out once, what waits, and what ends with its page."""

import asyncio
import base64
import json
from functools import partial

import numpy as np
import pytest

from perceptron_lab.app.experiment.document.document import Preset
from perceptron_lab.app.experiment.document.own_points import OwnPoints
from perceptron_lab.app.experiment.experiment import Experiment
from perceptron_lab.app.service import jobs, session, shared
from perceptron_lab.app.service.first_scene import FRAMES, scene_of_link
from perceptron_lab.app.service.jobs import CHARACTERS_PER_REPLY
from perceptron_lab.app.service.playback import MAX_TWINS
from perceptron_lab.app.service.requests import Request, recording
from perceptron_lab.app.service.shared import Cache, Shared
from perceptron_lab.models.engine.frames import INDEX, SIZE, UPDATES, WEIGHTS
from support.client import LocalClient, Refused, run


def frames_in(chunk, weights=3):
    return np.frombuffer(base64.b64decode(chunk["frames"])).reshape(-1, WEIGHTS.start + weights)


def test_a_class_has_each_answer_worked_out_once_for_each_set_of_points(monkeypatch):
    asked = []

    def first_point(scene):
        asked.append(scene)
        return scene.dataset.X[0].tolist()

    monkeypatch.setitem(session.requests(), "first", Request(first_point, about="scene", is_shared=True))

    async def ask(page, x1):
        points = {"rows": [[x1, 0, 0], [9, 9, 1]]}
        document = {"version": 1, "settings": {"dataset": "own"}, "points": points}
        opened = await page.ask("open", document=document, source="edit")
        return await page.ask("first", run=opened["run"])

    async def ask_all():
        room = Shared()
        return await asyncio.gather(*(ask(LocalClient(shared=room), at % 2) for at in range(8)))

    assert run(ask_all()) == [[0, 0], [1, 0]] * 4
    assert len(asked) == 2


def test_pages_on_one_run_get_what_each_would_get_alone():
    async def frames(room, edit):
        page = LocalClient(shared=room)
        await page.open(dataset="blobs", order="shuffled")
        document = {"version": 1, "settings": {"dataset": "blobs", "order": "shuffled"}, "edits": [edit]}
        opened = await page.ask("open", document=document, source="edit")
        while "progress" in (
            chunk := await page.ask("frames", run=opened["run"], frame=900, visit=0, count=5)
        ):
            pass
        return frames_in(chunk)[0].tolist()

    async def compare():
        room, edits = Shared(), [{"visit": 500, "settings": {"lr": lr}} for lr in (0.3, 0.3, 0.7)]
        together = await asyncio.gather(*(frames(room, edit) for edit in edits))
        assert together == [await frames(None, edit) for edit in edits]
        assert together[0] != together[2]

    run(compare())


def test_the_cache_forgets_what_was_used_longest_ago(monkeypatch):
    monkeypatch.setattr(shared, "CACHE_CHARACTERS", 3.5 * shared.ENTRY_CHARACTERS)
    cache, made = Cache(), []

    async def make(key):
        made.append(key)
        return key

    for key in "abcadab":
        assert run(cache.get(key, lambda key=key: make(key))) == key
    assert "".join(made) == "abcdb"


@pytest.fixture
def endless(monkeypatch):
    """A long job that never ends. The list gains an entry as each is dropped."""
    ended = []

    def steps():
        try:
            while True:
                yield "x" * 1000
                yield 0.5
        finally:
            ended.append(True)

    monkeypatch.setitem(session.requests(), "endless", Request(steps))
    return ended


def test_a_long_job_comes_in_bounded_parts_and_ends_when_cancelled_or_closed(endless):
    async def ask():
        page = LocalClient()

        def say(number, op):
            return page.exchange({"id": number, "op": op, "with": {}})

        for number, op in ((1, "endless"), (1, "more"), (2, "endless")):
            reply = await say(number, op)
            assert 0 < len(reply["part"]) <= CHARACTERS_PER_REPLY
            assert (reply["progress"], "result" in reply) == (0.5, False)
        await say(1, "cancel")
        assert (len(endless), (await say(1, "more"))["result"]) == (1, {"stale": True})
        for number in range(3, 2 + session.MAX_LONG_JOBS):
            await say(number, "endless")
        assert "still busy" in (await say(99, "endless"))["error"]
        page.session.close()
        assert len(endless) == 1 + session.MAX_LONG_JOBS
        assert await say(2, "more") is None

    run(ask())


def test_a_light_job_passes_heavy_ones_and_a_closed_pages_job_never_begins(monkeypatch):
    began = []
    monkeypatch.setitem(session.requests(), "note", Request(lambda name, padding: began.append(name)))

    async def ask():
        is_free = asyncio.Event()

        async def run_job(job):
            job()
            if began[-1] == "first":
                await is_free.wait()

        def note(page, name, size):
            given = {"name": name, "padding": "x" * size}
            return asyncio.create_task(page.exchange({"id": 1, "op": "note", "with": given}))

        room = Shared(run_job)
        pages = {name: LocalClient(shared=room) for name in ("first", "leaver", "third")}
        heavy = [note(page, name, session.HEAVY_CHARACTERS) for name, page in pages.items()]
        await note(LocalClient(shared=room), "teacher", 0)
        pages["leaver"].session.close()
        is_free.set()
        await asyncio.gather(*heavy)

    run(ask())
    assert began == ["first", "teacher", "third"]


def test_an_answer_does_not_wait_for_a_busy_page_that_asked_for_it_first(monkeypatch):
    monkeypatch.setitem(session.requests(), "slow", Request(lambda: "slow"))

    async def ask():
        is_free = asyncio.Event()

        async def run_job(job):
            if (result := job()) == "slow":
                await is_free.wait()
            return result

        room = Shared(run_job)
        student, qr = LocalClient(shared=room), {"id": 2, "op": "qr", "with": {"link": "a"}}
        asked = asyncio.gather(student.exchange({"id": 1, "op": "slow", "with": {}}), student.exchange(qr))
        await asyncio.sleep(0)
        teachers = await asyncio.wait_for(LocalClient(shared=room).exchange(qr), 30)
        is_free.set()
        assert (await asked)[1] == teachers

    run(ask())


def test_what_a_person_asks_for_passes_the_frames_that_are_fetched_ahead(monkeypatch):
    monkeypatch.setattr(jobs, "ALL_TURNS", 0.2)

    async def ask():
        room, replies = Shared(), []
        teacher, *students = (LocalClient(shared=room) for _ in range(6))

        async def note(page, opened, **place):
            replies.append((page, await page.ask("frames", run=opened["run"], visit=0, **place)))

        settings = {"dataset": "moons", "hidden": 8, "epochs": 100_000}
        opened = [await page.open(**settings, seed=seed) for seed, page in enumerate(students)]
        ahead = {"frame": 0, "count": 2**16, "speed": 2**16}
        training = asyncio.gather(*map(partial(note, **ahead), students, opened))
        await note(teacher, await teacher.open(**settings), frame=100, count=1)
        await students[-1].session.answer("open", {"document": {"version": 1}, "source": "edit"})
        await training
        assert [page for page, _ in replies] == [teacher, *students]
        assert replies[-1][1] == session.STALE

    run(ask())


@pytest.mark.parametrize(("change", "is_dropped"), [({"dataset": "moons"}, True), ({"lr": 0.3}, False)])
def test_with_no_threads_a_search_lets_a_change_pass_and_ends_with_its_scene(change, is_dropped):
    async def ask():
        page, settings = LocalClient(), {"dataset": "blobs", "n": 3000}
        given = {"run": (await page.open(**settings))["run"], "question": "best"}
        search = asyncio.create_task(page.exchange({"id": 99, "op": "analyze", "with": given}))
        for _ in range(5):
            await asyncio.sleep(0)
        await page.open(**settings | change)
        assert is_dropped or not search.done()
        return (await search)["result"]

    assert (run(ask()) == session.STALE) == is_dropped


def test_a_replay_joins_up_into_the_whole_run():
    settings = {"dataset": "blobs", "order": "shuffled"}

    async def ask():
        page = LocalClient()
        opened = await page.open(**settings)
        return await page.ask("export", run=opened["run"], kind="replay", document=opened["document"])

    text, chunks = run(ask())["text"], list(Experiment(settings).new_run().chunks())
    assert len(text) > CHARACTERS_PER_REPLY
    chunk = json.loads(text)["chunk"]
    assert np.array_equal(frames_in(chunk)[-1], chunks[-1].frames[-1])
    visited = np.frombuffer(base64.b64decode(chunk["visited"]), "<u2")
    assert np.array_equal(visited, np.concatenate([chunk.visited for chunk in chunks]))


def test_a_long_replay_is_thinned_and_opens_where_the_run_stood(monkeypatch):
    monkeypatch.setattr(recording, "MAX_BYTES", 5_000)
    settings = {"dataset": "blobs", "activation": "sigmoid", "batch": "all", "epochs": 500}

    async def ask():
        page = LocalClient()
        opened = await page.open(**settings)
        document = opened["document"] | {"moment": {"frame": 301, "visit": 0}}
        return await page.ask("export", run=opened["run"], kind="replay", document=document)

    replay = json.loads(run(ask())["text"])
    frames = frames_in(replay["chunk"])
    whole = np.vstack([chunk.frames[1:] for chunk in Experiment(settings).new_run().chunks()])
    assert frames.nbytes < 6_000
    assert frames[:, INDEX].tolist() == list(range(len(frames)))
    assert frames[-1, UPDATES] == len(whole)
    assert np.array_equal(frames[1:, WEIGHTS], whole[frames[1:, UPDATES].astype(int) - 1, WEIGHTS])
    assert np.array_equal(frames[1:, SIZE] > 0, np.diff(frames[:, UPDATES]) == 1)
    assert frames[replay["document"]["moment"]["frame"], UPDATES] == 301


def test_a_twin_is_the_run_under_the_changed_rule_and_only_a_few_are_kept():
    async def ask():
        room = Shared()
        page = LocalClient(shared=room)
        place = {"run": (await page.open())["run"], "frame": 0, "visit": 0, "count": 1}
        changes = {"learn_bias": "off", "batch": "all", "lr": 0.5}
        twin = await page.ask("frames", **place, twin=changes)
        assert twin["frames"] == (await LocalClient().open(**changes))["chunk"]["frames"]
        for bad, words in (
            ({"lr": -1}, "must be"),
            ({"n": 5}, "may change only"),
            (["lr"], "may change only"),
        ):
            with pytest.raises(Refused, match=words):
                await page.ask("frames", **place, twin=bad)
        for lr in range(1, 3 * MAX_TWINS):
            await page.ask("frames", **place, twin={"lr": lr / 100})
        # The loop takes a few turns to close the generators that were left early.
        for _ in range(20):
            await asyncio.sleep(0)
        assert len(room.runs) == 1 + MAX_TWINS
        page.session.close()
        assert (len(room.runs), len(room.scenes)) == (0, 0)

    run(ask())


@pytest.mark.parametrize(
    ("preset", "query"),
    [
        (None, {}),
        (None, {"dataset": "blobs", "activation": "sigmoid", "order": "shuffled", "tab": "scores"}),
        (Preset({"dataset": "own"}, OwnPoints.from_json({"rows": [[0, 0, 0], [1, 1, 1]]}), []), {"lr": "1"}),
    ],
)
def test_the_opening_scene_is_what_the_link_opens(preset, query):
    scene = scene_of_link(preset, query)
    settings = dict(query)
    view = {"tab": settings.pop("tab")} if "tab" in settings else {}
    document = {"version": 1, "settings": settings, "view": view}
    opened = run(LocalClient(preset=preset).ask("open", document=document, source="link"))
    assert json.loads(json.dumps(scene)) | {name: opened[name] for name in ("run", "chunk")} == opened
    frames, whole = frames_in(scene["chunk"]), frames_in(opened["chunk"])
    assert scene["chunk"]["ending"] or len(frames) == FRAMES + 1
    assert np.array_equal(frames[: len(whole)], whole[: len(frames)])


@pytest.mark.parametrize("query", [{"lesson": "xor-wall"}, {"seed": "²"}, {"data": "marks.csv"}])
def test_a_link_that_needs_the_service_has_no_scene_of_link(query):
    assert scene_of_link(None, query) is None
