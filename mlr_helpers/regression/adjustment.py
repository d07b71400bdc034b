"""What adjusting for the other regressors does to a coefficient."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from mlr_helpers._arrays import label_index
from mlr_helpers._inputs import checks
from mlr_helpers._solver import solve
from mlr_helpers._solver.submodels import coef_on_others, resid_on_others
from mlr_helpers._summary import table
from mlr_helpers.regression.model import Fit


@dataclass(frozen=True, eq=False)
class FrischWaugh:
    """Both sets of residuals, the slope between them and its standard error.

    For one column, ``x_resid`` is a Series and ``coef`` and ``se`` are numbers. For a list of
    names, or a term of several columns, they are a DataFrame and two Series.
    """

    y_resid: pd.Series = field(repr=False)
    x_resid: pd.Series | pd.DataFrame = field(repr=False)
    coef: float | pd.Series
    se: float | pd.Series


def frisch_waugh(fit: Fit, terms: str | Sequence[str]) -> FrischWaugh:
    """Recover a coefficient by regressing residuals on residuals.

    The response and the named terms are each regressed on the remaining columns; for one column,
    ``coef`` is the slope between the residuals. ``se`` is the full fit's, with its n − p.
    In R: the points and slope of ``car::avPlot(fit, term)``.

    >>> import mlr_helpers as mlr
    >>> fit = mlr.lm("Fertility ~ .", mlr.load_data("swiss"))
    >>> partial = mlr.frisch_waugh(fit, "Agriculture")
    >>> round(partial.coef, 4), round(partial.se, 4)
    (-0.1721, 0.0703)
    """
    checks.is_fit(fit)
    design = fit._design
    chosen = design.positions(terms)
    checks.estimable(fit, chosen, f"The other columns leave nothing of {terms!r}")

    # Chapter 6: regress y and the chosen columns on the others, and then e_y on e_x.
    e_y, e_x = resid_on_others(fit._solution, chosen)
    coef = solve(e_x, e_y, design.weights).coef  # e_x'e_y / e_x'e_x, for one column
    se = fit._vcov.se()[chosen]

    names = label_index(design.columns[j] for j in chosen)
    y = pd.Series(e_y, design.index, name=design.response, copy=False)
    x = pd.DataFrame(e_x, design.index, names, copy=False)
    if isinstance(terms, str) and len(chosen) == 1:
        return FrischWaugh(y, x.iloc[:, 0], float(coef[0]), float(se[0]))
    return FrischWaugh(y, x, pd.Series(coef, names), pd.Series(se, names))


def omitted_variable_bias(fit: Fit, *, omit: str | Sequence[str]) -> pd.DataFrame:
    """Split each coefficient of a shorter model into the full model's and the rest.

    short = long + bias, where bias = Δb_B: Δ holds the coefficients of the omitted columns on the
    kept ones, and b_B the omitted columns' coefficients in ``fit``. Both models use the same rows
    and coding. In R: compare ``coef(fit)`` with ``coef(update(fit, . ~ . - omit))``.

    >>> import mlr_helpers as mlr
    >>> fit = mlr.lm("Fertility ~ Agriculture + Education", mlr.load_data("swiss"))
    >>> mlr.omitted_variable_bias(fit, omit=["Education"]).round(3)
                  short    long    bias
    (Intercept)  60.304  84.080 -23.776
    Agriculture   0.194  -0.066   0.261
    """
    checks.is_fit(fit)
    omitted = fit._design.positions(omit)
    checks.full_rank(fit, "The long coefficients are not unique")

    # Chapter 7: regress y and the omitted columns X_B on the kept ones, X_A.
    short, delta = coef_on_others(fit._solution, omitted)
    b_A, b_B = np.delete(fit._solution.coef, omitted), fit._solution.coef[omitted]
    columns = {"short": short, "long": b_A, "bias": delta @ b_B}
    return table(columns, fit._design.names.delete(omitted))
