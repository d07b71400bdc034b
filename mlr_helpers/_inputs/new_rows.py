"""Turning the rows at which a prediction is wanted into arrays."""

import numpy as np
import pandas as pd

from mlr_helpers._arrays import Array
from mlr_helpers._formula import Design, PerRow, as_frame, rows
from mlr_helpers._formula.columns import Columns
from mlr_helpers._inputs import checks
from mlr_helpers._inputs.checks import Model
from mlr_helpers.errors import warn


def rows_to_predict(fit: Model, newdata: pd.DataFrame | None) -> tuple[Array, Array, pd.Index]:
    """X, the offset and the labels of `newdata`, or else of the fit's own rows.

    A row whose prediction is not determined is NaN. With absorbed factors, X is what their dummies
    leave of it, and the offset includes what they explain of y.
    """
    design, dummies = fit._design, fit._solution.dummies
    if newdata is None:
        X, index = design.X, design.index
        offset = np.zeros(len(X)) if design.offset is None else design.offset
    else:
        newdata = as_frame(newdata)
        (X, offset), index = design.encode(newdata), newdata.index
    if dummies is None:
        return checks.predictable(fit, X, index), offset, index
    levels = dummies.factors
    if newdata is not None:
        levels = [design.absorbed_codes(name, newdata) for name in design.absorbed]
    X = X - dummies.predict(design.X, levels)
    offset = offset + dummies.predict(design.y_less_offset, levels)
    missing = np.any(np.less(levels, 0), axis=0)
    lost = ~dummies.determines(levels) & ~missing
    checks.warn_of_undetermined(lost, index, "The fitted rows do not settle its absorbed levels.")
    return checks.predictable(fit, X, index), np.where(missing | lost, np.nan, offset), index


def weights_to_predict(
    design: Design, newdata: pd.DataFrame | None, weights: PerRow
) -> Array | float:
    """The weights of new responses at those rows. One number may serve for them all."""
    if weights is None:
        if newdata is None and design.weights is not None:
            return design.weights
        if design.weights is not None:
            warn("The fit is weighted; without weights=, these intervals are for weight 1.")
        return 1.0
    columns = Columns(design.source.data[design.used] if newdata is None else newdata, "newdata")
    if isinstance(weights, int | float | np.number):
        weights = np.full(len(columns.index), weights)
    given = rows.snapshot(columns, weights=weights)["weights"]
    rows.refuse_unlabelled("weights", given, columns.index, needed=True)
    return rows.read_weights(given, columns, np.zeros(len(columns.index), bool))
