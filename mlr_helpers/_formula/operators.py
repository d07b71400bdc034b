"""Arithmetic, comparisons and logic inside a variable, in float64 and with R's missing values."""

from typing import Any

import numpy as np
import pandas as pd

from mlr_helpers._formula.columns import (
    Factor,
    Value,
    is_missing,
    is_text,
    level_text,
    logical,
    numbers,
)
from mlr_helpers.errors import InputError

ARITHMETIC: dict[str, np.ufunc] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
    "%%": np.mod,
    "%/%": np.floor_divide,
}
_COMPARISONS: dict[str, np.ufunc] = {
    "<": np.less,
    "<=": np.less_equal,
    ">": np.greater,
    ">=": np.greater_equal,
    "==": np.equal,
    "!=": np.not_equal,
}


def constant(value: bool | float | str) -> Value:
    """A single value, which combines with a column row by row."""
    if isinstance(value, str):
        return Factor(np.array(0), (value,))
    if isinstance(value, bool):
        return logical(value)
    return logical(False, missing=True) if np.isnan(value) else np.array(value)


def decide(left: Value, operator: str, right: Value, source: str) -> Factor:
    """The result of a comparison, of `&` or of `|`."""
    if operator in ("==", "!=") and (is_text(left) or is_text(right)):
        first, second = _labelled(left, source), _labelled(right, source)
        same = first.codes == second.with_levels(first.levels).codes
        return logical(same == (operator == "=="), is_missing(first) | is_missing(second))
    a, b = numbers(left, source), numbers(right, source)
    missing: Any = np.isnan(a) | np.isnan(b)
    if operator in _COMPARISONS:
        return logical(_COMPARISONS[operator](a, b), missing)
    # One true side settles "or", and one false side "and", even if the other is missing.
    if operator == "|":
        true = (abs(a) > 0) | (abs(b) > 0)
        return logical(true, missing & ~true)
    if operator == "&":
        false = (a == 0) | (b == 0)
        return logical(~false, missing & ~false)
    raise InputError(f"{operator!r} joins terms, so it cannot be used inside {source}.")


def among(value: Value, choices: list[float | str], source: str) -> Factor:
    """The result of `%in%`, which is never missing."""
    if isinstance(value, Factor) and (is_text(value) or isinstance(choices[0], str)):
        wanted = {level_text(choice) for choice in choices}
        found = [level in wanted for level in value.levels]
        return logical(np.array([*found, any(map(pd.isna, choices))])[value.codes])
    if any(isinstance(choice, str) for choice in choices):
        raise InputError(f"{source} compares numbers or dates with text. Use factor() on them.")
    x, listed = numbers(value, source), np.array(choices, dtype=float)
    return logical(np.isin(x, listed) | (np.isnan(x) & np.isnan(listed).any()))


def _labelled(value: Value, source: str) -> Factor:
    if isinstance(value, Factor):
        return value
    if value.ndim:
        raise InputError(f"{source} compares numbers or dates with text. Use factor() on them.")
    return Factor(np.array(0), (level_text(value.item()),))
