"""What the inputs, units and weights of a network are called."""

from dataclasses import dataclass
from functools import cached_property

from ....datasets import Dataset
from ....models.features import ALL_FEATURES, FEATURES
from ....models.network import Network

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶"
OUTPUT = "output"


def numbered(letter: str, count: int) -> list[str]:
    return [f"{letter}{number}".translate(SUBSCRIPTS) for number in range(1, count + 1)]


@dataclass(frozen=True, eq=False)
class Names:
    model: Network
    points: Dataset
    features: list[str]
    is_polynomial: bool = False  # its weights are numbered, so that wₖ goes with the kth power

    @cached_property
    def inputs(self) -> list[str]:
        return [ALL_FEATURES[name].symbol for name in self.features] or list(self.points.input_names)

    @cached_property
    def layers(self) -> list[dict[str, list[str]]]:
        """Each layer's "units", and the "symbols" of a unit's weights. h²₃ is layer 2's third unit."""
        inputs, *hidden, outputs = self.model.sizes
        letters = [f"h{SUPERSCRIPTS[depth] * (len(hidden) > 1)}" for depth in range(1, len(hidden) + 1)]
        units = [*map(numbered, letters, hidden), list(self.points.class_names) if outputs > 1 else [OUTPUT]]
        named = [] if self.is_polynomial else [FEATURES[name].weight_symbol for name in self.features]
        first = named or numbered("w", inputs)
        later = [numbered("v" if depth == len(hidden) else "w", size) for depth, size in enumerate(hidden, 1)]
        return [
            {"units": names, "symbols": [*symbols, "b"]}
            for names, symbols in zip(units, [first, *later], strict=True)
        ]

    @cached_property
    def weights(self) -> list[str]:
        return [
            symbol if layer["units"] == [OUTPUT] else f"{unit} {symbol}"
            for layer in self.layers
            for unit in layer["units"]
            for symbol in layer["symbols"]
        ]
