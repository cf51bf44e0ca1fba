"""The lines of an exported script. Each part is written only if the run uses it."""

import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from ...models.arithmetic import ROUNDING, Floats
from ...models.engine.problem import Stream
from ...models.engine.run import Edit
from ...models.features import ALL_FEATURES
from ...models.network import HIDDEN_ACTIVATIONS, Network
from ...models.optimizers import OPTIMIZERS
from ...models.rules import Rule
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


def script_text(
    experiment: Experiment, stages: list[Stage], meets_tie: bool, on_screen: Floats | None
) -> str:
    scene, model = experiment.scene, experiment.scene.problem.model
    rules = [stage.edit.rule for stage in stages if stage.last > stage.edit.visit]
    orders = sorted({rule.order for rule in rules} & DRAWS.keys())
    functions = [
        *([PAPER_SUM] if meets_tie else []),
        *([BATCHES] if any(_is_batched(model, rule) for rule in rules) else []),
        *dict.fromkeys(rule.descent.code for rule in rules if not rule.descent.is_plain),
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
    if "sigmoid" in (model.hidden_activation, *(rule.activation for rule in rules)):
        paragraphs[-1] += '\nnp.seterr(over="ignore")  # where exp(-z) overflows, the sigmoid is rightly 0'
    optimizer = None
    for stage in stages:
        if stage.edit.weights or stage.edit.rule.descent is not optimizer:
            optimizer = stage.edit.rule.descent
            paragraphs += [] if optimizer.is_plain else ["memory = {}  # the optimizer starts afresh"]
        if stage.edit.weights:
            paragraphs.append(
                "\n".join(["# Set by hand.", *_assignment(model, np.array(stage.edit.weights))])
            )
        if stage.last > stage.edit.visit:
            paragraphs.append("\n".join(_loop(model, stage, len(scene.train), meets_tie)))
    if on_screen is not None:
        paragraphs.append("\n".join(_comparison(model, on_screen)))
    return "\n\n".join([*paragraphs, "\n".join(_printing(scene))]) + "\n"


def _points(scene: Scene) -> Iterator[str]:
    if scene.is_measured:
        # A repr cannot break out of its line, whatever the name holds.
        yield f"columns = {list(scene.dataset.input_names or scene.dataset.axis_names)!a}"
    model, noun = scene.problem.model, scene.problem.model.label.noun
    columns = scene.dataset.X if scene.features else scene.unscaled
    if not (scene.features or (columns % 1).any()):
        columns = columns.astype(np.int64)  # whole numbers, such as pixels, are half as long without ".0"
    rows = zip(*columns[scene.train].T.tolist(), scene.dataset.y[scene.train].tolist(), strict=True)
    inputs, width = "x1, x2" if scene.features else "the inputs", columns.shape[1]
    yield f"points = np.array([  # {inputs} and {noun}\n{_listed(rows)}\n]).reshape(-1, {width + 1})"
    if scene.features in ([], ["x1", "x2"]):
        yield f"X, labels, n = points[:, :{width}], points[:, {width}], len(points)"
    else:
        yield "x1, x2, labels = points.T"
        if "noise" in scene.features:
            yield f"noise = np.array([\n{_listed(scene.noise[scene.train].tolist())}\n])"
        built = ", ".join(ALL_FEATURES[name].code for name in scene.features)
        yield f"X, n = np.column_stack([{built}]), len(points)"
    if not model.is_one_unit:
        yield f"labels = {scene.label.targets_code.format(classes=model.classes)}"
    if scene.is_target_scaled:
        yield f"labels = (labels - {scene.target_scaling.mean[0]}) / {scene.target_scaling.scale[0]}"
    if scene.is_standardized:
        yield f"mean = np.array({scene.scaling.mean.tolist()})"
        yield f"spread = np.array({scene.scaling.scale.tolist()})"
        yield "X = (X - mean) / spread"
    if (mixing := scene.scaling.mixing) is not None:
        yield f"mixing = np.array([\n{_listed(mixing.tolist())}\n])"
        yield "X = X @ mixing"


def _comparison(model: Network, on_screen: Floats) -> Iterator[str]:
    yield "# Rounding can grow in a deep run, and then each computer ends elsewhere. The lab had these."
    yield from _assignment(model, on_screen, "on_screen")
    yield "gap = max(abs(a - b).max() for pair in zip(layers, on_screen) for a, b in zip(*pair))"
    yield "if not gap < 1e-6:"
    yield """    print(f"Training here ended {gap:.2g} away from the lab's weights, which follow.")"""
    yield "    layers = on_screen"


def _assignment(model: Network, weights: Floats, name: str = "layers") -> Iterator[str]:
    if model.is_one_unit:
        yield f"w, b = np.array({weights[:-1].tolist()}), {float(weights[-1])}"
        return
    yield f"{name} = [  # each layer's weights, with a row for each unit, and its biases"
    for layer in model.layers(weights):
        rows, biases = _listed(layer[:, :-1].tolist()), layer[:, -1].tolist()
        yield f"    (np.array([\n{rows}\n    ]), np.array({biases})),"
    yield "]"


def _is_batched(model: Network, rule: Rule) -> bool:
    return rule.batch != 1 or not model.is_one_unit


def _loop(model: Network, stage: Stage, n: int, meets_tie: bool) -> Iterator[str]:
    rule, first = stage.edit.rule, stage.edit.visit
    rates = {"lr": rule.lr} | {name: strength for name, (_, strength) in rule.penalties.items()}
    if rule.descent is OPTIMIZERS["momentum"]:
        rates["beta"] = rule.momentum
    yield f"{', '.join(rates)} = {', '.join(map(str, rates.values()))}"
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
    update = _update(model, rule, meets_tie) if model.is_one_unit else _layers_update(model, rule)
    yield from (f"    {line}" for line in update)


def _update(model: Network, rule: Rule, meets_tie: bool) -> Iterator[str]:
    def moved(name: str, nudge: str) -> str:
        step = _step(nudge, repr(name), rule)
        return f"{name} = paper_sum({name}, {step})" if meets_tie else f"{name} = {name} + {step}"

    head = rule.head(model.classes)
    output, error = head.code, f"({head.error_code})"
    yield "z = paper_sum(*(w * x).T, b)" if meets_tie else "z = x @ w + b"
    yield f"y_hat = {STEP_WITH_TIE.get(rule.tie, output) if rule.is_step else output}"
    if rule.error_scale != 1:
        yield "y, y_hat = 2 * y - 1, 2 * y_hat - 1  # written as -1 and +1"
    is_single = rule.batch == 1
    yield moved("w", _penalised(f"{error} * x" if is_single else f"{error} @ x / len(x)", "w", rule))
    yield from _pulls("w = w -", "w", "'w'", rule)
    if rule.learn_bias:
        yield moved("b", error if is_single else f"{error}.mean()")
    elif not rule.descent.is_plain:
        yield f"{rule.optimizer}('b', 0)  # a fixed bias has no slope"


def _layers_update(model: Network, rule: Rule) -> Iterator[str]:
    hidden, forward, backward, onward = HIDDEN_ACTIVATIONS[model.hidden_activation], [], [], []
    if model.hidden:
        output = hidden.code.format("values[-1] @ W.T + b")
        forward = ["for W, b in layers[:-1]:", f"    values.append({output})"]
        backward = [f"    earlier_errors = errors @ W * {hidden.slope_code.format('h')}  # backpropagation"]
        onward = ["    errors = earlier_errors"]
    yield from ["values = [x]  # what each layer reads", *forward, "W, b = layers[-1]"]
    yield (
        "z = (values[-1] @ W.T + b).round(9)  # so that a tie on paper is one here"
        if rule.is_step
        else "z = values[-1] @ W.T + b"
    )
    yield f"y_hat = {rule.head(model.classes).code}"
    yield f"errors = {rule.head(model.classes).error_code}"
    yield "for depth in reversed(range(len(layers))):"
    yield "    (W, b), h = layers[depth], values[depth]"
    yield from backward
    yield "    W += " + _step(_penalised("errors.T @ h / len(x)", "W", rule), "('W', depth)", rule)
    yield from _pulls("    W -=", "W", "'W', depth", rule)
    if rule.learn_bias:
        yield "    b += " + _step("errors.mean(axis=0)", "('b', depth)", rule)
    elif not rule.descent.is_plain:
        yield f"    {rule.optimizer}(('b', depth), 0)  # a fixed bias has no slope"
    yield from onward


def _step(nudge: str, name: str, rule: Rule) -> str:
    """An optimizer is given the gradient, which is minus `nudge`, and keeps its memory under `name`."""
    return f"lr * {nudge}" if rule.descent.is_plain else f"lr * -{rule.optimizer}({name}, -{nudge})"


def _penalised(nudge: str, weights: str, rule: Rule) -> str:
    slopes = [one.code.format(w=weights) for one, _ in rule.penalties.values() if not one.has_corner]
    return f"({' - '.join([nudge, *slopes])})" if slopes else nudge


def _pulls(assignment: str, weights: str, name: str, rule: Rule) -> Iterator[str]:
    rate = "lr" + rule.descent.gain_code.format(name=name)
    for penalty, _ in rule.penalties.values():
        if penalty.has_corner:
            yield f"{assignment} {penalty.code.format(w=weights, rate=rate)}  # toward 0, and never past it"


def _printing(scene: Scene) -> Iterator[str]:
    is_one_unit = scene.problem.model.is_one_unit
    weights = (
        "[*w, b]" if is_one_unit else "np.concatenate([np.column_stack(layer).flat for layer in layers])"
    )
    yield f'print("weights, bias last:", [float(f"{{weight:.12g}}") for weight in {weights}])'
    if not scene.is_standardized or scene.problem.model.hidden:
        return
    lines = [
        f"own_w = {'mixing @ w' if scene.scaling.is_mixed else 'w'} / spread",
        "own_weights = [*own_w.tolist(), float(b - own_w @ mean)]",
    ]
    if is_one_unit:
        yield from [*lines, """print("in the data's own units:", own_weights)"""]
    else:
        yield f"for name, w, b in zip({list(scene.dataset.class_names)!a}, *layers[0]):"
        yield from (f"    {line}" for line in lines)
        yield """    print(name, "in the data's own units:", own_weights)"""


def _listed(items: Iterable[object]) -> str:
    """The items, wrapped only between one and the next."""
    text = " ".join(f"{item!r},".replace(" ", "\0") for item in items)
    lines = textwrap.wrap(text, 106, break_on_hyphens=False, break_long_words=False)
    return "\n".join(f"    {line}" for line in lines).replace("\0", " ")
