import pytest
from playwright.sync_api import sync_playwright

from support.serving import HEADLESS_SHELL, launch_browser
from support.visitor import Visitor


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch_browser(playwright, HEADLESS_SHELL)


@pytest.fixture(scope="session")
def warm_context(browser):
    """Its cache holds Bokeh, which halves the time to open a page."""
    return browser.new_context(reduced_motion="reduce")


@pytest.fixture
def visit(browser, warm_context, server):
    """Opens a link in a new tab, or with any option in a fresh browser. A page error fails the test."""
    visitors = []

    def open_link(link="", *, base=server.url, size=(1280, 720), fresh=False, **options):
        context = (
            browser.new_context(**{"reduced_motion": "reduce"} | options)
            if fresh or options
            else warm_context
        )
        visitors.append(Visitor(context, base, size))
        return visitors[-1].open(link)

    yield open_link
    for visitor in visitors:
        if visitor.context is not warm_context:
            visitor.context.close()
    for page in warm_context.pages:
        page.close()
    errors = [error for visitor in visitors for error in visitor.errors]
    # The browser itself logs each failed connection, and some tests stop the server.
    assert not [
        error for error in errors if not any(word in error for word in ("net::", "ebsocket", "WebSocket"))
    ]
