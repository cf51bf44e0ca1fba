"""A teacher's lesson in a published file, and what leaves that file."""

import pytest

from support.publishing import PatientVisitor, publish

MARKS = "hours,sleep,passed\n" + "".join(f"{hours},{hours % 3},{int(hours > 5)}\n" for hours in range(12))
LESSON = """version = 2
title = "Week of secrets"
[[card]]
title = "Our {n} students"
answer = "The hidden answer."
settings = { dataset = "own" }
expect = { n = 12 }
"""


@pytest.mark.slow
def test_a_card_has_the_published_points_and_a_replay_has_no_lesson(visit, published, tmp_path):
    (tmp_path / "marks.csv").write_text(MARKS, encoding="utf-8")
    (tmp_path / "week.toml").write_text(LESSON, encoding="utf-8")
    lab = publish(tmp_path / "lab.html", "--data", tmp_path / "marks.csv", "--lesson", tmp_path / "week.toml")
    visitor = visit(f"{lab.as_uri()}?dataset=or&lesson=week", kind=PatientVisitor)
    assert "Our 12 students" in visitor.text("#card")
    assert visitor.headline.endswith("of 12 wrong")

    replay = visitor.download("Export", "Replay (HTML)", tmp_path)
    assert not [words for words in ("of secrets", "hidden answer") if words in replay.read_text("utf-8")]
    assert visit(replay.as_uri()).headline == visitor.headline
