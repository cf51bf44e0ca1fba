"""Changes a document as a user does, with no page."""

from perceptron_lab.app.experiment.document import changes
from perceptron_lab.app.experiment.document.document import VERSION, read_document


def opened(points, settings, **parts):
    """As a typed link opens."""
    raw = {"version": VERSION, "settings": {"dataset": "own"} | settings, "recommend": True}
    return read_document(raw | parts, points)


def after(document, name, value, visit=None):
    """The document once this setting is changed, at its own moment or at this visit."""
    experiment = document.experiment
    doc = document.to_json() | {"points": experiment.points.to_json()}
    doc |= {} if visit is None else {"moment": {"frame": 0, "visit": visit}}
    changed = changes.with_setting(doc, name, value, experiment.defaults)
    return read_document(changed, experiment.points, experiment)
