"""What a link opens. A slow test opens those in the docs in a browser too."""

from support.docs import documented_links


def test_no_link_in_the_docs_gets_a_notice(read):
    assert {link: notices for link in documented_links() if (notices := read(link).text("#notices"))} == {}


def test_a_link_in_format_1_keeps_its_meaning(read):
    link = '?lr=1&start=zero#v=1&points=2,1,1;-1,1,0;1,-3,1&edits=[{"visit":2,"weights":[1,0,-2]}]&at=2,2'
    reader = read(link)
    assert (reader.weights, reader.headline) == ([1, 0, -2], "2 of 3 wrong")
    assert reader.click("Back").weights == [2, 1, 1]


def test_share_holds_a_step_that_is_half_told(read):
    reader = read("?dataset=or&start=zero&ask=on").click("Step", "Step")
    assert read(reader.share_link()).text("#step-card") == reader.text("#step-card")
