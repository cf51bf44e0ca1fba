"""A page's messages reach Python in pieces, and not always in order."""

import json
from types import SimpleNamespace

from perceptron_lab.app.hosts.component.pages import Pages


def open_page():
    """Gives a function that sends a page's message, and the documents that the lab has taken."""
    taken = []
    lab = SimpleNamespace(
        _first_message=dict, _take_goodbye=id, _take_report=lambda report, page: taken.append(report["doc"])
    )
    pages = Pages(lambda message: None)

    def send(**message):
        pages.receive({"page": "a"} | message, lab)

    send(kind="hello")
    return send, taken


def test_pieces_are_joined_in_whatever_order_they_come():
    send, taken = open_page()

    def send_piece(name, at):
        text = json.dumps({"kind": "report", "number": len(taken) + 1, "doc": name})
        send(kind="piece", of=name, at=at, count=3, text=text[16 * at : 16 * (at + 1)])

    for name, at in [("one", 2), ("two", 0), ("one", 0), ("two", 2), ("two", 1), ("one", 1), ("cut", 0)]:
        send_piece(name, at)
    send(kind="goodbye")
    for at in (1, 2):
        send_piece("cut", at)
    assert taken == ["two", "one"]


def test_a_report_that_was_overtaken_counts_only_if_it_brings_points():
    send, taken = open_page()
    for number, doc in [(2, {"paused": 1}), (1, {"playing": 1}), (4, {}), (3, {"points": []})]:
        send(kind="report", number=number, doc=doc)
    assert taken == [{"paused": 1}, {}, {"points": []}]

    send(kind="hello")
    send(kind="report", number=1, doc={"reloaded": 1})
    assert taken[-1] == {"reloaded": 1}
