"""Q-Q plots: lesson 07."""

from collections.abc import Hashable
from typing import Any

from gnb_core import plots
from gnb_core._support.targets import measurements
from gnb_core.prepare import group
from gnb_core.widgets.data_sets import Tables, copied
from gnb_core.widgets.live import Live, picker


def qq_shapes() -> Live:
    """Invented samples of known shapes, to practise reading Q-Q plots on."""
    rows, sample = picker("rows", [15, 50, 500, 5000], 500), picker("sample", range(1, 6))
    return Live(plots.qq_shapes, scene={"rows": rows, "sample": sample})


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
