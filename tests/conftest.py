import os

import pytest

from perceptron_lab.app.hosts.published.downloads import DownloadError
from perceptron_lab.app.hosts.published.engine import engine
from perceptron_lab.models.engine.threads import one_thread
from support.publishing import publish
from support.serving import Server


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
        engine(lambda news: None)
    except DownloadError as error:
        if os.environ.get("CI") == "true":
            raise
        pytest.skip(str(error))
    return publish(tmp_path_factory.mktemp("published") / "lab.html")
