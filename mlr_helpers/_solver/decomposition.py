"""The decomposition X = QR, and what can be read from it without the response."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.linalg.lapack import dtrtri

from mlr_helpers._arrays import Array, Mask
from mlr_helpers._solver import triangle
from mlr_helpers._solver.aliasing import Columns, Dependence, drop_aliased
from mlr_helpers._solver.triangle import column_lengths, row_blocks


@dataclass(frozen=True, eq=False)
class QR:
    """[X y] = QT, with the rows weighted. Q has a column for each kept column of X, and for y."""

    X: Array
    weights: Array | None
    T: Array
    R: Array  # the triangle of the kept columns, once centred
    origin: Array  # what centring subtracted from each kept column
    columns: Columns
    y_length: float
    kept: list[int]
    aliased: list[Dependence]
    nearly_aliased: list[Dependence]

    @cached_property
    def R_inverse(self) -> Array:
        return dtrtri(self.R)[0] if self.kept else self.R

    @cached_property
    def condition(self) -> float:
        """The root of the largest variance inflation factor."""
        return triangle.condition(self.R, self.R_inverse)

    @cached_property
    def coef_rows(self) -> Array:
        """The matrix that turns Q'y into b: R⁻¹ as it was before centring, and 0 where aliased."""
        rows = np.zeros((self.X.shape[1], len(self.kept)))
        rows[self.kept] = self.R_inverse
        rows[:1] -= self.origin @ self.R_inverse
        return rows

    def centred(self, rows: Array) -> Array:
        """The kept entries of rows like those of X, measured from the origin."""
        kept = rows[:, self.kept] if self.aliased else rows
        is_data = (kept[:, :1] == 1).all()  # the rows of a hypothesis may have any intercept
        return kept - (self.origin if is_data else kept[:, :1] * self.origin)

    def coordinates(self, rows: Array) -> Array:
        """For each row c, the z for which c'b = z'Q'y."""
        return (self.R_inverse.T @ self.centred(rows).T).T  # laid out by columns, as X is

    def rows_of_q(self) -> Iterator[tuple[slice, Array]]:
        """Q without y's column, one block of rows at a time."""
        for rows in row_blocks(len(self.X)):
            Q = self.coordinates(self.X[rows])
            yield rows, Q if self.weights is None else Q * np.sqrt(self.weights[rows, None])

    def determines(self, rows: Array) -> Mask:
        """For each row c, whether c'b is the same for every least-squares solution b."""
        determined = np.ones(len(rows), dtype=bool)
        if not self.aliased:
            return determined
        columns, by_column, resid_lengths, tolerances, _ = zip(*self.aliased, strict=True)
        coef = np.zeros((len(self.kept), len(columns)))
        for j, each in enumerate(by_column):
            coef[: len(each), j] = each
        for block in row_blocks(len(rows)):
            C = rows[block]
            magnification = column_lengths(self.coordinates(C).T)  # of rounding errors, by c
            allowed = np.outer(magnification, tolerances) + resid_lengths
            determined[block] = (np.abs(C[:, columns] - C[:, self.kept] @ coef) <= allowed).all(1)
        return determined


def factorise(
    X: Array, y: Array, weights: Array | None = None, given: tuple[Array, Array] | None = None
) -> QR:
    """Centre, make the triangle, and drop the aliased columns from it.

    If X and y are residuals, `given` holds what they came from, whose rounding errors they keep.
    """
    origin = _choose_origin(X, y, weights)
    centred = triangle.quickest_triangle(X, y, weights, origin)
    T = centred.copy()
    T[0] += T[0, 0] * origin  # adding the origin back changes only the intercept's row
    if given is None:
        lengths, centred_lengths = column_lengths(T), column_lengths(centred)
        if origin.any():
            centred_lengths[0] = 0.0  # nothing of the intercept is left to cancel
    else:
        blocks = (each.reshape(len(y), -1) for each in given)
        if weights is not None:
            blocks = (each * np.sqrt(weights[:, None]) for each in blocks)
        lengths = centred_lengths = np.concatenate([column_lengths(each) for each in blocks])
    columns = Columns(X if given is None else given[0], lengths[:-1], centred_lengths[:-1])
    T, kept, aliased, nearly_aliased = drop_aliased(T, list(range(X.shape[1])), columns)
    R = T[:-1, kept]
    if origin.any():
        R[0] = centred[0, kept]
    return QR(X, weights, T, R, origin[kept], columns, lengths[-1], kept, aliased, nearly_aliased)


def _choose_origin(X: Array, y: Array, weights: Array | None) -> Array:
    """What to subtract from each column of [X y]: about its mean, if X starts with an intercept.

    A large mean makes a column nearly parallel to the intercept. Any number near the
    mean cures that, so a few thousand evenly spaced rows are enough.
    """
    origin = np.zeros(X.shape[1] + 1)
    if X.size and (X[:, 0] == 1).all():
        if weights is None:
            step = 1 + len(y) // 4096
            X, y = X[::step], y[::step]
        shares = np.full(len(y), 1 / len(y)) if weights is None else weights / weights.sum()
        origin[1:-1], origin[-1] = shares @ X[:, 1:], shares @ y
    return origin
