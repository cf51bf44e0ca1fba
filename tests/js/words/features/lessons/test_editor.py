"""Write a lesson, from a copy or from the scene on screen."""

import tomllib

from perceptron_lab.app.lessons import built_in_lessons
from perceptron_lab.app.lessons.lesson import read_lesson


def saved(reader, folder):
    return reader.download("Save", folder=folder).read_text("utf-8")


def saved_cards(reader, folder):
    return read_lesson(saved(reader, folder)).cards


def test_a_copy_of_a_built_in_lesson_keeps_what_the_form_does_not_show(read, tmp_path):
    reader = read("?lesson=which-penguin&card=3").click("Lessons", "Edit a copy of this lesson")
    *others, last = built_in_lessons()["which-penguin"].cards
    reader.fill("Choice 2", "Surely")
    choices = [last["choices"][0], "Surely", last["choices"][2]]
    assert saved_cards(reader, tmp_path) == [*others, last | {"choices": choices}]

    reader.click("Change the scene", "Step").press("Control+z", "Control+z")
    assert reader.headline.endswith("of 24 wrong") and not reader.is_shown("#card")
    reader.click("Reset", "Step", "Use this scene")
    assert list(tomllib.loads(saved(reader, tmp_path))["points"]) == ["set1"]
    assert "it expects status" in reader.choose("The reveal", "makes one update").text("#draft-faults")
    assert reader.click("Remove expect").text("#draft-faults") == "This card works."
    assert "update 2" in reader.click("After").text("#subline")


def test_a_card_keeps_a_network_beside_its_picture(read, tmp_path):
    [card] = saved_cards(read("?dataset=xor&hidden=2&epochs=5").click("Lessons", "Write a lesson"), tmp_path)
    assert card["view"]["figures"] == "network,picture"
