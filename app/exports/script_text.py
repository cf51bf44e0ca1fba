"""The lines of an exported script. Each part is written only if the run uses it."""

import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from ...models.arithmetic import ROUNDING, Floats
from ...models.features import FEATURES
from ...models.neuron import Model, Network
from ...models.problem import Stream
from ...models.rules import ACTIVATIONS, Rule
from ...models.run import Edit
from ..experiment.experiment import Experiment
from ..experiment.scene import Scene

STEP_WITH_TIE = {"one": "np.where(z >= 0, 1, 0)", "mistake": "np.where(z == 0, 1 - y, z > 0)"}
DRAWS = {"shuffled": "permutation(n)", "random": "integers(n, size=n)"}

PAPER_SUM = f'''def paper_sum(*terms):
    """A sum that is 0 on paper is 0 here too. In plain floats, 0.1 + 0.2 - 0.3 is not."""
    return np.where(abs(sum(terms)) < {ROUNDING} * sum(map(abs, terms)), 0.0, sum(terms))'''

BATCHES = '''def batches(visit, last, size):
    """Each batch's epoch, and its places in that epoch. An epoch's last batch may be short."""
    while visit < last:
        epoch, place = divmod(visit, n)
        count = min(size, n - place, last - visit)
        yield epoch, slice(place, place + count)
        visit += count'''

ORDER = """@lru_cache(maxsize=1)
def {name}_order(epoch):
    return np.random.default_rng([{seed}, {stream}, epoch]).{draw}"""


@dataclass(frozen=True)
class Stage:
    """The visits from one edit to the next."""

    edit: Edit
    last: int


def script_text(experiment: Experiment, stages: list[Stage], meets_tie: bool) -> str:
    scene, model = experiment.scene, experiment.scene.problem.model
    rules = [stage.edit.rule for stage in stages if stage.last > stage.edit.visit]
    orders = sorted({rule.order for rule in rules} & DRAWS.keys())
    functions = [
        *([PAPER_SUM] if meets_tie else []),
        *([BATCHES] if any(_is_batched(model, rule) for rule in rules) else []),
        *(
            ORDER.format(name=name, seed=scene.problem.seed, stream=int(Stream.ORDER), draw=DRAWS[name])
            for name in orders
        ),
    ]
    paragraphs = [
        '"""A run from Perceptron Lab, repeated with NumPy alone."""',
        *(["from functools import lru_cache"] if orders else []),
        "import numpy as np",
        *(["\n" + "\n\n\n".join(functions) + "\n"] if functions else []),
        "\n".join(_points(scene)),
        "\n".join(_assignment(model, experiment.start)),
    ]
    if any(rule.activation == "sigmoid" for rule in rules):
        paragraphs[-1] += '\nnp.seterr(over="ignore")  # where exp(-z) overflows, the sigmoid is rightly 0'
    for stage in stages:
        if stage.edit.weights:
            paragraphs.append(
                "\n".join(["# Set by hand.", *_assignment(model, np.array(stage.edit.weights))])
            )
        if stage.last > stage.edit.visit:
            paragraphs.append("\n".join(_loop(model, stage, len(scene.train), meets_tie)))
    return "\n\n".join([*paragraphs, "\n".join(_printing(scene))]) + "\n"


def _points(scene: Scene) -> Iterator[str]:
    if scene.is_measured:
        # A repr cannot break out of its line, whatever the name holds.
        yield f"columns = {list(scene.dataset.axis_names)!a}"
    rows = zip(*scene.dataset.X[scene.train].T.tolist(), scene.problem.y.tolist(), strict=True)
    yield f"points = np.array([  # x1, x2 and the class\n{_listed(rows)}\n]).reshape(-1, 3)"
    if scene.features == ["x1", "x2"]:
        yield "X, labels, n = points[:, :2], points[:, 2], len(points)"
    else:
        yield "x1, x2, labels = points.T"
        if "noise" in scene.features:
            yield f"noise = np.array([\n{_listed(scene.noise[scene.train].tolist())}\n])"
        columns = ", ".join(FEATURES[name].code for name in scene.features)
        yield f"X, n = np.column_stack([{columns}]), len(points)"
    if scene.is_standardized:
        yield f"mean = np.array({scene.scaling.mean.tolist()})"
        yield f"spread = np.array({scene.scaling.scale.tolist()})"
        yield "X = (X - mean) / spread"
    if (mixing := scene.scaling.mixing) is not None:
        yield f"mixing = np.array([\n{_listed(mixing.tolist())}\n])"
        yield "X = X @ mixing"


def _assignment(model: Model, weights: Floats) -> Iterator[str]:
    if isinstance(model, Network):
        units, weights = model.layers(weights)
        yield f"W = np.array([  # a row for each hidden unit\n{_listed(units[:, :-1].tolist())}\n])"
        yield f"c = np.array({units[:, -1].tolist()})"
    yield f"w, b = np.array({weights[:-1].tolist()}), {float(weights[-1])}"


def _is_batched(model: Model, rule: Rule) -> bool:
    return rule.batch != 1 or isinstance(model, Network)


def _loop(model: Model, stage: Stage, n: int, meets_tie: bool) -> Iterator[str]:
    rule, first = stage.edit.rule, stage.edit.visit
    yield f"lr, l2 = {rule.lr}, {rule.l2}" if rule.l2 else f"lr = {rule.lr}"
    if _is_batched(model, rule):
        yield f"for epoch, places in batches({first}, {stage.last}, size={rule.batch_size(n)}):"
        rows = f"{rule.order}_order(epoch)[places]" if rule.order in DRAWS else "places"
    else:
        yield f"for visit in range({f'{first}, ' if first else ''}{stage.last}):"
        rows = f"{rule.order}_order(visit // n)[visit % n]" if rule.order in DRAWS else "visit % n"
    if rule.order in DRAWS:
        yield f"    i = {rows}"
        rows = "i"
    yield f"    x, y = X[{rows}], labels[{rows}]"
    update = _backpropagation(rule) if isinstance(model, Network) else _update(rule, meets_tie)
    yield from (f"    {line}" for line in update)


def _update(rule: Rule, meets_tie: bool) -> Iterator[str]:
    def moved(name: str, nudge: str) -> str:
        return f"{name} = paper_sum({name}, lr * {nudge})" if meets_tie else f"{name} = {name} + lr * {nudge}"

    output = ACTIVATIONS[rule.activation].code
    yield "z = paper_sum(*(w * x).T, b)" if meets_tie else "z = x @ w + b"
    yield f"y_hat = {STEP_WITH_TIE.get(rule.tie, output) if rule.is_step else output}"
    if rule.error_scale != 1:
        yield "y, y_hat = 2 * y - 1, 2 * y_hat - 1  # written as -1 and +1"
    is_single = rule.batch == 1
    yield moved("w", _penalised("(y - y_hat) * x" if is_single else "(y - y_hat) @ x / len(x)", "w", rule))
    if rule.learn_bias:
        yield moved("b", "(y - y_hat)" if is_single else "(y - y_hat).mean()")


def _backpropagation(rule: Rule) -> Iterator[str]:
    yield "h = np.tanh(x @ W.T + c)"
    yield "z = h @ w + b"
    yield f"y_hat = {ACTIVATIONS[rule.activation].code}"
    yield "unit_errors = np.outer(y - y_hat, w) * (1 - h**2)  # backpropagation"
    yield f"W = W + lr * {_penalised('unit_errors.T @ x / len(x)', 'W', rule)}"
    yield f"w = w + lr * {_penalised('(y - y_hat) @ h / len(x)', 'w', rule)}"
    if rule.learn_bias:
        yield "c = c + lr * unit_errors.mean(axis=0)"
        yield "b = b + lr * (y - y_hat).mean()"


def _penalised(nudge: str, name: str, rule: Rule) -> str:
    return f"({nudge} - l2 * {name})" if rule.l2 else nudge


def _printing(scene: Scene) -> Iterator[str]:
    is_network = isinstance(scene.problem.model, Network)
    weights = "[*np.column_stack([W, c]).flat, *w, b]" if is_network else "[*w, b]"
    yield f'print("weights, bias last:", [float(f"{{weight:.12g}}") for weight in {weights}])'
    if scene.is_standardized and not is_network:
        yield f"own_w = {'mixing @ w' if scene.scaling.is_mixed else 'w'} / spread"
        yield """print("in the data's own units:", [*own_w.tolist(), float(b - own_w @ mean)])"""


def _listed(items: Iterable[object]) -> str:
    """The items, wrapped only between one and the next."""
    text = " ".join(f"{item!r},".replace(" ", "\0") for item in items)
    wrapped = textwrap.fill(
        text, 110, initial_indent="    ", subsequent_indent="    ", break_on_hyphens=False
    )
    return wrapped.replace("\0", " ")
