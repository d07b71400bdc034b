"""The solver: factorise, back-substitute, refine."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.linalg.lapack import dtrtrs

from mlr_helpers._arrays import Array, Mask, Positions
from mlr_helpers._solver.covariance import Covariance, sandwich
from mlr_helpers._solver.decomposition import QR, factorise
from mlr_helpers._solver.dummies import Dummies
from mlr_helpers._solver.refinement import refine
from mlr_helpers._solver.triangle import SMALL_CELLS, column_lengths, condition, row_blocks

# Refinement costs several times the fit. A large design gets it only when digits are at risk.
WELL_CONDITIONED = 30
CLOSE_FIT = 1e-6  # residuals this small beside the terms of Xb have lost six digits


@dataclass(frozen=True, eq=False)
class Solution:
    """A solved least-squares problem. With weights, read X'WX for X'X, and so on."""

    qr: QR
    y: Array
    coef: Array  # one for each column of X, zero where aliased
    effects: Array  # Q'y, one for each kept column
    rss: float
    refined_resid: Array | None = None
    dummies: Dummies | None = None  # of the absorbed factors

    @cached_property
    def nobs(self) -> int:
        weights = self.qr.weights
        return len(self.y) if weights is None else int(np.count_nonzero(weights))

    @property
    def rank(self) -> int:
        return len(self.qr.kept) + (self.dummies.rank if self.dummies else 0)

    @cached_property
    def aliased(self) -> Mask:
        """For each column of X, whether it is a combination of those before it."""
        aliased = np.ones(len(self.coef), bool)
        aliased[self.qr.kept] = False
        return aliased

    @cached_property
    def resid(self) -> Array:
        """y - Xb, unweighted."""
        if self.refined_resid is None:
            return self.y - self.qr.X @ self.coef
        return self.refined_resid

    @property
    def weighted_resid(self) -> Array:
        weights = self.qr.weights
        return self.resid if weights is None else self.resid * np.sqrt(weights)

    @property
    def sequential_squares(self) -> Array:
        """The drop in RSS as each column of X joins those before it."""
        squares = np.zeros(len(self.coef))
        squares[self.qr.kept] = self.effects**2
        return squares

    @cached_property
    def leverage(self) -> Array:
        """The diagonal of the hat matrix QQ'; exactly 1 where only rounding says otherwise."""
        hat = self.dummies.leverage() if self.dummies else np.zeros(len(self.y))
        for rows, Q in self.qr.rows_of_q():
            hat[rows] += np.einsum("ij,ij->i", Q, Q)
        hat[hat > 1 - min(1e-14 * (1 + len(self.effects)) * self.qr.condition, 1e-3)] = 1.0
        hat.flags.writeable = False
        return hat

    @property
    def xtx_inverse(self) -> Covariance:
        """(X'X)⁻¹."""
        return Covariance(self.qr, np.array(1.0))

    def pseudoinverse(self, scales: Array) -> tuple[Array, Array]:
        """(X'X)⁻¹X', with each kept row multiplied by its scale; and the leverages."""
        qr = self.qr
        X, coef_rows = qr.X[:, qr.kept] if qr.aliased else qr.X, qr.coef_rows[qr.kept]
        as_stored = condition(qr.T[:, qr.kept], coef_rows)
        origin = qr.origin if as_stored > WELL_CONDITIONED else None
        inverse = scales[:, None] * coef_rows @ (coef_rows if origin is None else qr.R_inverse).T
        A, hat = np.empty(X.T.shape), np.empty(len(X))
        for rows in row_blocks(len(X)):
            np.matmul(inverse, (X[rows] if origin is None else X[rows] - origin).T, out=A[:, rows])
            hat[rows] = (1 / scales) @ (X[rows].T * A[:, rows])
        if qr.weights is not None:
            A *= np.sqrt(qr.weights)
            hat *= qr.weights
        # hᵢ = xᵢ'(X'X)⁻¹xᵢ comes almost free here, but has fewer digits than Q would give it.
        has_digits = as_stored * qr.condition < 1e4 and hat.max() < 0.9
        return A, hat if has_digits and not self.dummies else self.leverage

    def sandwich(self, e: Array, clusters: Positions | None = None) -> Covariance:
        """(X'X)⁻¹(Σ uu')(X'X)⁻¹, where u is xᵢeᵢ for a row, or its sum over a cluster."""
        return sandwich(self.qr, e, clusters)

    def explained_squares(self, z: Array) -> float:
        """z'Hz, the sum of squares of the fitted values of another response, with no weights."""
        effects = sum(z[rows] @ Q for rows, Q in self.qr.rows_of_q())
        return float(np.dot(effects, effects))

    def residual_maker(self) -> Callable[[Array], Array]:
        """M: it gives the weighted residuals of another response, or of each row of several."""
        Q, weights = np.empty((len(self.y), len(self.effects)), order="F"), self.qr.weights
        for rows, block in self.qr.rows_of_q():
            Q[rows] = block

        def M(Y: Array) -> Array:
            if self.dummies:
                Y = self.dummies.resid(Y.T).T
            if weights is not None:
                Y = Y * np.sqrt(weights)
            return Y - (Y @ Q) @ Q.T

        return M


def solve(
    X: Array,
    y: Array,
    weights: Array | None = None,
    given: tuple[Array, Array] | None = None,
) -> Solution:
    """Minimise the sum of weights * (y - Xb)² over b."""
    qr = factorise(X, y, weights, given)
    R, effects, t = qr.T[:-1, qr.kept], qr.T[:-1, -1], qr.T[-1, -1]
    coef = np.zeros(X.shape[1])
    if not qr.kept:
        return Solution(qr, y, coef, effects, float(t**2))
    coef[qr.kept] = dtrtrs(R, effects)[0]  # back-substitution

    small = X.size <= SMALL_CELLS
    close_fit = abs(t) <= CLOSE_FIT * np.abs(coef) @ qr.columns.lengths
    if not (small or close_fit or qr.condition > WELL_CONDITIONED):
        return Solution(qr, y, coef, effects, float(t**2))

    b, resid = refine(X[:, qr.kept] if qr.aliased else X, y, weights, R, coef[qr.kept], t)
    coef[qr.kept] = b
    # Q'y equals Rb. Take each entry from the one with smaller terms to round.
    centred_y = column_lengths(qr.T[int(qr.origin.any()) :, -1:])
    effects = np.where(np.abs(R) @ np.abs(b) <= centred_y, R @ b, effects)
    rss = float(resid @ (resid if weights is None else weights * resid))
    return Solution(qr, y, coef, effects, rss, resid)


def solve_absorbing(
    X: Array, y: Array, weights: Array | None, factors: list[Positions]
) -> Solution:
    """The coefficients of X in the regression of y on X and the dummies of the `factors`.

    By the Frisch–Waugh theorem, they and the residuals are those of regressing what the dummies
    leave of y on what they leave of X.
    """
    if not factors:
        return solve(X, y, weights)
    dummies = Dummies(factors, weights)
    solution = solve(dummies.resid(X), dummies.resid(y), weights, given=(X, y))
    return replace(solution, dummies=dummies)
