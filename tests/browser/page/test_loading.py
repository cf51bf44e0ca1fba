"""A feature's code loads when it is first used."""

import pytest

from support.serving import Server

LOADED = "import('lab/loading.js').then(({ loaded }) => [...loaded.keys()].map((path) => path.split('/')[1]))"
# Presses a button with no pointer over it, and notes the page at each frame until it is at rest.
PRESS = """async ([button, watched]) => {
  const [app, element] = [document.getElementById("app"), document.getElementById(watched)]
  const frames = []
  document.querySelector(button).click()
  do {
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)))
    const isBusy = app.ariaBusy === "true"
    frames.push({ isBusy, isShown: element.checkVisibility(), text: element.innerText })
  } while (frames.at(-1).isBusy)
  return frames
}"""


def test_a_tab_loads_when_it_is_opened_and_is_never_seen_empty(visit):
    page = visit().page
    assert set(page.evaluate(LOADED)) == {"step"}
    frames = page.evaluate(PRESS, ["#tabs [value=scores]", "losses"])
    assert frames[-1]["isShown"]
    assert all(frame["text"] if frame["isShown"] else frame["isBusy"] for frame in frames)
    assert set(page.evaluate(LOADED)) == {"step", "scores"}


def test_the_first_click_is_kept_and_the_page_is_busy_meanwhile(visit):
    frames = visit().page.evaluate(PRESS, ["[data-action=share]", "share"])
    assert frames[-1]["isShown"]
    assert all(frame["isBusy"] or frame["isShown"] for frame in frames)


def test_a_file_can_be_dropped_on_a_page_that_has_opened_none(visit):
    visitor = visit()
    files = visitor.page.evaluate_handle("new DataTransfer()")
    files.evaluate(r"""({ items }) => items.add(new File(["a,b,y\n0,0,0\n1,1,1\n2,0,1"], "a.csv"))""")
    for event in ("dragenter", "drop"):
        visitor.page.dispatch_event("body", event, {"dataTransfer": files})
        visitor.rest()
    visitor.page.locator("#reading", has_text="3 points").wait_for()


@pytest.mark.slow
def test_features_load_with_the_server_gone(visit, tmp_path):
    with Server() as server:
        visitor = visit(base=server.url)
        visitor.page.wait_for_function("lab.connection.isOnline")
    visitor.page.wait_for_function("!lab.connection.isOnline")
    assert visitor.click("Scores").text("#losses")
    visitor.page.evaluate("lab.setView({ figures: ['picture', 'curve'] })")
    assert visitor.rest().text("#curve-title")
    assert visitor.download("Export", "Save this work", tmp_path).stat().st_size
