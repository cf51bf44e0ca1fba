"""The card of This step, and its notes."""

import re
from fractions import Fraction

import pytest

from support.visitor import number


def test_the_printed_arithmetic_adds_up_or_is_marked(read):
    exact = 0
    for link in ("", "?dataset=and&notation=signed-error&theta=on&l2=0.5", "?activation=sigmoid&batch=3"):
        reader = read(link)
        for _ in range(6):
            lines = reader.click("Step").sums()
            for line in filter(lambda line: line[0] != "z", lines):
                _, terms, result = re.split(
                    "[=≈]", line.replace("−", "-").replace("×", "*").replace("\xa0", " ")
                )
                total = eval(
                    re.sub(r"[\d.]+(e-?\d+)?", r"Fraction('\g<0>')", terms.strip()), {"Fraction": Fraction}
                )
                exact += "≈" not in line
                assert abs(total - Fraction(result.strip())) <= (0.002 if "≈" in line else 0), line
    assert exact > 20


def test_a_step_in_three_parts(read):
    reader = read("?dataset=or&start=zero&lr=1&tie=one&ask=on")
    assert "z =" not in reader.click("Step").text("#step-card")
    assert "so ŷ = 1: wrong" in reader.click("Step").text("#step-card")
    assert reader.exact_weights == [0, 0, 0]
    assert reader.click("Step").exact_weights == [0, 0, -1]


def test_each_line_of_the_card_adds_up_under_the_squared_loss_and_both_penalties(read):
    reader = read("?dataset=or&activation=sigmoid&loss=squared&l1=0.1&l2=0.2&lr=1&w1=0.5&w2=0.02&b=-1")
    for _ in range(3):
        lines = reader.click("Step").sums()[1:]
        for line, weight in zip(lines, reader.exact_weights, strict=True):
            _, working, result = re.split("[=≈]", line)
            plain = " ".join(working.split()).replace("×", "*").replace("−", "-")
            assert (eval(plain), number(result.strip())) == pytest.approx((weight, weight), abs=2e-3)


def test_the_card_stays_short_on_64_inputs(read):
    card = read("?dataset=digits&figures=panel").click("Step").text("#step-card")
    assert "z = w·x + b = 0 + 0" in card
    assert "Each of the 64 weights gains 1×1 times its own pixel." in card


def test_the_sigmoid_names_its_case_and_says_that_it_never_settles(read):
    reader = read("?activation=sigmoid").click("Step")
    assert "Class 0, on the wrong side: it pulls" in reader.text("#step-card")
    assert "will never settle" in reader.text("#step-notes")
    reader.set("dataset", "blobs").click("Step")
    assert "never settle" not in reader.text("#step-tab")


def test_a_moved_threshold_is_named_and_ends_with_its_dataset(read):
    reader = read("?dataset=blobs&activation=sigmoid&threshold=0.9")
    assert "above ŷ = 0.9" in reader.text("#step-notes")
    assert reader.set("dataset", "or").click("Train").wrong == 0
