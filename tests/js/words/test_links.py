"""The links in the docs. A slow test opens them in a browser too."""

from support.docs import documented_links


def test_no_link_in_the_docs_gets_a_notice(read):
    assert {link: notices for link in documented_links() if (notices := read(link).text("#notices"))} == {}
