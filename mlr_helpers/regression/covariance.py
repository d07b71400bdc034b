"""Estimates of the coefficients' covariance matrix: classical, robust and clustered."""

import numpy as np
import pandas as pd

from mlr_helpers._arrays import Array, Positions
from mlr_helpers._solver import Covariance, Solution


def classical(solution: Solution, s: float) -> Covariance:
    """Chapter 4: s²(X'X)⁻¹."""
    return s**2 * solution.xtx_inverse


def robust(solution: Solution, inflation: Array) -> Covariance:
    """Chapter 11: the sandwich (X'X)⁻¹(Σ aᵢeᵢ²xᵢxᵢ')(X'X)⁻¹, where aᵢ is row i's `inflation`."""
    e = solution.weighted_resid
    return solution.sandwich(np.sqrt(inflation) * e)


def hc_inflation(solution: Solution, cov_type: str) -> Array:
    """Chapter 11: what HC0 to HC3 multiply each squared residual by; NaN for a division by zero."""
    n, p = solution.nobs, solution.rank
    if cov_type == "HC0":
        return np.ones(1)
    if cov_type == "HC1":
        return np.full(1, n / (n - p) if n > p else np.nan)
    h: Array = np.where(solution.leverage < 1, solution.leverage, np.nan)
    return 1 / (1 - h) if cov_type == "HC2" else 1 / (1 - h) ** 2


def clustered(solution: Solution, clusterings: list[Positions]) -> Covariance:
    """Chapter 11: the sandwich with Σ uu' inside, where u sums xᵢeᵢ over one of the G clusters.

    Clustered in two ways, it is the sum of the two sandwiches, less that of their cells, whose
    pairs of rows both have counted.
    """
    e = solution.weighted_resid
    n, p = solution.nobs, _counted_coefficients(solution, clusterings)

    def one_way(clusters: Positions) -> Covariance:
        G = int(np.count_nonzero(np.bincount(clusters, solution.qr.weights)))
        correction = G / (G - 1) * (n - 1) / (n - p) if n > solution.rank else np.nan
        return correction * solution.sandwich(e, clusters)

    if len(clusterings) == 1:
        return one_way(clusterings[0])
    first, second = clusterings
    cells = pd.factorize(first.astype(np.int64) * (second.max() + 1) + second)[0]
    return one_way(first) + one_way(second) - one_way(cells)


def _counted_coefficients(solution: Solution, clusterings: list[Positions]) -> int:
    """The p of the correction. Absorbed dummies that each lie within one cluster do not count."""
    if solution.dummies is None:
        return solution.rank
    counts = solution.dummies.level_counts_unless_nested(clusterings)
    if len(counts) == len(solution.dummies.factors):
        return solution.rank
    return len(solution.effects) + max(counts, default=1)
