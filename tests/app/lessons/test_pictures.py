"""A card's picture, and the numbers and slider beside its figures."""

import base64
import io

import numpy as np
import pytest
from PIL import Image

from perceptron_lab.app.experiment.settings.parameters import InputError
from perceptron_lab.app.lessons import card_json, find_lesson, read_lesson_files

HEAD = 'version = 2\ntitle = "Mine"\n[[card]]\ntitle = "One"\n'
SVG = "<svg xmlns='http://www.w3.org/2000/svg'/>"


def card_of(text):
    return card_json(find_lesson("own", text), 1)


def image_file(kind, size=(4, 2), **options):
    pixels = np.random.default_rng(0).integers(0, 256, (size[1] // 2, size[0] // 2, 3), np.uint8)
    Image.fromarray(pixels).resize(size).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def published(folder, lines):
    (folder / "mine.toml").write_text(HEAD + lines, encoding="utf-8")
    return card_of(read_lesson_files([folder / "mine.toml"])["mine"])


def content_of(card):
    return base64.b64decode(card["picture"]["src"].partition(",")[2])


@pytest.mark.parametrize("kind", ["png", "jpeg", "gif", "webp"])
def test_a_data_url_is_known_by_its_content_and_may_be_wrapped(kind):
    wrapped = base64.encodebytes(image_file(kind)).decode()
    card = card_of(f"{HEAD}picture = '''data:text/html;base64,{wrapped}'''")
    assert card["picture"]["src"].startswith(f"data:image/{kind};base64,")
    assert content_of(card) == image_file(kind)


def test_a_picture_stands_alone_unless_the_card_sets_a_scene():
    lines = f'{HEAD}picture = "data:image/svg+xml,{SVG}"\n'
    assert not card_of(lines)["hasScene"]
    card = card_of(lines + 'settings = { dataset = "xor" }')
    assert (card["hasScene"], card["before"]["view"]["figures"]) == (True, ["picture"])


@pytest.mark.parametrize(
    "name", ['"my cat é.png"', "'''my cat é.png'''", r"'more\cat.png'", '"more/cat.png"']
)
def test_publish_writes_a_file_into_the_lesson(tmp_path, name):
    (tmp_path / "more").mkdir()
    for path in ("my cat é.png", "more/cat.png"):
        (tmp_path / path).write_bytes(image_file("png"))
    card = published(tmp_path, f"""picture={name} # mine\ntext = 'Write picture = "dog.png"'""")
    assert content_of(card) == image_file("png")
    assert "dog.png" in card["text"][0][2]


def test_a_photograph_is_turned_upright_made_small_and_loses_its_notes(tmp_path):
    notes = Image.Exif()
    notes.update({0x0112: 6, 0x010F: "My phone"})
    (tmp_path / "photo.jpg").write_bytes(image_file("jpeg", (2400, 1200), exif=notes))
    with Image.open(io.BytesIO(content_of(published(tmp_path, 'picture = "photo.jpg"')))) as image:
        assert (image.size, dict(image.getexif())) == ((600, 1200), {})


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("gone.png", "“gone.png” cannot be read"),
        ("mine.toml", "must be a PNG"),
        ("cut.png", "is damaged"),
        ("../cat.png", "must be in the lesson's folder"),
        ("/cat.png", "must be in the lesson's folder"),
        ("https://example.org/cat.png", "fetches nothing"),
    ],
)
def test_publish_names_a_picture_that_it_cannot_take(tmp_path, name, words):
    (tmp_path / "cut.png").write_bytes(image_file("png", (40, 40))[:100])
    with pytest.raises(InputError, match=words):
        published(tmp_path, f'picture = "{name}"')


def test_pictures_have_a_limit_of_their_own():
    def with_bytes(count):
        return f'{HEAD}picture = "data:image/gif;base64,{base64.b64encode(b"GIF8" + bytes(count)).decode()}"'

    assert card_of(with_bytes(300_000))["faults"] == []
    with pytest.raises(InputError, match="With its pictures"):
        card_of(with_bytes(1_200_000))


def test_a_number_that_the_reveal_adds_has_no_value_before_it():
    scene = 'settings = { dataset = "and", start = "zero", lr = 1 }\nrun_to = "end"\n'
    card = card_of(HEAD + scene + 'numbers = { Wrong = "wrong" }\nthen_numbers = { Updates = "updates" }')
    assert [(one["label"], one["before"], one["after"]) for one in card["numbers"]] == [
        ("Wrong", 1, 0),
        ("Updates", None, 10),
    ]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('picture = "cat.png"', "use publish --lesson"),
        ('picture = "data:text/html,<p>Hello</p>"', "must be a PNG"),
        ('picture = "data:image/png;base64,iVBORw0KG"', "damaged or cut short"),
        ('picture = "data:image/svg+xml,<svg ></svg>"', "needs xmlns"),
        ("numbers = { Loss = 1 }", "up to 4 numbers"),
        ('numbers = { End = "status" }', "cannot be among the numbers"),
        ("slider = { gap = 1 }", "a slider has one setting"),
        ("slider = { gap = [1, 1] }", "different numbers"),
        ("slider = { gap = [1, 9] }", "gap must be"),
        ("slider = { gab = [1, 2] }", "no setting called “gab”"),
    ],
)
def test_a_fault_beside_the_figures_is_named(line, words):
    [fault] = card_of(HEAD + line)["faults"]
    assert words in fault
