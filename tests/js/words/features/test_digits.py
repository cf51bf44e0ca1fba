"""Pictures as inputs: the figure of pixels, and the choice of digits."""

import numpy as np
import pytest
from sklearn.datasets import load_digits

PIXELS, LABELS = load_digits(return_X_y=True)
PIXELS = PIXELS / 16
WHITE, ORANGE, BLUE, INK = np.array([[255, 255, 255], [217, 95, 14], [21, 95, 192], [34, 39, 47]])
CREDIT = "Digits: Alpaydin and Kaynak, CC BY 4.0"


def last_tiles(reader):
    """The colours of the step's three pictures."""
    colors = reader.evaluate("Array.from(views.pixels.surface.sketch.images.at(-1).pixels.data)")
    return np.reshape(colors, (3, 64, 4))[..., :3]


def tinted(values):
    return WHITE + abs(values)[:, None] * (np.where(values[:, None] > 0, ORANGE, BLUE) - WHITE)


@pytest.mark.parametrize(
    ("link", "frame", "row", "unit", "words"),
    [
        ("", 4, 66, 0, {"+", "=", "an 8,", "taken for a 3"}),
        ("&lr=0.3", 5, 90, 0, {"−", "0.3 ×", "=", "a 3,", "taken for an 8"}),
        ("&digits=all", 2, 2, 2, {"+", "=", "2 +", "1 −", "for 2", "a 2,", "taken for a 1"}),
    ],
)
def test_a_step_shows_weights_and_digit_and_new_weights(read, link, frame, row, unit, words):
    reader = read(f"?dataset=digits{link}#v=3&at={frame},0")
    assert words <= set(reader.labels("pixels"))
    digit = (PIXELS if "all" in link else PIXELS[np.isin(LABELS, [3, 8])])[row]
    tiles, after = last_tiles(reader), np.reshape(reader.exact_weights, (-1, 65))[:, :64]
    before = np.reshape(reader.click("Back").exact_weights, (-1, 65))[:, :64]
    assert after[unit] == pytest.approx(before[unit] + (-0.3 if "−" in words else 1) * digit)
    deepest = max(abs(before).max(), abs(after).max())
    expected = [
        tinted(before[unit] / deepest),
        WHITE + np.outer(digit, INK - WHITE),
        tinted(after[unit] / deepest),
    ]
    assert abs(tiles - expected).max() <= 2


def test_digits_are_chosen_by_pressing_them_and_only_for_this_dataset(read):
    reader = read()
    assert not reader.is_shown("#digit-choice")
    assert reader.click("More", "Digits").headline == "174 of 357 wrong"
    assert reader.click("All").headline.endswith("of 1797 wrong")
    assert reader.click("0").text("#digit-hint") == "Choose at least two."
    assert reader.click("1").headline.endswith("of 360 wrong")
    assert reader.click("7").headline.endswith("of 539 wrong")
    reader.press("Control+z")
    assert reader.texts("#digit-choice [aria-pressed=true]") == ["0", "1"]


@pytest.mark.parametrize(("blank_rows", "is_drawable"), [(0, True), (1, False)])
def test_a_file_of_pictures_has_a_pad_only_if_its_framing_is_known(read, tmp_path, blank_rows, is_drawable):
    pictures = 16 * PIXELS[:200]
    pictures[:, : 8 * blank_rows] = 0
    np.savetxt(tmp_path / "digits.csv", np.column_stack([LABELS[:200], pictures]), fmt="%d", delimiter=",")
    reader = read().click("Your own").pick_file("Open a file", tmp_path / "digits.csv")
    assert "200" in reader.text("#reading")
    reader.click("#use-points")
    words = reader.click("Epoch").labels("pixels")
    assert reader.evaluate("lab.player.moment.visit") == 200
    assert "Still wrong in training" in words and CREDIT not in words
    assert reader.offers("Draw your own") == is_drawable


def test_an_epoch_of_wide_frames_lands_where_the_steps_would(read):
    weights = np.zeros((10, 65))
    for _ in range(2):
        for x, y in zip(np.column_stack([PIXELS, np.ones(len(PIXELS))]), LABELS, strict=True):
            weights[[y, (weights @ x).argmax()]] += [x, -x] if (weights @ x).argmax() != y else 0
    reader = read("?dataset=digits&digits=all&figures=pixels&tab=scores").click("Epoch", "Epoch")
    assert reader.exact_weights == weights.ravel().tolist()


def test_a_batch_shows_its_nudge(read):
    reader = read("?dataset=digits&batch=10").click("Step")
    eights = PIXELS[np.isin(LABELS, [3, 8])][:10][LABELS[np.isin(LABELS, [3, 8])][:10] == 8].sum(axis=0)
    assert "the nudge of 10 digits" in reader.labels("pixels")
    assert abs(last_tiles(reader)[1] - tinted(eights / eights.max())).max() <= 2
