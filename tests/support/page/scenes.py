"""Scenes set from a test, on a page that is already open."""

OPEN = """([settings, view, points]) => lab.change("test", (doc) =>
  ({ ...doc, settings, view, points, edits: [], pins: [], moment: { frame: 0, visit: 0 } }))"""


def show(visitor, settings, points=None, **view):
    """Another scene on the same page, which is much quicker than a new visit."""
    visitor.page.evaluate(OPEN, [settings, {"speed": 50_000} | view, points and {"rows": points}])
    return visitor.rest()
