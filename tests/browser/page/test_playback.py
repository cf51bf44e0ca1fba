"""Frames on their way from the engine: at top speed, to a far moment, and from a server that is crowded."""

import pytest
from benchmarks.server.crowd import crowd_at

from perceptron_lab.app.experiment.experiment import Experiment
from perceptron_lab.models.engine.frames import WEIGHTS
from support.serving import Server

ENDLESS = "?dataset=moons&hidden=8&epochs=100000"


def weights_at(settings, frame):
    rows = (chunk.frames for chunk in Experiment(settings).new_run().chunks())
    found = next(frames for frames in rows if frames[-1, 0] >= frame)
    return found[frame - int(found[0, 0]), WEIGHTS].tolist()


@pytest.mark.slow
def test_a_pause_at_top_speed_is_exact_and_has_the_trail_that_seeking_gives(visit):
    visitor = visit(f"{ENDLESS}&speed=50000")
    visitor.button("Train").click()
    visitor.page.wait_for_function("lab.player.moment.frame > 4000")
    frame = visitor.click("Pause").page.evaluate("lab.player.moment.frame")
    settings = {"dataset": "moons", "hidden": 8, "epochs": 100_000}
    assert visitor.exact_weights == pytest.approx(weights_at(settings, frame), rel=1e-12)
    picture = visitor.picture()
    assert visitor.click("Back").exact_weights == pytest.approx(weights_at(settings, frame - 1), rel=1e-12)
    for place in (0, frame):
        visitor.page.get_by_label("Timeline").fill(str(place))
        visitor.rest()
    assert (visitor.picture() == picture).all()


def test_the_right_end_of_the_timeline_is_the_end_of_the_run(visit):
    visitor = visit("?dataset=circle")
    visitor.page.get_by_label("Timeline").press("End")
    assert visitor.rest().page.evaluate("lab.player.isAtEnd")


def test_a_far_seek_shows_its_progress_and_can_be_cancelled(visit):
    visitor = visit(ENDLESS).click("Step")
    visitor.page.get_by_label("Timeline").press("End")
    visitor.page.wait_for_function("document.querySelector('#long-jobs progress')?.value > 0")
    visitor.click("Cancel").page.locator("#long-jobs progress").wait_for(state="detached")
    assert visitor.text("#subline").endswith("update 1")
    assert visitor.page.get_by_label("Timeline").input_value() == "1"


@pytest.mark.slow
def test_on_a_crowded_server_a_run_goes_on_and_can_be_paused(visit):
    loads = [({"dataset": "moons", "hidden": 8, "seed": seed}, 50_000) for seed in range(1, 7)]
    with Server() as server, crowd_at(server.url, loads, settling=0):
        visitor = visit(f"{ENDLESS}&speed=50000", base=server.url)
        visitor.button("Train").click()
        visitor.page.wait_for_function("lab.player.moment.frame > 5000")
        assert not visitor.click("Pause").page.evaluate("lab.player.isPlaying")
        visitor.page.close()
