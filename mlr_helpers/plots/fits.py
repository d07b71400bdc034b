"""Pictures of a fit: its coefficients, what they rest on, and its residuals."""

from collections.abc import Sequence

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from scipy import special

from mlr_helpers._arrays import Array, Positions
from mlr_helpers._inputs import checks
from mlr_helpers.errors import InputError
from mlr_helpers.plots.data import label_point, smooth
from mlr_helpers.plots.style import BLUE, GREY, ORANGE, axes, literal, points
from mlr_helpers.regression.adjustment import frisch_waugh
from mlr_helpers.regression.diagnostics import influence
from mlr_helpers.regression.model import Fit


def added_variable(fit: Fit, term: str, *, ax: Axes | None = None) -> Axes:
    """The response against one regressor, each with the other columns taken out.

    The line passes through the origin and its slope is the fit's coefficient.
    In R: ``car::avPlot(fit, term)``.

    >>> import mlr_helpers as mlr
    >>> fit = mlr.lm("Fertility ~ .", mlr.load_data("swiss"))
    >>> added_variable(fit, "Agriculture").get_xlabel()
    'Agriculture, given the others'
    """
    partial = frisch_waugh(fit, term)
    x = partial.x_resid
    if isinstance(x, pd.DataFrame):
        raise InputError(f"{term!r} has several columns. Plot one of {', '.join(x.columns)}.")
    ax = points(ax, x, partial.y_resid)
    ends = np.array([x.min(), x.max()])
    ax.plot(ends, partial.coef * ends, color=ORANGE)
    _zero_line(ax)
    ax.axvline(0, color=GREY, linewidth=0.8, zorder=0)
    ax.set_xlabel(f"{literal(x.name)}, given the others")
    ax.set_ylabel(f"{literal(fit._design.response)}, given the others")
    return ax


def coefficients(
    fit: Fit,
    terms: str | Sequence[str] | None = None,
    *,
    level: float = 0.95,
    ax: Axes | None = None,
) -> Axes:
    """Each estimate with its confidence interval; by default, all but the intercept.

    Each coefficient is per unit of its own regressor, so compare only those with like units.

    >>> import mlr_helpers as mlr
    >>> ax = coefficients(mlr.lm("Volume ~ Girth + Height", mlr.load_data("trees")))
    >>> [label.get_text() for label in ax.get_yticklabels()]
    ['Girth', 'Height']
    """
    checks.is_fit(fit)
    chosen = fit._design.positions(
        (list(fit._design.terms) or "(Intercept)") if terms is None else terms
    )
    coef, interval = fit.coef.iloc[chosen], fit.confint(level=level).iloc[chosen]
    heights = -np.arange(len(coef))
    ax = axes(ax)
    ax.axvline(0, color=GREY, linewidth=0.8)
    ax.hlines(heights, interval["lwr"], interval["upr"], color=BLUE)
    ax.scatter(coef, heights, s=45, color=BLUE)
    names = [literal(name) + (" (NA)" if np.isnan(b) else "") for name, b in coef.items()]
    ax.set_yticks(heights, names)
    ax.set(xlabel=f"Estimate, with {100 * level:g}% interval", ylim=(0.5 - len(coef), 0.5))
    return ax


def diagnostics(fit: Fit, *, label: int = 2) -> Figure:
    """The four residual plots, each naming its ``label`` most extreme rows. In R: ``plot(fit)``.

    >>> import mlr_helpers as mlr
    >>> len(diagnostics(mlr.lm("dist ~ speed", mlr.load_data("cars"))).axes)
    4
    """
    checks.is_fit(fit)
    # Fixed margins, since working them out takes longer than drawing.
    figure, grid = plt.subplots(2, 2, figsize=(6.4, 5.6), layout="none")
    figure.subplots_adjust(left=0.16, right=0.97, bottom=0.1, top=0.94, wspace=0.36, hspace=0.48)
    panels = (residuals_vs_fitted, normal_qq, scale_location, residuals_vs_leverage)
    for panel, ax in zip(panels, grid.flat, strict=True):
        panel(fit, label=label, ax=ax)
    return figure


def residuals_vs_fitted(fit: Fit, *, label: int = 2, ax: Axes | None = None) -> Axes:
    """Residuals against fitted values: a bend means a wrong mean. In R: ``plot(fit, 1)``.

    The line is a local linear smooth. A weighted fit shows √w·e.

    >>> import mlr_helpers as mlr
    >>> residuals_vs_fitted(mlr.lm("dist ~ speed", mlr.load_data("cars"))).get_ylabel()
    'Residual'
    """
    rows, _, _, _ = _influence(fit)
    fitted, e = fit.fitted.to_numpy()[rows], fit.weighted_resid[rows]
    ax = _panel(ax, "Residuals and fit", fitted, e, abs(e), fit._design.index[rows], label)
    _zero_line(ax)
    smooth(fitted, e, ax)
    ax.set_xlabel("Fitted value")
    ax.set_ylabel("Residual" if fit._design.weights is None else "Weighted residual")
    return ax


def normal_qq(fit: Fit, *, label: int = 2, ax: Axes | None = None) -> Axes:
    """Sorted standardised residuals against normal quantiles. In R: ``plot(fit, 2)``.

    Normal errors put the points near the diagonal.

    >>> import mlr_helpers as mlr
    >>> normal_qq(mlr.lm("dist ~ speed", mlr.load_data("cars"))).get_xlabel()
    'Normal quantile'
    """
    rows, _, r, _ = _influence(fit)
    order = np.argsort(r)[: np.count_nonzero(~np.isnan(r))]
    r, quantiles = r[order], special.ndtri((np.arange(len(order)) + 0.5) / len(order))
    ax = _panel(ax, "Normal quantiles", quantiles, r, abs(r), fit._design.index[rows[order]], label)
    ax.axline((0, 0), slope=1, color=GREY, linewidth=0.8, zorder=0)
    ax.set(xlabel="Normal quantile", ylabel="Standardised residual")
    return ax


def scale_location(fit: Fit, *, label: int = 2, ax: Axes | None = None) -> Axes:
    """The size of the residuals against fitted values. In R: ``plot(fit, 3)``.

    A trend means unequal variances.

    >>> import mlr_helpers as mlr
    >>> scale_location(mlr.lm("dist ~ speed", mlr.load_data("cars"))).get_xlabel()
    'Fitted value'
    """
    rows, _, r, _ = _influence(fit)
    rows, size = rows[~np.isnan(r)], np.sqrt(abs(r[~np.isnan(r)]))
    fitted = fit.fitted.to_numpy()[rows]
    ax = _panel(ax, "Spread and fit", fitted, size, size, fit._design.index[rows], label)
    smooth(fitted, size, ax)
    ax.set(xlabel="Fitted value", ylabel="√|standardised residual|")
    ax.set_ylim(bottom=0)
    return ax


def residuals_vs_leverage(fit: Fit, *, label: int = 2, ax: Axes | None = None) -> Axes:
    """Standardised residuals against leverage. In R: ``plot(fit, 5)``.

    Beyond the dashed curves, Cook's distance exceeds 0.5. A row of leverage 1 has no standardised
    residual, and is marked by a cross at height zero.

    >>> import mlr_helpers as mlr
    >>> residuals_vs_leverage(mlr.lm("dist ~ speed", mlr.load_data("cars"))).get_xlabel()
    'Leverage'
    """
    rows, h, r, cooks = _influence(fit)
    r[h == 1], cooks[h == 1] = 0.0, np.inf
    ax = _panel(ax, "Influence", h, r, cooks, fit._design.index[rows], label)
    if (h == 1).any():
        ax.scatter(1, 0, marker="x", s=60, color=ORANGE)
    _zero_line(ax)
    ax.set(xlim=(0, 1.08 * h.max() or 1), ylim=ax.get_ylim())
    if h.max() < 0.02:  # the labels have many digits
        ax.locator_params("x", nbins=3)
    hat = np.linspace(0, min(1, ax.get_xlim()[1]), 201)[1:]
    contour = np.sqrt(0.5 * fit.rank * (1 - hat) / hat)
    ax.plot(hat, contour, hat, -contour, color=ORANGE, linewidth=1, linestyle="--")
    ax.set(xlabel="Leverage", ylabel="Standardised residual")
    return ax


def _influence(fit: Fit) -> tuple[Positions, Array, Array, Array]:
    """The rows of positive weight, with their leverages, standardised residuals and distances."""
    table, rows = influence(fit), np.flatnonzero(fit._design.counted)
    h, r, cooks = (table[name].to_numpy()[rows] for name in ("hat", "rstandard", "cooks"))
    if np.isnan(r).all():
        raise InputError(f"'{fit._design.formula}' fits every row exactly: no residuals to plot.")
    return rows, h, r, cooks


def _panel(
    ax: Axes | None, title: str, x: Array, y: Array, extreme: Array, names: pd.Index, label: int
) -> Axes:
    """The points, with names for the `label` rows that are most `extreme`."""
    ax = points(ax, x, y)
    for i in np.argsort(-extreme)[:label]:
        label_point(names[i], (x[i], y[i]), ax)
    # Finding a place for the title is slow, and needed only to clear a multiplier such as 1e6.
    ax.set_title(title, y=1.0 if 1e-3 < abs(y).max() < 1e5 else None)
    return ax


def _zero_line(ax: Axes) -> None:
    ax.axhline(0, color=GREY, linewidth=0.8, zorder=0)
