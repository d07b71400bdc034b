"""Turning a question about the coefficients into a matrix, a function or groups of rows."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from mlr_helpers._arrays import Array
from mlr_helpers._formula.coefficients import read_equation, read_expression
from mlr_helpers._formula.columns import Factor
from mlr_helpers._inputs import arguments, checks
from mlr_helpers._inputs.arrays import as_array, as_rows, as_vector, is_numbering, labels_of
from mlr_helpers._inputs.checks import Model
from mlr_helpers.errors import InputError, unknown_name

Hypothesis = str | Sequence[str] | Mapping[str, float] | ArrayLike


def as_restrictions(
    fit: Model, hypothesis: Hypothesis, rhs: ArrayLike | None
) -> tuple[Array, Array]:
    """The C and d of Cβ = d, with rows that are estimable and each say something new."""
    checks.is_fit(fit)
    design, rows = fit._design, as_rows(hypothesis)
    entries = np.ravel(rows)
    if entries.size and all(isinstance(entry, str) for entry in entries):
        if rhs is not None:
            raise InputError("rhs goes with a matrix. In an equation, write it as in 'x = 2'.")
        equations = [read_equation(text, design.columns, design.levels) for text in entries]
        C, d = np.array([row for row, _ in equations]), np.array([d for _, d in equations])
    else:
        if isinstance(rows, pd.DataFrame) and not is_numbering(rows.columns):
            rows = rows.assign(**dict.fromkeys(design.names.difference(rows.columns), 0.0))
        C = as_array("hypothesis", rows, None, design.names, ndim=2)
        arguments.count("hypothesis", C.shape[1], "columns", len(design.columns), "coefficient")
        d = np.zeros(len(C)) if rhs is None else as_vector("rhs", rhs, labels_of(rows))
        arguments.count("rhs", len(d), "entries", len(C), "row of the hypothesis")
    checks.estimable(fit, C, f"The hypothesis {hypothesis!r} is not estimable")
    Z = fit._solution.qr.coordinates(C)
    lengths = np.hypot.reduce(Z, axis=1, initial=0.0)
    if not lengths.all() or np.linalg.matrix_rank(Z / lengths[:, None]) < len(Z):
        raise InputError(
            f"In {hypothesis!r}, one restriction is empty, or repeats or contradicts the others. "
            "Leave it out."
        )
    return C, d


def value_and_gradient(fit: Model, text: str) -> tuple[float, Array]:
    """Those of a function of the coefficients, which must be estimable, and smooth at b."""
    checks.is_fit(fit)
    design = fit._design
    value, gradient, used = read_expression(text, design.columns, design.levels, fit._solution.coef)
    checks.estimable(fit, used, f"{text!r} is not estimable")
    if not np.isfinite([value, *gradient]).all():
        raise InputError(f"{text!r} or its derivative is undefined at the estimates.")
    return value, gradient


def groups_of(fit: Model, term: str) -> Factor:
    """Each row's level of a factor, or its cell of an interaction, for Tukey's comparisons."""
    checks.needs(fit, "tukey_hsd", "classical errors", "no weights", "dummies", "residuals")
    design = fit._design
    known = [each for each, parts in design.variables.items() if set(parts) <= set(design.levels)]
    if term not in known:
        advice = f" For numbers as groups, fit factor({term})." if term in design.terms else ""
        raise InputError(f"{unknown_name('factor', term, known)}{advice}")
    groups = design.cells(design.variables[term])
    # Raw means can be compared only if the groups are alike in the model's other columns.
    for other, variables in design.variables.items():
        if other != term and other not in design.containing(term):
            shared = design.cells(set(variables) & set(design.variables[term]))
            for x in design.X[:, design.terms[other]].T:
                within = x - _means(x, shared)[shared.codes]
                if np.abs(_means(within, groups)).max() > 1e-9 * x.std():
                    raise InputError(
                        f"The groups of {term} differ in {other}, so a difference of their means "
                        "mixes the two. Test adjusted differences with linear_hypothesis."
                    )
    return groups


def _means(x: Array, groups: Factor) -> Array:
    return np.asarray(np.bincount(groups.codes, x) / np.bincount(groups.codes).clip(min=1))
