"""The tools for points do only what applies to a scene."""

from support.samples.links import ROWS, link_to


def test_a_point_with_more_inputs_can_be_deleted_but_not_added(visit):
    inputs = {"names": ["a", "b", "c"], "values": [[*row, at] for at, row in enumerate(ROWS)]}
    visitor = visit(f"?tab=own{link_to([0, 1], axes=['a', 'b'], inputs=inputs)}")
    visitor.page.mouse.click(*visitor.place(2.5, 3))
    assert "all 3 inputs" in visitor.rest().text("#notices")
    visitor.click("Delete").page.mouse.click(*visitor.place(*ROWS[0]))
    assert visitor.rest().page.evaluate("lab.doc.points.inputs.values") == inputs["values"][1:]
