"""Reading a parameter's value from a link, a flag or JSON, and saying in words what it may be."""

import math
import re
from collections.abc import Iterable, Mapping
from typing import Any

import param

from ....datasets.wording import quoted

NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d+)?", re.ASCII | re.IGNORECASE)
MAY_BE_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")
MINUS_SIGNS = str.maketrans("−–", "--")
SWITCH_WORDS = {"true": "on", "yes": "on", "1": "on", "false": "off", "no": "off", "0": "off"}
MAX_WEIGHT = 1e100
MAX_LAYERS, MAX_UNITS = 6, 16


class InputError(ValueError):
    """Something that the user gave cannot be used. The message is one sentence that names the cause."""


class BadValue(InputError):
    """Its message calls the setting by its name, as a link or a flag does. `on_page` is for its control."""

    def __init__(self, parameter: Any, complaint: str, on_page: str | None = None, where: str = "") -> None:
        super().__init__(f"{where}{parameter.name} {complaint}")
        self.parameter, self.complaint = parameter, complaint
        self.on_page = f"{parameter.label} {on_page or complaint}"


class AmbiguousNumber(ValueError):
    """The message says how to write each of its meanings."""


class OwnKind(param.Parameter):
    """A kind of value that param does not have. `read` raises ValueError for anything else."""

    takes = ""
    script_type = "number[]"

    def read(self, raw: object) -> Any:
        raise NotImplementedError


class CountOrAll(OwnKind):
    takes = "a whole number from 1, or all"
    script_type = 'number | "all"'

    def read(self, raw: object) -> int | str:
        return "all" if _word(raw) == "all" else _whole(read_number(str(raw)), 1, 10**9)


class Layers(OwnKind):
    """One layer is a number, and several are a list."""

    takes = f"0, or a comma list of up to {MAX_LAYERS} whole numbers from 1 to {MAX_UNITS}"
    script_type = "number | number[]"

    def read(self, raw: object) -> int | list[int]:
        sizes = _numbers(raw)
        if sizes in ([], [0]):
            return 0
        units = [_whole(size, 1, MAX_UNITS) for size in sizes]
        _whole(len(units), 1, MAX_LAYERS)
        return units if len(units) > 1 else units[0]


class Digits(OwnKind):
    takes = "a comma list of two or more digits, or all"
    script_type = 'number[] | "all"'

    def read(self, raw: object) -> str | list[int]:
        if _word(raw) == "all":
            return "all"
        digits = sorted({_whole(digit, 0, 9) for digit in _numbers(raw)})
        _whole(len(digits), 2, 10)
        return digits


class Numbers(OwnKind):
    takes = "a comma list of numbers"

    def read(self, raw: object) -> list[float]:
        if not (numbers := _numbers(raw)):
            raise ValueError
        return numbers


def declared(cls: type[param.Parameterized]) -> dict[str, Any]:
    return {name: parameter for name, parameter in cls.param.objects(False).items() if name != "name"}


def without(values: Mapping[str, Any], names: Iterable[str]) -> dict[str, Any]:
    left_out = set(names)
    return {name: value for name, value in values.items() if name not in left_out}


def allowed_values(parameter: Any) -> str:
    if isinstance(parameter, OwnKind):
        return parameter.takes
    if isinstance(parameter, param.ListSelector):
        return f"a comma list of {', '.join(parameter.objects)}"
    if isinstance(parameter, param.Selector):
        return f"one of {', '.join(parameter.objects)}"
    if not isinstance(parameter, param.Number):
        return "text"
    kind = "a whole number" if isinstance(parameter, param.Integer) else "a number"
    low, high = (f"{bound:,.10g}" for bound in parameter.bounds or ())
    includes_low, includes_high = parameter.inclusive_bounds
    if includes_low:
        return f"{kind} from {low} to {high}"
    return f"{kind} above {low} and {'up to' if includes_high else 'below'} {high}"


def read_number(text: str) -> float:
    """A number as people type it: 0.5, 0,5, −2, 1/2 or 1e-3. Anything else is a ValueError."""
    parts = [part.strip() for part in text.translate(MINUS_SIGNS).split("/")]
    if len(parts) > 2 or not all(map(NUMBER.fullmatch, parts)):
        raise ValueError
    for part in filter(MAY_BE_THOUSANDS.fullmatch, parts):
        raise AmbiguousNumber(f"write {part.replace(',', '')} or {part.replace(',', '.')}")
    above, below, *_ = [*(float(part.replace(",", ".")) for part in parts), 1.0]
    if not below or not all(map(math.isfinite, (below, above / below))):
        raise ValueError
    return above / below


def read_value(parameter: Any, raw: object) -> Any:
    """The value that `raw` spells, or a BadValue."""
    try:
        value = _convert(parameter, raw)
        parameter._validate(value)
    except AmbiguousNumber as advice:
        raise BadValue(parameter, f"is {quoted(raw)}, which can be read in two ways: {advice}.") from None
    except (ValueError, OverflowError):
        on_page = "must have at least one box ticked." if isinstance(parameter, param.ListSelector) else None
        raise BadValue(
            parameter, f"must be {allowed_values(parameter)}, not {quoted(raw)}.", on_page
        ) from None
    return value


def read_values(
    cls: type[param.Parameterized], raw: Mapping[str, object]
) -> tuple[dict[str, Any], list[InputError]]:
    """The good values, and a problem for each bad one. None means that nothing was chosen."""
    parameters, values, problems = declared(cls), {}, []
    for name, text in raw.items():
        if name not in parameters:
            problems.append(InputError(f"There is no setting called {quoted(name)}."))
        elif text is not None:
            try:
                values[name] = read_value(parameters[name], text)
            except BadValue as problem:
                # Its traceback would form a reference cycle with this list, and keep the callers' data alive.
                problem.__context__ = None
                problems.append(problem.with_traceback(None))
    return values, problems


def _convert(parameter: Any, raw: object) -> Any:
    if isinstance(parameter, OwnKind):
        return parameter.read(raw)
    if isinstance(parameter, param.String):
        return str(raw)
    if isinstance(parameter, param.ListSelector):
        items = list(dict.fromkeys(_items(raw)))
        if parameter.default and not items:
            raise ValueError
        return items
    if isinstance(parameter, param.Selector):
        return SWITCH_WORDS.get(_word(raw), _word(raw))
    number = read_number(str(raw))
    return _whole(number) if isinstance(parameter, param.Integer) else number


def _word(raw: object) -> str:
    return str(raw).strip().lower()


def _items(raw: Any) -> list[str]:
    """Those of a comma list, or of a list or an array."""
    is_listed = isinstance(raw, Iterable) and not isinstance(raw, str)
    return [word for item in (raw if is_listed else str(raw).split(",")) if (word := _word(item))]


def _numbers(raw: object) -> list[float]:
    return [read_number(item) for item in _items(raw)]


def _whole(number: float, low: float = -math.inf, high: float = math.inf) -> int:
    if number % 1 or not low <= number <= high:
        raise ValueError
    return int(number)
