"""Finding the columns that are linear combinations of the columns before them."""

from typing import NamedTuple

import numpy as np
from scipy.linalg.lapack import dlarfg, dtrtri, dtrtrs

from mlr_helpers._arrays import Array
from mlr_helpers._solver.triangle import column_lengths, row_blocks

R_TOLERANCE = 1e-7  # R drops a column once this fraction of its length is all that is new in it
ROUNDING = 1e-15  # the relative error of a stored number, after a few operations
TEXT_ROUNDING = 1e-10  # that of a number which was saved as text with fewer digits


class Columns(NamedTuple):
    """The columns as the user gave them. Their sizes say how much of them is rounding error."""

    X: Array
    lengths: Array
    centred_lengths: Array


class Dependence(NamedTuple):
    """The regression of one column on the kept columns before it, which leaves almost nothing."""

    column: int
    coef: Array
    resid_length: float
    tolerance: float  # the longest residual that rounding could have made
    involves: list[int]  # the earlier columns that take a real part


def drop_aliased(
    T: Array, order: list[int], columns: Columns
) -> tuple[Array, list[int], list[Dependence], list[Dependence]]:
    """Pass over the triangle T of [X[:, order] y] from left to right, skipping aliased columns.

    Returns T with one row for each kept column and a last row for y; the kept columns; the aliased
    ones; and those that are kept though R would drop them.
    """
    first = _clearly_independent(T, columns.lengths[order])
    if first == len(order) < len(T):
        return T, order, [], []
    T = np.vstack([T, np.zeros(T.shape[1])])
    R = np.zeros((len(T), len(T)), order="F")  # the kept columns, side by side
    R[:first, :first] = T[:first, :first]
    kept, aliased, nearly_aliased = np.array(order[:first], np.intp), [], []
    for j, column in enumerate(order[first:], first):
        k = len(kept)
        coef = dtrtrs(R[:, :k], T[:k, j])[0] if k else np.zeros(0)
        resid_length = float(column_lengths(T[k : j + 1, j : j + 1])[0])
        dependence, is_aliased = _judge(columns, column, kept, coef, resid_length)
        if is_aliased:
            aliased.append(dependence)
            T[k : j + 1, j] = 0.0
            continue
        if resid_length < R_TOLERANCE * columns.lengths[column]:
            nearly_aliased.append(dependence)
        _reflect(T[k : j + 1, j:])
        R[:, k] = T[:, j]
        kept = np.append(kept, column)
    _reflect(T[len(kept) :, -1:])
    return T[: len(kept) + 1], kept.tolist(), aliased, nearly_aliased


def _clearly_independent(T: Array, lengths: Array) -> int:
    """How many columns come before the first that is anywhere near aliased."""
    is_new = np.abs(T.diagonal()[: len(lengths)]) > R_TOLERANCE * lengths[: len(T)]
    if (count := int(np.logical_and.accumulate(is_new).sum())) == 0:
        return 0
    cancellation = lengths[:count] @ np.abs(dtrtri(T[:count, :count])[0])
    return int(np.logical_and.accumulate(cancellation < 1 / R_TOLERANCE).sum())


def _judge(
    columns: Columns, column: int, kept: np.ndarray, coef: Array, resid_length: float
) -> tuple[Dependence, bool]:
    """Whether a column's residual on the kept ones could be only rounding error.

    Such errors grow with the terms that cancelled to leave the residual: with their lengths as
    stored for the data's errors, and as centred for the solver's.
    """
    X, lengths, centred_lengths = columns
    terms = np.abs(coef) * lengths[kept]
    stored = lengths[column] + terms.sum()
    centred = centred_lengths[column] + np.abs(coef) @ centred_lengths[kept]
    rounding = ROUNDING * (stored + len(row_blocks(len(X))) ** 0.5 * centred)
    tolerance = rounding + TEXT_ROUNDING * centred
    is_aliased = resid_length <= rounding
    if rounding < resid_length <= tolerance:
        # The wider tolerance is only for a column that R would drop wherever its zero was put.
        variation = min(1.0, np.ptp(X[:, column]) / np.abs(X[:, column]).max())
        is_aliased = resid_length < R_TOLERANCE * variation * lengths[column]
    involves = kept[terms > R_TOLERANCE * terms.max(initial=lengths[column])].tolist()
    return Dependence(column, coef, resid_length, tolerance, involves), is_aliased


def _reflect(A: Array) -> None:
    """Apply to A the Householder reflection that clears its first column below the top."""
    below = 1 + np.flatnonzero(A[1:, 0])
    if below.size:
        top, v, tau = dlarfg(1 + below.size, A[0, 0], A[below, 0])
        change = tau * (A[0] + v @ A[below])
        A[0] -= change
        A[below] -= np.outer(v, change)
        A[0, 0], A[below, 0] = top, 0.0
