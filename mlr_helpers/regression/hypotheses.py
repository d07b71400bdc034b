"""Questions about several coefficients: restrictions, functions of them, and all pairs."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import scipy
from numpy.typing import ArrayLike

from mlr_helpers._inputs import arguments, checks
from mlr_helpers._inputs.hypotheses import (
    Hypothesis,
    as_restrictions,
    groups_of,
    value_and_gradient,
)
from mlr_helpers._solver.distributions import f_p_value, quantile, range_p_value, ratio
from mlr_helpers._summary import models_table, table
from mlr_helpers.regression.model import Fit


def linear_hypothesis(
    fit: Fit, hypothesis: Hypothesis, *, rhs: ArrayLike | None = None
) -> pd.DataFrame:
    """Test linear restrictions Cβ = d: an equation, a list of them, or a matrix C with ``rhs``.

    With q restrictions, F = (Cb − d)'(CVC')⁻¹(Cb − d) / (qs²), where V = (X'X)⁻¹. With robust
    errors, ``fit.vcov`` takes the place of s²V, and there are no sums of squares. A labelled C is
    matched to the coefficients by name, with 0 for those it leaves out. Row 1 of the table is the
    restricted model and row 2 the fit. In R: ``car::linearHypothesis(fit, hypothesis)``.

    >>> import mlr_helpers as mlr
    >>> fit = mlr.lm("Fertility ~ .", mlr.load_data("swiss"))
    >>> mlr.linear_hypothesis(fit, "Agriculture = Examination").round(3)
       Res.Df       RSS   Df  Sum of Sq      F  Pr(>F)
    1      42  2111.288  NaN        NaN    NaN     NaN
    2      41  2105.043  1.0      6.245  0.122   0.729
    """
    C, d = as_restrictions(fit, hypothesis, rhs)
    checks.warn_if_perfect(fit)
    b, q = fit._solution.coef, len(C)
    df_resid = [fit.df_test + q, fit.df_test]

    if fit.cov_type == "classical":
        V = fit._solution.xtx_inverse
        rise_in_rss = V.wald(C, C @ b - d)  # (Cb − d)'(CVC')⁻¹(Cb − d)
        F = ratio(rise_in_rss, q * fit.sigma**2)
        own = {"Res.Df": df_resid, "RSS": [fit.rss + rise_in_rss, fit.rss]}
        changes = {"Df": q, "Sum of Sq": rise_in_rss}
    else:
        F = ratio(fit._vcov.wald(C, C @ b - d), q)
        own, changes = {"Res.Df": df_resid}, {"Df": q}
    return models_table(own, changes | {"F": F, "Pr(>F)": f_p_value(F, q, fit.df_test)})


@dataclass(frozen=True)
class Estimate:
    """An ``estimate``, its standard error ``se``, and an interval from ``lwr`` to ``upr``."""

    estimate: float
    se: float
    lwr: float
    upr: float


def delta_method(fit: Fit, expression: str, *, level: float = 0.95) -> Estimate:
    """Estimate a smooth function of the coefficients, such as "a / b".

    With c its gradient at b, the standard error is s√(c'Vc), where s²V is ``fit.vcov``. That holds
    in large samples, so the interval uses the normal distribution. In R: ``car::deltaMethod``.

    >>> import mlr_helpers as mlr
    >>> fit = mlr.lm("prestige ~ income + education", mlr.load_data("Duncan"))
    >>> ratio = mlr.delta_method(fit, "income / education")
    >>> round(ratio.estimate, 3), round(ratio.se, 3)
    (1.097, 0.387)
    """
    estimate, c = value_and_gradient(fit, expression)
    arguments.level(level)
    [se] = fit._vcov.se(np.array([c])).tolist()
    margin = float(scipy.special.ndtri((1 + level) / 2)) * se
    return Estimate(estimate, se, estimate - margin, estimate + margin)


def tukey_hsd(fit: Fit, term: str, *, level: float = 0.95) -> pd.DataFrame:
    """Compare the means of every pair of groups, with intervals that hold all at once.

    Each difference has the margin q·s·√((1/nᵢ + 1/nⱼ) / 2), where q is a quantile of the
    studentised range. ``term`` is a factor, or an interaction of factors. Its groups must be alike
    in the model's other terms, as in a balanced experiment. In R: ``TukeyHSD(aov(fit), term)``.

    >>> import mlr_helpers as mlr
    >>> fit = mlr.lm("mpg ~ factor(cyl)", mlr.load_data("mtcars"))
    >>> mlr.tukey_hsd(fit, "factor(cyl)").round(3)
           diff     lwr    upr  p adj
    6-4  -6.921 -10.769 -3.072  0.000
    8-4 -11.564 -14.771 -8.356  0.000
    8-6  -4.643  -8.328 -0.958  0.011
    """
    groups = groups_of(fit, term)
    arguments.level(level)
    k = len(groups.levels)  # as in R, an empty cell counts
    counts = np.bincount(groups.codes)
    present = np.flatnonzero(counts)
    n = counts[present]
    means = np.bincount(groups.codes, fit._design.y_less_offset)[present] / n

    i, j = np.triu_indices(len(means), 1)  # every pair
    diff = means[j] - means[i]
    scale = fit.sigma * np.sqrt((1 / n[i] + 1 / n[j]) / 2)
    p_value = range_p_value(k, fit.df_resid)
    margin = quantile(p_value, level) * scale
    p = p_value(np.abs(diff) / scale)

    names = [groups.levels[level] for level in present]
    pairs = [f"{names[b]}-{names[a]}" for a, b in zip(i, j, strict=True)]
    return table(
        {"diff": diff, "lwr": diff - margin, "upr": diff + margin, "p adj": p}, pd.Index(pairs)
    )
