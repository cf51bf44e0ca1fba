"""What the page's scripts are told once: Python's tables and limits."""

from dataclasses import asdict
from typing import Any

from ...datasets.dataset import MAX_POINTS
from ...datasets.files.limits import MAX_BYTES
from ...models.losses import LOSSES
from ...models.optimizers import OPTIMIZERS
from ...models.penalties import PENALTIES
from ..experiment.document.changes import MEASURED_DATASETS
from ..experiment.document.document import FORMAT, MAX_PINS, VERSION
from ..experiment.settings import consequences
from ..experiment.settings.books import BOOKS
from ..experiment.settings.parameters import MAX_LAYERS, MAX_UNITS, declared
from ..experiment.settings.settings import RULE_SETTINGS, START_SETTINGS, WEIGHT_SETTINGS, Settings
from ..experiment.settings.view import View
from ..experiment.wording.notation import NOTATIONS
from .figure import figure_json


def page_config() -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": VERSION,
        "figure": figure_json(),
        "viewDefaults": {name: parameter.default for name, parameter in declared(View).items()},
        "ruleSettings": RULE_SETTINGS,
        "consequences": {name: asdict(one) for name, one in consequences.CONSEQUENCES.items()},
        "sceneSettings": consequences.SCENE_SETTINGS,
        "fittedSettings": consequences.FITTED_TO_MEASUREMENTS,
        "measuredDatasets": MEASURED_DATASETS,
        "featureWeights": WEIGHT_SETTINGS,
        "weightSettings": list(START_SETTINGS),
        "penalties": {
            name: {
                "title": penalty.title,
                "symbol": penalty.symbol,
                "formula": penalty.formula,
                "slopeFormula": penalty.slope_formula,
                "hasCorner": penalty.has_corner,
            }
            for name, penalty in PENALTIES.items()
        },
        "losses": {
            name: {
                "title": loss.title,
                "formula": loss.formula,
                "errorFormula": loss.head.error_formula,
                "activation": loss.activation,
                "label": loss.label,
                "isPlain": loss.head.is_plain,
            }
            for name, loss in LOSSES.items()
        },
        "optimizers": {
            name: {
                "title": one.title,
                "remembers": one.remembers,
                "formulas": one.formulas,
                "isPlain": one.is_plain,
            }
            for name, one in OPTIMIZERS.items()
        },
        "notations": {name: vars(notation) for name, notation in NOTATIONS.items()},
        "optionWords": {
            name: {value: words for words, value in Settings.param[name].get_range().items()}
            for name in ("dataset", "activation", "tie", "order")
        },
        "labels": {name: parameter.label for name, parameter in declared(Settings).items()},
        "books": {name: book.settings for name, book in BOOKS.items()},
        "maxPoints": MAX_POINTS,
        "maxBytes": MAX_BYTES,
        "maxLayers": MAX_LAYERS,
        "maxUnits": MAX_UNITS,
        "maxPins": MAX_PINS,
    }
