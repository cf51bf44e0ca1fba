"""A long message reaches Python in pieces."""

import json
from types import SimpleNamespace

from perceptron_lab.app.hosts.component.pages import Pages


def test_pieces_are_joined_in_whatever_order_they_come():
    reports = []
    lab = SimpleNamespace(
        _first_message=dict, _take_goodbye=id, _take_report=lambda report, page: reports.append(report["doc"])
    )
    pages = Pages(lambda message: None)

    def send(name, at):
        text = json.dumps({"kind": "report", "doc": name})[12 * at : 12 * (at + 1)]
        pages.receive({"page": "a", "kind": "piece", "of": name, "at": at, "count": 3, "text": text}, lab)

    pages.receive({"page": "a", "kind": "hello"}, lab)
    for name, at in [("one", 2), ("two", 0), ("one", 0), ("two", 2), ("two", 1), ("one", 1), ("cut", 0)]:
        send(name, at)
    pages.receive({"page": "a", "kind": "goodbye"}, lab)
    for at in (1, 2):
        send("cut", at)
    assert reports == ["two", "one"]
