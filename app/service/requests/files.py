"""Requests that read a file, or make one."""

from typing import Any

from ...experiment.document.document import read_document
from ...experiment.experiment import Experiment
from ...exports import EXPORTS
from ...exports.animation import gif
from ...exports.qr_code import qr_code
from .recording import recording
from .request import Request
from .uploads import close_upload, read_upload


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
