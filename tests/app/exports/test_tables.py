"""The CSV exports."""

import csv
import io

from perceptron_lab.app.experiment.document.document import read_document
from perceptron_lab.app.exports.tables import visits_csv


def document_of(points=None, **settings):
    return read_document({"version": 1, "settings": settings}, points)


def cells(text, separator=","):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff")), delimiter=separator))


def test_the_table_of_visits():
    steps = visits_csv(document_of(dataset="or", start="zero"))
    header, *rows = cells("".join(step for step in steps if isinstance(step, str)))
    assert dict(zip(header, rows[-1], strict=True)).items() >= {("visit", "16"), ("w₁", "0.1"), ("b", "0.0")}
    assert sum(row[header.index("update")] == "yes" for row in rows) == 4
