"""Two lines learning side by side, as an SVG that plays with no script, so that any notebook can show it."""

from secrets import token_hex

import numpy as np

from ....models.arithmetic import Floats
from ....models.rules import ACTIVATIONS
from ...experiment.experiment import Experiment
from ..one_update import is_signed

RIGHT_COLOUR, YOUR_COLOUR = "#155fc0", "#7b1e2b"
INK, ORANGE = "#22272f", "#d95f0e"
SIZE, ARROW = 320, 44
MOST_POINTS, MOST_MOVES = 400, 16
SECONDS_PER_MOVE = 0.5
# The browser glides from one path to the next only if both have the same commands.
NO_LINE = "M{0} {0}M{0} {0}M{0} {0} {0}".format(f"{SIZE / 2} {SIZE / 2}")


class _Viewport:
    """A square of the plane that holds the points, and the last lines too unless they are far off."""

    def __init__(self, X: Floats, lines: list[Floats]) -> None:
        self.centre = (X.min(axis=0) + X.max(axis=0)) / 2
        reach = np.ptp(X, axis=0).max() / 2 or 1.0
        distances = [abs(self.offset(line)) for line in lines if line[:2].any()]
        self.zoom = SIZE / (2.7 * max([reach, *(far for far in distances if far <= 3 * reach)]))

    def offset(self, line: Floats) -> float:
        """How far the centre is on the line's class 1 side."""
        return float((line[:2] @ self.centre + line[2]) / np.hypot(*line[:2]))

    def place(self, point: Floats) -> Floats:
        return SIZE / 2 + (point - self.centre) * self.zoom * [1, -1]

    def outline(self, line: Floats, shift: float) -> str:
        """The line, with an arrow to its class 1 side, `shift` pixels along it. Nothing where w is 0."""
        if not line[:2].any() or abs(self.offset(line)) * self.zoom > SIZE:
            return NO_LINE
        normal = line[:2] / np.hypot(*line[:2])
        foot = self.place(self.centre - self.offset(line) * normal)
        out, along = normal * [1, -1], normal[::-1]
        base = foot + shift * along
        tip = base + ARROW * out
        strokes = [
            [foot - SIZE * along, foot + SIZE * along],
            [base, tip],
            [tip - 9 * out + 6 * along, tip, tip - 9 * out - 6 * along],
        ]
        return "".join("M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in stroke) for stroke in strokes)


def picture(experiment: Experiment, right: list[Floats], yours: list[Floats], point: Floats | None) -> str:
    """Both lists of weights play to their ends, and `point` is ringed. It needs one line in the plane."""
    X, y = experiment.scene.problem.X, experiment.scene.problem.y
    if not experiment.scene.is_plain:
        return ""
    rule = experiment.rule
    cut = np.array([0, 0, ACTIVATIONS[rule.activation].cut(experiment.settings.threshold)])
    if rule.activation == "linear" and is_signed(rule):
        cut[-1] = 0  # half way between its targets
    window, name = _Viewport(X, [right[-1] - cut, yours[-1] - cut]), f"check{token_hex(4)}"

    def animated(path: list[Floats], shift: float, style: str) -> str:
        frames = [window.outline(weights - cut, shift) for weights in _frames(path)]
        # The path itself is the last frame, for paper and for hosts that strip animations.
        return (
            f'<path d="{frames[-1]}" fill="none" {style}><animate attributeName="d" '
            f'begin="0s;{name}.click" dur="{len(frames) * SECONDS_PER_MOVE}s" '
            f'values="{";".join(frames)}"/></path>'
        )

    shown = slice(None, None, 1 + len(y) // MOST_POINTS)
    marks = [_mark(window.place(x), label) for x, label in zip(X[shown], y[shown], strict=True)]
    if point is not None:
        across, down = window.place(point)
        marks.append(f'<circle cx="{across:.1f}" cy="{down:.1f}" r="11" fill="none" stroke="{INK}"/>')
    notes = [
        f"{whose}: {'w is 0, so there is no line' if not path[-1][:2].any() else 'out of view'}"
        if window.outline(path[-1] - cut, 0) == NO_LINE
        else whose
        for whose, path in (("━ the right rule", right), ("╍ your rule", yours))
    ]
    return (
        f'<div style="width:{SIZE}px;max-width:100%;font-size:13px">'
        f'<svg id="{name}" role="img" aria-label="The right line and yours" viewBox="0 0 {SIZE} {SIZE}" '
        'style="display:block;width:100%;background:#fff;outline:1px solid #cbc3b4;cursor:pointer">'
        + animated(right, -14, f'stroke="{RIGHT_COLOUR}" stroke-width="5" stroke-opacity="0.55"')
        + animated(yours, 14, f'stroke="{YOUR_COLOUR}" stroke-width="2.5" stroke-dasharray="9 3"')
        + f'{"".join(marks)}</svg><div style="color:{RIGHT_COLOUR}">{notes[0]}</div>'
        f'<div style="color:{YOUR_COLOUR}">{notes[1]}</div>'
        "<div>An arrow points to where orange is predicted. Click to play again.</div></div>"
    )


def _frames(path: list[Floats]) -> list[Floats]:
    """Evenly chosen weights, and always the last move. It pauses at the start and before that move."""
    kept = np.unique(np.linspace(0, max(len(path) - 2, 0), MOST_MOVES).round().astype(int))
    return [path[place] for place in (0, *kept, kept[-1], -1)]


def _mark(place: Floats, label: int) -> str:
    """The classes differ in shape as well as in colour."""
    across, down = place
    if label:
        return f'<circle cx="{across:.1f}" cy="{down:.1f}" r="5" fill="{ORANGE}"/>'
    return f'<rect x="{across - 4:.1f}" y="{down - 4:.1f}" width="8" height="8" fill="{INK}"/>'
