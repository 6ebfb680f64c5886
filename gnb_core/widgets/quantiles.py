"""Q-Q plots: lesson 07."""

from collections.abc import Callable, Hashable
from typing import Any

import numpy as np
import pandas as pd

from gnb_core import plots
from gnb_core._support.arrays import Array
from gnb_core._support.shuffling import shuffler
from gnb_core._support.targets import measurements
from gnb_core.prepare import group
from gnb_core.widgets.data_sets import Tables, copied
from gnb_core.widgets.live import Live, picker

SHAPES: dict[str, Callable[[np.random.RandomState, int], Array]] = {
    "normal": lambda random, n: random.normal(10, 2, n),
    "skewed": lambda random, n: random.lognormal(2, 0.6, n),
    "slightly skewed": lambda random, n: random.lognormal(2, 0.08, n),
    "heavy tails": lambda random, n: 10 + random.standard_t(3, n),
    "two humps": lambda random, n: random.normal(random.choice([7, 13], n), 1),
}


def qq_shapes() -> Live:
    """Invented samples of a known shape, to practise reading Q-Q plots on."""

    def build(shape: str, rows: int, sample: int) -> plots.Picture:
        label = f"drawn as {shape}"
        table = pd.DataFrame({"value": SHAPES[shape](shuffler(sample), rows), "shape": label})
        return plots.qq(table, "shape", "value", label)

    scene = {
        "shape": picker("shape", SHAPES),
        "rows": picker("rows", [15, 50, 500, 5000], 500),
        "sample": picker("sample", range(1, 6)),
    }
    return Live(build, scene=scene)


def normality(tables: Tables) -> Live:
    """The histogram, curve, Q-Q plot and verdict for any data set, feature and class."""
    tables = copied(tables)
    choices = {
        data: (measurements(table, table.columns[-1]), list(group(table, table.columns[-1])))
        for data, table in tables.items()
    }
    features, classes = next(iter(choices.values()))
    scene = {
        "data": picker("data set", tables),
        "feature": picker("feature", features, features[-1], width=320),
        "name": picker("class", classes),
    }

    def settle() -> None:
        for key, options in zip(("feature", "name"), choices[scene["data"].value], strict=True):
            if list(scene[key].options) != options:
                scene[key].options = options
                scene[key].value = options[0]

    def build(data: str, feature: Hashable, name: Any) -> plots.Picture:
        return plots.qq(tables[data], tables[data].columns[-1], feature, name)

    return Live(build, scene=scene, settle=settle)
