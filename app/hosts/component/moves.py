"""The ways to move through a run. Each takes a state whose moment the run has, and returns one.

The page has them in `static/js/playback/moves.js` and `player.js`.
Both run `tests/app/experiment/step_cases.json`.
"""

import time

from ....models.engine.frames import INDEX, SIZE, VISITS
from ...experiment.document import changes
from .state import State

# After these endings, the run can be carried on.
OPEN_ENDINGS = ("cycle", "limit")
LAST_PHASE = 2
FASTEST_AUTOMATIC = 5000


def can_go_on(state: State) -> bool:
    """In practice, only the student's answers move the run on."""
    if state.view["practice"] == "on" or not len(state.experiment.scene.train):
        return False
    return state.ending in (None, *OPEN_ENDINGS)


def carry_on(state: State) -> State:
    if state.ending not in OPEN_ENDINGS or not can_go_on(state):
        return state
    return state.changed(changes.with_edit(state.doc, {"carry_on": True}, state.is_on_hand_edit))


def step(state: State) -> State:
    """To the next update, or on a gate to the next point. With `ask`, that takes three steps."""
    if not can_go_on(state):
        return state
    state = carry_on(state)
    frame, visit, next_frame = state.frame[INDEX], state.visit, state.next_frame
    step_by, asks = state.view["step_by"], state.view["ask"] == "on"
    wanted = (state.experiment.scene.is_gate or asks) if step_by == "auto" else step_by == "visit"
    by_visit, end = wanted and state.rule.batch == 1, state.chunk.end.visits
    if next_frame is not None and (not by_visit or next_frame[VISITS] <= visit + min(1, next_frame[SIZE])):
        after = state.at(frame + 1, next_frame[VISITS])
    else:
        after = state.at(frame, min(visit + 1, end) if by_visit else end)
    visits_a_point = after.visit > visit and (by_visit or next_frame is not None)
    return (
        state.at(frame, visit, state.phase + 1)
        if asks and visits_a_point and state.phase < LAST_PHASE
        else after
    )


def train(state: State) -> State:
    if not can_go_on(state):
        return state
    state = carry_on(state)
    end = state.run.last_chunk().end
    return state.at(end.frame[INDEX], end.visits)


def reset(state: State) -> State:
    return state.changed(changes.reset(state.doc))


def play(state: State, frames: int, seconds: float) -> State:
    """On by this many frames, or as many as these seconds allow. After the last frame comes the run's end."""
    goal, deadline = state.frame[INDEX] + frames, time.monotonic() + seconds
    while state.next_frame is not None:
        chunk = state.chunk.frames
        frame = chunk[min(int(goal - chunk[0, INDEX]), len(chunk) - 1)]
        state = state.at(frame[INDEX], frame[VISITS])
        if frame[INDEX] == goal or time.monotonic() > deadline:
            return state
    return state.at(state.frame[INDEX], state.chunk.end.visits)


def speed(state: State, played: int) -> float:
    """Frames a second. Unless it was chosen, it starts slowly enough to follow, and speeds up."""
    slowest, tempo = (30, 1.5) if state.run.problem.model.hidden else (2, 4) if state.rule.is_step else (6, 2)
    return state.view["speed"] or min(FASTEST_AUTOMATIC, max(slowest, played / tempo))
