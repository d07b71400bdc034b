"""The functions of a formula that turn one variable into the columns of a curve."""

from collections.abc import Callable

import numpy as np
import scipy

from mlr_helpers._arrays import Array, quantiles
from mlr_helpers._formula.calls import Arguments
from mlr_helpers._formula.limits import MAX_COLUMNS, MAX_DEGREE


def poly(call: Arguments) -> Array:
    """The powers of x, each made orthogonal to the lower ones and of length 1 unless `raw`."""
    x, degree = _column(call), _degree(call, default=1)
    call.evaluator.reserve(degree - 1)
    if call.option("raw", False):
        return _finished(call, np.array([x**power for power in range(1, degree + 1)]).T, x)
    centre, spread, steps = call.learn(lambda: _recurrence(call, call.known(x), degree))
    z = (x - centre) / spread  # the basis is the same, and more accurate
    columns = [np.zeros(len(x)), np.ones(len(x))]
    for on_last, on_second_last, length in steps:
        columns.append(((z - on_last) * columns[-1] - on_second_last * columns[-2]) / length)
    return _finished(call, np.array(columns[2:]).T, x)


def _recurrence(
    call: Arguments, x: Array, degree: int
) -> tuple[float, float, list[tuple[float, float, float]]]:
    """z times an orthogonal polynomial is already orthogonal to all but the last two."""
    distinct = np.unique(x)
    if degree >= distinct.size:
        raise call.error(
            f"x needs more than {degree} distinct values, but has {distinct.size}. "
            "Lower the degree."
        )
    centre, spread = float(x.mean()), float(np.ptp(distinct))
    z, steps = (x - centre) / spread, []
    second_last, last = np.zeros(len(x)), np.ones(len(x))
    for _ in range(degree):
        on_last = (z * last) @ last / (last @ last)
        on_second_last = (z * last) @ second_last / (second_last @ second_last or 1.0)
        new = (z - on_last) * last - on_second_last * second_last
        length = np.linalg.norm(new)
        steps.append((float(on_last), float(on_second_last), float(length)))
        second_last, last = last, new / length
    return centre, spread, steps


def bs(call: Arguments) -> Array:
    """B-splines, cubic by default. Beyond the boundary knots the end pieces go on."""
    x, degree = _column(call), _degree(call, default=3)
    first = 0 if call.option("intercept", False) else 1
    knots = call.learn(lambda: _knots(call, x, degree, without_knots=degree + 1 - first))
    return _finished(call, _splines(call, knots, degree)(x, 0)[:, first:], x)


def ns(call: Arguments) -> Array:
    """Natural cubic splines: those that are straight beyond the boundary knots."""
    x = _column(call)
    first = 0 if call.option("intercept", False) else 1
    knots = call.learn(lambda: _knots(call, x, 3, without_knots=2 - first))
    splines, inside = _splines(call, knots, 3), x.clip(knots[0], knots[-1])
    basis, beyond = splines(inside, 0), x != inside
    basis[beyond] += (x - inside)[beyond, None] * splines(inside[beyond], 1)
    # Keep the combinations of B-splines that have no curvature at either end.
    curvature = splines(knots[[0, -1]], 2)[:, first:]
    straight = np.linalg.qr(curvature.T, mode="complete").Q[:, 2:]
    return _finished(call, basis[:, first:] @ straight, x)


def _knots(call: Arguments, x: Array, degree: int, without_knots: int) -> Array:
    """All the knots, with each boundary repeated. `df` puts the inner ones at quantiles of x."""
    known = call.known(x)
    ends = np.array([known.min(), known.max()])
    if "Boundary.knots" in call.given:
        ends = np.sort(call.vector("Boundary.knots"))
    if len(ends) != 2 or not 0 < ends[1] - ends[0] < np.inf:
        raise call.error("the boundary knots must be two different numbers. Does the column vary?")
    if "knots" in call.given:
        inner = np.sort(call.vector("knots"))
    else:
        df = call.option("df", without_knots)
        if df not in range(without_knots, MAX_COLUMNS + 1):
            raise call.error(f"df must be a whole number from {without_knots} to {MAX_COLUMNS:,}.")
        shares = np.linspace(0, 1, int(df) - without_knots + 2)[1:-1]
        inner = quantiles(call.known(np.where((x < ends[0]) | (x > ends[1]), np.nan, x)), shares)
    if (outside := (inner <= ends[0]) | (inner >= ends[1])).any():
        raise call.error(
            f"the knot {inner[outside][0]:g} is not strictly between {ends[0]:g} and {ends[1]:g}. "
            "Lower df, or give other knots."
        )
    return np.concatenate([[ends[0]] * (degree + 1), inner, [ends[1]] * (degree + 1)])


def _splines(call: Arguments, knots: Array, degree: int) -> Callable[[Array, int], Array]:
    """A function of x and the order of a derivative, with a column for each B-spline."""
    count = len(knots) - degree - 1
    call.evaluator.reserve(count - 1)
    splines: Callable[[Array, int], Array] = scipy.interpolate.BSpline(knots, np.eye(count), degree)
    return splines


def _column(call: Arguments) -> Array:
    if (x := call.numbers()).ndim == 0:
        raise call.error("x is a constant. A variable must use a column.")
    return x


def _degree(call: Arguments, default: int) -> int:
    if (degree := call.option("degree", default)) not in range(1, MAX_DEGREE + 1):
        raise call.error(f"the degree must be one of 1, 2, ..., {MAX_DEGREE}.")
    return int(degree)


def _finished(call: Arguments, basis: Array, x: Array) -> Array:
    basis[np.isnan(call.finite(basis[:, -1], x))] = np.nan
    return basis if basis.shape[1] > 1 else basis[:, 0]
