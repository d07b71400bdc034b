"""What a fit says about one regressor, and a smooth to hold against it. The plots draw these."""

from math import prod
from typing import Any

import numpy as np
import pandas as pd

from mlr_helpers._arrays import Array
from mlr_helpers._inputs import arguments, checks
from mlr_helpers._inputs.regressors import numeric_term, typical_rows, values_to_show
from mlr_helpers._solver.distributions import t_multiplier
from mlr_helpers._summary import table
from mlr_helpers.regression.model import Fit

MOST_POINTS = 2000
MOST_ROWS = 20_000  # encoded at one time


def partial_residuals(fit: Fit, term: str) -> pd.DataFrame:
    """A term's ``component`` X₁b₁ of the fit and the ``partial`` residuals X₁b₁ + e, by regressor.

    The component is centred if the fit has an intercept.
    """
    columns, x = numeric_term(fit, term)
    X1, b1 = fit._design.X[:, columns], fit._solution.coef[columns]
    if fit._design.has_intercept or fit._design.absorbed:
        X1 = X1 - X1.mean(axis=0)
    component = X1 @ b1
    rows = table({"component": component, "partial": component + fit._solution.resid}, x)
    return rows[fit._design.counted].sort_index()


def fitted_means(fit: Fit, column: str, *, level: float, held: dict[str, Any]) -> pd.DataFrame:
    """x'b and its confidence interval at each value of one column, with the rest of x averaged.

    Columns in `held` are set to the value given there.
    """
    values = values_to_show(fit, column)
    arguments.level(level)
    design = fit._design
    rows, shares = typical_rows(design, [column, *held])
    batches = np.array_split(np.arange(len(values)), 1 + len(values) * len(rows) // MOST_ROWS)
    X = np.vstack([_average_rows(fit, rows.assign(**held), shares, values[k]) for k in batches])
    X = checks.predictable(fit, X, values)
    offset = 0.0 if design.offset is None else design.offset[design.counted].mean()

    mean = X @ fit._solution.coef + offset
    margin = t_multiplier(level, fit.df_test) * fit._vcov.se(X)
    return table({"fit": mean, "lwr": mean - margin, "upr": mean + margin}, values)


def _average_rows(fit: Fit, rows: pd.DataFrame, shares: Array, values: pd.Index) -> Array:
    """A row of X for each value. Each variable is averaged before any are multiplied together."""
    design = fit._design
    parts = list(dict.fromkeys(part for column in design.parts for part in column))
    grid = rows.iloc[np.tile(np.arange(len(rows)), len(values))]
    grid = grid.assign(**{str(values.name): values.repeat(len(rows))})
    Z = design.encode(grid, [(part,) for part in parts])[0]
    means = dict(zip(parts, Z.T.reshape(len(parts), len(values), len(rows)) @ shares, strict=True))
    ones = np.ones(len(values))
    return np.transpose([prod(map(means.__getitem__, each), start=ones) for each in design.parts])


def local_linear(x: Array, y: Array, places: Array) -> Array:
    """At each place, the height of a weighted line through the nearest two thirds of the points."""
    if len(x) > MOST_POINTS:  # means of equal runs of neighbours give the same curve
        order, starts = np.argsort(x), np.linspace(0, len(x), MOST_POINTS + 1).astype(int)
        x, y = (np.add.reduceat(each[order], starts[:-1]) / np.diff(starts) for each in (x, y))
    offset = x - places[:, None]  # a row for each place
    bandwidth = 1.01 * np.quantile(abs(offset), 2 / 3, axis=1, keepdims=True)
    distance = np.minimum(abs(offset) / np.where(bandwidth, bandwidth, 1), 1)
    w = 1 - distance**2 * distance
    w *= w**2  # the tricube, without numpy's slow general power
    w /= w.sum(axis=1, keepdims=True)
    centre = np.sum(w * offset, axis=1)
    centred = offset - centre[:, None]
    spread = np.sum(w * centred**2, axis=1)
    slope = (w * centred) @ y / np.where(spread > (1e-8 * centre) ** 2, spread, np.inf)
    return np.asarray(w @ y - slope * centre)
