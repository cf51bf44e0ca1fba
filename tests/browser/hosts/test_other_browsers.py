"""A class joins on whatever it has."""

import pytest

from support.page.formulas import assert_formulas_are_drawn
from support.page.tour import ENGINES, tourist_in


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.slow
def test_the_tour(server, engine):
    with tourist_in(engine) as tourist:
        tourist.take_tour(server.url)
        assert_formulas_are_drawn(tourist.run, tourist.driver.get_screenshot_as_png)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.slow
def test_a_published_file_draws_formulas(published_url, engine):
    with tourist_in(engine) as tourist:
        tourist.driver.get(published_url)
        assert_formulas_are_drawn(tourist.wait_for_the_engine().run, tourist.driver.get_screenshot_as_png)


@pytest.mark.slow
def test_a_browser_that_is_too_old_gets_a_sentence(browser, server):
    with browser.new_context() as context:
        page = context.new_page()
        page.add_init_script("delete HTMLScriptElement.supports")
        page.goto(server.url)
        assert page.inner_text("body").startswith("This browser is too old")
        assert page.locator("#app").is_hidden()
