"""Link parameters that change what the page shows, and leave the run alone."""

from dataclasses import dataclass

import param

from ....datasets.dataset import MAX_POINTS
from .settings import choice, number, switch


@dataclass(frozen=True)
class Option:
    """A tab, a figure or a question. The page offers it only where all of its `needs` are met."""

    title: str
    script: str | None = None  # under static/js. `features/why/best-line.js` exports `bestLine`
    needs: tuple[str, ...] = ()  # from NEEDS in static/js/document/options.js
    draws_other_lines: bool = False  # in the picture, where the run's trail and arrow then give way


BINARY_PLANE = ("two-classes", "plane")
TABS = {
    "step": Option("This step", "features/step/this-step.js"),
    "scores": Option("Scores", "features/scores/scores.js"),
    "compare": Option(
        "Compare",
        "features/compare/compare.js",
        ("one-neuron", *BINARY_PLANE, "engine"),
        draws_other_lines=True,
    ),
    "why": Option("Why?", "features/why/why.js", (*BINARY_PLANE, "engine")),
}
# Tabs that have no button in the row of tabs.
SHEETS = {
    "neuron": Option("The neuron", "features/step/neuron.js", BINARY_PLANE),
    "visits": Option("Table of visits", "features/step/visits.js", ("engine",)),
    "own": Option("Your own points", "features/data/own-points.js", ("engine",)),
}
QUESTIONS = {
    "line": Option("Any line?", "features/why/any-line.js", draws_other_lines=True),
    "best": Option("Best line", "features/why/best-line.js", draws_other_lines=True),
    "proof": Option("Proof", "features/why/proof.js"),
    "space": Option("Weights", "features/descent/weight-space.js"),
    "wall": Option("The wall", "features/why/wall.js", draws_other_lines=True),
}
FIGURES = {
    "picture": Option("The picture", needs=("picture",)),
    "fit": Option("The fit", "figures/fit.js", ("columns",)),
    "panel": Option("The numbers"),
    "network": Option("The network", "figures/network/network-figure.js"),
    "curve": Option("The curve", "features/curve/curve.js", ("two-classes",)),
    "point-loss": Option("One point's loss", "features/curve/point-loss.js", ("two-classes",)),
    "hill": Option("The loss surface", "features/descent/hill.js", ("one-output", "picture")),
    "loss": Option("The loss", "features/descent/loss.js"),
    "sweep": Option("The sweep", "features/complexity/sweep.js", ("solvable", "engine")),
    "sizes": Option("The weights' sizes", "features/complexity/sizes.js", ("solvable",)),
    "lift": Option("The lift", "features/lift/lift.js", BINARY_PLANE),
    "hidden": Option("Hidden space", "features/network/hidden-space.js", BINARY_PLANE),
    "backprop": Option("Backpropagation", "features/backprop/backprop.js"),
    "pixels": Option("The pixels", "features/digits/pixels.js", ("pictures",)),
    "draw": Option("Draw your own", "features/digits/draw.js", ("drawable",)),
}
# By the view parameter that chooses among them.
OPTIONS = {"tab": TABS | SHEETS, "why": QUESTIONS, "figures": FIGURES}

LINES = {"step": "Step", "sigmoid": "Sigmoid", "optimum": "Logistic optimum", "widest": "Maximum margin"}
HIDEABLE = ["data", "activation", "lr", "weights", "settings", "train", "tabs", "menus"]
CONCEALABLE = [
    *("line", "shading", "arrow", "trail", "rings", "headline", "ending", "panel", "details"),
    *("mark", "class", "residuals", "chances", "contours", "downhill", "path", "height", "plane"),
    "validation",
]


def titles(options: dict[str, Option]) -> dict[str, str]:
    return {name: option.title for name, option in options.items()}


class View(param.Parameterized):
    speed = number(
        "Speed", "Updates a second. By default it starts slowly and speeds up.", None, (0.5, 50_000)
    )
    step_by = choice(
        "Step goes to",
        "Where Step stops. `auto` is the next point on a gate or with `ask`, and otherwise the next update.",
        {"auto": "Automatic", "update": "The next update", "visit": "The next point"},
    )
    ask = switch("Ask the room first", "Split a step in three: the point, the verdict, the update.", "off")
    theta = switch("Show θ = −b", "Write a threshold θ in place of the bias.", "off")
    forces = switch("Push and pull", "Draw the force y − ŷ on every point.", "off")
    tab = choice("Tab", "What is open beside the picture.", titles(TABS | SHEETS))
    why = choice("Question", "The open question of the Why? tab.", titles(QUESTIONS))
    hide_lines = param.ListSelector(default=[], objects=list(LINES), doc="Lines of Compare to leave out.")
    present = switch("Present", "The large layout for a lecture hall.", "off")
    hide = param.ListSelector(default=[], objects=HIDEABLE, doc="Controls to leave out, for an exercise.")
    embed = switch(
        "Embed", "Show only the figures, the headline and Train, Step and Reset, for a frame.", "off"
    )
    figures = param.ListSelector(
        default=[],
        objects={option.title: name for name, option in FIGURES.items()},
        doc="The one or two figures to show, left to right. `panel` is the open tab.",
    )
    controls = param.ListSelector(
        default=[],
        objects=["data", "activation", "lr", "weights", "tabs"],
        doc="Controls that stay in view in Present and in a lesson.",
    )
    conceal = param.ListSelector(
        default=[], objects=CONCEALABLE, doc="Marks and words to leave out, until an answer is revealed."
    )
    draw = param.ListSelector(
        default=[],
        objects=["margin", "gamma", "radius", "test-mistakes", "units", "fits", "truth", "samples"],
        doc="Marks to add to the picture.",
    )
    mark = number(
        "Marked point", "The number of a training point to mark in every figure.", None, (1, MAX_POINTS)
    )
    both_curves = switch("Step and sigmoid", "Draw both activations in the curve.", "off")
    runs = choice(
        "Runs",
        "The runs that the loss surface and the loss chart lay over one another.",
        {
            "one": "This run",
            "rates": "Three rates",
            "batches": "Batch sizes",
            "optimizers": "Three optimizers",
        },
    )
    lr_low = number("Low rate", "The lowest of the three rates. By default, η ÷ 10.", None, (1e-6, 1000.0))
    lr_high = number("High rate", "The highest of the three rates. By default, η × 10.", None, (1e-6, 1000.0))
    sweep = choice(
        "Sweep",
        "What the sweep varies.",
        {"degree": "By degree", "l2": "By λ", "train_size": "By training points"},
    )
    folds = number(
        "Folds",
        "With 2 or more, the sweep cross-validates, and otherwise it validates on the test points.",
        0,
        (0, MAX_POINTS),
    )
    fold = number("Fold", "A fold to show left out, from 1.", None, (1, MAX_POINTS))
    show_test = switch("Show the test", "Show the test points while the sweep has folds.", "off")
    lift = choice(
        "Height",
        "What the points rise by in the lift. `auto` follows the model's features.",
        {"auto": "Automatic", "product": "x₁x₂", "squares": "x₁² + x₂²"},
    )
    unit = number(
        "Unit",
        "A unit to show in the picture. The inputs are counted first, and then layer after layer.",
        None,
        (1, 2000),
    )
    weight = number(
        "Weight",
        "A weight to mark, and for backpropagation to follow, by its number in the order of `weights`.",
        None,
        (1, 20_000),
    )
    stage = number("Stage", "How many of backpropagation's six stages are shown.", 6, (1, 6))
    drawing = param.String(default=None, doc="The strokes of a drawn digit, as the page writes them.")
    practice = switch("Practise", "The student makes each update, and the page checks it.", "off")
    answers = param.String(
        default=None,
        doc="Practice so far, a letter a visit: `r` if it was right at the first try, `w` if not.",
    )
    lesson = param.String(default=None, doc="A lesson to open, by its name.")
    card = number("Card", "The lesson's card.", 1, (1, 100))
