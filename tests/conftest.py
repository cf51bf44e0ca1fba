import os
import sys
from contextlib import ExitStack, closing

import pytest

from perceptron_lab.app.hosts.published.downloads import DownloadError
from perceptron_lab.app.hosts.published.kit import new_kit
from perceptron_lab.models.engine.threads import one_thread
from support.page.reader import Reader
from support.publishing import publish
from support.serving import Server


def pytest_configure(config):
    """Container images often keep no bytecode, which doubles the start of each worker and each server."""
    if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
        # So there is still none beside the source.
        folder = str(config.rootpath / ".pytest_cache" / "bytecode")
        sys.pycache_prefix = os.environ["PYTHONPYCACHEPREFIX"] = folder
        sys.dont_write_bytecode = False


@pytest.fixture(scope="session", autouse=True)
def _matrix_products_on_one_thread():
    """The test workers already fill the cores."""
    with one_thread():
        yield


@pytest.fixture(scope="session")
def server():
    with Server() as running:
        yield running


@pytest.fixture(scope="session")
def published(tmp_path_factory):
    """The path of a published file. It is made through the user's own cache, which it also fills."""
    try:
        new_kit()
    except DownloadError as error:
        if os.environ.get("CI") == "true":
            raise
        pytest.skip(str(error))
    return publish(tmp_path_factory.mktemp("published") / "lab.html")


@pytest.fixture
def read():
    """Opens a link with no browser, for a test that only presses things and reads words."""
    with ExitStack() as readers:
        yield lambda link="": readers.enter_context(closing(Reader())).open(link)
