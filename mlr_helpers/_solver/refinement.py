"""Iterative refinement: measure how far b is from solving the normal equations, and correct it."""

import math

import numpy as np
from scipy.linalg.lapack import dpotrs, dtrtri

from mlr_helpers._arrays import Array
from mlr_helpers._solver.compensated import Pair, total, two_product, two_sum
from mlr_helpers._solver.triangle import column_lengths, row_blocks

MAX_STEPS = 8
ERROR_OF_R = 1e-14  # a generous bound on the relative change in X that would make R exact
NEGLIGIBLE = 1e-28  # beside the largest term, this is rounding error even in twice the precision


def refine(X: Array, y: Array, w: Array | None, R: Array, b: Array, t: float) -> Pair:
    """Better coefficients than b, and their residuals, whose length is about |t| with weights w.

    The exact solution is b + (X'X)⁻¹X'(y - Xb). With R'R for X'X the correction is
    only approximate, but each round multiplies the error by about the condition
    number times 1e-16.
    """
    lengths, b_low = column_lengths(R), np.zeros(len(b))
    for _ in range(MAX_STEPS):
        resid, imbalance = _residuals_and_imbalance(X, y, w, b, b_low)
        correction = dpotrs(R, imbalance)[0]  # solves with R'R
        b, b_low = two_sum(b, b_low + correction)
        terms = np.abs(b) * lengths
        if _is_last_step(correction, terms, R, lengths, t):
            break
    # An exact fit gets exact zeros, so that no test is made of rounding errors.
    resid -= X @ correction
    counted = slice(None) if w is None else w > 0
    resid[np.abs(resid) <= NEGLIGIBLE * np.abs(y[counted]).max()] = 0.0
    if len(y[counted]) == len(b):  # the fit passes through every point
        resid[counted] = 0.0
    return np.where(terms <= NEGLIGIBLE * terms.max(), 0.0, b), resid


def _is_last_step(correction: Array, terms: Array, R: Array, lengths: Array, t: float) -> bool:
    """Whether this correction was too small to matter, or the next one is sure to be."""
    floor = NEGLIGIBLE * terms.max()
    if (np.abs(correction) * lengths <= 1e-14 * terms + floor).all():
        return True
    # Chapter 12 bounds the error that a step leaves in Rb. Each term has a multiple of that.
    factors = lengths * column_lengths(dtrtri(R)[0].T)
    error = ERROR_OF_R * factors.max() * math.hypot(*R @ correction)
    return bool((factors * error <= 1e-17 * np.minimum(terms, abs(t))).all())


def _residuals_and_imbalance(X: Array, y: Array, w: Array | None, b: Array, b_low: Array) -> Pair:
    """e = y - Xb and X'We. Both are small differences of large terms, so need extra digits."""
    resid, imbalance, imbalance_low = np.empty(len(y)), np.zeros(len(b)), np.zeros(len(b))
    for rows in row_blocks(len(y)):
        fitted, fitted_low = total(*two_product(X[rows].T, b[:, None]))
        e, e_low = two_sum(y[rows], -fitted)
        e, e_low = two_sum(e, e_low - fitted_low - X[rows] @ b_low)
        resid[rows] = e
        if w is not None:
            e, lost = two_product(w[rows], e)
            e_low = lost + w[rows] * e_low
        high, low = total(*two_product(X[rows], e[:, None]))
        imbalance, lost = two_sum(imbalance, high)
        imbalance_low += lost + low + e_low @ X[rows]
    return resid, imbalance + imbalance_low
