"""Requests that read a file, or make one."""

from typing import Any

from ...experiment.document.document import read_document
from ...experiment.experiment import Experiment
from ...exports.images import gif, qr_code
from ...exports.script import script
from ...exports.tables import points_csv, visits_csv
from . import Request
from .recording import recording
from .uploads import close_upload, read_upload

EXPORTS = {"points": points_csv, "visits": visits_csv, "script": script}


def export(experiment: Experiment, kind: str, document: dict[str, Any]) -> Any:
    if kind == "replay":
        return recording(read_document(document, experiment.points.for_others()))
    return EXPORTS[kind](read_document(document, experiment.points, experiment))


REQUESTS = {
    "upload": Request(read_upload, about="page"),
    "close_upload": Request(close_upload, about="page"),
    "export": Request(export, about="experiment"),
    "gif": Request(gif),
    "qr": Request(qr_code, is_shared=True),
}
