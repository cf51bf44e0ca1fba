"""Each link in the docs opens without complaint."""

import pytest

from support.docs import documented_links


@pytest.mark.slow
def test_the_links_in_the_docs_open(visit):
    for link in documented_links():
        assert visit(link).text("#notices") == "", link
