"""Several fits side by side."""

from collections.abc import Sequence

import numpy as np

from mlr_helpers._inputs import checks
from mlr_helpers._summary import Comparison
from mlr_helpers.errors import InputError
from mlr_helpers.regression.model import Fit


def compare(
    *fits: Fit, names: Sequence[str] | None = None, decimals: int | None = None
) -> Comparison:
    """A table with a column for each model: its estimates, their standard errors, and its fit.

    AIC is shown only if all the models have the same response on the same rows, since otherwise it
    compares nothing. Each coefficient gets the decimals that show two digits of its standard
    errors, unless you give ``decimals``. In R: ``modelsummary::modelsummary(list(...))``.

    >>> import mlr_helpers as mlr
    >>> cars = mlr.load_data("mtcars")
    >>> compare(mlr.lm("mpg ~ am", cars), mlr.lm("mpg ~ am + wt", cars), names=["short", "long"])
                         short       long
    (Intercept)           17.1       37.3
                         (1.1)      (3.1)
    am                     7.2        0.0
                         (1.8)      (1.5)
    wt                              -5.35
                                   (0.79)
    -------------------------------------
    Response               mpg        mpg
    Rows                    32         32
    R²                   0.360      0.753
    Adjusted R²          0.338      0.736
    AIC                  196.5      168.0
    Standard errors  classical  classical
    """
    if not fits:
        raise InputError("compare needs at least one fit, as in compare(fit1, fit2).")
    for fit in fits:
        checks.is_fit(fit)
    labels = [f"({n + 1})" for n in range(len(fits))] if names is None else list(map(str, names))
    if isinstance(names, str) or not len(labels) == len(set(labels)) == len(fits):
        raise InputError(f"names is {names!r}. Give a list of {len(fits)} different names.")
    if decimals is not None and decimals not in range(16):
        raise InputError(f"decimals is {decimals!r}. Give a whole number from 0 to 15.")
    coefficients: dict[str, dict[str, tuple[float, float]]] = {}
    for label, fit in zip(labels, fits, strict=True):
        for term, b, se in zip(fit._design.columns, fit.coef, fit.se, strict=True):
            coefficients.setdefault(term, {})[label] = b, se
    has_aic = all(_same_observations(fit, fits[0]) for fit in fits)
    columns = [_statistics(fit, has_aic) for fit in fits]
    rows = {name: [column[name] for column in columns] for name in columns[0]}
    shown = {name: row for name, row in rows.items() if set(row) != {""}}
    return Comparison(labels, coefficients, shown, decimals)


def _same_observations(fit: Fit, other: Fit) -> bool:
    first, second = (each.y[each._design.counted] for each in (fit, other))
    return first.index.equals(second.index) and np.array_equal(first, second)


def _statistics(fit: Fit, has_aic: bool) -> dict[str, str | float]:
    design = fit._design
    clusters = " and ".join(f"{count:,}" for count in design.cluster_counts)
    return {
        "Response": design.response,
        "Absorbed": ", ".join(design.absorbed),
        "Weighted": "" if design.weights is None else "yes",
        "Rows": fit.nobs,
        "R²": fit.r_squared,
        "Adjusted R²": fit.adj_r_squared,
        "AIC": fit.aic if has_aic else "",
        "Standard errors": f"{clusters} clusters" if clusters else fit.cov_type,
    }
