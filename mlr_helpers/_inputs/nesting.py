"""Whether two fits can be compared by an F test."""

import numpy as np

from mlr_helpers._inputs.checks import Model
from mlr_helpers._solver import solve_absorbing
from mlr_helpers._solver.submodels import extra_sum_of_squares
from mlr_helpers.errors import InputError


def check_nested(first: Model, second: Model) -> None:
    """Refuse two fits unless one is a special case of the other, on the same rows."""
    a, b = first._design, second._design
    both = f"'{a.formula}' and '{b.formula}'"
    if not a.index.equals(b.index):
        raise InputError(
            f"{both} were fitted to different rows, or to rows in another order "
            f"({len(a.y)} rows and {len(b.y)}). "
            "Make the smaller from the larger with update, which keeps its rows."
        )
    if not np.array_equal(a.y, b.y):
        raise InputError(f"{both} have different responses, so their RSS cannot be compared.")
    if (a.weights is not None or b.weights is not None) and not np.array_equal(a.w, b.w):
        raise InputError(f"{both} have different weights. Fit both with the same weights.")
    small, big = sorted([first, second], key=lambda fit: fit._solution.rank)
    for name, codes in small._design.absorbed.items():
        if not any(np.array_equal(codes, other) for other in big._design.absorbed.values()):
            raise InputError(f"Of {both}, only the smaller absorbs {name}. Absorb it in both.")
    if not (_only_drops_columns(small, big) or _lies_in_column_space(small, big)):
        raise InputError(
            f"{both} are not nested: neither is a special case of the other, so there is no "
            "F test. Compare each with a model that holds both, or compare their .aic."
        )


def _only_drops_columns(small: Model, big: Model) -> bool:
    """The usual case, which needs no pass over the rows: the same names give the same RSS."""
    names = set(small._design.columns)
    dropped = [j for j, name in enumerate(big._design.columns) if name not in names]
    if not dropped or not names.issubset(big._design.columns):
        return False
    df, drop_in_rss = extra_sum_of_squares(big._solution, dropped, [])
    mismatch = small._solution.rss - big._solution.rss - drop_in_rss
    has_rank = df == big._solution.rank - small._solution.rank
    return has_rank and abs(mismatch) < min(1e-11 * small._solution.rss, 1e-6 * drop_in_rss)


def _lies_in_column_space(small: Model, big: Model) -> bool:
    inner, outer = small._design, big._design
    shared = dict(zip(outer.columns, outer.X.T, strict=True))
    columns = zip(inner.columns, inner.X.T, strict=True)
    others = [x for name, x in columns if not np.array_equal(x, shared.get(name, []))]
    if inner.offset is not None or outer.offset is not None:
        offsets = [0.0 if each.offset is None else each.offset for each in (inner, outer)]
        others.append(offsets[0] - offsets[1])
    if not others:
        return True
    X, factors = np.vstack([outer.X.T, *others]).T, list(outer.absorbed.values())
    return solve_absorbing(X, outer.y, outer.weights, factors).rank <= big._solution.rank
