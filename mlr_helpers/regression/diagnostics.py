"""Which rows carry a fit, which terms overlap, and whether the variance is constant."""

from dataclasses import dataclass
from itertools import compress

import numpy as np
import pandas as pd
import scipy

from mlr_helpers._arrays import Array, label_index
from mlr_helpers._inputs import checks
from mlr_helpers._solver import solve
from mlr_helpers._solver.distributions import ratio
from mlr_helpers._solver.submodels import rss_without_row, unexplained_share
from mlr_helpers._summary import table
from mlr_helpers.regression.model import Fit


def influence(fit: Fit) -> pd.DataFrame:
    """Leverage, scaled residuals, and what leaving it out would change, for each row.

    With leverage h, the standardised residual is r = e / (s√(1 − h)). The studentised residual t
    takes s from the other rows. Cook's distance is r²h / (p(1 − h)), ``dffits`` is t√(h / (1 − h)),
    and ``covratio`` is the factor by which leaving the row out multiplies the determinant of the
    classical covariance. A row of weight zero gets NaN. In R: ``hatvalues``, ``rstandard``,
    ``rstudent``, ``cooks.distance``, ``dffits`` and ``covratio``.

    >>> import mlr_helpers as mlr
    >>> fit = mlr.lm("prestige ~ income + education", mlr.load_data("Duncan"))
    >>> mlr.influence(fit).loc["minister", "hat":"dffits"].round(2).to_dict()
    {'hat': 0.17, 'rstandard': 2.85, 'rstudent': 3.13, 'cooks': 0.57, 'dffits': 1.43}
    """
    checks.needs(fit, "influence", "leverages")
    hat = fit._solution.leverage
    e, s, p = fit._solution.weighted_resid, fit.sigma, fit.rank
    h = _where_defined(fit, hat)
    s_without = _sigma_without_each_row(fit, h)

    scaled, odds = e / np.sqrt(1 - h), h / (1 - h)
    r = ratio(scaled, s)  # Chapter 10: e / (s√(1 − h))
    t = ratio(scaled, s_without)
    columns = {
        "hat": np.where(fit._design.counted, hat, np.nan),
        "rstandard": r,
        "rstudent": t,
        "cooks": ratio(r**2 * odds, p),
        "dffits": t * np.sqrt(odds),
        "covratio": ratio(s_without, s) ** (2 * p) / (1 - h),
    }
    return table(columns, fit._design.index)


def dfbetas(fit: Fit) -> pd.DataFrame:
    """How far each row moves each coefficient, in standard errors. In R: ``dfbetas(fit)``.

    Row i adds (X'X)⁻¹xᵢeᵢ / (1 − hᵢ) to b. The standard errors are classical, with s from the
    other rows. An aliased coefficient has no column.

    >>> import mlr_helpers as mlr
    >>> fit = mlr.lm("prestige ~ income + education", mlr.load_data("Duncan"))
    >>> mlr.dfbetas(fit).loc["minister"].round(2).to_dict()
    {'(Intercept)': 0.14, 'income': -1.22, 'education': 1.26}
    """
    checks.needs(fit, "dfbetas", "leverages")
    kept, e = ~fit._solution.aliased, fit._solution.weighted_resid
    # Column i of (X'X)⁻¹X' is (X'X)⁻¹xᵢ. It is scaled for each coefficient, and then for each row.
    changes, hat = fit._solution.pseudoinverse(1 / fit._solution.xtx_inverse.se()[kept])
    h = _where_defined(fit, hat)
    changes *= ratio(e, (1 - h) * _sigma_without_each_row(fit, h))
    names = label_index(compress(fit._design.columns, kept))
    return pd.DataFrame(changes.T, fit._design.index, names, copy=False)


def _where_defined(fit: Fit, h: Array) -> Array:
    """The leverages, with NaN for a row of weight zero, and at 1, where all else is 0 / 0."""
    return np.where((h < 1) & fit._design.counted, h, np.nan)


def _sigma_without_each_row(fit: Fit, h: Array) -> Array:
    """Chapter 10: without row i, the RSS loses eᵢ² / (1 − hᵢ) and one degree of freedom."""
    if fit.df_resid <= 1:
        return np.full(len(h), np.nan)
    rss: Array = fit.rss - fit._solution.weighted_resid**2 / (1 - h)
    # For a wild outlier, that subtracts two nearly equal numbers and leaves few digits.
    for i in np.flatnonzero(rss < 1e-6 * fit.rss):
        rss[i] = rss_without_row(fit._solution, int(i))
    return np.sqrt(rss / (fit.df_resid - 1))


def vif(fit: Fit) -> pd.Series:
    """The variance inflation factor of each term.

    For one column it is 1 / (1 − R²), from the regression of that column on the others. A term
    of several columns gets the generalised factor, a ratio of determinants.
    In R: ``car::vif(fit)``.

    >>> import mlr_helpers as mlr
    >>> fit = mlr.lm("Fertility ~ Agriculture + Examination + Catholic", mlr.load_data("swiss"))
    >>> mlr.vif(fit).round(2).to_dict()
    {'Agriculture': 1.89, 'Examination': 2.36, 'Catholic': 1.49}
    """
    checks.needs(fit, "vif", "dummies", "intercept")
    checks.full_rank(fit, "Variance inflation is infinite")
    # Chapter 8: 1 / (1 − Rⱼ²). The share of column j that the others leave unexplained is 1 − Rⱼ².
    terms = fit._design.terms.items()
    factors = {term: 1 / unexplained_share(fit._solution, columns) for term, columns in terms}
    return pd.Series(factors, dtype=float)


@dataclass(frozen=True)
class ChiSquaredTest:
    """A ``statistic``, its degrees of freedom ``df``, and its ``p_value``."""

    statistic: float
    df: int
    p_value: float


def breusch_pagan(fit: Fit, regressors: str | None = None) -> ChiSquaredTest:
    """Test that the errors' variance is constant.

    The statistic is nR², from the regression of the squared residuals on an intercept and the
    fit's columns, or on other ``regressors`` such as "~ x + I(x^2)". In R: ``lmtest::bptest``.

    >>> import mlr_helpers as mlr
    >>> test = mlr.breusch_pagan(mlr.lm("dist ~ speed", mlr.load_data("cars")))
    >>> round(test.statistic, 3), test.df, round(test.p_value, 3)
    (3.215, 1, 0.073)
    """
    instead = "plots.scale_location(fit) to judge the weights"
    checks.needs(fit, "breusch_pagan", "no weights", "dummies", "residuals", instead=instead)
    design = fit._design if regressors is None else fit._design.updated(regressors)
    checks.same_rows(fit, design)

    squares = (fit._solution.resid / fit.sigma) ** 2
    auxiliary = own = fit._solution if regressors is None else solve(design.X, squares)
    if not design.has_intercept:
        auxiliary = solve(np.column_stack([np.ones(fit.nobs), design.X]), squares)
    df = auxiliary.rank - 1
    checks.auxiliary(design, df, squares, has_constant=own.rank == auxiliary.rank)
    centred = squares - squares.mean()
    r_squared = auxiliary.explained_squares(centred) / (centred @ centred)
    statistic = float(fit.nobs * r_squared)
    return ChiSquaredTest(statistic, df, float(scipy.special.chdtrc(df, statistic)))
