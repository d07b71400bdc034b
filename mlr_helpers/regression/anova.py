"""Analysis of variance: F tests term by term, and between nested models."""

from itertools import pairwise

import numpy as np
import pandas as pd

from mlr_helpers._arrays import label_index
from mlr_helpers._inputs import arguments, checks
from mlr_helpers._inputs.nesting import check_nested
from mlr_helpers._solver.distributions import f_p_value, ratio
from mlr_helpers._solver.submodels import extra_sum_of_squares
from mlr_helpers._summary import models_table, table
from mlr_helpers.errors import InputError
from mlr_helpers.regression.model import Fit, fit_design


def anova(fit: Fit, *others: Fit, type: int = 1) -> pd.DataFrame:
    """Analysis of variance: the terms of one fit, or nested fits against one another.

    Each row has F = (drop in RSS / Df) / s², with s² from the largest model. ``type=1`` adds each
    term to those before it. ``type=2`` adds it to all that do not contain it, and ``type=3`` to
    all the others, with every factor coded to sum to zero. Types 2 and 3 also take robust errors,
    and then give Wald tests. In R: ``anova(fit)``, ``anova(small, big)`` and ``car::Anova``.

    >>> import mlr_helpers as mlr
    >>> swiss = mlr.load_data("swiss")
    >>> small = mlr.lm("Fertility ~ Education + Catholic", swiss)
    >>> mlr.anova(small, mlr.lm("Fertility ~ .", swiss)).round(3)
       Res.Df       RSS   Df  Sum of Sq      F  Pr(>F)
    1      44  3054.169  NaN        NaN    NaN     NaN
    2      41  2105.043  3.0    949.126  6.162   0.001
    """
    fits = [fit, *others]
    arguments.choice("type", type, (1, 2, 3))
    for each in fits:
        checks.is_fit(each)
        if type == 1:
            checks.needs(each, "anova", "classical errors", instead="linear_hypothesis or type=2")
    checks.warn_if_perfect(max(fits, key=lambda each: each.rank))
    if others and type != 1:
        raise InputError(f"type={type} is for the terms of one fit. Leave it out to compare fits.")
    if others:
        return _compare(fits)
    return _sequential(fit) if type == 1 else _partial(fit, type)


def _compare(fits: list[Fit]) -> pd.DataFrame:
    """Chapter 5: F = ((RSS₀ − RSS₁) / q) / s², for each model against the one before it."""
    for first, second in pairwise(fits):
        check_nested(first, second)
    largest = min(fits, key=lambda fit: fit.df_resid)
    rss = np.array([fit.rss for fit in fits])
    df_resid = np.array([fit.df_resid for fit in fits])
    q = df_resid[:-1] - df_resid[1:]
    drop_in_rss = np.where(q == 0, 0.0, rss[:-1] - rss[1:])
    F = ratio(np.abs(ratio(drop_in_rss, q)), largest.sigma**2)
    p = f_p_value(F, np.abs(q), largest.df_resid)
    changes = {"Df": q, "Sum of Sq": drop_in_rss, "F": F, "Pr(>F)": p}
    return models_table({"Res.Df": df_resid, "RSS": rss}, changes)


def _sequential(fit: Fit) -> pd.DataFrame:
    """Chapter 9, type 1: the drop in RSS as each term joins those before it."""
    squares, is_kept = fit._solution.sequential_squares, ~fit._solution.aliased
    drops = {
        term: (int(is_kept[columns].sum()), float(squares[columns].sum()))
        for term, columns in fit._design.terms.items()
        if is_kept[columns].any()
    }
    return _f_tests(fit, drops, ["Df", "Sum Sq", "Mean Sq"])


def _partial(fit: Fit, type: int) -> pd.DataFrame:
    """Chapter 9, types 2 and 3: the drop in RSS as each term joins the others."""
    terms = fit._design.terms
    if not terms:
        type = 3  # as in car, which then tests the intercept
    if type == 3:
        if fit._design.levels:
            fit = fit_design(fit._design.updated(None, contrasts="contr.sum"), fit.cov_type)
        if fit._design.has_intercept:
            terms = {"(Intercept)": [0]} | terms
    if type == 3 or fit.cov_type != "classical":
        checks.full_rank(fit, "These tests are not unique")
    drops = {}
    for term, columns in terms.items():
        # Type 2 leaves out of both models the interactions that contain the term.
        containing = fit._design.containing(term) if type == 2 else []
        without = [j for other in containing for j in terms[other]]
        if fit.cov_type == "classical":
            drops[term] = extra_sum_of_squares(fit._solution, columns, without)
        else:
            drops[term] = len(columns), fit._vcov.wald_of_zero(fit._solution.coef, columns, without)
    return _f_tests(fit, drops, ["Sum Sq", "Df"] if fit.cov_type == "classical" else ["Df"])


def _f_tests(fit: Fit, drops: dict[str, tuple[int, float]], shown: list[str]) -> pd.DataFrame:
    """F = (drop in RSS / q) / s². With robust errors, a Wald statistic stands for drop / s²."""
    q = np.array([df for df, _ in drops.values()], dtype=int)
    drop_in_rss = np.array([drop if df else np.nan for df, drop in drops.values()])
    s2 = fit.sigma**2 if fit.cov_type == "classical" else 1.0
    F = ratio(ratio(drop_in_rss, q), s2)
    p = f_p_value(F, q, fit.df_test)

    df, squares = np.append(q, fit.df_test), np.append(drop_in_rss, fit.rss)  # with the residuals'
    sizes = {"Df": df, "Sum Sq": squares, "Mean Sq": ratio(squares, df)}
    tests = {"F value": np.append(F, np.nan), "Pr(>F)": np.append(p, np.nan)}
    return table({name: sizes[name] for name in shown} | tests, label_index([*drops, "Residuals"]))
