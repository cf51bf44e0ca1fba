"""What the page does while it waits: for its connection, for a slow network, and for a long job."""

import json

import pytest
from playwright.sync_api import expect

from support.relay import COUNT_LOSSES, Relay
from support.visitor import Visitor

NOTE_HEADLINES = """window.headlines = new Set()
new MutationObserver(() => headlines.add(document.getElementById("headline")?.textContent ?? ""))
  .observe(document, { subtree: true, childList: true, characterData: true })"""


@pytest.mark.slow
def test_a_link_shows_its_own_scene_and_plays_before_bokeh_arrives(browser, server):
    with browser.new_context(reduced_motion="reduce") as context:
        visitor, held = Visitor(context, server.url), []
        page = visitor.page
        page.add_init_script(NOTE_HEADLINES)
        page.route("**/bokeh.min.js*", lambda route: held.append(route))
        page.goto(f"{server.url}?dataset=or&start=zero&speed=100", wait_until="commit")
        expect(page.locator("#headline")).to_have_text("3 of 4 wrong")
        page.wait_for_function("stage.picture?.sketch.points.length")
        visitor.button("Train").click()
        expect(page.locator("#headline")).to_have_text("0 of 4 wrong")
        visitor.button("Noisy blobs").click()

        held[0].continue_()
        expect(page.locator("#headline")).to_contain_text("of 100 wrong")
        assert not any("of 44" in text for text in page.evaluate("[...headlines]"))
        assert visitor.errors == []


@pytest.mark.slow
def test_a_reply_that_takes_longer_than_the_heartbeats_is_not_a_lost_connection(visit, server):
    with Relay(server.port) as network:
        visitor = visit(base=network.url)
        visitor.page.wait_for_function("lab.connection.isOnline")
        visitor.page.evaluate(COUNT_LOSSES)
        # The scene is about 270 kB, so it takes over 11 seconds.
        network.delay, network.bytes_a_second = 0.2, 24_000
        visitor.page.evaluate(
            "lab.change('test', (doc) => ({ ...doc, settings: { dataset: 'blobs', n: 10000 } }))"
        )
        assert visitor.rest().headline.replace(",", "").endswith("of 10000 wrong")
        assert visitor.page.evaluate("losses") == 0


@pytest.mark.slow
def test_a_long_export_shows_progress_lets_work_go_on_and_can_be_cancelled(visit):
    visitor = visit("?dataset=moons&hidden=8").drag_out_long_jobs()
    page, downloads = visitor.page, []
    page.on("download", lambda download: downloads.append(download.suggested_filename))
    visitor.click("Export", "Table of visits (CSV)")
    page.wait_for_function("document.querySelector('#long-jobs progress')?.value > 0")
    assert visitor.click("Step").text("#subline").endswith("update 1")
    visitor.click("Cancel")
    expect(page.get_by_role("progressbar")).to_have_count(0)
    with page.expect_download():
        visitor.click("Export", "Points (CSV)")
    assert downloads == ["points.csv"]


def test_a_long_message_keeps_its_characters_whole(visit):
    """One of the two texts is cut inside an emoji, whatever comes before it."""
    page = visit().page
    page.wait_for_function("lab.connection.isOnline")
    for title in ("😀" * 20_000, "a" + "😀" * 20_000):
        text = f'title = {json.dumps(title, ensure_ascii=False)}\n[[card]]\ntitle = "One"'
        card = page.evaluate("(text) => lab.connection.ask('card', { name: 'own', text, number: 1 })", text)
        assert card["lesson"] == title
