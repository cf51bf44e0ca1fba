"""A class on phones, and a server or a network that goes away."""

import io
from urllib.parse import urlsplit

import numpy as np
import pytest
import zxingcpp
from PIL import Image

from support.relay import Relay
from support.rooms import classroom_at
from support.serving import Server, wait_until

PHONE = {"size": (390, 844), "has_touch": True, "is_mobile": True, "device_scale_factor": 2}


def joining_line(served):
    wait_until(lambda: "Others on this network" in served.log)
    return served.log.splitlines()[-1]


def swipe(visitor, start, end):
    touch = visitor.context.new_cdp_session(visitor.page)
    for step, (x, y) in enumerate(np.linspace(start, end, 6)):
        kind = "touchMove" if step else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    return visitor.rest()


def wait_for_offline(visitor, state="visible"):
    visitor.page.get_by_text("Offline.").wait_for(state=state)
    return visitor.rest()


def test_the_room_starts_where_the_teacher_is_and_solves_or_by_touch(visit):
    with classroom_at("192.0.2.7", "192.0.2.8") as served:
        likeliest, other = (f"http://192.0.2.{last}:{served.port}/" for last in (7, 8))
        assert joining_line(served).endswith(f"can open {likeliest} or {other}")
        teacher = visit(base=served.url).click("OR", "Step", "Share")
        code = Image.open(io.BytesIO(teacher.page.get_by_alt_text("QR code").screenshot()))
        link = urlsplit(zxingcpp.read_barcode(code).text)
        assert link.geturl().startswith(likeliest)

        student = visit(link._replace(netloc=f"localhost:{served.port}").geturl(), **PHONE)
        assert student.weights == teacher.weights
        assert student.page.evaluate("document.documentElement.scrollWidth") == 390
        foot, tip = student.arrow
        swipe(student, tip, foot + np.array([60, -60]))
        foot, _ = student.arrow
        sideways = np.array([50, 50])
        swipe(student, foot + sideways, student.place(0.25, 0.25) + sideways)
        assert student.headline == "0 of 4 wrong"


def test_a_classroom_with_no_network_says_so():
    with classroom_at() as served:
        assert joining_line(served).endswith("cannot join: there is no network.")


def test_points_can_be_drawn_by_touch(visit):
    student = visit("?dataset=own&tab=own", **PHONE)
    student.page.touchscreen.tap(*student.place(1, 1))
    swipe(student.rest(), student.place(1, 1), student.place(1, -2))
    assert student.page.evaluate("lab.doc.points.rows") == [[1, -2, 1]]


@pytest.mark.slow
def test_the_work_outlives_the_server(visit):
    with Server() as served:
        visitor = visit("?dataset=blobs&activation=sigmoid&speed=20", base=served.url).click("Your own")
        visitor.page.mouse.click(*visitor.place(-2, 2))
        visitor.rest().click("Done").button("Train").click()
        visitor.page.wait_for_function("lab.player.moment.frame > 5")
        served.stop()
        visitor.page.get_by_text("Offline.").wait_for()
        visitor.press("Space").click("Step", "Step", "Back")
        before = visitor.text("#subline"), visitor.exact_weights, visitor.page.evaluate("lab.doc.points")

        foot, tip = visitor.arrow
        assert visitor.drag(tip, 2 * foot - tip).exact_weights != before[1]
        visitor.click("Back")
        served.start()
        wait_for_offline(visitor, "hidden")
        assert (
            visitor.text("#subline"),
            visitor.exact_weights,
            visitor.page.evaluate("lab.doc.points"),
        ) == before
        assert visitor.train_fast().text("#subline").endswith("update 10,100")


@pytest.mark.slow
def test_a_silent_network_is_noticed_and_a_drag_made_meanwhile_is_kept(visit, server):
    with Relay(server.port) as network:
        visitor = visit(base=network.url).click("Step")
        network.is_dead = True
        wait_for_offline(visitor).type("b, typed", 2.5)
        network.is_dead = False
        wait_for_offline(visitor, "hidden")
        assert visitor.page.evaluate("lab.doc.edits[0].weights[2]") == 2.5
        assert visitor.train_fast().wrong == 0


def test_a_newcomer_to_a_full_server_is_told_so(visit):
    with Server(env={"PERCEPTRON_LAB_MAX_PAGES": "1"}) as served:
        inside = visit(base=served.url)
        newcomer = inside.context.new_page()
        newcomer.goto(served.url)
        assert "Perceptron Lab is full" in newcomer.inner_text("h1")
        assert inside.click("OR").train_fast().wrong == 0
        inside.page.close()
        wait_until(lambda: newcomer.reload() and "full" not in newcomer.inner_text("h1"))
