import re

import pytest
from playwright.sync_api import expect, sync_playwright

from support.page.tabs import Tabs
from support.publishing import PatientVisitor, StaticSite
from support.serving import HEADLESS_SHELL, launch_browser
from support.visitor import Visitor

# Its own limit is 5 seconds, which a busy machine can pass.
expect.set_options(timeout=60_000)
# What the browser itself logs when a test stops the server or cuts the network.
LOST_CONNECTION = re.compile(
    r"Failed to load resource: net::ERR_(CONNECTION_\w+|EMPTY_RESPONSE|INTERNET_DISCONNECTED)$"
    r"|Failed to load resource: net::ERR_SOCKET_NOT_CONNECTED$"
    r"|WebSocket connection to '\S+' failed: "
)
HAS_PASSED = pytest.StashKey[bool]()
# These run against a published file as well as the server. Each of their visits starts an engine.
MAIN_JOBS = {
    "test_exports.py": ["test_the_replay_plays_from_disk_with_no_network"],
    "test_own_data.py": ["test_an_exercise_can_be_typed_from_a_book"],
    "test_picture.py": ["test_training_goes_on_from_a_hand_edit"],
    "test_practice.py": ["test_another_one_follows_the_rule_on_screen"],
    "test_tabs.py": ["test_compare_shows_four_lines_that_move_together"],
    "test_upload.py": ["test_files_that_need_a_choice_or_are_refused"],
}


def pytest_generate_tests(metafunc):
    jobs = MAIN_JOBS.get(metafunc.definition.path.name, [])
    if renamed := [name for name in jobs if not hasattr(metafunc.module, name)]:
        raise LookupError(f"MAIN_JOBS in tests/browser/conftest.py names a test that is gone: {renamed[0]}")
    if metafunc.function.__name__ in jobs:
        metafunc.parametrize(
            "host", ["served", pytest.param("published", marks=pytest.mark.slow)], indirect=True
        )


@pytest.fixture(scope="session")
def published_url(published):
    with StaticSite({"/any/folder/lab.html": published.read_bytes()}) as site:
        yield f"{site.url}/any/folder/lab.html"


@pytest.fixture
def host(request):
    """The lab's address, and the kind of visitor that it needs."""
    if getattr(request, "param", "served") == "published":
        return request.getfixturevalue("published_url"), PatientVisitor
    return request.getfixturevalue("server").url, Visitor


@pytest.fixture(scope="session", autouse=True)
def no_maths_font(tmp_path_factory):
    """Many computers have none. Browsers on Linux read this setting."""
    settings = tmp_path_factory.mktemp("fonts") / "fonts.conf"
    settings.write_text(
        "<fontconfig><include>/etc/fonts/fonts.conf</include>"
        "<selectfont><rejectfont><glob>*Math*</glob><glob>*math*</glob></rejectfont></selectfont></fontconfig>"
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FONTCONFIG_FILE", str(settings))
        yield


@pytest.fixture(scope="session")
def browser(no_maths_font):
    with sync_playwright() as playwright:
        yield launch_browser(playwright, HEADLESS_SHELL)


@pytest.fixture(scope="session")
def warm_context(browser):
    """Its cache holds Bokeh, which halves the time to open a page."""
    return browser.new_context(reduced_motion="reduce")


@pytest.fixture(scope="session")
def tabs(warm_context, server):
    return Tabs(warm_context, server.url)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    result = yield
    item.stash[HAS_PASSED] = True
    return result


@pytest.fixture
def visit(browser, tabs, host, request):
    """Opens a link in an empty tab, or with any option in a fresh browser. A page error fails the test."""
    visitors, borrowed = [], []

    def open_link(link="", *, base=host[0], kind=host[1], size=(1280, 720), fresh=False, **options):
        if fresh or options:
            visitors.append(kind(browser.new_context(**{"reduced_motion": "reduce"} | options), base, size))
        elif base == tabs.url:
            visitors.append(kind(tabs.context, base, size, tabs.take()))
            borrowed.append(visitors[-1].page)
        else:
            visitors.append(kind(tabs.context, base, size))
        return visitors[-1].open(link)

    yield open_link
    for visitor in visitors:
        visitor.stop_listening()
        if visitor.context is not tabs.context:
            visitor.context.close()
    # A failed test may have left its tab hanging.
    if HAS_PASSED in request.node.stash:
        for page in borrowed:
            tabs.give_back(page)
    tabs.close_the_rest()
    errors = [error for visitor in visitors for error in visitor.errors]
    assert [error for error in errors if not LOST_CONNECTION.match(error)] == []
