"""Homework is fair, its keys are right by exact fractions, and rosters are read as they are exported."""

import csv
import json
import re
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from openpyxl import Workbook

from perceptron_lab.app import cli
from perceptron_lab.app.exercises.homework import variants as variants_module
from support.oracles.pencil import exact, pencil_run

NAMES = ["Ada Byron", "Zoë Ng", "Max Null"]
MARKUP = ["<script>alert(1)</script>", '=HYPERLINK("a")', "]]> {1:NUMERICAL:=1} & Co"]


@pytest.fixture
def homework(tmp_path, monkeypatch, capsys):
    """Runs the command in an empty folder, and gives its JSON, or else its message."""
    monkeypatch.chdir(tmp_path)

    def run(flags="", roster=None):
        if roster is not None:
            (tmp_path / "roster").write_bytes(roster.encode() if isinstance(roster, str) else roster)
            flags += " --roster roster"
        status = cli.main(["homework", "--json", *flags.split()])
        printed = capsys.readouterr()
        assert status == (2 if printed.err else 0)
        return printed.err or json.loads(printed.out)

    return run


def points_by_name(result):
    return {variant["name"]: variant["points"] for variant in result["variants"]}


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"updates": 1, "tie": "one"},
        {"updates": 6, "lr": 0.1, "tie": "mistake", "notation": "signed", "n": 5},
        {"updates": 3, "lr": 0.3, "notation": "signed-error", "w1": 0.6, "w2": -0.3},
        {"updates": 12, "start": "random"},
        {"start": "wrong", "b": 1, "learn_bias": "off"},
    ],
    ids=str,
)
def test_exercises_are_equally_hard_and_every_key_is_exact(homework, tmp_path, settings):
    flags = " ".join(f"--{name} {value}" for name, value in settings.items())
    variants = homework(f"--count 25 --out out {flags}")["variants"]
    with (tmp_path / "out/key.csv").open(encoding="utf-8-sig", newline="") as file:
        key = list(csv.DictReader(file))
    category, *questions = ElementTree.parse(tmp_path / "out/moodle.xml").getroot()
    assert category.get("type") == "category"
    assert len({frozenset(map(tuple, variant["points"])) for variant in variants}) == 25
    learns_bias, n = "learn_bias" not in settings, settings.get("n", 4)

    for variant, question in zip(variants, questions, strict=True):
        X, y = [point[:2] for point in variant["points"]], [point[2] for point in variant["points"]]
        assert (len(set(map(tuple, X))), sum(y)) == (n, n // 2)
        assert all(type(value) is int and abs(value) <= 4 for x in X for value in x)
        history, epochs, status = pencil_run(
            *(X, y, variant["start"], settings.get("lr", 1)),
            tie=settings.get("tie", "zero"),
            epochs=99,
            learn_bias=learns_bias,
            scale=2 if settings.get("notation") == "signed-error" else 1,
        )
        assert (len(history), epochs, status) == (
            settings.get("updates", 4),
            variants[0]["epochs"],
            "converged",
        )
        assert [*map(exact, [*variant["weights"], variant["bias"]])] == history[-1]

        rows = [row for row in key if row["name"] == variant["name"]]
        weights = [[Fraction(row[name]) for name in ("w₁", "w₂", "b")] for row in rows]
        assert [after for row, after in zip(rows, weights, strict=True) if row["update"] == "yes"] == history
        scores = [
            w1 * x1 + w2 * x2 + b for (w1, w2, b), (x1, x2) in zip(weights[:-1], X * epochs, strict=True)
        ]
        assert [Fraction(row["z"]) for row in rows[1:]] == scores
        assert scores.count(0) == (variant["start"] == [0, 0, 0])
        if settings.get("start") == "wrong":
            w1, w2, b = variant["start"]
            assert 2 * sum((w1 * x1 + w2 * x2 + b > 0) != label for x1, x2, label in variant["points"]) >= n

        text = question.findtext("questiontext/text")
        answers = [
            Fraction(first.replace("−", "-")) for first in re.findall(r"\{\d:SHORTANSWER:=(.+?)~", text)
        ]
        asked = [weights[n], history[-1]] if epochs > 2 else [history[-1]]
        assert answers == [weight for some in asked for weight in some[: 2 + learns_bias]]
        assert (question.get("type"), text.count("{")) == ("cloze", len(answers))


def test_a_name_and_the_seed_decide_the_exercise(homework):
    before = points_by_name(homework(roster="\n".join(NAMES)))
    after = points_by_name(homework(roster="\n".join(["New Comer", *NAMES[:0:-1]])))
    assert [after[name] for name in NAMES[1:]] == [before[name] for name in NAMES[1:]]
    assert points_by_name(homework("--seed 1", "\n".join(NAMES)))[NAMES[0]] != before[NAMES[0]]
    # Sheets that were handed out must match a key that a later release prints.
    assert before["Ada Byron"] == [[2, -1, 1], [-4, 3, 0], [4, 1, 0], [4, -2, 1]]


def as_xlsx(tmp_path, rows):
    book = Workbook()
    for row in rows:
        book.worksheets[0].append(row)
    book.save(tmp_path / "book.xlsx")
    return (tmp_path / "book.xlsx").read_bytes()


def test_every_form_of_a_roster_gives_the_same_exercises(homework, tmp_path):
    halves = [name.split() for name in NAMES]
    moodle = [["First name", "Last name", "ID number", "Email address", "Groups"]]
    moodle += [[*name, "", f"{name[1]}@example.org", f"Group {at}"] for at, name in enumerate(halves)]
    canvas = "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (17)\n,,,,,Manual Posting\n"
    canvas += "    Points Possible,,,,,10.00\n"
    canvas += "".join(
        f'"{last}, {first}",{at + 8},,{last},ML 1,\n' for at, (first, last) in enumerate(halves)
    )
    canvas += '"Student, Test",99,,a1f0,ML 1,\n'
    forms = [
        "name\r\n" + "\r\n\r\n".join(NAMES),
        "\n".join(NAMES).upper().encode("cp1252"),
        "\n".join(f"{last}, {first}" for first, last in halves),
        "Name\n" + "\n".join(f"{last}, {first}" for first, last in halves),
        "Klasse 10b\nName;Vorname\n" + "\n".join(f"{last};{first}" for first, last in halves),
        "\n".join(map(",".join, moodle)).encode("utf-8-sig"),
        as_xlsx(tmp_path, moodle),
        as_xlsx(tmp_path, [[name] for name in NAMES]),
        '"name","remark"\n' + "".join(f'"{name}","two\nlines"\n' for name in NAMES) + "Total,3",
        canvas,
        "Roster\nWeek 3\nName\n" + "\n".join(NAMES),
        "Student ID\n" + "\n".join(NAMES),
        '"Last name, First name"\n' + "\n".join(f'"{last}, {first}"' for first, last in halves),
        "Voornaam,Achternaam,ID\n" + "\n".join(f"{first},{last},N/A" for first, last in halves),
        canvas.replace(",", ";").replace("; ", ", "),
    ]
    expected = [*points_by_name(homework(roster="\n".join(NAMES))).values()]
    for form in forms:
        assert [*points_by_name(homework(roster=form)).values()] == expected, form
    numbered = "Иван 1\nИван 2"
    assert [*points_by_name(homework("--encoding cp1251", numbered.encode("cp1251")))] == numbered.split("\n")


def test_an_id_tells_namesakes_apart_in_any_order(homework):
    [alone] = homework(roster="name,id\nKim Lee,98")["variants"]
    result = homework(roster="name,id\nKim Lee,102\nKim Lee,98")
    newcomer, first = result["variants"]
    assert (first, newcomer["id"]) == (alone, "102")
    assert newcomer["points"] != first["points"]
    assert "“Kim Lee (102)” has a namesake" in result["notes"][0]


def test_in_a_collision_the_later_name_is_dealt_again(homework, monkeypatch):
    deal, seeds = variants_module.deal, iter([5, 5, 6])
    monkeypatch.setattr(variants_module, "deal", lambda _, *rest, **more: deal(next(seeds), *rest, **more))
    result = homework("--count 2")
    assert result["variants"][0]["points"] != result["variants"][1]["points"]
    assert result["notes"] == ["“s002” drew the points of “s001”, and was dealt again."]


@pytest.mark.parametrize(
    ("flags", "roster", "message"),
    [
        ("", "Kim Lee\nAl Roy\nkim  lee", "“Kim Lee” is in rows 1 and 3"),
        ("", "name,id\nKim Lee,7\nKim Lee,7", "both have the ID “7”"),
        ("", "name,group\nKim Lee,A\nKim Lee,B\nKim Lee,a", "“Kim Lee” is in rows 2, 3 and 4"),
        ("", "name,id,group\nKim Lee,7,A\nKim Lee,7,B", "both have the ID “7”"),
        ("", "name,id\n,7", "Row 2 of the roster has an ID but no name"),
        ("", "name,id\nLee, Kim,7", "more cells than headings"),
        ("", "wer,nummer\nKim Lee,7\nAl Roy,8", "several columns"),
        ("", "name\n", "no names"),
        ("--roster absent.csv", None, "There is no file"),
        ("", None, "--roster --count is required"),
        ("--count 0", None, "count must be from 1 to 5,000"),
        ("--count 2 --updates 0", None, "updates must be 1 or more"),
        ("--count 2 --updates 500", None, "Too few exercises"),
        ("--count 2 --n 40", None, "from 3 to 8 points"),
        ("--count 2 --activation sigmoid", None, "Unrecognized arguments: --activation"),
        ("--count 2 --data points.csv", None, "Unrecognized arguments: --data"),
        ("--count 2 --theta maybe", None, "theta must be one of on, off"),
        ("--count 2 --lr 0.00001", None, "lr may have 3 decimals"),
    ],
)
def test_what_cannot_be_met_is_refused_and_nothing_is_written(homework, tmp_path, flags, roster, message):
    assert message in homework(f"--out out {flags}", roster)
    assert not (tmp_path / "out").exists()


def test_names_stay_text_and_a_sheet_holds_no_answer(homework, tmp_path):
    assert [*points_by_name(homework("--out out", "\n".join(MARKUP)))] == MARKUP
    sheets, key, table, quiz = (
        (tmp_path / "out" / name).read_text(encoding="utf-8")
        for name in ("sheets.html", "key.html", "key.csv", "moodle.xml")
    )
    for page in (sheets, key):
        assert "<script" not in page
        assert "&lt;script&gt;alert(1)" in page
    assert {row[0] for row in csv.reader(table.splitlines()[1:])} == {MARKUP[0], f"'{MARKUP[1]}", MARKUP[2]}
    assert "alert" not in quiz
    # 24 rows whatever the answer, each with its six last cells empty, and no line on the plot.
    assert (sheets.count("<td></td>" * 6 + "</tr>"), sheets.count('class="line"')) == (3 * 24, 0)


def test_earlier_homework_is_replaced_only_on_request(homework, tmp_path):
    homework("--count 1")
    assert not [*tmp_path.iterdir()]
    homework("--count 1 --out out")
    first = (tmp_path / "out/key.csv").read_bytes()
    assert "add --overwrite" in homework("--count 2 --out out")
    assert (tmp_path / "out/key.csv").read_bytes() == first
    assert "cannot be written" in homework("--count 2 --out out/key.csv")
    homework("--count 2 --out out --overwrite")
    assert b"s002" in (tmp_path / "out/key.csv").read_bytes()


def test_theta_is_written_in_place_of_the_bias_everywhere(homework, tmp_path):
    flags = "--count 1 --w1 1 --w2 -1 --b 0.5"
    [variant] = homework(f"{flags} --out b")["variants"]
    assert homework(f"{flags} --theta on --out theta")["variants"] == [variant]
    with_b, with_theta = (
        {path.name: path.read_text(encoding="utf-8-sig") for path in (tmp_path / folder).iterdir()}
        for folder in ("b", "theta")
    )
    for text in with_theta.values():
        assert not re.search(
            r"\bb\b", re.sub(r"<style>.*</style>|<category>.*</category>|</?b>", "", text, flags=re.DOTALL)
        )
    for name in ("sheets.html", "moodle.xml"):
        assert "w₂ x₂ − θ.<br>Start from <b>w₁ = 1, w₂ = −1, θ = −0.5" in with_theta[name]
    final = f"{-variant['bias']:g}".replace("-", "−")
    assert f"θ = {final}</figcaption>" in with_theta["key.html"]
    assert f"θ = {{2:SHORTANSWER:={final}~" in with_theta["moodle.xml"]
    biases, thetas = (
        [float(row[name]) for row in csv.DictReader(files["key.csv"].splitlines())]
        for files, name in ((with_b, "b"), (with_theta, "θ"))
    )
    assert thetas == [-bias for bias in biases]
    assert re.findall('class="line".*', with_theta["key.html"]) == re.findall(
        'class="line".*', with_b["key.html"]
    )


def test_a_book_stands_for_its_settings(homework):
    spelled = homework("--count 2 --tie zero --notation signed-error --start random --lr 0.1")
    assert homework("--count 2 --book mitchell")["variants"] == spelled["variants"]
