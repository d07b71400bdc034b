"""Guards on a fit: whether it can answer a question, and what may mislead in the answer."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from mlr_helpers._arrays import Array, Mask, first_label
from mlr_helpers._formula import Design
from mlr_helpers._solver import Solution
from mlr_helpers.errors import InputError, warn

LONGEST_COLUMN = 1e153  # the square of a length much beyond this, or its reciprocal, is no float64
NAMES_LISTED = 8

Need = Literal["intercept", "classical errors", "no weights", "dummies", "leverages", "residuals"]


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """All that a fit holds. `Fit` adds the statistics."""

    _design: Design
    _solution: Solution
    cov_type: str


def is_fit(fit: object) -> None:
    if not isinstance(fit, Model):
        raise InputError(f"Expected a fit, not a {type(fit).__name__}. Pass what mlr.lm returns.")


def needs(fit: Model, what: str, *needs: Need, instead: str = "linear_hypothesis") -> None:
    """Refuse anything but a fit that has all that a function needs."""
    is_fit(fit)
    design, absorbed = fit._design, " and ".join(fit._design.absorbed)
    if "classical errors" in needs and fit.cov_type != "classical":
        raise InputError(
            f"{what} assumes independent errors of equal variance, but '{design.formula}' has "
            f"{fit.cov_type} standard errors. Use {instead}, or refit without them."
        )
    if "no weights" in needs and design.weights is not None:
        raise InputError(f"{what} is for a fit without weights. Use {instead}.")
    if "dummies" in needs and absorbed:
        raise InputError(
            f"{what} needs the dummies of {absorbed}, which this fit absorbs. Put them in the "
            "formula instead, with factor() around a column of numbers."
        )
    if "leverages" in needs and len(design.absorbed) > 1:
        raise InputError(
            f"{what} needs leverages, which are not found with two absorbed factors. "
            "Put the smaller factor in the formula."
        )
    if "intercept" in needs and not (design.has_intercept or absorbed):
        raise InputError(f"{what} needs an intercept, and '{design.formula}' has none. Add it.")
    if "residuals" in needs and is_perfect(fit):
        raise InputError(f"{what} needs residuals, but '{design.formula}' fits exactly.")


def columns(design: Design, solution: Solution) -> None:
    """Refuse a column in impossible units, and warn of one that R would have dropped."""
    lengths = [*solution.qr.columns.lengths.tolist(), solution.qr.y_length]
    for name, length in zip([*design.columns, design.response], lengths, strict=True):
        if length and not 1 / LONGEST_COLUMN <= length <= LONGEST_COLUMN:
            raise InputError(
                f"{name} has a root sum of squares, counting any weights, that is not between "
                f"{1 / LONGEST_COLUMN:.0e} and {LONGEST_COLUMN:.0e}. Change its units."
            )
    for each in solution.qr.nearly_aliased:
        others = _listed([*design.absorbed, *(design.columns[j] for j in each.involves)])
        warn(
            f"{design.columns[each.column]} is nearly aliased with {others}. It is kept, though "
            "R would report NA. Centring it, or poly() for powers, gives steadier coefficients."
        )


def aliased_names(fit: Model) -> str:
    return _listed([fit._design.columns[each.column] for each in fit._solution.qr.aliased])


def _listed(names: list[str]) -> str:
    more = f" and {len(names) - NAMES_LISTED:,} more" if len(names) > NAMES_LISTED else ""
    return ", ".join(names[:NAMES_LISTED]) + more


def full_rank(fit: Model, consequence: str) -> None:
    if aliased := fit._solution.qr.aliased:
        verb = "is" if len(aliased) == 1 else "are"
        raise InputError(f"{consequence}: {aliased_names(fit)} {verb} aliased. {_remedy(fit)}")


def _remedy(fit: Model) -> str:
    """How to be rid of the first aliased column, which may be only a part of its term."""
    design, column = fit._design, fit._solution.qr.aliased[0].column
    term = next(term for term, columns in design.terms.items() if column in columns)
    factors = [each for each in design.variables[term] if each in design.levels]
    cells = design.cells(factors)
    counts = np.bincount(cells.codes, design.w, len(cells.levels))
    if counts.all():
        return f"Drop the term {term}, or one that it repeats, and refit."
    row = "row" if design.counted.all() else "row of positive weight"
    return (
        f"No {row} has {':'.join(factors)} = {cells.levels[counts.argmin()]}, so that cell has no "
        f"mean. Use anova(fit, type=2) with classical errors, merge levels, or drop the term "
        f"{term}."
    )


def estimable(fit: Model, rows: Array | list[int], problem: str) -> None:
    """Refuse combinations of the coefficients, or a list of single ones, that are not unique."""
    if not fit._solution.qr.aliased:
        return
    if isinstance(rows, list):
        rows = np.equal.outer(rows, range(len(fit._design.columns))).astype(float)
    if not fit._solution.qr.determines(rows).all():
        raise InputError(
            f"{problem}, because the fit has aliased columns ({aliased_names(fit)}). "
            + _remedy(fit)
        )


def predictable(fit: Model, X: Array, index: pd.Index) -> Array:
    """X, with NaN in each row whose prediction depends on which aliased column was dropped."""
    if not fit._solution.qr.aliased:
        return X
    lost = ~fit._solution.qr.determines(X) & ~np.isnan(X).any(axis=1)
    reason = (
        f"In the fitted rows, {aliased_names(fit)} followed from the other columns (it was "
        "aliased); here it does not."
    )
    warn_of_undetermined(lost, index, reason)
    return np.where(lost[:, None], np.nan, X) if lost.any() else X


def warn_of_undetermined(lost: Mask, index: pd.Index, reason: str) -> None:
    if lost.any():
        warn(
            f"{lost.sum()} of the predictions cannot be determined, the first at row "
            f"{first_label(index, lost)}, and are NaN. {reason}"
        )


def is_perfect(fit: Model) -> bool:
    """Whether the residuals are no more than the rounding error in the data."""
    return bool(fit._solution.rss <= 1e-30 * fit._solution.qr.y_length**2)


def warn_if_perfect(fit: Model) -> None:
    if fit._solution.nobs > fit._solution.rank and is_perfect(fit):
        warn("The fit is essentially perfect, so its standard errors and tests mean little.")


def transformable(fit: Model) -> None:
    """Refuse a fit whose response has no powers, or whose model a change of scale would alter."""
    needs(fit, "box_cox", "intercept", "residuals")
    design = fit._design
    if design.offset is not None:
        raise InputError("An offset is in the response's units, which box_cox changes. Drop it.")
    if (wrong := (design.y <= 0) & (design.counted)).any():
        raise InputError(
            f"box_cox needs a positive response, but row {first_label(design.index, wrong)} has "
            f"{design.y[wrong][0]:g}. Add a constant, as in I(y + 1), or leave such rows out."
        )


def warn_of_full_leverage(fit: Model, inflation: Array) -> None:
    if np.isnan(inflation).any():
        row = first_label(fit._design.index, np.isnan(inflation))
        warn(f"{fit.cov_type} standard errors are NaN, because row {row} has leverage 1.")


def same_rows(fit: Model, design: Design) -> None:
    if lost := len(fit._design.y) - len(design.y):
        raise InputError(
            f"'{design.formula}' has a missing value in {lost} of the fit's rows. "
            "Fit to the complete rows first: data.dropna(subset=...)."
        )


def auxiliary(design: Design, df: int, squares: Array, has_constant: bool) -> None:
    """Refuse Breusch and Pagan's regression of the `squares` on `design`, if it has no meaning."""
    if df == 0 or np.ptp(squares) < 1e-10:
        raise InputError("breusch_pagan needs a regressor, and residuals that differ in size.")
    if not has_constant:  # lmtest would leave the intercept out
        raise InputError(f"'{design.formula}' has no intercept. Name regressors, as in '~ x + z'.")
