"""Points that are typed, and a link that is damaged."""


def test_classes_are_typed_by_their_own_labels(read):
    reader = read().click("Your own", "Clear", "Add a row", "Add a row")
    reader.type("The class of point 1", 1).type("The class of point 2", 2)
    assert reader.evaluate("lab.doc.points.classes") == ["1", "2"]
    assert reader.value("The class of point 2") == "2"
    assert "replaced" not in reader.text("#notices")


def test_a_damaged_link_keeps_its_settings(read):
    reader = read("?dataset=and#v=1&edits=[{%22vis")
    assert "“edits” part is damaged" in reader.text("#notices")
    assert reader.headline.endswith("of 4 wrong")
