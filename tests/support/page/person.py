"""What is the same for a `Visitor`, in a browser, and for a `Reader`, under Node."""

import re

SHOW = """([settings, view, points]) => lab.change("test", (doc) =>
  ({ ...doc, settings, view, points, edits: [], pins: [], moment: { frame: 0, visit: 0 } }))"""
FIELDS = "[...document.querySelectorAll('#weight-sliders [data-number]')].map(({ value }) => +(value || NaN))"
LABELS = "(name) => (name ? views[name].surface : stage.picture).sketch.labels.map((label) => label.text)"


class Person:
    def show(self, settings, points=None, **view):
        """Another scene on the same page, which is much quicker than a new page."""
        self.evaluate(SHOW, [settings, {"speed": 50_000} | view, points])
        return self.rest()

    def train_fast(self):
        return self.choose("Speed", "50,000 a second").click("Train")

    def labels(self, figure=None):
        """The words that are drawn in the picture, or in another figure."""
        return self.evaluate(LABELS, figure)

    @property
    def headline(self):
        return self.text("#headline")

    @property
    def wrong(self):
        return int(re.fullmatch(r"(\d+) of \d+ wrong", self.headline)[1])

    @property
    def weights(self):
        """As the fields show them."""
        return self.evaluate(FIELDS)

    @property
    def exact_weights(self):
        return self.evaluate("Array.from(lab.player.weights)")
