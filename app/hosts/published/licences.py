"""The licences of all that a published file holds."""

import re
import zipfile
from importlib import metadata
from importlib.resources import files

from .... import datasets, static
from .downloads import PYODIDE, Package

LICENCE_FILE = re.compile(r"licen[cs]e[^/]*$|/COPYING$", re.IGNORECASE)


def of_wheels(wheels: dict[Package, zipfile.ZipFile]) -> str:
    """A text that a wheel holds twice is given once."""
    sections: dict[str, str] = {}
    for package, wheel in wheels.items():
        for name in filter(LICENCE_FILE.search, wheel.namelist()):
            if not name.endswith("/"):
                text = wheel.read(name).decode(errors="replace")
                sections.setdefault(f"{package}{text}", _section(f"{package}: {name}", text))
    return "".join(sections.values())


def of_the_rest() -> str:
    notices = sorted((files(__package__ or "") / "notices").iterdir(), key=lambda entry: entry.name)
    texts = {
        "Perceptron Lab": _installed_licence("perceptron-lab", "LICENSE"),
        "The fonts, Inter and Noto Sans Math": (files(static) / "fonts" / "OFL.txt").read_text("utf-8"),
        "The penguins and the digits": (files(datasets) / "bundled" / "LICENSE.txt").read_text("utf-8"),
        "BokehJS": _installed_licence("bokeh", "LICENSE.txt"),
        str(PYODIDE): "\n\n".join(entry.read_text(encoding="utf-8") for entry in notices),
    }
    return "".join(_section(title, text) for title, text in texts.items())


def _installed_licence(distribution: str, name: str) -> str:
    installed = metadata.distribution(distribution)
    return installed.read_text(f"licenses/{name}") or installed.read_text(name) or ""


def _section(title: str, text: str) -> str:
    return f"{'=' * 80}\n{title}\n{'=' * 80}\n\n{text.strip()}\n\n"
