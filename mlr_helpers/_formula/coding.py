"""Lay terms out as the columns of X, with R's codings, names and order."""

from collections.abc import Iterator
from functools import cache
from itertools import product
from math import prod
from typing import NamedTuple

import numpy as np
import pandas as pd

from mlr_helpers._arrays import Array, Positions
from mlr_helpers._formula.columns import Factor, Numbers, Value
from mlr_helpers._formula.limits import MAX_ROW_NAMES, check_size
from mlr_helpers._formula.terms import Terms
from mlr_helpers._formula.variables import refuse_rows
from mlr_helpers.errors import InputError

Rows = Positions | slice


class Part(NamedTuple):
    """One of a variable's columns, levels or contrasts: the `k`th."""

    variable: str
    suffix: str = ""
    k: int = 0
    contrasts: str | None = None


Parts = tuple[Part, ...]  # a column of X is their product; the intercept has none


def column_name(parts: Parts) -> str:
    return ":".join(part.variable + part.suffix for part in parts) or "(Intercept)"


def factors_used(terms: Terms, values: dict[str, Value], rows: Rows) -> dict[str, Factor]:
    """The factors on the right of the formula, on these rows, with the levels that occur there."""
    factors = {}
    for text in terms.predictors:
        if isinstance(value := values[text], Factor):
            factor = Factor(value.codes[rows], value.levels)
            # As in R, a condition that never changes keeps both levels, and is aliased.
            factors[text] = factor if value.is_logical else factor.without_unused_levels()
            if len(levels := factors[text].levels) < 2:
                raise InputError(
                    f"{text} has only the level {levels[0]!r} in the rows used, so there is "
                    "nothing to compare it with. Leave it out of the formula."
                )
    return factors


def lay_out(
    terms: Terms,
    values: dict[str, Value],
    levels: dict[str, tuple[str, ...]],
    n: int,
    contrasts: str | None,
    absorbing: bool,
) -> tuple[list[Parts], dict[str, list[int]]]:
    """The parts of each column of X, and the columns of each term. The intercept is no term."""

    @cache
    def parts_of(text: str, has_baseline: bool) -> list[Part]:
        if not isinstance(value := values[text], Factor):
            if value.ndim == 1:
                return [Part(text)]
            return [Part(text, str(k + 1), k) for k in range(value.shape[1])]
        if has_baseline and (coding := contrasts or value.contrasts):
            return [Part(text, str(k), k, coding) for k in range(1, len(levels[text]))]
        return [Part(text, level, k) for k, level in enumerate(levels[text])][has_baseline:]

    layout = {
        ":".join(variables): [parts_of(text, text in with_baseline) for text in variables]
        for variables, with_baseline in _factors_with_baseline(terms, set(levels), absorbing)
        if variables != (terms.response,)
    }
    columns: list[Parts] = [()] if terms.has_intercept and not absorbing else []
    _check_width(n, len(columns) + sum(prod(map(len, term)) for term in layout.values()), levels)
    positions = {}
    for term, choices in layout.items():
        start = len(columns)
        # In R the first variable's levels change fastest; in product() the last one's do.
        columns += (parts[::-1] for parts in product(*choices[::-1]))
        positions[term] = list(range(start, len(columns)))
    return columns, positions


def _factors_with_baseline(
    terms: Terms, factors: set[str], absorbing: bool
) -> Iterator[tuple[tuple[str, ...], set[str]]]:
    """Each term, with those of its factors that lose their first level.

    A factor loses it when the rest of the term is nothing, or lies within an earlier term. With
    no intercept or absorbed factor, the very first factor keeps all its levels, to stand in for it.
    """
    earlier: list[set[str]] = [set()]
    lacks_constant = not (terms.has_intercept or absorbing)
    for variables in terms.products.values():
        present = [text for text in variables if text in factors]
        if present and lacks_constant:
            present, lacks_constant = present[1:], False
        term = set(variables)
        yield variables, {text for text in present if any(map((term - {text}).issubset, earlier))}
        earlier.append(term)


def _check_width(n: int, width: int, levels: dict[str, tuple[str, ...]]) -> None:
    if not levels:
        return check_size(n, width)
    most = max(levels, key=lambda text: len(levels[text]))
    advice = (
        f"{most} has {len(levels[most]):,} levels: leave it out if it only names the rows, or "
        "move its column to absorb= if you need no coefficients for it."
    )
    check_size(n, width, advice)
    if len(levels[most]) > max(MAX_ROW_NAMES, 0.9 * n):
        raise InputError(f"Nearly each of the {n:,} rows has a level of its own. {advice}")


def matrix(
    columns: list[Parts],
    values: dict[str, Value],
    factors: dict[str, Factor],
    rows: Rows,
    index: pd.Index,
) -> Array:
    """X for the `rows` of `values`, whose labels are `index`. `factors` hold only those rows."""
    check_size(len(index), len(columns))

    def values_of(part: Part) -> Numbers:
        if not isinstance(value := values[part.variable], Factor):
            return (value[:, part.k] if value.ndim == 2 else value)[rows]
        factor, k = factors[part.variable], part.k
        if part.contrasts is None:
            return np.equal(factor.codes, k)
        by_level = np.zeros(len(factor.levels))
        if part.contrasts == "contr.sum":
            by_level[k - 1], by_level[-1] = 1, -1
        else:
            by_level[:k], by_level[k] = -1, k
        return by_level[factor.codes]

    X = np.empty((len(index), len(columns)), order="F")
    for column, parts in zip(X.T, columns, strict=True):
        column[:] = values_of(parts[0]) if parts else 1.0
        for part in parts[1:]:
            with np.errstate(over="ignore", invalid="ignore"):
                column *= values_of(part)
            if np.isinf(column).any():
                refuse_rows(np.isinf(column), column, column_name(parts), index)
    return X
