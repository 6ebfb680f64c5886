"""Turn whatever a caller passes as y into classes, or say what is wrong with it."""

from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from gnb_core._support.arrays import Array


def encode_classes(y: Any) -> tuple[Array, Array]:
    """The sorted classes, and each row's place among them."""
    labels = np.asarray(y, dtype=object if isinstance(y, list | tuple) else None)
    labels = labels[:, 0] if labels.ndim == 2 and labels.shape[1] == 1 else labels
    if labels.ndim != 1:
        raise TypeError("y must be one column with the class of each row, like table['species'].")
    codes, found = pd.factorize(labels)
    if codes.min(initial=0) < 0:
        raise ValueError(
            f"Row {codes.argmin()} (counting from 0) has no class. "
            "Give it one, or leave out such rows with dropna()."
        )
    try:
        order = found.argsort()
    except TypeError:
        raise TypeError(
            f"The classes mix text with other values: {found[:6].tolist()}. Use one or the other."
        ) from None
    classes = found[order]
    if classes.dtype == object and not all(isinstance(name, str) for name in classes):
        classes = pd.Series(classes).infer_objects().to_numpy()
    if classes.dtype.kind in "fc":
        if np.iscomplexobj(classes):
            raise ValueError("Complex data not supported: a class cannot be a complex number.")
        if np.isinf(classes).any():
            raise ValueError("A class cannot be infinite. Correct y, or leave out such rows.")
        # Halves, as in ratings, can be classes if they are few and they repeat.
        if len(classes) > min(10, max(len(codes) / 2, 2)) and (classes != classes.round()).any():
            raise _continuous(len(classes), len(codes))
    return classes, order.argsort().astype(np.min_scalar_type(len(classes))).take(codes)


def refuse_quantity(classes: Array, sizes: Array) -> None:
    """Refuse to train on whole numbers that are ages or prices, say, and not classes."""
    if classes.dtype.kind in "iuf" and len(classes) > 10:
        numbered = classes[0] >= -1 and classes[0] <= 1 and classes[-1] < 1.5 * len(classes)
        thin = len(classes) > 20 and sizes.min() < 3 and not numbered
        if thin or len(classes) > sizes.sum() / 2:
            raise _continuous(len(classes), sizes.sum())


def _continuous(values: int, rows: int) -> ValueError:
    return ValueError(
        f"y has {values} different numbers in {rows} rows, so it looks like a measurement (a "
        "continuous target). Choose a column of classes, or cut this one into a few ranges. If "
        "each number is a class, write them as text, with astype(str)."
    )


def check_order(**given: Any) -> None:
    """Refuse pandas objects that are paired by position, yet list the same rows in other orders."""
    labelled = {n: v.index for n, v in given.items() if isinstance(v, pd.DataFrame | pd.Series)}
    for (one, a), (other, b) in pairwise(labelled.items()):
        if len(a) == len(b) and not a.equals(b) and set(a) == set(b):
            raise ValueError(
                f"{one} and {other} have the same row labels in different orders. To pair the rows "
                f"by label, pass {other}.loc[{one}.index]. To pair them by position, reset both "
                "with reset_index(drop=True)."
            )


def rows_by_class(codes: Array) -> list[Array]:
    """For each class, the positions of its rows."""
    order, ends = codes.argsort(kind="stable"), np.bincount(codes).cumsum().tolist()
    return [order[start:end] for start, end in zip([0, *ends], ends, strict=False)]
