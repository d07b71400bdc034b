"""Finding the one regressor that a plot is about, and where to hold the others."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from mlr_helpers._arrays import Array
from mlr_helpers._formula import Design
from mlr_helpers._inputs import checks
from mlr_helpers._inputs.checks import Model
from mlr_helpers.errors import InputError, unknown_name

MOST_VALUES = 50
MOST_LINES = 6


def numeric_term(fit: Model, term: str) -> tuple[list[int], pd.Index]:
    """The columns of a numeric term that is in no interaction, and the values of its regressor."""
    checks.is_fit(fit)
    design = fit._design
    first = design.positions(term)[0]
    term = next((each for each, columns in design.terms.items() if first in columns), term)
    if len(design.variables.get(term, ())) != 1 or term in design.levels or design.containing(term):
        raise InputError(
            f"{term} is not a numeric term that stands alone. For a factor or a part of an "
            "interaction, use plots.effect."
        )
    columns = design.terms[term]
    checks.estimable(fit, columns, f"{term} has no part of its own")
    if len(columns) == 1:
        return columns, pd.Index(design.X[:, first], name=term)
    name, *others = design.inputs([term])
    if others:
        raise InputError(f"{term} is made from several columns. Store its input as one column.")
    return columns, pd.Index(design.source[name][design.used].to_numpy(dtype=float), name=name)


def values_to_show(fit: Model, column: str) -> pd.Index:
    """Evenly spaced values of a numeric column; or those that occur, if they make a factor."""
    checks.needs(fit, "An effect plot", "dummies")
    design = fit._design
    if column not in (known := design.inputs(design.expanded.predictors)):
        raise unknown_name("column on the right of the formula named", column, known)
    if column in design.inputs(design.expanded.offsets):
        raise InputError(
            f"{column} is part of an offset, which this plot holds at its mean. "
            f"Plot fit.predict at chosen values of {column} instead."
        )
    observed = _observed(design, column)
    is_number = pd.api.types.is_any_real_numeric_dtype(observed)
    if is_number and column not in design.inputs([*design.levels, *_declared_factors(design)]):
        return pd.Index(np.linspace(observed.min(), observed.max(), MOST_VALUES), name=column)
    values: pd.Index = pd.Index(observed.dropna().drop_duplicates().sort_values())
    if len(values) > MOST_VALUES and (is_number or observed.dtype.kind == "M"):
        return values[np.linspace(0, len(values) - 1, MOST_VALUES).astype(int)]
    return values


def groups_to_show(fit: Model, by: str, column: str) -> Sequence[object]:
    """The values at which to hold `by`: those that occur, or the quartiles of many numbers."""
    is_numeric = len(values_to_show(fit, by)) == MOST_VALUES
    if by == column:
        raise InputError(f"by is {by!r}, which is on the axis already. Name another column.")
    observed = _observed(fit._design, by)
    if observed.nunique() <= MOST_LINES:
        return observed.drop_duplicates().sort_values().tolist()
    if not is_numeric or by in fit._design.inputs(fit._design.levels):
        raise InputError(
            f"by is {by!r}, which has {observed.nunique():,} levels; a plot can tell {MOST_LINES} "
            "apart. Put it on the axis, or group its levels."
        )
    return observed.quantile([0.25, 0.5, 0.75]).drop_duplicates().tolist()


def typical_rows(design: Design, fixed: list[str]) -> tuple[pd.DataFrame, Array]:
    """Each mix of the columns that make factors, with the rest at their means; and its share.

    The `fixed` columns are left for the caller to set.
    """
    names = [name for name in design.inputs(design.expanded.predictors) if name not in fixed]
    data = pd.DataFrame({name: _observed(design, name).array for name in names}, copy=False)
    in_factors = design.inputs(_declared_factors(design))
    grouping = [name for name in names if name in in_factors or data[name].dtype.kind not in "iufM"]
    counts = data.value_counts(grouping, dropna=False) if grouping else pd.Series([1])
    counts = counts[counts > 0]
    rows = counts.index.to_frame(index=False)[grouping]
    means = {name: data[name].mean() for name in names if name not in grouping}
    return rows.assign(**means), np.asarray(counts / counts.sum(), float)


def _observed(design: Design, column: str) -> pd.Series:
    """A column of the data, on the rows that have a say in the fit."""
    values = design.source[column][design.used]
    return values if design.weights is None else values[design.weights > 0]


def _declared_factors(design: Design) -> list[str]:
    """The variables that use factor(). Their numbers are labels, so a mean would be no level."""
    return [text for text in design.expanded.predictors if "factor(" in text]
