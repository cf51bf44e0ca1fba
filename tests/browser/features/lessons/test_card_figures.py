"""A card's picture, its large numbers and its slider."""

import base64

import pytest

SCRIPTED = f"""<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40" onload="top.ran = true">
<image href="/wanted.png"/><rect width="40" height="40"/><!-- {"long " * 60_000} --></svg>"""


@pytest.mark.slow
def test_a_teachers_picture_runs_nothing_and_lasts_through_a_reload(visit, tmp_path):
    picture = f"data:image/svg+xml;base64,{base64.b64encode(SCRIPTED.encode()).decode()}"
    lesson = f'version = 2\ntitle = "Mine"\n[[card]]\ntitle = "One"\nalt = "A square"\npicture = "{picture}"'
    (tmp_path / "mine.toml").write_text(lesson, encoding="utf-8")
    visitor, fetched = visit(), []
    page = visitor.page
    page.on("request", lambda request: fetched.append(request.url))
    visitor.click("Lessons").pick_file("Open your own lesson…", tmp_path / "mine.toml")
    page.wait_for_url("**/?lesson=own*")
    page.reload()
    assert visitor.rest().page.get_by_alt_text("A square").evaluate("image => image.naturalWidth") == 40
    assert page.locator("#stage").is_hidden()
    assert not page.evaluate("window.ran") and not any(url.endswith("wanted.png") for url in fetched)
    assert "Save its file" in visitor.click("Share").text("#share-note")


@pytest.mark.slow
def test_squeezing_the_gap_counts_the_updates_of_each_run(visit):
    visitor = visit("?lesson=why-it-stops&card=2")
    gap = visitor.page.get_by_role("slider", name="Gap")
    assert (visitor.text("#card-numbers"), gap.is_disabled()) == ("Updates ?", True)
    assert visitor.click("Reveal").text("#card-numbers") == "Updates 65"
    for key in ("End", "Home"):
        gap.press(key)
        visitor.rest()
    assert visitor.text("#slider-stops") == "2 1 0.5 0.2 0.1 65 0.05 0.02 775 0.01"
