"""Pictures of data, before any model is fitted."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patheffects import withStroke

from mlr_helpers._arrays import Array
from mlr_helpers._formula import as_frame
from mlr_helpers._inputs.arrays import as_array, order
from mlr_helpers._solver import solve
from mlr_helpers.errors import InputError, unknown_name, warn
from mlr_helpers.plots.style import INK, ORANGE, axes, literal, points
from mlr_helpers.regression.effects import local_linear
from mlr_helpers.regression.moments import Moments


def scatter(data: pd.DataFrame, x: str, y: str, *, ax: Axes | None = None) -> Axes:
    """Column ``y`` against column ``x``, with the least-squares line.

    In R: ``plot(y ~ x, data); abline(lm(y ~ x, data))``.

    >>> import mlr_helpers as mlr
    >>> scatter(mlr.load_data("cars"), "speed", "dist").get_xlabel()
    'speed'
    """
    data = as_frame(data)
    for name in (x, y):
        if name not in data.columns:
            raise unknown_name("column", name, data.columns)
    xs, ys = as_array(f"data[[{x!r}, {y!r}]]", data[[x, y]].dropna(), ndim=2).T
    intercept, slope = solve(np.column_stack([np.ones(len(xs)), xs]), ys).coef
    ends = np.array([xs.min(), xs.max()])
    ax = points(ax, xs, ys)
    ax.plot(ends, intercept + slope * ends, color=ORANGE)
    ax.set(xlabel=literal(x), ylabel=literal(y))
    return ax


def scatter_grid(
    data: pd.DataFrame, response: str, *, labels: Mapping[str, str] | None = None
) -> Figure:
    """The response against each other numeric column, with a line in each panel.

    ``labels`` maps column names to axis labels, which is the place for units.

    >>> import mlr_helpers as mlr
    >>> len(scatter_grid(mlr.load_data("swiss"), "Fertility").axes)
    5
    """
    data = as_frame(data)
    if response not in data.columns:
        raise unknown_name("column", response, data.columns)
    others = [name for name in data.select_dtypes("number") if name != response]
    if not others:
        raise InputError(f"data has no numeric column to plot {response!r} against.")
    if left_out := [name for name in data if name not in [*others, response]]:
        warn(f"These columns are not numbers, and are left out: {left_out}. pairs draws them.")
    labels, rows = labels or {}, (len(others) + 1) // 2
    figure = plt.figure(figsize=(6.0, 2.2 * rows), layout="constrained")
    for position, name in enumerate(map(str, others)):
        ax = scatter(data, name, response, ax=figure.add_subplot(rows, 2, position + 1))
        ylabel = "" if position % 2 else labels.get(response, literal(response))
        ax.set(xlabel=labels.get(name, literal(name)), ylabel=ylabel)
    return figure


def ellipse(
    moments: Moments, *, radius: float = 2.0, color: str = ORANGE, ax: Axes | None = None
) -> Axes:
    """The ellipse that reaches ``radius`` standard deviations from the mean in every direction.

    Its points satisfy (z − μ)'Σ⁻¹(z − μ) = radius². In R: ``car::ellipse(mean, cov, radius)``.

    >>> ax = ellipse(Moments([0, 0], [[9, 0], [0, 1]]))
    >>> float(ax.lines[0].get_xdata().max())
    6.0
    """
    if len(moments.mean) != 2:
        raise InputError(
            f"moments has {len(moments.mean)} entries; an ellipse needs 2. Use .transform."
        )
    variances, directions = np.linalg.eigh(moments.cov)
    angle = np.linspace(0, 2 * np.pi, 201)
    circle = radius * np.array([np.cos(angle), np.sin(angle)])
    x, y = moments.mean[:, None] + directions * np.sqrt(variances.clip(min=0)) @ circle
    ax = axes(ax)
    ax.plot(x, y, color=color)
    return ax


def label_points(x: pd.Series, y: pd.Series, rows: Iterable[Hashable], *, ax: Axes) -> Axes:
    """Write the label of each of ``rows`` beside its point, on the side nearer the middle.

    >>> import mlr_helpers as mlr
    >>> swiss = mlr.load_data("swiss")
    >>> ax = scatter(swiss, "Education", "Fertility")
    >>> len(label_points(swiss["Education"], swiss["Fertility"], ["Lausanne"], ax=ax).texts)
    1
    """
    x, y = pd.Series(x), pd.Series(y)
    y = y.iloc[order("y", y.index, x.index)].set_axis(x.index)
    for row in rows:
        if row not in x.index:
            raise unknown_name("row", row, x.index)
        for point in zip(x[x.index.isin([row])], y[x.index.isin([row])], strict=True):
            label_point(row, point, ax)
    return ax


def label_point(row: Hashable, point: tuple[float, float], ax: Axes) -> None:
    """Write one label, moved up or down if it would cover another."""
    offset, side = (-5, "right") if point[0] > sum(ax.get_xlim()) / 2 else (5, "left")
    others = list(ax.texts)
    style: dict[str, Any] = {"ha": side, "va": "center", "fontsize": 9, "color": INK}
    label = ax.annotate(literal(row), point, (offset, 0), textcoords="offset points", **style)
    label.set_path_effects([withStroke(linewidth=3, foreground="white")])
    for other in others:
        box, taken = label.get_window_extent(), other.get_window_extent()
        if box.overlaps(taken):
            label.set_position((offset, 11 if box.y0 > taken.y0 else -11))


def smooth(x: Array, y: Array, ax: Axes) -> None:
    """Draw a local linear smooth of y against x."""
    places = np.linspace(x.min(), x.max(), 50)
    ax.plot(places, local_linear(x, y, places), color=ORANGE, linewidth=1.5)
