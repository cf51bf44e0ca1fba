"""What a page's Publish puts into a file, and who may ask for one."""

from types import SimpleNamespace

import pytest

from perceptron_lab.app.experiment.document.document import VERSION
from perceptron_lab.app.experiment.document.own_points import OwnPoints
from perceptron_lab.app.experiment.settings.parameters import InputError
from perceptron_lab.app.hosts.published.publication import publication_of
from perceptron_lab.app.hosts.served.network import is_from_this_computer
from support.client import Client, LocalClient, Refused, run
from support.serving import Server

POINTS = {"rows": [[1, 2, 0], [3, 4, 1], [5, 1, 1]], "unused": ["therapy"]}
LAB_POINTS = OwnPoints.from_json({"rows": [[7, 7, 0], [8, 9, 1]]})
PLAIN = 'title = "{}"\n[[card]]\ntitle = "One"\n'
ON_LAB_POINTS = PLAIN.format("Ours") + 'settings = { dataset = "own" }\n'


def document(view=None, visit=0, **settings):
    moment = {"frame": visit, "visit": visit}
    work = {"settings": settings, "points": POINTS, "edits": [], "moment": moment, "pins": []}
    return work | {"version": VERSION, "view": view or {}}


def published(work=None, text=None, others=None):
    lesson = text and {"name": "own", "text": text}
    return publication_of(LAB_POINTS, work or document(dataset="own"), others or {}, lesson)


def test_a_scene_takes_only_the_points_on_screen_and_no_name_of_a_column_left_out():
    assert published(document(dataset="xor")).preset.points is None
    points = published().preset.points.to_json()
    assert (points["rows"], points["unused"]) == (POINTS["rows"], [""])


def test_a_lesson_opened_by_its_number_is_published_by_its_name():
    assert publication_of(None, document(), {}, {"name": "4", "text": None}).lesson == "xor-wall"


def test_a_lesson_takes_none_of_the_work_under_it_and_the_labs_points_only_if_it_uses_them():
    preset = published(document(dataset="own", lr=0.37), PLAIN.format("Mine")).preset
    assert (preset.settings, preset.points) == ({}, None)
    assert published(text=ON_LAB_POINTS).preset.points.to_json()["rows"] == [[7, 7, 0], [8, 9, 1]]
    with pytest.raises(InputError, match="one set of data"):
        published(others={"ours": ON_LAB_POINTS})


def test_a_practice_starts_afresh_with_no_answers():
    view = {"practice": "on", "answers": "w", "present": "on"}
    publication = published(document(view, visit=1, dataset="and", start="zero", lr=1))
    assert publication.document.view == {"practice": "on"}
    assert publication.document.moment == {"frame": 0, "visit": 0}
    assert publication.graded().total == 24


@pytest.mark.parametrize(
    ("title", "name"),
    [("../Week 3: SVMs?", "week-3-svms"), ("XOR wall", "my-xor-wall"), ("Own", "my-own"), ("?", "lesson")],
)
def test_a_lesson_is_named_after_its_title(title, name):
    assert published(text=PLAIN.format(title)).lesson == name


def test_a_faulty_card_is_named_and_refused():
    with pytest.raises(InputError, match=r"“Mine” cannot be published yet\. Card 1: "):
        published(text=PLAIN.format("Mine") + "settings = { lr = -1 }")


async def ask(client):
    return (await client.ask("publish", document=document(dataset="xor"), lessons={}, lesson=None))["holds"]


def may_publish(url, **connection):
    async def outcome():
        client = await Client(url).connect(**connection)
        try:
            return await ask(client) == "Anyone who has the file can see your settings."
        except Refused as refusal:
            return "cannot publish" not in str(refusal)
        finally:
            client.close()

    return run(outcome())


def test_only_a_page_on_the_servers_own_computer_may_publish(server):
    assert may_publish(server.url)
    assert not may_publish(server.url, headers={"X-Forwarded-For": "192.0.2.7"})
    # A proxy that adds no header still passes on the address that the visitor opened.
    assert not may_publish(server.url, origin="http://192.0.2.1", headers={"Host": "192.0.2.1"})
    # A student on the network who claims to be at localhost.
    assert not is_from_this_computer(SimpleNamespace(remote_ip="192.0.2.7", headers={"Origin": server.url}))
    with pytest.raises(Refused, match="cannot publish"):
        run(ask(LocalClient()))


def test_nobody_may_publish_on_a_server_that_is_behind_a_proxy():
    with Server("--allow-host", "lab.example") as proxied:
        assert not may_publish(proxied.url)
