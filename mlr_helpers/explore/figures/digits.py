"""The digits that each way of computing a fit loses, on polynomials with exact answers.

The methods are written out here, and multiply no matrices: a linear algebra library rounds
differently on each processor, and the rounding errors are what the figure shows.
"""

from fractions import Fraction
from functools import partial
from math import comb, copysign, fsum, sqrt

import numpy as np
from matplotlib.figure import Figure

from mlr_helpers._arrays import Array
from mlr_helpers.explore.base.live import LiveFigure, live_figure
from mlr_helpers.plots.style import BLUE, ORANGE

DEGREES = range(1, 12)
METHODS = ("Normal equations", "QR", "QR, refined")


def digits() -> LiveFigure:
    """Fit y = 1 + x + ... + xᵐ at x = 0, ..., 20 in three ways, and read the last coefficient.

    It should be exactly 1, with or without residuals that are orthogonal to every column.

    >>> digits()
    <Live figure: Every one of these numbers should be 1>
    """
    answers = {
        name: [_last_coefficients(*_problem(m, noisy)) for m in DEGREES]
        for name, noisy in [("none", False), ("large", True)]
    }
    designs = [_problem(m, False)[0] for m in DEGREES]
    log_kappa = [np.log10(np.linalg.cond(X / np.linalg.norm(X, axis=0))) for X in designs]

    def still(figure: Figure) -> None:
        figure.set_size_inches(6.4, 2.5)
        panels = figure.subplots(1, 3, width_ratios=[0.3, 1, 1])
        for ax in panels:
            ax.set_axis_off()
            ax.set_ylim(-11.5, -0.5)
        shown = DEGREES[::2]
        panels[0].set_title("Degree")
        for m in shown:
            panels[0].text(0.3, -m, str(m), va="center")
        for j, ax in enumerate(panels[1:]):
            ax.set_title(METHODS[j])
            for m in shown:
                b = answers["none"][m - 1][j]
                text, kept = f"{b:.16f}", int(-np.log10(max(abs(b - 1), 1e-16)))
                right, wrong = text[: 2 + kept], " " * (2 + kept) + text[2 + kept :]
                write = partial(ax.text, 0, -m, family="monospace", va="center", size=13)
                write(right, color=BLUE, weight="bold")
                write(wrong, color=ORANGE)

    # As text, so that the last digits are not rounded away.
    exact = {name: [[repr(b) for b in row] for row in rows] for name, rows in answers.items()}
    return live_figure(
        "digits",
        {"answers": exact, "methods": METHODS, "logKappa": np.round(log_kappa, 1)},
        title="Every one of these numbers should be 1",
        alt=(
            "The last coefficient of a polynomial fit, written to sixteen places. As the degree "
            "rises, wrong digits spread from the right, about twice as fast for the normal "
            "equations as for QR."
        ),
        still=still,
    )


def _problem(m: int, noisy: bool) -> tuple[Array, Array]:
    """Whole numbers, all stored exactly. Alternating binomials are orthogonal to the powers."""
    X = np.vander(np.arange(21), m + 1, increasing=True).astype(float)
    curve = X.sum(axis=1)
    wiggle = np.array([(-1) ** i * comb(m + 1, i) for i in range(21)])
    return X, curve + noisy * (curve.max() // wiggle.max()) * wiggle


def _last_coefficients(X: Array, y: Array) -> list[float]:
    data = np.column_stack([X, y])
    equations = np.array([[fsum(u * v) for v in data.T] for u in X.T])
    T = _reflect(data)[: X.shape[1]]
    b = _back_substitute(T)
    refined = _refine(X, y, T[:, :-1], b)
    return [float(each[-1]) for each in (_back_substitute(_eliminate(equations)), b, refined)]


def _eliminate(system: Array) -> Array:
    A = system.copy()
    for j in range(len(A)):
        A[j + 1 :] -= np.outer(A[j + 1 :, j] / A[j, j], A[j])
    return A


def _reflect(data: Array) -> Array:
    A = data.copy()
    for j in range(A.shape[1] - 1):
        v = A[j:, j].copy()
        v[0] += copysign(sqrt(fsum(v * v)), v[0])
        A[j:, j:] -= np.outer(2 * v / fsum(v * v), [fsum(v * column) for column in A[j:, j:].T])
    return A


def _back_substitute(T: Array) -> Array:
    """Solve an upper triangular system whose right-hand side is its last column."""
    b = np.zeros(len(T))
    for j in reversed(range(len(T))):
        b[j] = (T[j, -1] - fsum(T[j, j + 1 : -1] * b[j + 1 :])) / T[j, j]
    return b


def _refine(X: Array, y: Array, R: Array, start: Array) -> Array:
    """Three steps of refinement, with the imbalance X'(y - Xb) kept in fractions."""
    fractions = np.vectorize(Fraction, otypes=[object])
    exact_X, exact_y, b = fractions(X), fractions(y), fractions(start)
    for _ in range(3):
        imbalance = (exact_X.T @ (exact_y - exact_X @ b)).astype(float)
        # R' is lower triangular, and so upper triangular when read backwards.
        half = _back_substitute(np.column_stack([R.T[::-1, ::-1], imbalance[::-1]]))[::-1]
        b = b + fractions(_back_substitute(np.column_stack([R, half])))
    return np.array(b, dtype=float)
