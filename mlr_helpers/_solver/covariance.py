"""A covariance matrix of the coefficients, from which standard errors and Wald tests come.

It is kept as a square root, and for Q'y in place of b. Squaring would double the digits lost when
columns are nearly aliased or some rows vary far more than others, as in the normal equations.
"""

from dataclasses import dataclass, replace

import numpy as np
from scipy.linalg.lapack import dgeqrf, dtrtrs

from mlr_helpers._arrays import Array, Positions
from mlr_helpers._solver.decomposition import QR
from mlr_helpers._solver.triangle import column_lengths, quickest_triangle, r_factor, row_blocks
from mlr_helpers.errors import warn

SANDWICH_CONDITION = 100  # up to here, cross products leave a standard error about twelve digits


@dataclass(frozen=True, eq=False)
class Covariance:
    """A matrix V. Scaled sandwiches can be added, and one can then be subtracted from the sum."""

    qr: QR
    root: Array  # the covariance of Q'y is root'root; a lone number stands for a multiple of I
    floor: float = 0.0  # a standard error of an entry of Q'y below this is lost in rounding
    negative_root: Array | None = None  # of a sandwich that was subtracted

    def __rmul__(self, factor: float) -> "Covariance":
        return Covariance(self.qr, factor**0.5 * self.root, factor**0.5 * self.floor)

    def __add__(self, other: "Covariance") -> "Covariance":
        return Covariance(self.qr, np.vstack([self.root, other.root]), self.floor + other.floor)

    def __sub__(self, other: "Covariance") -> "Covariance":
        return replace(self, negative_root=other.root)

    def matrix(self) -> Array:
        """V itself, with NaN for a coefficient that is aliased or has no standard error."""
        positive = np.dot(self.qr.coef_rows, self.root.T)
        V: Array = positive @ positive.T
        if self.negative_root is not None:
            negative = self.qr.coef_rows @ self.negative_root.T
            V -= negative @ negative.T
        lost = np.isnan(self.se())
        V[lost] = V[:, lost] = np.nan
        return V

    def se(self, C: Array | None = None) -> Array:
        """√(c'Vc) for each row c of C: the standard errors of Cb, or else of b."""
        if C is None:
            se = self._se(self.qr.coef_rows)
            se[[each.column for each in self.qr.aliased]] = np.nan
            return se
        se = np.empty(len(C))
        for rows in row_blocks(len(C)):
            se[rows] = self._se(self.qr.coordinates(C[rows]))
        return se

    def wald(self, C: Array, distance: Array) -> float:
        """distance'(CVC')⁻¹distance."""
        return self._wald(self.qr.coordinates(C), distance, 0)

    def wald_of_zero(self, b: Array, columns: list[int], given: list[int]) -> float:
        """What these entries of b add to the Wald statistic for those `given` being zero."""
        return self._wald(self.qr.coef_rows[given + columns], b[given + columns], len(given))

    def _wald(self, Z: Array, distance: Array, given: int) -> float:
        # Restated along orthonormal directions, the restrictions need no inverse of CVC'.
        distance = dtrtrs(dgeqrf(Z.T)[0], distance, trans=1)[0]
        if not self.root.any():  # a perfect fit
            return np.inf if distance[given:].any() else np.nan
        if self.root.ndim == 0:
            scaled = distance[given:] / self.root
        elif (R := self._root_along(np.linalg.qr(Z.T).Q)) is not None:
            scaled = dtrtrs(R, distance, trans=1)[0][given:]
        else:
            self._warn("The F statistic")
            return np.nan
        return float(scaled @ scaled)

    def _root_along(self, directions: Array) -> Array | None:
        """The triangular root of the covariance along these directions, if it has an inverse."""
        R = r_factor(self.root @ directions)
        if len(R) < R.shape[1] or np.isnan(R).any() or np.linalg.norm(R, -2) < self.floor:
            return None
        if self.negative_root is None:
            return R
        share = dtrtrs(R, (self.negative_root @ directions).T, trans=1)[0]
        remainder = np.eye(len(R)) - share @ share.T
        if np.linalg.eigvalsh(remainder)[0] < 1e-10:
            return None
        return np.asarray(np.linalg.cholesky(remainder).T @ R)

    def _se(self, Z: Array) -> Array:
        """The standard error of z'Q'y, for each row z."""
        se = column_lengths(np.dot(self.root, Z.T))
        if self.floor > 0:
            lost = se < self.floor * column_lengths(Z.T)
            if self.negative_root is not None:
                with np.errstate(invalid="ignore", divide="ignore"):
                    remainder = 1 - (column_lengths(self.negative_root @ Z.T) / se) ** 2
                lost |= remainder < 1e-10
                se *= np.sqrt(np.abs(remainder))
            if lost.any():
                self._warn("A standard error")
                se[lost] = np.nan
        return se

    def _warn(self, what: str) -> None:
        if self.floor > 0:
            warn(
                f"{what} is NaN, because the residuals give an estimate no variance that is "
                "clearly above zero. It may rest on a single row, or on too few clusters."
            )


def sandwich(qr: QR, e: Array, clusters: Positions | None) -> Covariance:
    """Σ uu' for Q'y, where u is a row of Q times its e, or the sum of those over a cluster."""
    rank = len(qr.kept)
    if rank == 0:
        return Covariance(qr, np.zeros((0, 0)))
    if clusters is None:
        root = _root_of_rows(qr, e)
        size = np.linalg.norm(root)
    else:
        weighted = e if qr.weights is None else e * np.sqrt(qr.weights)
        columns = (qr.X[:, j] - origin for j, origin in zip(qr.kept, qr.origin, strict=True))
        sums = np.array([np.bincount(clusters, x * weighted) for x in columns]).T
        root = r_factor(sums @ qr.R_inverse)
        size = np.linalg.norm(e) * np.sqrt(rank / len(e))  # that of the terms, before they cancel
    return Covariance(qr, root, float(size) * resolution(qr))


def _root_of_rows(qr: QR, e: Array) -> Array:
    """Σ uu' is R⁻ᵀX'DXR⁻¹, where D holds the e²: weights, for which X has another triangle."""
    X, unit = qr.X[:, qr.kept] if qr.aliased else qr.X, np.abs(e).max() or 1.0
    D = (e / unit) ** 2 if qr.weights is None else (e / unit) ** 2 * qr.weights
    T = quickest_triangle(X[:, :-1], X[:, -1], D, qr.origin, SANDWICH_CONDITION)
    return np.asarray(unit * (T @ qr.R_inverse))


def resolution(qr: QR) -> float:
    """How small a robust standard error can be, beside the largest, and keep its first digits."""
    return max(1e-10, 1e-13 * qr.condition)
