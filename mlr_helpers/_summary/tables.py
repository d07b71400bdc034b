"""Tables of numbers."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from mlr_helpers._arrays import label_index


def table(columns: Mapping[str, Any], index: pd.Index) -> pd.DataFrame:
    """A DataFrame of numbers. pandas takes ten times as long to make a short one from a dict."""
    if len(index) > 10_000:
        return pd.DataFrame(columns, index, copy=False)
    arrays = [np.asarray(column) for column in columns.values()]
    frame = pd.DataFrame(np.array(arrays, float).T, index, label_index(columns), copy=False)
    for j, column in enumerate(arrays):
        if column.dtype.kind == "i":
            frame.isetitem(j, column)
    return frame


def models_table(own: Mapping[str, Any], changes: Mapping[str, Any]) -> pd.DataFrame:
    """A row for each model, as R has it: its `own` figures, and the changes from the one before."""
    padded = {name: np.append(np.nan, each) for name, each in changes.items()}
    return table({**own, **padded}, pd.RangeIndex(1, len(padded["F"]) + 1))
