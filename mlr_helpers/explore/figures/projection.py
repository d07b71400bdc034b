"""Turn the plane that Y is projected on, and move a candidate fit about in it."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Ellipse

from mlr_helpers.explore.base.inputs import simple_regression
from mlr_helpers.explore.base.live import LiveFigure, live_figure
from mlr_helpers.plots.style import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, literal
from mlr_helpers.regression.model import Fit


def projection(fit: Fit) -> LiveFigure:
    """Show a simple regression as a right-angled triangle, beside its scatter plot.

    Every candidate b has ‖Y − Xb‖² = ‖e‖² + ‖Ŷ − Xb‖². The response and the two columns span
    three dimensions, so the lengths and angles are the true ones, however many rows there are.

    >>> import mlr_helpers as mlr
    >>> projection(mlr.lm("Fertility ~ Education", mlr.load_data("swiss")))
    <Live figure: One fit, two pictures: a point in a plane, and a line>
    """
    x, y, x_name, y_name = simple_regression(fit)

    def still(figure: Figure) -> None:
        figure.set_size_inches(6.4, 2.8)
        space, rows = figure.subplots(1, 2, width_ratios=[3, 2])
        up, across = np.sqrt([1 - fit.r_squared, fit.r_squared])
        tss = np.sum((y - y.mean()) ** 2)
        space.add_patch(Ellipse((0.2, 0), 2.0, 0.55, color=GREY, alpha=0.16, linewidth=0))
        sides = [
            ([0, 0], [0, up], BLUE, fit.rss, (-6, 0), "right"),
            ([0, across], [0, 0], GREEN, tss - fit.rss, (0, -12), "center"),
            ([0, across], [up, 0], PURPLE, tss, (6, 6), "left"),
        ]
        for u, v, colour, square, offset, align in sides:
            space.plot(u, v, color=colour)
            label, middle = rf"$\sqrt{{{square:.4g}}}$", (sum(u) / 2, sum(v) / 2)
            style: dict[str, Any] = {"color": colour, "ha": align, "va": "center"}
            space.annotate(label, middle, offset, textcoords="offset points", **style)
        space.plot([0.07, 0.07, 0], [0, 0.07, 0.07], color=INK, linewidth=1)
        space.scatter([0, 0, across], [up, 0, 0], color=[INK, ORANGE, PURPLE], zorder=3)
        space.text(0, up + 0.06, "$Y$", ha="center")
        space.text(-0.06, -0.06, r"$\hat Y$", ha="right", color=ORANGE)
        space.text(across + 0.05, -0.03, "$Xb$", color=PURPLE)
        space.text(-0.65, -0.03, r"$\mathrm{col}(X)$")
        space.set(aspect="equal", xlim=(-0.82, 1.25), ylim=(-0.3, up + 0.2))
        space.set_axis_off()
        rows.vlines(x, y, y.mean(), color=PURPLE, linewidth=0.6, alpha=0.5)
        rows.axhline(y.mean(), color=PURPLE)
        rows.axline((x.mean(), y.mean()), slope=fit.coef.iloc[1], color=ORANGE)
        rows.scatter(x, y, s=10, color=INK, zorder=3)
        rows.set(xlabel=literal(x_name), ylabel=literal(y_name))

    return live_figure(
        "projection",
        {"x": x, "y": y, "xName": x_name, "yName": y_name},
        title="One fit, two pictures: a point in a plane, and a line",
        alt=(
            "The response Y stands above a plane, and makes a right-angled triangle with its "
            f"projection and a candidate fit. Both fits are also lines through {y_name} against "
            f"{x_name}."
        ),
        still=still,
    )
