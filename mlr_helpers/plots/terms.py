"""Pictures of what a fit says about one regressor."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.dates import ConciseDateFormatter

from mlr_helpers._inputs.regressors import groups_to_show
from mlr_helpers.plots.data import smooth
from mlr_helpers.plots.style import COLOURS, INK, axes, literal, points
from mlr_helpers.regression.effects import fitted_means, partial_residuals
from mlr_helpers.regression.model import Fit

MOST_GROUPS = 12  # a numeric column with more values than this is drawn as a curve


def component_residual(fit: Fit, term: str, *, ax: Axes | None = None) -> Axes:
    """A term's part of the fit plus the residuals, against its regressor.

    The dashed line is the fitted part, centred if the fit has an intercept. Where the smooth leaves
    it, the term has the wrong shape. A term such as ``poly(x, 2)`` is drawn against x.
    In R: ``car::crPlot(fit, term)``.

    >>> import mlr_helpers as mlr
    >>> fit = mlr.lm("prestige ~ income + education", mlr.load_data("Prestige"))
    >>> component_residual(fit, "income").get_ylabel()
    'Component plus residual'
    """
    table = partial_residuals(fit, term)
    x, (component, partial) = table.index.to_numpy(), table.to_numpy().T
    ax = points(ax, x, partial)
    ax.plot(x, component, color=INK, linewidth=1.2, linestyle="--")
    smooth(x, partial, ax)
    ax.set(xlabel=literal(table.index.name), ylabel="Component plus residual")
    return ax


def effect(
    fit: Fit, column: str, *, by: str | None = None, level: float = 0.95, ax: Axes | None = None
) -> Axes:
    """The fitted mean and its confidence interval, as one column of the data varies.

    Other numeric columns, and any offset, are held at their means. Each other factor is averaged
    over its own observed mix of levels. ``by`` draws a line for each of up to six values of a
    second column, or for the quartiles of a numeric one, which is the way to see an interaction.
    In R: ``plot(effects::Effect(c(column, by), fit))``.

    >>> import mlr_helpers as mlr
    >>> fit = mlr.lm("prestige ~ log(income) + type", mlr.load_data("Prestige"))
    >>> effect(fit, "income").get_ylabel()
    'Fitted prestige'
    """
    groups = [] if by is None else groups_to_show(fit, by, column)
    held = [{str(by): value} for value in groups] or [{}]
    tables = [fitted_means(fit, column, level=level, held=each) for each in held]
    ax = axes(ax)
    for number, table in enumerate(tables):
        _draw_means(ax, table, number, shift=0.1 * (number - (len(tables) - 1) / 2))
    if groups:
        names = [literal(f"{value:.4g}" if isinstance(value, float) else value) for value in groups]
        ax.legend(ax.lines[-len(groups) :], names, title=literal(by))
    ax.set(xlabel=literal(column), ylabel=f"Fitted {literal(fit._design.response)}")
    return ax


def _draw_means(ax: Axes, table: pd.DataFrame, number: int, shift: float) -> None:
    """A curve with its band, or a point with its interval at each level, moved aside by `shift`."""
    values, (mean, lwr, upr) = table.index, table.to_numpy().T
    colour, is_date = COLOURS[number], values.dtype.kind == "M"
    is_number = pd.api.types.is_any_real_numeric_dtype(values)
    if is_date or (is_number and len(values) > MOST_GROUPS):
        ax.plot(values, mean, color=colour, linestyle=["-", "--", "-."][number % 3])
        ax.fill_between(values, lwr, upr, color=colour, alpha=0.2, linewidth=0)
        if is_date:
            ax.xaxis.set_major_formatter(ConciseDateFormatter(ax.xaxis.get_major_locator()))  # type: ignore[no-untyped-call]
    else:
        positions = np.arange(len(values))
        ax.plot(positions + shift, mean, "os^Dv<"[number], color=colour, markersize=7)
        ax.vlines(positions + shift, lwr, upr, color=colour)
        ax.set_xticks(positions, [literal(value) for value in values])
        ax.set_xlim(-0.5, len(values) - 0.5)
