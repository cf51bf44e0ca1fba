"""A room on the server: what it relays, who may do what, and its limits."""

import asyncio
import json
import re
from contextlib import asynccontextmanager
from http.client import HTTPConnection
from itertools import islice, product
from urllib.parse import urlsplit

import pytest
from tornado.httpclient import AsyncHTTPClient, HTTPClientError
from tornado.web import Application
from tornado.websocket import websocket_connect

from perceptron_lab.app.hosts.served import room, room_routes, rooms, routes
from perceptron_lab.app.hosts.served.visitor import page_template, shared
from perceptron_lab.app.page.markup import page_html
from support.client import run
from support.rooms import VOTE, Dismissed, Peer, Phone, Teacher
from support.serving import ROOT, free_port

ZIPPED = {"Accept-Encoding": "gzip"}
LINES = {"round": "second", "kind": "line", "limits": [[-3, 3]] * 4, "isOpen": True}


@pytest.fixture(autouse=True)
def quick(monkeypatch, caplog):
    monkeypatch.setattr(room, "HASH_ROUNDS", 1)
    monkeypatch.setattr(room, "GATHERING", 0.001)
    yield
    assert [record for record in caplog.get_records("call") if record.levelname == "ERROR"] == []


@asynccontextmanager
async def serving():
    """The rooms alone, with nothing remembered from any other. It gives their address, and them."""
    application, port = Application(), free_port()
    server = application.listen(port, "127.0.0.1")
    served = room_routes.offer_rooms(application, routes.Connections(server, application), shared.jobs)
    try:
        yield f"http://127.0.0.1:{port}/", served
    finally:
        server.stop()


async def voting(url, count=1, question=VOTE):
    teacher = await Teacher().open(url)
    teacher.send(question=question)
    phones = [await Phone().join(url, teacher.code) for _ in range(count)]
    for phone in phones:
        assert await phone.next("question") == question
    return teacher, *phones


def in_rooms(test):
    async def with_server():
        async with serving() as (url, served):
            await test(url, served)

    run(with_server())


def test_a_phone_counts_once_and_only_the_teacher_gives_its_receipt():
    async def test(url, _):
        teacher, one, other = await voting(url, 2)
        await one.answer([1])
        await one.join(url, teacher.code)
        await one.answer([2])
        await other.answer([3])
        await other.answer([1], round="another")
        assert await teacher.hears(2) == [[2], [3]]
        teacher.send(round="first", receipts={one.member: "one's"})
        teacher.send(round="first", receipts={other.member: "the other's"})
        assert await one.receive() == {"round": "first", "receipt": "one's"}
        assert await other.receive() == {"round": "first", "receipt": "the other's"}

    in_rooms(test)


def test_a_late_phone_gets_the_latest_question_and_picture_and_nobody_elses_answer():
    async def test(url, _):
        teacher, early = await voting(url)
        await early.answer([2])
        teacher.send(picture="first")
        teacher.send(picture="second")
        while await early.next("picture") != "second":
            pass
        late = await Phone().join(url, teacher.code)
        late.send()
        assert [await late.receive() for _ in range(3)] == [{"question": VOTE}, {"picture": "second"}, {}]

    in_rooms(test)


def test_answers_wait_for_a_teacher_who_is_away():
    async def test(url, _):
        teacher, phone = await voting(url)
        teacher.close()
        assert await phone.next("hasTeacher") is False
        await phone.answer([3])
        await teacher.open(url)
        assert await teacher.hears(1) == [[3]]

    in_rooms(test)


def test_answers_reach_the_teacher_under_their_own_round(monkeypatch):
    monkeypatch.setattr(room, "GATHERING", 60)

    async def test(url, _):
        teacher, phone = await voting(url)
        await phone.answer([3])
        teacher.send(question=LINES)
        member = str(phone.member)
        assert await teacher.receive() == {
            "round": "first",
            "answers": {member: [3]},
            "present": {member: True},
        }

    in_rooms(test)


def test_only_the_key_opens_a_room_even_on_a_server_that_has_forgotten_it():
    async def test(url, _):
        teacher, phone = await voting(url)
        async with serving() as (restarted, _):
            for where in (url, restarted):
                with pytest.raises(Dismissed, match="invalid"):
                    await Teacher(teacher.code).open(where)
            with pytest.raises(Dismissed, match="unknown"):
                await phone.join(restarted, teacher.code)
            await teacher.open(restarted)
            teacher.send(question=VOTE)
            await phone.join(restarted, teacher.code)
            await phone.next("question")
            await phone.answer([1])

    in_rooms(test)


def test_another_key_with_the_same_code_gets_neither_the_room_nor_its_phones(monkeypatch):
    monkeypatch.setattr(rooms, "code_of", lambda key: "K7QM2XPC")

    async def test(url, _):
        teacher, phone = await voting(url)
        with pytest.raises(Dismissed, match="invalid"):
            await Teacher().open(url)
        async with serving() as (restarted, _):
            await Teacher().open(restarted)
            with pytest.raises(Dismissed, match="unknown"):
                await phone.join(restarted, teacher.code)

    in_rooms(test)


def test_the_newest_page_with_the_key_steers():
    async def test(url, _):
        teacher, phone = await voting(url)
        copy = Teacher(teacher.code)
        copy.key = teacher.key
        await copy.open(url)
        with pytest.raises(Dismissed, match="replaced"):
            await teacher.next("never")
        copy.send(end=True)
        with pytest.raises(Dismissed, match="ended"):
            await phone.next("never")

    in_rooms(test)


BAD_VOTES = [
    [0],
    [4],
    [1.5],
    [True],
    ["1"],
    [None],
    [[1]],
    [],
    [1, 2],
    1,
    {"1": 1},
    [float("nan")],
    [10**200],
]
BAD_LINES = [[0, 0, 1], [1, 1, 1.0, 1], [0, 0, 1, 4], [0, 0, 1, float("inf")]]


def test_a_phone_can_send_only_numbers_that_answer_the_question():
    async def test(url, _):
        steering = [
            {"question": LINES},
            {"picture": "x"},
            {"end": True},
            {"round": 1, "answer": [1]},
            {"round": "first", "receipts": {}},
        ]
        votes = [{"round": "first", "answer": bad} for bad in BAD_VOTES] + [
            {"round": "first", "answer": [1], "name": "A"}
        ]
        for question, texts in [
            (VOTE, [*map(json.dumps, steering + votes), "[]", "{", "[" * 250]),
            (LINES, [json.dumps({"round": "second", "answer": bad}) for bad in BAD_LINES]),
        ]:
            teacher, phone = await voting(url, 1, question)
            for text in texts:
                phone.socket.write_message(text)
                with pytest.raises(Dismissed, match="invalid"):
                    await phone.receive()
                await phone.join(url, teacher.code)
                assert await phone.next("question") == question
            phone.send(round="first", answer=[1] * 200)
            with pytest.raises(Dismissed, match="lost"):
                await phone.receive()
        await phone.join(url, teacher.code)
        await phone.answer([0, 0, 1, -2.5], round="second")
        assert await teacher.hears(1) == [[0, 0, 1, -2.5]]

    in_rooms(test)


def test_a_malformed_hello_or_question_is_refused():
    async def test(url, _):
        teacher = await Teacher().open(url)
        hellos = [
            ("phone", {"member": "Ada"}),
            ("phone", {"member": 1, "seal": "x"}),
            ("teacher", {"key": "é"}),
        ]
        for role, hello in hellos:
            await (peer := Peer()).connect(url, role, teacher.code, hello)
            with pytest.raises(Dismissed, match="invalid"):
                await peer.receive()
        for question in (
            None,
            {},
            VOTE | {"kind": []},
            VOTE | {"limits": [[1]]},
            LINES | {"limits": [[0, 1]]},
        ):
            teacher.send(question=question)
            with pytest.raises(Dismissed, match="invalid"):
                await teacher.receive()
            await teacher.open(url)

    in_rooms(test)


def test_trying_codes_stops_at_a_limit_that_spares_members_and_other_addresses(monkeypatch):
    monkeypatch.setattr(rooms, "MAX_WRONG_CODES", 3)

    async def test(url, served):
        teacher, member = await voting(url)
        first, *others = map("".join, islice(product(room.LETTERS, repeat=8), 3))
        # A class that waits for one room makes one try.
        for code in [first] * 5 + others:
            with pytest.raises(Dismissed, match="unknown"):
                await Phone().join(url, code)
        for code in (first, teacher.code):
            with pytest.raises(Dismissed, match="tries"):
                await Phone().join(url, code)
        await member.join(url, teacher.code)
        await Phone().join(url, teacher.code, **{"X-Real-IP": "192.0.2.1"})
        served.pass_a_minute()
        await Phone().join(url, teacher.code)

    in_rooms(test)


def test_trying_keys_stops_at_a_limit_that_spares_an_open_rooms_teacher(monkeypatch):
    monkeypatch.setattr(rooms, "MAX_KEYS", 2)

    async def test(url, _):
        teacher = await Teacher().open(url)
        with pytest.raises(Dismissed, match="tries"):
            await Teacher().open(url)
        await teacher.open(url)

    in_rooms(test)


def test_a_full_room_still_takes_its_own_members(monkeypatch):
    monkeypatch.setattr(room, "MAX_MEMBERS", 2)

    async def test(url, _):
        teacher, member, _ = await voting(url, 2)
        with pytest.raises(Dismissed, match="full"):
            await Phone().join(url, teacher.code)
        await member.join(url, teacher.code)

    in_rooms(test)


def test_those_who_left_without_answering_take_no_place(monkeypatch):
    monkeypatch.setattr(room, "MAX_MEMBERS", 2)

    async def test(url, _):
        teacher, phone = await voting(url)
        await phone.answer([1])
        for _ in range(4):
            phone.close()
            while (await teacher.next("present")).get(str(phone.member)) is not False:
                pass
            phone = await Phone().join(url, teacher.code)
        with pytest.raises(Dismissed, match="full"):
            await Phone().join(url, teacher.code)

    in_rooms(test)


def test_at_the_limit_of_rooms_only_an_empty_one_makes_way(monkeypatch):
    monkeypatch.setattr(rooms, "MAX_ROOMS", 1)

    async def test(url, _):
        teacher = await Teacher().open(url)
        with pytest.raises(Dismissed, match="busy"):
            await Teacher().open(url)
        teacher.send(unknown=1)
        with pytest.raises(Dismissed):
            await teacher.receive()
        await Teacher().open(url)

    in_rooms(test)


def test_a_socket_that_never_says_hello_is_closed(monkeypatch):
    monkeypatch.setattr(room_routes, "HELLO_SECONDS", 0.05)

    async def test(url, _):
        silent = await websocket_connect(f"ws{url.removeprefix('http')}room/phone")
        assert await silent.read_message() is None

    in_rooms(test)


def test_every_socket_counts_toward_the_limit_and_an_idle_one_is_closed(monkeypatch):
    for name, value in {"MAX_SOCKETS": 6, "SPARE_SOCKETS": 2, "IDLE_SECONDS": 1}.items():
        monkeypatch.setattr(routes, name, value)

    async def test(url, _):
        def connect():
            return asyncio.open_connection("127.0.0.1", urlsplit(url).port)

        teacher, phone = await voting(url)
        idle = [await connect() for _ in range(2)]
        with pytest.raises(Dismissed, match="busy"):
            await Phone().join(url, teacher.code)
        await teacher.open(url)
        idle += [await connect() for _ in range(6)]
        with pytest.raises(Exception, match=r"(?i)closed|reset"):
            await AsyncHTTPClient().fetch(f"{url}join")
        await phone.answer([2])
        for reader, writer in idle:
            assert await reader.read() == b""
            writer.close()
        await Phone().join(url, teacher.code)
        assert await teacher.hears(1) == [[2]]

    in_rooms(test)


def test_a_download_leaves_no_socket_open(server):
    for path in ("/join", "/static/extensions/perceptron-lab/maths.woff2"):
        browser = HTTPConnection("localhost", server.port)
        browser.request("GET", path)
        with browser.getresponse() as response:
            assert (response.status, response.will_close) == (200, True)


def test_a_phone_that_sends_too_fast_is_cut_off():
    async def test(url, _):
        _, phone = await voting(url)
        for _ in range(room_routes.PhoneSocket.max_messages - 1):
            await phone.answer([1])
        with pytest.raises(Dismissed, match="fast"):
            await phone.answer([1])

    in_rooms(test)


def test_a_phone_that_falls_far_behind_is_cut_off_and_the_others_go_on(monkeypatch):
    monkeypatch.setattr(room_routes, "MAX_UNSENT", 400_000)

    async def test(url, _):
        teacher, stalled, reading = await voting(url, 2)
        pictures = [f"{number:0190000}" for number in range(120)]
        for picture in pictures:
            teacher.send(picture=picture)
            assert await reading.next("picture") == picture
        with pytest.raises(Dismissed, match="lost"):
            await stalled.next("never")
        await stalled.join(url, teacher.code)
        assert await stalled.next("picture") == pictures[-1]

    in_rooms(test)


def test_an_idle_room_ends(monkeypatch):
    async def test(url, served):
        teacher, phone = await voting(url)
        served.pass_a_minute()
        await phone.answer([1])
        monkeypatch.setattr(rooms, "IDLE", 0)
        served.pass_a_minute()
        for peer in (teacher, phone):
            with pytest.raises(Dismissed, match="idle"):
                await peer.next("never")
        with pytest.raises(Dismissed, match="ended"):
            await phone.join(url, teacher.code)
        with pytest.raises(Dismissed, match="unknown"):
            await Phone().join(url, teacher.code)

    in_rooms(test)


def test_a_class_of_500_behind_one_address_meets_no_limit(server):
    async def test():
        teacher, *phones = await voting(server.url, 500)
        await asyncio.gather(*(phone.answer([1 + at % 3]) for at, phone in enumerate(phones)))
        assert await teacher.hears(500) == [[1]] * 167 + [[2]] * 167 + [[3]] * 166
        for peer in (teacher, *phones):
            peer.close()

    run(test())


def test_a_phones_page_is_small_and_other_sites_get_no_socket(server):
    async def test():
        fetch = AsyncHTTPClient().fetch
        page = await fetch(f"{server.url}?room=K7QM2XPC", decompress_response=False, headers=ZIPPED)
        assert len(page.body) < 20_000
        assert (await fetch(f"{server.url}join")).body == (await fetch(f"{server.url}?room=")).body
        for headers in ({"Origin": "http://other.example"}, {"Host": "other.example"}):
            with pytest.raises(HTTPClientError, match="403"):
                await Teacher().open(server.url, **headers)

    run(test())


def test_only_a_host_with_the_routes_offers_a_room():
    pages = [page_template(True).render(doc={}), page_template(False).render(doc={}), page_html("published")]
    assert ['id="open-room"' in page for page in pages] == [True, False, False]


def test_the_page_has_words_for_every_reason():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "app/hosts/served").glob("room*.py"))
    given = set(re.findall(r'(?:Closed|dismiss|\.end)\(.*"(\w+)"\)', source))
    worded = set(
        re.findall(r"(\w+): \{ words", (ROOT / "static/js/features/room/socket.js").read_text("utf-8"))
    )
    assert given == worded - {"lost"}
