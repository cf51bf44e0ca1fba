"""Formulas as Chromium draws them. `conftest.py` hides the computer's own maths fonts from every browser."""

import pytest

from support.page.formulas import assert_formulas_are_drawn, in_playwright
from support.publishing import PatientVisitor
from support.serving import panel_serve


@pytest.mark.slow
def test_the_font_is_fetched_once_and_only_for_a_formula(visit):
    visitor = visit("?lesson=why-it-stops&card=1", fresh=True)
    fetched = "performance.getEntriesByType('resource').filter(({ name }) => name.endsWith('woff2')).length"
    assert visitor.page.evaluate(fetched) == 0
    assert_formulas_are_drawn(in_playwright(visitor.page), visitor.page.screenshot)
    assert visitor.page.evaluate(fetched) == 1


def test_panel_serve_has_the_font(visit):
    with panel_serve() as served:
        page = visit(base=served.url).page
        assert_formulas_are_drawn(in_playwright(page), page.screenshot)
        page.close()


@pytest.mark.slow
def test_a_published_file_has_the_font_inside(visit, published):
    visitor = visit(base=published.as_uri(), kind=PatientVisitor, offline=True)
    assert_formulas_are_drawn(in_playwright(visitor.page), visitor.page.screenshot)
