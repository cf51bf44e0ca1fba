import pytest
from playwright.sync_api import sync_playwright

from support.serving import launch_browser
from support.visitor import Visitor


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launch_browser(playwright)


@pytest.fixture
def visit(browser, server):
    """Opens a link in a browser of its own. Any error on the page fails the test."""
    visitors = []

    def open_link(link="", *, base=server.url, glides=False, **options):
        motion = "no-preference" if glides else "reduce"
        visitors.append(Visitor(browser, base, reduced_motion=motion, **options))
        return visitors[-1].open(link)

    yield open_link
    for visitor in visitors:
        visitor.context.close()
    errors = [error for visitor in visitors for error in visitor.errors]
    # The browser itself logs each failed connection, and some tests stop the server.
    assert not [error for error in errors if not any(word in error for word in ("net::", "ebsocket", "WebSocket"))]
