"""A wheel holds all that the page needs, under the one name."""

import filecmp
import shutil
import subprocess
import sys
import zipfile

import pytest

from support.client import Client, run
from support.serving import ROOT, Server

FOLDERS = ("app", "datasets", "models", "static")
# Without `site`, the editable install's import hook is not loaded, so only the wheel can answer.
FROM_THE_WHEEL = "import sys; sys.path[:0] = {!r}; from perceptron_lab.app.cli import main; main()"


@pytest.fixture(scope="module")
def command(tmp_path_factory):
    """`perceptron-lab`, as a wheel installs it."""
    tmp_path = tmp_path_factory.mktemp("wheel")
    source = tmp_path / "source"
    for folder in FOLDERS:
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    files = {f"perceptron_lab/{path.relative_to(source).as_posix()}" for path in source.glob("*/**/*.*")}
    build = "from setuptools import build_meta; build_meta.build_wheel('..')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)

    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info" not in name} == files
        wheel.extractall(tmp_path / "installed")
    paths = [str(tmp_path / "installed"), *(path for path in sys.path if path.endswith("site-packages"))]
    return [sys.executable, "-S", "-c", FROM_THE_WHEEL.format(paths)]


def test_the_wheel_serves_the_page_from_any_folder(command):
    async def first_card(url):
        client = await Client(url).connect()
        await client.open(dataset="penguins")
        card = await client.ask("card", name="xor-wall", text=None, number=1)
        client.close()
        return card["lesson"]

    with Server(command=[*command, "--no-browser", "--port", "{port}"]) as served:
        assert run(first_card(served.url)) == "The XOR wall"


@pytest.mark.usefixtures("published")
@pytest.mark.slow
def test_the_wheel_publishes_the_same_file_as_the_clone(command, tmp_path):
    subprocess.run([*command, "publish", "lab.html"], cwd=tmp_path, check=True, capture_output=True)
    # In a fresh process too, since Bokeh numbers its models as it makes them.
    from_the_clone = [sys.executable, "-m", "perceptron_lab.app.cli", "publish", "clone.html"]
    subprocess.run(from_the_clone, cwd=tmp_path, check=True, capture_output=True)
    assert filecmp.cmp(tmp_path / "lab.html", tmp_path / "clone.html", shallow=False)
