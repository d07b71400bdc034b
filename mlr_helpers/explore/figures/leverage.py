"""Drag a point, and watch its leverage, its residual and its Cook's distance."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from mlr_helpers.errors import InputError
from mlr_helpers.explore.base.inputs import simple_regression
from mlr_helpers.explore.base.live import LiveFigure, live_figure
from mlr_helpers.plots.style import BLUE, GREY, ORANGE, literal
from mlr_helpers.regression.diagnostics import influence
from mlr_helpers.regression.model import Fit, lm


def leverage(fit: Fit) -> LiveFigure:
    """Drag the right-most point of a simple regression, alone or with copies that mask it.

    The shading marks every place where the point would have a Cook's distance above 0.5.
    In R, the readout is ``hatvalues``, ``resid``, ``rstudent`` and ``cooks.distance``.

    >>> import mlr_helpers as mlr
    >>> leverage(mlr.lm("y1 ~ x1", mlr.load_data("anscombe")))
    <Live figure: Influence is leverage times misfit>
    """
    *columns, x_name, y_name = simple_regression(fit)
    rows = np.column_stack(columns)
    last = rows[:, 0].argmax()
    x, y = np.delete(rows, last, axis=0).T
    others = lm("y ~ x", pd.DataFrame({"x": x, "y": y}))
    if others.aliased.any() or others.rss <= 1e-12 * fit.rss:
        raise InputError(
            f"Without its right-most point, {fit._design.formula!r} has no slope or no residuals. "
            "Use data whose other rows scatter about a line."
        )

    def still(figure: Figure) -> None:
        figure.set_size_inches(6.4, 2.7)
        intercept, slope = others.coef
        far, drop = x.max() + 1.2 * np.ptp(x), 6 * others.sigma
        places = [("Misfit", x.mean(), drop), ("Leverage", far, 0), ("Both", far, 1.5 * drop)]
        panels = figure.subplots(1, 3, sharex=True, sharey=True)
        for ax, (title, u, miss) in zip(panels, places, strict=True):
            v = intercept + slope * u - miss
            moved = lm("y ~ x", pd.DataFrame({"x": [*x, u], "y": [*y, v]}))
            h, cooks = influence(moved).iloc[-1][["hat", "cooks"]]
            ax.scatter(x, y, s=14, color=BLUE)
            ax.scatter(u, v, s=45, color=ORANGE, zorder=3)
            ax.axline((x[0], moved.fitted.iloc[0]), slope=moved.coef["x"], color=ORANGE)
            ax.axline((x.mean(), y.mean()), slope=slope, color=GREY, ls="--", lw=1.5)
            ax.set(title=f"{title}\n$h$ = {h:.2f}, $D$ = {cooks:.2f}", xlabel=literal(x_name))
        panels[0].margins(0.1)
        panels[0].set_ylabel(literal(y_name))

    return live_figure(
        "leverage",
        {"x": x, "y": y, "start": rows[last].tolist(), "xName": x_name, "yName": y_name},
        title="Influence is leverage times misfit",
        alt=f"{y_name} against {x_name}, with the lines fitted with and without one movable point.",
        still=still,
    )
