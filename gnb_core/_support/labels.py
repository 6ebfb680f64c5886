"""Turn whatever a caller passes as y into classes, or say what is wrong with it."""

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
    if classes.dtype.kind == "f" and len(classes) > max(10, len(codes) / 2):
        raise ValueError(
            f"y has {len(classes)} different numbers in {len(codes)} rows, so it looks like a "
            "measurement. Choose a column of classes, or cut this one into a few ranges."
        )
    return classes, order.argsort().astype(np.min_scalar_type(len(classes))).take(codes)


def rows_by_class(codes: Array) -> list[Array]:
    """For each class, the positions of its rows."""
    order, ends = codes.argsort(kind="stable"), np.bincount(codes).cumsum().tolist()
    return [order[start:end] for start, end in zip([0, *ends], ends, strict=False)]
