"""Regressions on some of a solved problem's columns. Its triangle stands in for the rows."""

import numpy as np

from mlr_helpers._arrays import Array
from mlr_helpers._solver.aliasing import drop_aliased
from mlr_helpers._solver.least_squares import Solution
from mlr_helpers._solver.triangle import r_factor


def coef_on_others(solution: Solution, columns: list[int]) -> tuple[Array, Array]:
    """The coefficients of y, and of each of these columns, on the others. None may be aliased."""
    others = _all_but(solution, columns)
    R = r_factor(solution.qr.T[:, [*others, *columns, -1]])[: len(others)]
    coef = np.asarray(np.linalg.solve(R[:, : len(others)], R[:, len(others) :]), float)
    return coef[:, -1], coef[:, :-1]


def resid_on_others(solution: Solution, columns: list[int]) -> tuple[Array, Array]:
    """The residuals of y, and of each of these columns, on the others."""
    qr, T = solution.qr, solution.qr.T[:-1]
    others = _independent(solution, _all_but(solution, columns))
    # Only the terms of the fit that lie outside the others can add to its residuals.
    outside = _all_but(solution, others)
    targets = np.column_stack([T[:, outside] @ solution.coef[outside], T[:, columns]])
    Q = np.linalg.qr(T[:, others]).Q
    resid = (qr.R_inverse @ (targets - Q @ (Q.T @ targets))).T @ qr.centred(qr.X).T
    return solution.resid + resid[0], resid[1:].T


def extra_sum_of_squares(
    solution: Solution, added: list[int], without: list[int]
) -> tuple[int, float]:
    """The gain in rank and the drop in RSS when columns join all the others but those `without`."""
    if not solution.qr.aliased:  # then it is a difference of two Wald statistics, which is quicker
        return len(added), solution.xtx_inverse.wald_of_zero(solution.coef, added, without)
    columns = _independent(solution, _all_but(solution, without + added) + added)
    df = len(set(columns) & set(added))
    effects = r_factor(solution.qr.T[:, [*columns, -1]])[: len(columns), -1]
    return df, float(np.sum(effects[len(columns) - df :] ** 2))


def rss_without_row(solution: Solution, row: int) -> float:
    """To leave a row out is to give it a dummy, whose residuals the fit's are regressed on."""
    e = solution.weighted_resid
    dummy = solution.residual_maker()((np.arange(len(e)) == row).astype(float))
    resid = e - dummy * (dummy @ e) / (dummy @ dummy)
    return float(resid @ resid)


def unexplained_share(solution: Solution, columns: list[int]) -> float:
    """RSS / TSS for a column regressed on all the others. X must start with an intercept.

    For several columns, each sum is the determinant of their matrix of squares and products.
    """
    log_rss = -_log_det(solution.qr.R_inverse[columns].T)
    log_tss = _log_det(solution.qr.R[1:, columns])
    return float(np.exp(log_rss - log_tss))


def _log_det(A: Array) -> float:
    """The logarithm of the determinant of A'A."""
    return float(2 * np.log(np.linalg.svd(A, compute_uv=False)).sum())


def _all_but(solution: Solution, columns: list[int]) -> list[int]:
    return sorted(set(range(len(solution.coef))).difference(columns))


def _independent(solution: Solution, columns: list[int]) -> list[int]:
    """Those of the columns that are not aliased, when they are taken in this order."""
    qr = solution.qr
    if not qr.aliased:
        return columns
    return drop_aliased(r_factor(qr.T[:, [*columns, -1]]), columns, qr.columns)[1]
