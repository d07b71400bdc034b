"""Tables of numbers."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from mlr_helpers._arrays import label_index


def table(columns: Mapping[str, Any], index: pd.Index) -> pd.DataFrame:
    """A DataFrame of numbers. On a short one, `pd.DataFrame(columns)` is several times as slow."""
    arrays, names = [np.asarray(column) for column in columns.values()], label_index(columns)
    if len(index) <= 10_000 and all(column.dtype == float for column in arrays):
        return pd.DataFrame(np.transpose(arrays), index, names, copy=False)
    frame = pd.DataFrame(dict(enumerate(arrays)), index, copy=False)
    frame.columns = names
    return frame


def models_table(own: Mapping[str, Any], changes: Mapping[str, Any]) -> pd.DataFrame:
    """A row for each model, as R has it: its `own` figures, and the changes from the one before."""
    padded = {name: np.append(np.nan, each) for name, each in changes.items()}
    return table({**own, **padded}, pd.RangeIndex(1, len(padded["F"]) + 1))
