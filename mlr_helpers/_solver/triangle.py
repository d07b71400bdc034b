"""The triangular factor of a QR decomposition, computed a block of rows at a time."""

from collections.abc import Iterator
from itertools import compress

import numpy as np
import scipy  # each of its parts is loaded when first used
from scipy.linalg.lapack import dpotrf, dtpqrt, dtrtri

from mlr_helpers._arrays import Array

# A block this size stays in the processor's cache while it is worked on.
BLOCK_ROWS = 4096
# Cross products square the condition. Up to here, that costs one more digit than reflections.
NEARLY_ORTHOGONAL = 10
SMALL_CELLS = 100_000  # up to this size, the most careful method takes no time to speak of


def row_blocks(n: int) -> list[slice]:
    """Slices that cover `n` rows in order."""
    return [slice(start, start + BLOCK_ROWS) for start in range(0, n, BLOCK_ROWS)]


def triangle(
    X: Array, y: Array, weights: Array | None = None, origin: Array | None = None
) -> Array:
    """The upper triangular T in [X y] - origin = QT, rows scaled by root weights.

    Q is never formed. Householder reflections fold each block of rows into the
    triangle that the earlier blocks left, so the columns of T have the lengths and
    angles of those of the data.
    """
    width = X.shape[1] + 1
    if len(y) < width:  # with few rows, T has only as many
        return r_factor(np.vstack(list(centred_blocks(X, y, weights, origin))))
    T = np.zeros((width, width), order="F")
    for block in centred_blocks(X, y, weights, origin):
        T = fold(T, block)
    return T


def quickest_triangle(
    X: Array,
    y: Array,
    weights: Array | None,
    origin: Array,
    most_condition: float = NEARLY_ORTHOGONAL,
) -> Array:
    """The same T, from the cross products if the problem is large and they keep its digits."""
    T = None
    if X.size > SMALL_CELLS and len(y) > X.shape[1]:
        T = cholesky_triangle(cross_products(X, y, weights, origin), most_condition)
    return triangle(X, y, weights, origin) if T is None else T


def cross_products(X: Array, y: Array, weights: Array | None, origin: Array) -> Array:
    """Z'Z for Z = [X y] - origin, with its rows scaled by root weights."""
    sample = X[:: 1 + len(y) // 100]
    if weights is None and np.count_nonzero(sample) < sample.size / 25:
        return _sparse_cross_products(X, y, origin)
    return np.asarray(sum(Z.T @ Z for Z in centred_blocks(X, y, weights, origin)))


def _sparse_cross_products(X: Array, y: Array, origin: Array) -> Array:
    """The same for a design of many dummies, whose zeros need no multiplying."""
    columns = [*X.T, y]
    nonzero = [np.flatnonzero(column != 0) for column in columns]
    is_dense = np.array([len(rows) > len(y) / 10 for rows in nonzero])
    nonzero = [rows[:0] if dense else rows for rows, dense in zip(nonzero, is_dense, strict=True)]
    values = np.concatenate([column[rows] for column, rows in zip(columns, nonzero, strict=True)])
    starts = np.cumsum([0, *map(len, nonzero)])
    S = scipy.sparse.csc_array((values, np.concatenate(nonzero), starts), (len(y), len(columns)))
    D = np.array(list(compress(columns, is_dense))).reshape(-1, len(y)).T - origin[is_dense]

    products: Array = (S.T @ S).toarray()
    products[:, is_dense] = S.T @ D
    products[is_dense] = products[:, is_dense].T
    products[np.ix_(is_dense, is_dense)] = D.T @ D
    # To centre S would fill in its zeros. Its means are small enough to take from the sums instead.
    means = np.where(is_dense, 0, origin)
    products -= np.outer(means, products[0])  # column 0 is the intercept, if there is an origin
    return products - np.outer(products[:, 0], means)


def cholesky_triangle(cross_products: Array, most_condition: float) -> Array | None:
    """The T for which T'T is the cross products; None if it would have lost digits."""
    if not (cross_products.diagonal() > 1e-280).all():  # smaller squares may have underflowed
        return None
    T, failed = dpotrf(cross_products)
    return T if not failed and condition(T, dtrtri(T)[0]) <= most_condition else None


def condition(R: Array, inverse: Array) -> float:
    """The most by which a column is longer than its residual on the others."""
    return float((column_lengths(R) * column_lengths(inverse.T)).max(initial=1))


def centred_blocks(
    X: Array, y: Array, weights: Array | None, origin: Array | None
) -> Iterator[Array]:
    """[X y] - origin, with its rows scaled by root weights, a few thousand rows at a time."""
    width = X.shape[1] + 1
    origin = np.zeros(width) if origin is None else origin
    for rows in row_blocks(len(y)):
        block = np.empty((len(y[rows]), width), order="F")
        np.subtract(X[rows], origin[:-1], out=block[:, :-1])
        np.subtract(y[rows], origin[-1], out=block[:, -1])
        if weights is not None:
            block *= np.sqrt(weights[rows, None])
        yield block


def fold(T: Array, block: Array) -> Array:
    """The triangle of T with `block` stacked beneath it. Both may be overwritten."""
    panel = min(len(T), 6 if len(T) < 32 else 16)  # columns that LAPACK reflects at once
    folded: Array = dtpqrt(0, panel, T, block, overwrite_a=True, overwrite_b=True)[0]
    return folded


def r_factor(A: Array) -> Array:
    """The R of A = QR, for a matrix small enough to take whole."""
    return np.asarray(np.linalg.qr(A, mode="r"))


def column_lengths(A: Array) -> Array:
    """The length of each column, without the overflow that squaring could cause."""
    if A.size < 1000:
        return np.asarray(np.hypot.reduce(A, axis=0, initial=0.0))
    lengths: Array = np.sqrt(np.einsum("ij,ij->j", A, A))  # many times as quick
    extreme = (lengths < 1e-140) | (lengths > 1e140)
    lengths[extreme] = np.hypot.reduce(A[:, extreme], axis=0, initial=0.0)
    return lengths
