"""A hand on the picture of measured data."""

import numpy as np
import pytest

from support.oracles.recount import check_verdicts
from support.samples.awkward import as_link, awkward


@pytest.mark.parametrize("kind", ["far row", "alike"])
@pytest.mark.slow
def test_the_arrow_follows_the_hand_and_stands_square_on_a_rescaled_line(visit, kind):
    visitor = visit(as_link(*awkward(kind), "activation=sigmoid"))
    assert "Rescaled x₂ ≈" in visitor.more_settings().text("#rescaling")
    foot, tip = visitor.arrow
    toward = np.array([0.6, -0.8])
    foot, tip = visitor.drag(tip, foot + 100 * toward).arrow
    assert (tip - foot) / np.linalg.norm(tip - foot) == pytest.approx(toward, abs=0.02)
    rise = visitor.page.evaluate(
        "[[1, 0], [0, 1]].map((pixel) => stage.picture.field.at(pixel) - stage.picture.field.at([0, 0]))"
    )
    assert rise / np.linalg.norm(rise) == pytest.approx(toward, abs=0.02)
    check_verdicts(visitor)
