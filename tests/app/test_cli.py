"""`perceptron-lab train` and `perceptron-lab analyze`, as a user types them."""

import json
import os
import re
import shlex
import subprocess
import sys

import pytest

from perceptron_lab.app.cli import main, options
from perceptron_lab.app.cli.options import SETTINGS
from perceptron_lab.datasets import make_dataset

POINTS = "width,height,ripe\n2.5,9.0,no\n3.0,7.5,no\n1.0,5.5,no\n5.5,4.0,yes\n8.0,6.5,yes\n6.0,1.5,yes\n"
BIRDS = "wing,tail,mass,kind\n1,2,30,wren\n3,4,40,tit\n5,6,50,robin\n7,8,60,tit\n9,0,70,wren\n2,1,80,robin\n"
SAME_POINTS = {
    "Excel in German": ("Größen;;\n;;\n" + POINTS.replace(",", ";").replace(".", ",")).encode("cp1252"),
    "Excel's Unicode text": POINTS.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "no header": POINTS.split("\n", 1)[1]
    .replace(",", "   ")
    .replace("no", "-1")
    .replace("yes", "+1")
    .encode(),
    "pandas": "".join(
        f"{row - 1 if row else ''},{line}\n" for row, line in enumerate([*POINTS.splitlines(), ",2.0,no"])
    ).encode(),
    "markup": POINTS.replace("width,height,ripe", "<i>w</i>,$$h$$,=A1").encode(),
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "points.csv").write_text(POINTS)
    (tmp_path / "birds.csv").write_text(BIRDS)
    (tmp_path / "typo.csv").write_text(POINTS.replace("7.5", "7.S"))
    (tmp_path / "empty.csv").write_text("")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def run(capsys):
    def output_of(command):
        status = main(shlex.split(command))
        printed = capsys.readouterr()
        assert (status, printed.err) == (0, "")
        return printed.out

    return output_of


def in_own_process(command, **environment):
    words = [sys.executable, "-m", "perceptron_lab.app.cli", *command.split()]
    return subprocess.run(
        words, capture_output=True, encoding="utf-8", env=os.environ | environment, timeout=60
    )


def test_train_prints_each_visit_and_then_the_result(run):
    table, result = run("train --dataset or --start zero --lr 1").split("\n\n")
    rows = [" ".join(line.split()) for line in table.splitlines()]
    assert rows[:4] == [
        "visit epoch point x₁ x₂ y z ŷ update w₁ w₂ b",
        "start 0 0 0",
        "1 1 1 0 0 0 0 0 no 0 0 0",
        "2 1 2 0 1 1 0 0 yes 0 1 1",
    ]
    assert rows[-1] == "16 4 4 1 1 1 2 1 no 1 1 0"
    assert table.count("yes") == 4
    assert result.splitlines() == [
        "Converged after 4 updates: no point is wrong.",
        "Weights: w₁ = 1, w₂ = 1, b = 0",
        "Training points: 0 of 4 wrong, loss 0.0000; TN 1, FP 0, FN 0, TP 3",
    ]


def test_the_table_follows_the_notation_and_shows_no_rounding_dust(run):
    text = run("train --dataset and --start zero --tie one --notation signed")
    assert " ".join(text.splitlines()[2].split()) == "1 1 1 0 0 -1 0 1 yes 0 0 -0.1"
    assert "w₁ = 0.2, w₂ = 0.1, b = -0.3" in text
    assert "≈" not in text


def test_rows_cuts_the_table_short_and_leaves_the_result_alone(run):
    whole, short, none = (run(f"train --dataset and --rows {rows}") for rows in (1000, 2, 0))
    assert short.splitlines()[4] == "These are the first 2 visits. --rows shows more."
    assert whole.split("\n\n")[1] == short.split("\n\n")[1] == none


def test_train_as_json(run):
    report = json.loads(run("train --dataset or --start zero --lr 1 --json"))
    expected = {"weights": [1, 1], "bias": 0, "updates": 4, "epochs": 4, "status": "converged", "test": None}
    expected["train"] = {"n": 4, "accuracy": 1, "loss": 0, "confusion": [[1, 0], [0, 3]]}
    assert {key: report[key] for key in expected} == expected


def test_analyze_as_text_and_as_json(run):
    assert run("analyze --dataset or").splitlines()[:4] == [
        "A line separates the classes.",
        "Fewest mistakes of any line: 0 of 4",
        "Maximum margin: ≈0.35355",
        "Mistake bound (R/γ)²: 27",
    ]
    report = json.loads(run("analyze --dataset xor --json"))
    expected = {"separable": False, "fewest_mistakes": 1, "max_margin": None, "mistake_bound": None}
    assert {key: report[key] for key in expected} == expected
    assert report["logistic"] == {"weights": [0, 0], "bias": 0}


@pytest.mark.parametrize(
    ("settings", "phrase"),
    [
        ("--dataset xor --start zero", "In a cycle"),
        ("--dataset blobs --activation linear --lr 5", "Lower η"),
        ("--dataset noisy-labels --activation sigmoid --epochs 2", "ROC AUC"),
        ("--dataset xor --hidden 2 --epochs 3", "Weights of h₂:"),
        ("--dataset penguins", "Weights in the data's own units"),
    ],
)
def test_every_kind_of_run_prints_its_ending_in_finite_numbers(run, settings, phrase):
    text = run(f"train {settings} --rows 50")
    assert phrase in text
    assert not {"nan", "inf", "-inf"} & set(text.replace("≈", "").split())


def test_flags_take_negative_numbers_and_either_spelling(run):
    usual = run("train --dataset and --w1=-0.001 --w2=-2 --learn_bias=off --rows 1")
    assert usual.splitlines()[1].split()[1:3] == ["-0.001", "-2"]
    assert run("train --dataset and --w_x1 -1e-3 --w2 -2 --learn-bias off --rows 1") == usual


def test_help_lists_every_setting(capsys):
    with pytest.raises(SystemExit) as stop:
        main(["train", "--help"])
    assert stop.value.code == 0
    assert {f"--{name}" for name in SETTINGS} <= set(capsys.readouterr().out.replace(",", " ").split())


def test_data_says_what_it_chose_and_gives_weights_in_the_files_units(run):
    assert run("train --data points.csv").startswith("Using “width” as x₁, “height” as x₂ and “ripe” as")
    report = json.loads(run("train --data points.csv --standardize on --json"))
    (w1, w2), b = report["weights"], report["bias"]
    rows = [line.split(",") for line in POINTS.splitlines()[1:]]
    assert [w1 * float(x1) + w2 * float(x2) + b > 0 for x1, x2, _ in rows] == [False] * 3 + [True] * 3


@pytest.mark.parametrize("content", SAME_POINTS.values(), ids=SAME_POINTS)
def test_the_same_points_train_to_the_same_weights_however_they_were_saved(run, folder, content):
    (folder / "other.txt").write_bytes(content)
    clean, other = (json.loads(run(f"train --data {name} --json")) for name in ("points.csv", "other.txt"))
    assert clean["train"]["n"] == 6
    names = dict.fromkeys(["notes", "classes"])
    assert clean | names == other | names


def test_columns_and_classes_can_be_chosen(run):
    report = json.loads(
        run("analyze --data birds.csv --x1 mass --x2 1 --positive tit --negative wren --json")
    )
    assert report["n"] == 4
    assert report["notes"][0] == (
        "Using “mass” as x₁, “wing” as x₂ and “kind” as the label, "
        "with “tit” as class 1 and “wren” as class 0."
    )


@pytest.mark.parametrize("command", ["train", "train --json", "analyze"])
@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("--lr 0", "lr must be a number above 0"),
        ("--lr fast", "“fast”"),
        ("--lr nan", "“nan”"),
        ("--lr", "--lr"),
        ("--n 10001", "10,000"),
        ("--dataset helix", "“helix”"),
        ("--speed 3", "--speed"),
        ("--holdout 44", "leaves none of the 44 points"),
        ("--hidden 2 --activation step", "no slope"),
        ("--w_x1x2 1", "not among the features"),
        ("--label ripe", "needs a file"),
        ("--dataset own", "needs a file"),
        ("--dataset or --data points.csv", "not both"),
        ("--data absent.csv", "no file “absent.csv”"),
        ("--data .", "is a folder"),
        ("--data empty.csv", "empty"),
        ("--data typo.csv", "row 3, column “height”, “7.S”"),
        ("--data birds.csv --positive owl", "has no value “owl”"),
        ("--data points.csv --x1 depth", "no column “depth”"),
    ],
)
def test_bad_input_gets_one_sentence_and_status_2(capsys, command, settings, cause):
    status = main(f"{command} {settings}".split())
    printed = capsys.readouterr()
    assert (status, printed.out) == (2, "")
    assert cause in printed.err
    assert printed.err.endswith(".\n")
    assert printed.err.count("\n") == 1
    assert ". " not in printed.err


def test_a_real_process_exits_with_status_2_and_no_traceback():
    process = in_own_process("train --rows -1")
    assert (process.returncode, process.stdout) == (2, "")
    assert process.stderr == "rows must be 0 or more, not -1.\n"


def test_output_survives_a_windows_code_page():
    process = in_own_process("train --dataset or", PYTHONIOENCODING="cp1252")
    assert (process.returncode, process.stderr) == (0, "")
    assert "ŷ" in process.stdout


def test_the_best_line_visited_is_shown_beside_a_worse_last_one(capsys):
    main(["train", "--dataset", "blobs", "--json"])
    report = json.loads(capsys.readouterr().out)
    points, best = make_dataset("blobs"), report["best"]
    assert ((points.X @ best["weights"] + best["bias"] > 1e-9) != points.y).sum() == best["mistakes"]
    assert best["mistakes"] < 100 * (1 - report["train"]["accuracy"])
    main(["train", "--dataset", "blobs", "--rows", "0"])
    assert f"after update {best['update']:,}, has {best['mistakes']} of 100 wrong" in capsys.readouterr().out


def test_analyze_keeps_to_a_fixed_bias(capsys):
    main(["analyze", "--dataset", "and", "--start", "zero", "--learn-bias", "off"])
    printed = capsys.readouterr().out
    assert "Only lines with b = 0 count" in printed
    assert "Fewest mistakes of any line: 1 of 4" in printed


@pytest.mark.parametrize("is_terminal", [True, False])
def test_progress_goes_to_a_terminal_alone_and_is_wiped(is_terminal, capsys, monkeypatch):
    monkeypatch.setattr(options, "QUIET_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    main(["train", "--dataset", "or", "--json"])
    printed = capsys.readouterr()
    assert json.loads(printed.out)["status"] == "converged"
    assert re.fullmatch(r"\rTraining: epoch \d+ of at most 100\..*\r +\r" if is_terminal else "", printed.err)
