"""Each link in the docs opens without complaint."""

import pytest

from support.docs import documented_links


@pytest.mark.slow
def test_the_links_in_the_docs_open(visit):
    for link in documented_links():
        assert visit(link).text("#notices") == "", link


def test_a_link_in_format_1_keeps_its_meaning(visit):
    link = '?lr=1&start=zero#v=1&points=2,1,1;-1,1,0;1,-3,1&edits=[{"visit":2,"weights":[1,0,-2]}]&at=2,2'
    visitor = visit(link)
    assert (visitor.weights, visitor.headline) == ([1, 0, -2], "2 of 3 wrong")
    assert visitor.click("Back").weights == [2, 1, 1]
