"""What `check` found, as text and as a notebook shows it."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from typing import Any

import numpy as np

from ....datasets.wording import counted
from ....models.arithmetic import written
from ...experiment.wording.worksheet import aligned
from ..one_update import Question, is_signed, label
from .picture import RIGHT_COLOUR, YOUR_COLOUR, picture
from .trial import SCALINGS, Trial

NO_HINT = "None of the usual slips explains these numbers."


@dataclass(eq=False)
class Result:
    """What a check found, which shows itself once."""

    ok: bool
    hint: str | None
    words: str = field(default="", repr=False)
    _shown_in_cell: int | None = field(default=None, repr=False)

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        return self.words

    def show(self) -> None:
        """Show it in a notebook, and print it elsewhere."""
        if shell := _notebook():
            shell.display_pub.publish({"text/html": self._repr_html_(), "text/plain": str(self)})
            self._shown_in_cell = shell.execution_count
        else:
            # A console that cannot write ŷ or η must not turn a result into an exception.
            encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
            print(str(self).encode(encoding, "replace").decode(encoding))

    def _ipython_display_(self) -> None:
        """A cell that ends with `check(update)` has shown the result already."""
        shell = _notebook()
        if shell and shell.execution_count != self._shown_in_cell:
            self.show()

    def _repr_html_(self) -> str:
        return f'<b style="white-space:pre-wrap">{escape(self.words)}</b>'


class CheckResult(Result):
    """`visit` is the first that differs, counted from 1. `hint` names the slip or the broken line."""

    def __init__(self, trials: list[Trial], hint: str | None) -> None:
        self._trials, self._mismatch = trials, trials[-1].mismatch
        super().__init__(self._mismatch is None, hint)
        self.visit = self._mismatch and self._mismatch.visit

    def __repr__(self) -> str:
        return f"CheckResult(ok={self.ok}, visit={self.visit}, hint={self.hint!r})"

    def __str__(self) -> str:
        return "\n".join([self._headline(), *self._circumstances(), *aligned(self._table()), *self._advice()])

    def _repr_html_(self) -> str:
        colours = {"the right rule": RIGHT_COLOUR, "your rule": YOUR_COLOUR}
        cell_style = "padding:2px 10px;text-align:right;white-space:nowrap"
        rows = "".join(
            f'<tr style="background:none;color:{colours.get(row[0], "inherit")}">'
            + "".join(f'<td style="{cell_style}">{escape(cell)}</td>' for cell in row)
            + "</tr>"
            for row in self._table()
        )
        words = [
            f'<b style="font-size:18px">{escape(self._headline())}</b>',
            *(f"<div>{escape(line)}</div>" for line in self._circumstances()),
            f'<table style="margin:0;width:auto;align-self:start;font:inherit;color:inherit">{rows}</table>',
            *(f'<b style="white-space:pre-wrap">{escape(line)}</b>' for line in self._advice()),
        ]
        return (
            '<div class="tex2jax_ignore mathjax_ignore" style="display:flex;flex-wrap:wrap;gap:16px;'
            'padding:12px;background:#faf7f2;color:#22272f;font:15px/1.4 sans-serif;border-radius:6px">'
            f'{self._picture()}<div style="flex:1 1 300px;display:flex;flex-direction:column;gap:8px">'
            f"{''.join(words)}</div></div>"
        )

    @property
    def _shown(self) -> Trial:
        return self._trials[0 if self.ok else -1]

    def _picture(self) -> str:
        trial, mismatch = self._shown, self._mismatch
        if mismatch is None:
            return picture(trial.experiment, trial.path, trial.path, None)
        if mismatch.expected is None:
            return ""
        yours = trial.path[-1] if mismatch.answer is None else mismatch.answer
        point = np.array(mismatch.question.x) if mismatch.question else None
        return picture(trial.experiment, [*trial.path, mismatch.expected], [*trial.path, yours], point)

    def _headline(self) -> str:
        mismatch, is_loop = self._mismatch, self._shown.is_loop
        yours = "Your loop" if is_loop else "Your rule"
        if mismatch is None:
            visits = counted(sum(trial.visits for trial in self._trials), "visit")
            return f"{yours} is right {'over' if is_loop else 'at each of'} the {visits} tried."
        if mismatch.visit is None:
            return "check cannot follow your loop yet."
        what = "fails" if mismatch.answer is None else "parts from the right one"
        if mismatch.last_visit in (None, mismatch.visit):
            return f"{yours} {what} at visit {mismatch.visit:,}."
        return f"{yours} {what} within visits {mismatch.visit:,} to {mismatch.last_visit:,}."

    def _circumstances(self) -> Iterator[str]:
        trial, mismatch = self._shown, self._mismatch
        if not trial.path:
            return
        experiment = trial.experiment
        settings, rule = experiment.settings, trial.rule
        names = ["dataset", "activation", *(["tie"] if rule.is_step else [])]
        names += [*(["notation"] if rule.is_step or is_signed(rule) else []), "lr"]
        unsaid = {"epochs", "recommended", *(["batch"] if rule.batch == 1 else [])}
        names += sorted(
            experiment.chosen.keys() - {*names, *unsaid, *(["start", "order"] if trial.is_loop else [])}
        )
        values = {name: getattr(settings, name) for name in names}
        values |= {name: getattr(rule, name) for name in SCALINGS if getattr(rule, name) != SCALINGS[name][0]}
        run = ", ".join(f"{name}={value!r}" for name, value in values.items())
        yield f"{'The first run' if self.ok and len(self._trials) > 1 else 'The run'}: {run}."
        if experiment.scene.is_standardized:
            yield f"The features are {experiment.scene.scaled_as}."
        if trial.is_loop and trial.path[0].any():
            yield "Both start from your loop's own starting weights, which are not zero."
        if mismatch and mismatch.given:
            yield f"Your loop was given {mismatch.given}."
        if mismatch and mismatch.question:
            yield _point_in_words(mismatch.question)

    def _table(self) -> list[list[str]]:
        trial, mismatch = self._shown, self._mismatch
        if not trial.path:
            return []
        rows = {"the right rule": trial.path[-1], "your rule": trial.path[-1]}
        if mismatch:
            rows = {
                "before": trial.path[-1],
                "the right rule": mismatch.expected,
                "your rule": mismatch.answer,
            }
        numbers = {name: weights for name, weights in rows.items() if weights is not None}
        cells = [[name, *map(written, weights)] for name, weights in numbers.items()]
        digits = [[cell.lstrip("≈") for cell in row[1:]] for row in cells]
        if mismatch and mismatch.answer is not None and digits[-1] == digits[-2]:
            cells = [[name, *(f"{weight:.12g}" for weight in weights)] for name, weights in numbers.items()]
        return [["", *trial.experiment.scene.names.weights], *cells]

    def _advice(self) -> list[str]:
        return [] if self.ok else [self.hint or NO_HINT]


def _point_in_words(question: Question) -> str:
    rule, z = question.rule, question.z
    output = z if rule.activation == "linear" else rule.output_of_one(z, question.y)
    name = "σ(z)" if rule.activation == "sigmoid" and is_signed(rule) else "ŷ"
    return (
        f"The point: x = ({', '.join(map(written, question.x))}), y = {written(label(question.y, rule))}. "
        f"There z = {written(z)}, so {name} = {written(label(output, rule) if rule.is_step else output)}."
    ).replace("= ≈", "≈ ")


def _notebook() -> Any:
    """IPython's shell, where it runs in a notebook's kernel."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return shell if hasattr(shell, "kernel") else None
