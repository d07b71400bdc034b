"""Repeated sampling: one design, many draws of the errors, a fit for each."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from mlr_helpers._inputs import arguments, draws
from mlr_helpers._inputs.arrays import as_array, labels_of
from mlr_helpers._inputs.draws import ErrorLaw
from mlr_helpers._solver import solve
from mlr_helpers._solver.covariance import resolution
from mlr_helpers._solver.distributions import t_multiplier
from mlr_helpers.regression.covariance import hc_inflation


@dataclass(frozen=True, eq=False, repr=False)
class Simulation:
    """Many fits: ``coef``, ``se`` and ``sigma`` have a row for each; ``beta`` is the truth."""

    beta: pd.Series
    coef: pd.DataFrame
    se: pd.DataFrame
    sigma: pd.Series
    df_resid: int

    def __repr__(self) -> str:
        table = {"beta": self.beta, "mean": self.coef.mean(), "sd": self.coef.std()}
        return f"{len(self.coef)} simulated fits\n\n{pd.DataFrame(table)}"

    def coverage(self, *, level: float = 0.95) -> pd.Series:
        """The share of the t intervals that hold the true coefficient."""
        arguments.level(level)
        margin = t_multiplier(level, self.df_resid) * self.se
        return ((self.coef - self.beta).abs() <= margin).mean().mask(self.se.isna().any())


def simulate(
    X: ArrayLike,
    beta: ArrayLike,
    *,
    sigma: ArrayLike = 1.0,
    reps: int = 10_000,
    rng: int | np.random.Generator = 0,
    errors: str | ErrorLaw = "normal",
    omit: str | int | Sequence[str | int] = (),
    cov_type: str = "classical",
) -> Simulation:
    """Draw Y = Xβ + σε ``reps`` times with X fixed, and fit each draw by least squares.

    X includes any column of ones, as ``fit.X`` does. ``sigma`` is one number, or one for each row.
    If X has labels, a labelled ``beta`` is matched to its columns and ``sigma`` to its rows.
    ``errors`` is "normal", "uniform", "exponential" or "t3", each scaled to mean 0 and variance 1,
    or a function of a generator and the shape (reps, n). Columns in ``omit`` help to make Y but
    are left out of the fits. reps × n may be at most 50 million. In R: ``replicate`` around ``lm``.

    >>> import mlr_helpers as mlr
    >>> X = mlr.lm("dist ~ speed", mlr.load_data("cars")).X
    >>> mlr.simulate(X, [-17.0, 4.0], sigma=15.0).coverage().round(2).to_dict()
    {'(Intercept)': 0.95, 'speed': 0.95}
    """
    arguments.choice("cov_type", cov_type, arguments.COV_TYPES)
    rows, names = labels_of(X), labels_of(X, axis=1)
    X = as_array("X", X, ndim=2)
    beta = as_array("beta", beta, names, ndim=1)
    n, p = X.shape
    arguments.count("beta", len(beta), "entries", p, "column of X")
    names = pd.RangeIndex(p) if names is None else names
    kept = draws.kept_columns(names, omit)
    scale = draws.scale_of_rows(sigma, rows, n)
    noise = scale * draws.draw_errors(errors, reps, rows, n, draws.generator(rng))

    # The fit is linear in Y, so the mean is fitted once and the draws of noise all together.
    mean_fit = solve(X[:, kept], X @ beta)
    inflation = hc_inflation(mean_fit, "HC0" if cov_type == "classical" else cov_type)
    draws.check_design(mean_fit, inflation, cov_type)
    A = mean_fit.pseudoinverse(np.ones(mean_fit.rank))[0]  # (X'X)⁻¹X'
    b = mean_fit.coef + noise @ A.T  # Chapter 4: b = β + Aε, with a row for each draw
    M = mean_fit.residual_maker()
    squared_resid = (mean_fit.resid + M(noise)) ** 2
    df_resid = n - mean_fit.rank
    s2 = squared_resid.sum(axis=1) / df_resid

    variances = np.outer(s2, np.sum(A**2, axis=1))  # the diagonal of s²(X'X)⁻¹
    if cov_type != "classical":
        robust = (inflation * squared_resid) @ A.T**2
        is_lost = robust < resolution(mean_fit.qr) ** 2 * variances  # in rounding error
        variances = np.where(is_lost, np.nan, robust)
    coef = pd.DataFrame(b, columns=names[kept])
    se = pd.DataFrame(np.sqrt(variances), columns=names[kept])
    return Simulation(pd.Series(beta, names)[kept], coef, se, pd.Series(np.sqrt(s2)), df_resid)
