"""Imports go one way, in Python and in the page's scripts, and no folder is crowded."""

import ast
import re
from collections import Counter
from graphlib import TopologicalSorter
from importlib.util import resolve_name

from support.serving import ROOT

# A module may import from its own folder, and from the layers before its own.
PYTHON_LAYERS = [
    ["datasets", "models", "static"],
    ["app.experiment"],
    ["app.reports"],
    ["app.lessons", "app.exports"],
    ["app.exercises"],
    ["app.service"],
    ["app.page"],
    ["app.hosts"],
    ["app.cli", "app.main", "app"],
]
SCRIPT_LAYERS = [
    [""],
    ["model"],
    ["document", "playback", "state"],
    ["drawing", "picture", "wording"],
    ["figures", "page"],
    ["features"],
    ["hosts", "parts.js"],
    ["main.js"],
]
# Each library, and the first layer that may import it.
LIBRARIES = {"bokeh": "app.page", "panel": "app.hosts", "tornado": "app.hosts", "threading": "app.hosts"}
NAMES_THE_LAB = r"[{:(] ?(Lab|Connection)[})]|lab/state/lab\.js|\{Lab\}"


def place_of(name, layers, separator):
    """The number of its layer, and its folder there."""
    folders = [
        (number, folder)
        for number, layer in enumerate(layers)
        for folder in layer
        if f"{name}{separator}".startswith(f"{folder}{separator}") or (not folder and separator not in name)
    ]
    return max(folders, key=lambda found: len(found[1]))


def python_imports():
    for path in (path for top in ("app", "datasets", "models") for path in (ROOT / top).rglob("*.py")):
        parts = path.relative_to(ROOT).with_suffix("").parts
        module, package = ".".join(parts), ".".join(("perceptron_lab", *parts[:-1]))
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((module, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                source = resolve_name("." * node.level + (node.module or ""), package)
                yield from ((module, f"{source}.{alias.name}") for alias in node.names)


def test_python_imports_go_one_way():
    wrong = []
    for module, imported in python_imports():
        layer, folder = place_of(module, PYTHON_LAYERS, ".")
        library, _, name = imported.partition(".")
        if library == "perceptron_lab":
            other_layer, other_folder = place_of(name, PYTHON_LAYERS, ".")
            is_allowed = other_layer < layer or other_folder == folder
        elif library in LIBRARIES:
            is_allowed = place_of(LIBRARIES[library], PYTHON_LAYERS, ".")[0] <= layer
        else:
            is_allowed = library != "scipy"
        if not is_allowed:
            wrong.append(f"{module} imports {imported}")
    assert wrong == []


def scripts():
    folder = ROOT / "static" / "js"
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in folder.rglob("*.js")}


def script_imports():
    """Types in comments load nothing, so they may point either way."""
    return {
        name: re.findall(r'^(?:import|export|\}).*"lab/(.+)"$', source, re.MULTILINE)
        for name, source in scripts().items()
    }


def test_script_imports_go_one_way():
    imports = script_imports()
    assert "state/lab.js" in imports["main.js"]
    wrong = [
        f"{name} imports {other}"
        for name, others in imports.items()
        for other in others
        if place_of(other, SCRIPT_LAYERS, "/")[0] > place_of(name, SCRIPT_LAYERS, "/")[0]
    ]
    assert wrong == []
    # This raises an error if some modules import each other in a circle.
    TopologicalSorter(imports).prepare()


def test_a_feature_is_imported_by_no_script_outside_it():
    """So it loads only when it is used. What two features share belongs in a layer below them."""
    pairs = [(name, other) for name, others in script_imports().items() for other in others]
    of_features = [(name, other) for name, other in pairs if other.startswith("features/")]
    assert of_features
    assert [pair for pair in of_features if pair[0].split("/")[:2] != pair[1].split("/")[:2]] == []


def test_no_folder_has_over_20_files():
    tops = ("app", "datasets", "models", "static", "tests")
    paths = (path for top in tops for path in (ROOT / top).rglob("*"))
    counts = Counter(path.parent for path in paths if path.is_file() and path.suffix != ".pyc")
    assert {folder: count for folder, count in counts.items() if count > 20} == {}


def test_only_the_served_host_and_the_canvas_reach_into_bokeh():
    users = {name for name, source in scripts().items() if re.search(r"\bBokeh\.\w", source)}
    assert users == {"hosts/served.js", "drawing/canvas.js"}
    inner = ("bokeh.document", "bokeh.server", "bokeh.protocol", "panel.io")
    users = {module for module, imported in python_imports() if imported.startswith(inner)}
    assert all(module.startswith("app.hosts.served.") for module in users)


def test_no_part_of_the_page_is_handed_the_lab():
    """They know it by `now`, and change it by `actions`."""
    holders = {
        name.partition("/")[0] for name, source in scripts().items() if re.search(NAMES_THE_LAB, source)
    }
    assert holders == {"main.js", "types.js", "state", "document", "playback", "hosts"}
