"""The arguments of a fit that hold a value for each row: subset, weights, cluster and absorb."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from mlr_helpers._arrays import Array, Mask, Positions, first_label
from mlr_helpers._formula.columns import (
    Columns,
    Factor,
    Value,
    kind_of,
    numbers,
    read_column,
    without_arrow,
)
from mlr_helpers._formula.functions import FUNCTIONS
from mlr_helpers._formula.syntax import offering_backticks, parse_expression
from mlr_helpers._formula.variables import Evaluator, Learnt
from mlr_helpers.errors import InputError

PerRow = str | ArrayLike | None

_CHOOSING_ROWS = (
    "True or False, or a condition such as 'x < 20'. "
    "To leave rows out by label, write subset=~data.index.isin([...])."
)


def snapshot(columns: Columns, **arguments: PerRow) -> dict[str, Any]:
    """Copies of the arguments that are given: each as text, a list of names, or a Series."""
    copies: dict[str, Any] = {}
    for name, given in arguments.items():
        if given is None:
            continue
        if name == "absorb" or (name == "cluster" and _are_names(given, columns)):
            copies[name] = _column_names(name, given, columns)
        else:
            copies[name] = given if isinstance(given, str) else _as_series(name, given, columns)
    return copies


def _are_names(given: PerRow, columns: Columns) -> bool:
    """Whether this names columns, where it might hold a value for each row."""
    if isinstance(given, list | tuple) and given and all(isinstance(each, str) for each in given):
        return all(each in columns.labels for each in given) or len(given) <= 2 < len(columns.data)
    return isinstance(given, str)


def _column_names(argument: str, given: object, columns: Columns) -> list[str]:
    """One or two names, from a list or from text such as "~ firm + year"."""
    if isinstance(given, str):
        is_label = given in columns.labels
        given = [given] if is_label else [name.strip("~` ") for name in given.split("+")]
    if not isinstance(given, list | tuple) or not all(isinstance(name, str) for name in given):
        raise InputError(f"{argument} must be the name of a column, or a list of two names.")
    names = list(dict.fromkeys(given))
    if len(names) > 2:
        advice = "Put the smallest in the formula." if argument == "absorb" else "Choose two."
        raise InputError(f"{argument} names {len(names)} columns; the limit is two. {advice}")
    return names


def _as_series(name: str, given: ArrayLike, columns: Columns) -> pd.Series:
    """An array takes the rows' labels, so that it cannot pass to other rows."""
    if isinstance(given, pd.Series):
        return without_arrow(given).copy()
    array = given if isinstance(given, np.ndarray) else np.asarray(given, object)
    if array.shape != columns.index.shape:
        advice = _CHOOSING_ROWS if name == "subset" else "or the name of a column."
        raise InputError(
            f"{name} has shape {array.shape}, but the data have {len(columns.index):,} rows. "
            f"Give one value for each row, {advice}"
        )
    return pd.Series(array, columns.index, copy=True)


def read_subset(subset: str | pd.Series | None, columns: Columns) -> tuple[Mask, Mask]:
    """The rows that are left out, and those for which the condition is missing."""
    none = np.zeros(len(columns.index), bool)
    if subset is None:
        return none, none
    value = _read("subset", subset, columns, none)
    if not (isinstance(value, Factor) and value.is_logical):
        raise InputError(f"subset must give each row {_CHOOSING_ROWS}")
    codes = np.broadcast_to(value.codes, none.shape)
    if not (codes == 1).any():
        shown = f" {subset!r}" if isinstance(subset, str) else ""
        raise InputError(f"The subset{shown} holds no rows. Check its spelling and its bounds.")
    return codes == 0, codes < 0


def read_weights(weights: str | pd.Series, columns: Columns, left_out: Mask) -> Array:
    """A weight for each row, NaN if it is missing."""
    value = _read("weights", weights, columns, left_out)
    w = np.broadcast_to(numbers(value, "weights"), left_out.shape)
    if (wrong := ((w < 0) | np.isinf(w)) & ~left_out).any():
        raise InputError(
            f"weights must be finite and not negative, but row {first_label(columns.index, wrong)} "
            f"has {w[wrong][0]:g}. Correct it, or use 0 to leave the row out."
        )
    return w


def read_clusters(cluster: list[str] | pd.Series, columns: Columns, used: Mask) -> list[Positions]:
    """For each way of clustering, a number for the cluster of each row that is `used`."""
    refuse_unlabelled("cluster", cluster, columns.index, used)
    ways = [columns[name] for name in cluster] if isinstance(cluster, list) else [cluster]
    clusterings = [pd.factorize(_spread_out("cluster", way, columns.index))[0] for way in ways]
    for codes in clusterings:
        if (unknown := used & (codes < 0)).any():
            raise InputError(
                f"Row {first_label(columns.index, unknown)} has no cluster (rows affected: "
                f"{unknown.sum():,}). Fill those in, or leave the rows out with subset."
            )
    return [codes[used] for codes in clusterings]


def count_clusters(clusters: Positions, weights: Array | None) -> int:
    """How many clusters have a say in the fit, which must be at least two."""
    count = int(np.count_nonzero(np.bincount(clusters, weights)))
    if count < 2:
        raise InputError("All the rows used are in one cluster. Clustered errors need several.")
    return count


def refuse_unlabelled(name: str, given: object, index: pd.Index, needed: Mask | bool) -> None:
    """A Series may skip rows, as the residuals of a fit do, but not one that is `needed`."""
    if isinstance(given, pd.Series):
        _spread_out(name, given, index, needed)


def _spread_out(
    name: str, given: pd.Series, index: pd.Index, needed: Mask | bool = False
) -> pd.Series:
    """A value for each row. Labels in another order could be meant by label or by position."""
    if given.index.equals(index):
        return given
    labelled = index.to_flat_index().isin(given.index.to_flat_index())
    if not index[labelled].equals(given.index) or (needed & ~labelled).any():
        raise InputError(
            f"The index of the {name} differs from that of the data. Pass {name}.loc[data.index] "
            f"to match them by label, or {name}.to_numpy() to match them by position."
        )
    return given.set_axis(np.flatnonzero(labelled)).reindex(range(len(index)))


def _read(name: str, given: str | pd.Series, columns: Columns, left_out: Mask) -> Value:
    """The value of a Series, of the column that is named, or of an expression."""
    if isinstance(given, str) and given in columns.labels:
        given = columns[given]
    if isinstance(given, pd.Series):
        if name == "weights" and kind_of(given) not in ("numbers", "True or False"):
            known = given.dropna().astype(str)
            strays = known[pd.to_numeric(known, errors="coerce").isna()]
            raise InputError(
                f"weights must be numbers, not {given.dtype} values such as "
                f"{[*strays[:1], *known[:1], None][0]!r}. Convert them with pd.to_numeric."
            )
        return read_column(_spread_out(name, given, columns.index), kind_of(given))
    try:
        with offering_backticks(given, columns.labels), np.errstate(all="ignore"):
            node, learnt = parse_expression(given), Learnt(frozenset(columns.labels))
            return Evaluator(FUNCTIONS, [node], columns, learnt, left_out).evaluate(node)
    except InputError as error:
        raise InputError(
            f"In {name}: {error} ({name} may also be an array, with one value for each row.)"
        ) from None
