"""A student's `update(w, b, x, y, lr)`, followed visit by visit."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice, permutations, product
from typing import Any, ClassVar, cast

import numpy as np

from ....models.arithmetic import Floats
from ...experiment.experiment import Experiment
from ..one_update import ROUNDING_ALLOWED, Question, size_of_score
from ..slips import Slip, slips_in_code
from .calling import CodeError, Locals, as_numbers, first_line_where, require_finite, result_of, short
from .diagnosis import Changes, is_right
from .fitting import parameters_of, role_of
from .trial import MOST_VISITS, Course, Mismatch, Trial

ARGUMENTS = ("w", "b", "x", "y", "lr")
HOW_IT_IS_CALLED = (
    "Your function must take (w, b, x, y, lr), where x is one point. "
    "For a whole epoch, check a loop that takes (X, y, lr, epochs)."
)


@dataclass(frozen=True)
class StudentUpdate:
    update: Callable[..., Any]
    features: int
    order: Sequence[str] = ARGUMENTS
    batches: ClassVar[Sequence[Changes]] = ({},)

    def follow(self, experiment: Experiment, rule: Course) -> Trial:
        """Each visit starts from the right weights, so that rounding cannot build up."""
        run, problem = experiment.new_run(), experiment.scene.problem
        points = (point for chunk in run.chunks() for point in chunk.visited)
        path, count = [experiment.start], 0
        for count, point in enumerate(islice(points, MOST_VISITS), 1):
            question = Question(path[-1].tolist(), problem.X[point].tolist(), problem.y[point].item(), rule)
            expected = question.answer()
            try:
                answer = self.answer(question)
                if not (question.gives(answer) or self._is_rounding_at_a_tie(question, answer)):
                    return Trial(experiment, rule, path, count, Mismatch(count, expected, answer, question))
            except CodeError as fault:
                mismatch = Mismatch(count, expected, None, question, str(fault))
                return Trial(experiment, rule, path, count, mismatch)
            if (expected != path[-1]).any():
                path.append(expected)
        return Trial(experiment, rule, path, count, None)

    def answer(self, question: Question) -> Floats:
        """The new weights, bias last."""

        def call() -> Any:
            *w, b = map(float, question.weights)
            x, y = np.array(question.x), cast(Course, question.rule).given(question.y)
            given = {"w": np.array(w), "b": b, "x": x, "y": y, "lr": float(question.rule.lr)}
            return self.update(*(given[name] for name in self.order))

        returned = result_of(call, HOW_IT_IS_CALLED)
        if not isinstance(returned, tuple | list) or len(returned) != 2:
            fault = f"Your function must end with `return w, b`, and it returned {short(returned)}."
            raise CodeError(fault + first_line_where(call, lambda names: False))
        parts = []
        for name, given, shape in zip("wb", returned, [(self.features,), ()], strict=True):
            parts.append(numbers := as_numbers(given))
            if numbers is None or numbers.shape != shape:
                found = f"is {short(given)}" if numbers is None else f"has shape {numbers.shape}"
                wanted = f"{self.features} numbers, of shape {shape}" if shape else "one number"
                fault = f"{name} must be {wanted}, and it {found}."
                raise CodeError(fault + first_line_where(call, _is_misshapen(name, shape)))
        return require_finite(np.append(*parts), call)

    def probes(self, rule: Course) -> list[Question]:
        """Each class at many scores. Some updates move their point across the line, and some do not."""
        scenes = [
            ([0.5, -1.25, 2.0], [3.0, 2.0, -1.5], 0.375),
            ([-2.25, 0.75, 0.5], [0.5, -0.25, 0.75], 0.125),
            ([1.5, 3.0, -0.25], [-1.0, 1.5, 0.25], 1.25),
        ]
        probes = []
        for z, (w, x, lr), y in product((-0.75, 0.0, 0.25, 2.5, -0.0625, 0.625, -6.0, 5.5), scenes, (1, 0)):
            w, x = np.resize(w, self.features), np.resize(x, self.features)
            probes.append(Question([*w.tolist(), float(z - w @ x)], x.tolist(), y, replace(rule, lr=lr)))
        return probes

    def slips(self, rule: Course) -> Iterator[Slip]:
        return slips_in_code(rule, self.features)

    def calling_mistake(self, rule: Course) -> str | None:
        """A hint if the function takes its arguments in another order."""
        named = tuple(map(role_of, [*parameters_of(self.update)][: len(ARGUMENTS)]))
        if set(named) == set(ARGUMENTS):
            order = named
        else:
            orders = permutations(ARGUMENTS)
            order = next((order for order in orders if is_right(replace(self, order=order), rule)), ARGUMENTS)
        # If it fails in its own order too, the order is not its only fault, and the error says more.
        with suppress(CodeError):
            if order != ARGUMENTS and replace(self, order=order).answer(self.probes(rule)[0]).size:
                return (
                    f"Your function takes its arguments in another order, ({', '.join(map(str, order))}). "
                    f"check gives them as ({', '.join(ARGUMENTS)})."
                )
        return None

    def _is_rounding_at_a_tie(self, question: Question, answer: Floats) -> bool:
        """Rounding may put a z of 0 on either side. So the student's tie rule is tested on zero weights."""
        size = size_of_score(question.weights, question.x)
        if not question.rule.is_step or abs(question.z) > ROUNDING_ALLOWED * size:
            return False
        exact_tie = replace(question, weights=[0.0] * len(question.weights))
        takes_a_side = any(question.gives(answer, score=lambda wx, b, z=z: z) for z in (-1.0, 1.0))
        return takes_a_side and exact_tie.gives(self.answer(exact_tie))


def _is_misshapen(name: str, shape: tuple[int, ...]) -> Callable[[Locals], bool]:
    return lambda names: name in names and getattr(as_numbers(names[name]), "shape", None) != shape
