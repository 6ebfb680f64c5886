"""A choice of data set. `tables` is a dict by name, each with its class last."""

from collections.abc import Callable, Hashable, Mapping

import pandas as pd

from gnb_core import plots
from gnb_core.widgets.live import Live, picker

Tables = Mapping[str, pd.DataFrame]


def per_table(draw: Callable[[pd.DataFrame, Hashable], plots.Picture], tables: Tables) -> Live:
    tables = copied(tables)
    scene = {"data": picker("data set", tables)}
    return Live(lambda data: draw(tables[data], tables[data].columns[-1]), scene=scene)


def copied(tables: Tables) -> Tables:
    if not (isinstance(tables, Mapping) and tables):
        raise TypeError('Give a dict of tables, such as {"iris": iris}, each with its class last.')
    return {name: table.copy() for name, table in tables.items()}
