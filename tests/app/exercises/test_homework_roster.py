"""A roster's students are all kept and told apart, and its other rows are skipped aloud, in any language."""

import random

import pytest

from perceptron_lab.app.exercises.homework.roster import read_roster

HASH = "9f" * 20


@pytest.fixture
def read(tmp_path):
    """Takes the roster with | between its lines."""

    def run(text):
        (tmp_path / "roster").write_text(text.replace("|", "\n"), encoding="utf-8")
        return read_roster(tmp_path / "roster")

    return run


@pytest.mark.parametrize(
    ("roster", "skipped"),
    [
        (
            "Last Name,First Name,Email Address,Quiz 1|Date,,,1 Sep 2026|Points,,,10"
            "|Berg,Anna,a@example.org,8|Cole,Ben,b@example.org,7",
            ["Date", "Points"],
        ),
        (
            "Nom;Prénom;Adresse e-mail;Quiz|Échéance;;;|Barème;;;10|Moyenne de la classe;;;7,5"
            "|Berg;Anna;a@example.org;8|Cole;Ben;b@example.org;7|Wu;Li;c@example.org;7,5",
            ["Échéance", "Barème", "Moyenne de la classe"],
        ),
        ("name,ID number|Anna Berg,11|Ben Cole,12|Total,23", ["Total"]),
        ("name,id|Anna Berg,11|Ben Cole,12|Total,23|Total,46", ["Total", "Total"]),
        ("name,id|王伟,11|李娜,12|合计,23", ["合计"]),
        ("name,id|Anna Berg,1041|Ben Cole,1042|Anzahl,2", ["Anzahl"]),
        ("name,email|Anna Berg,a@example.org|Ben Cole,b@example.org|Yhteensä,2", ["Yhteensä"]),
        (
            "name,id,quiz|Anna Berg,1,8|Ben Cole,2,6|Suma total,,14|Nota media,,7",
            ["Suma total", "Nota media"],
        ),
        ("name,quiz|Anna Berg,8|Ben Cole,7|Среднее по классу,7.5", ["Среднее по классу"]),
        ("name,quiz|Anna Berg,8|Total,8|Ben Cole,7", ["Total"]),
        (
            "Last Name,First Name,Username,Student ID|Berg,Anna,aberg,101"
            "|Bly_PreviewUser,Tess,tbly_previewuser,|Cole,Ben,bcole,102",
            ["Tess Bly_PreviewUser"],
        ),
        (
            "Student,ID,SIS-Anmelde-ID,Abschnitt,Quiz|Mögliche Punkte,,,,10.00"
            f'|"Berg, Anna",8,aberg,ML,|"Cole, Ben",9,bcole,ML,|Teststudent,99,{HASH},ML,',
            ["Mögliche Punkte", "Teststudent"],
        ),
        (
            "Klasse 10b|Anna Berg|Ben Cole|2 Schüler|Stand: Montag",
            ["Klasse 10b", "2 Schüler", "Stand: Montag"],
        ),
        ("name,id|Anna Berg,11|Ben Cole,12|Impreso el 1 de mayo de 2026", ["Impreso el 1 de mayo de 2026"]),
    ],
)
def test_other_rows_are_skipped_and_named(read, roster, skipped):
    students, notes = read(roster)
    assert [note.split("“")[1].split("”")[0] for note in notes] == skipped
    assert all(note.startswith("Skipped") for note in notes)
    has_headings = not roster.startswith("Klasse")
    assert len(students) == len(roster.split("|")) - has_headings - len(skipped)


@pytest.mark.parametrize(
    "rows",
    [
        "name,id|Anna Berg,1|Ben Cole,2|Sukarno,3",
        "name,id|Anna Berg,11|Ben Cole,13|Sukarno,12",
        "name,id|Anna Berg,11|Ben Cole,12|Sukarno,",
        "name,id|Anna Berg,11|Ben Cole,12|Mean,23a",
        "name,id,quiz|Anna Berg,11,8|Sukarno,,7|Ben Cole,12,5",
        "name,id,group,tutor,quiz|Anna Berg,11,A,Wu,8|Ben Cole,12,B,Wu,8|New Comer,,,,8",
        "name,quiz 1,quiz 2,quiz 3|Al Roy,,,5|Anna Berg,3,4,8|Ben Cole,4,5,7|Li Wu,7,,",
        "first,last,courriel,quiz|Anna,Berg,a@example.org,8|Ben,Cole,b@example.org,7|Budi,,c@example.org,15",
        "name|Kim Lee 1|Al Roy|Ben Cole|Kim Lee 2",
        "name|Anna Berg|Ben Cole|Spare 1|Spare 2",
        "name|Anna Berg|Ben Cole|Henry Ford 3rd",
        "name,id,quiz|Al Roy,,5|Anna Berg,1,3|Ben Cole,2,4",
        "name|1 Anna Berg|2 Ben Cole|3 Li Wu",
        "name,group|Anna Berg (year 2),A|Ben Cole,B|Li Wu,A",
        "username|aberg|bcole|cdoe2",
        f"id|{HASH}|{HASH[::-1]}",
    ],
)
def test_an_unusual_student_is_kept(read, rows):
    assert len(read(rows)[0]) == rows.count("|")


def test_no_student_with_an_id_or_a_full_name_is_lost_to_chance(read):
    chance = random.Random(0)
    for _ in range(300):
        count, has_ids = chance.randint(3, 12), chance.random() < 0.5
        ids = chance.sample(range(1000, 1020), count)
        rows = [
            f"{'Anna ' * (not has_ids or chance.random() < 0.8)}{chr(65 + at)},{ids[at] if has_ids else ''},"
            + ",".join(chance.choice(["", "-", *"0123456789"]) for _ in range(8))
            for at in range(count)
        ]
        assert len(read("|".join(["name,id,a,b,c,d,e,f,g,h", *rows]))[0]) == count, rows


def test_whatever_is_left_out_or_doubtful_is_said(read):
    students, notes = read("ML 1|name,id,quiz|,,Manual|Anna Berg,1,|name,id,quiz|Group B|Ben Cole,2,")
    assert [student.name for student in students] == ["Anna Berg", "Group B", "Ben Cole"]
    assert notes == [
        "Skipped row 1, above the headings.",
        "Skipped row 5, which repeats the headings.",
        "Skipped row 3, with no name.",
        "Kept “Group B”, with no ID.",
    ]


def test_ids_give_the_names_beside_other_columns(read):
    students, notes = read("Username,End-of-Line Indicator|#aberg,#|#bcole,#")
    assert [student.name for student in students] == ["#aberg", "#bcole"]
    assert notes == ["No column is headed “name”, so “Username” gives the names."]


@pytest.mark.parametrize(
    ("roster", "ids"),
    [
        ("OrgDefinedId,Last Name,First Name,End|#101,Berg,Anna,#|#102,Berg,Anna,#", ["#101", "#102"]),
        ("name,quiz,nr albumu|Kim Lee,7,40112|Kim Lee,9,40377", ["40112", "40377"]),
        ("name,quiz,group|Kim Lee,7,A|Kim Lee,9,B|Al Roy,1,A|Al Roy,2,B|Li Wu,3,A", [*"ABAB", ""]),
        ("name,seat|Kim Lee,1|Kim Lee,2", ["1", "2"]),
        ("first,middle,last|Kim,,Lee|Kim,Jo,Lee", ["", "Jo"]),
        ("name,id|Kim Lee,7|Kim Lee,", ["7", ""]),
    ],
)
def test_any_column_tells_namesakes_apart(read, roster, ids):
    assert [student.id for student in read(roster)[0]] == ids


def test_namesakes_whom_no_one_column_tells_apart_are_refused(read):
    with pytest.raises(ValueError, match=r"“Kim Lee” is in rows 2, 3 and 4, .* a column “ID”"):
        read("name,day,group|Kim Lee,Mon,A|Kim Lee,Mon,B|Kim Lee,Tue,A")


def test_the_column_that_told_namesakes_apart_is_named(read):
    _, notes = read("name,group|Kim Lee,A|Kim Lee,B")
    assert notes == ["“Kim Lee” in rows 2 and 3 is taken for 2 students, who differ in “group”."]
