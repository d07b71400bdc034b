"""The array types that the package computes with, and what every part does with them."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Array = NDArray[np.float64]
Positions = NDArray[np.intp]
Mask = NDArray[np.bool_]


def label_index(names: Iterable[str]) -> pd.Index:
    """Names as an Index of the caller's own."""
    return _shared_index(tuple(names)).view()


@lru_cache(maxsize=64)  # making an Index of text takes longer than solving a small problem
def _shared_index(names: tuple[str, ...]) -> pd.Index:
    return pd.Index(list(names))


def first_label(index: pd.Index, marked: Mask) -> str:
    """The label of the first row that is `marked`, as a message shows it."""
    return repr(index[np.flatnonzero(marked)[:1]].tolist()[0])


def quantiles(x: Array, shares: Array) -> Array:
    """R's `quantile`. numpy's is slower, and rounds otherwise, which can move a row in `cut`."""
    x, ranks = np.sort(x, axis=None), 1 + (x.size - 1) * shares
    below, above = x[np.floor(ranks).astype(int) - 1], x[np.ceil(ranks).astype(int) - 1]
    part = ranks % 1
    return np.asarray(np.where(below == above, below, (1 - part) * below + part * above))
