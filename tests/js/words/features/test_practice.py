"""What practice hides, and what it says of a slip."""

from support.page.drawn import sketch

LINK = (
    "?practice=on&start=zero&lr=1&learn_bias=off&tie=mistake&notation=signed"
    "#v=1&points=2,1,1;-1,1,0;1,-3,1;-1,-2,0"
)


def answer(reader, z, verdict, *weights):
    reader.fill("z", z).tick(verdict)
    for name, weight in zip(("w₁", "w₂"), weights, strict=False):
        reader.fill(f"New {name}", weight)
    return reader.click("Check").text("#practice-feedback")


def test_no_key_gives_the_answer_away_and_each_slip_is_named(read):
    reader = read(LINK).press(" ", "ArrowRight", "PageDown")
    assert (reader.headline, sketch(reader, "rings"), sketch(reader, "areas")) == ("4 points", [], [])
    assert not reader.offers("Train")
    assert "z must be a number" in answer(reader, "zero", "wrong")
    assert "another tie rule" in answer(reader, 0, "right")
    assert "have not moved" in answer(reader, 0, "wrong")
    assert "The sign is reversed" in answer(reader, 0, "wrong", "−2", "-1")
    assert {"your line", "point 1"} <= set(reader.labels())
    assert len(sketch(reader, "marks")) == 1
    assert reader.exact_weights == [0, 0, 0]
