"""A wheel holds all that the page needs, under the one name."""

import shutil
import subprocess
import sys
import zipfile

from support.client import Client, run
from support.serving import ROOT, Server

FOLDERS = ("app", "datasets", "models", "static")
# Without `site`, the editable install's import hook is not loaded, so only the wheel can answer.
FROM_THE_WHEEL = "import sys; sys.path[:0] = {!r}; from perceptron_lab.app.cli import main; main()"


def test_the_wheel_serves_the_page_from_any_folder(tmp_path):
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

    async def first_card(url):
        client = await Client(url).connect()
        await client.open(dataset="penguins")
        card = await client.ask("card", name="xor-wall", text=None, number=1)
        client.close()
        return card["lesson"]

    paths = [str(tmp_path / "installed"), *(path for path in sys.path if path.endswith("site-packages"))]
    command = [sys.executable, "-S", "-c", FROM_THE_WHEEL.format(paths), "--no-browser", "--port", "{port}"]
    with Server(command=command) as served:
        assert run(first_card(served.url)) == "The XOR wall"
