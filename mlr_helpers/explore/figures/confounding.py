"""Sliders on a causal graph, with the bias of the short and the long regression."""

import numpy as np
from matplotlib.figure import Figure

from mlr_helpers._arrays import Array
from mlr_helpers.explore.base.inputs import check_plain, one_regressor
from mlr_helpers.explore.base.live import LiveFigure, live_figure
from mlr_helpers.plots.style import GREEN, GREY, INK, ORANGE, PURPLE, literal
from mlr_helpers.regression.model import Fit


def confounding(fit: Fit, term: str) -> LiveFigure:
    """Make the other regressor a confounder, a mediator or a collider, and see the bias.

    Each graph starts with the arrows that remake the fit's own data exactly. Moving an arrow
    keeps every row's noises and recomputes what follows from them.

    >>> import mlr_helpers as mlr
    >>> confounding(mlr.lm("sat ~ expend + frac", mlr.load_data("SAT")), "expend")
    <Live figure: The graph decides which slope is the effect>
    """
    check_plain(fit, like="y ~ x + z")
    j, design = one_regressor(fit, term), fit._design
    x, y, z = design.X[:, j], design.y, design.X[:, 3 - j]
    names = {"x": design.columns[j], "y": design.response, "z": design.columns[3 - j]}

    def still(figure: Figure) -> None:
        def slope(u: Array, v: Array) -> float:
            return float(np.polyfit(u - u.mean(), v, 1)[0])

        figure.set_size_inches(6.4, 2.8)
        graph, rows = figure.subplots(1, 2)
        short, long = slope(x, y), fit.coef.iloc[j]
        nodes = {"x": (0.0, 0.0), "y": (2.0, 0.0), "z": (1.0, 1.0)}
        arrows = [
            ("zx", "a", slope(z, x), PURPLE, (0.4, 0.55), "right"),
            ("zy", "c", fit.coef.iloc[3 - j], PURPLE, (1.6, 0.55), "left"),
            ("xy", r"\tau", long, GREEN, (1.0, -0.2), "center"),
        ]
        for ends, symbol, value, colour, spot, align in arrows:
            style = {"arrowstyle": "-|>", "color": colour, "lw": 2, "shrinkA": 28, "shrinkB": 22}
            graph.annotate("", nodes[ends[1]], nodes[ends[0]], arrowprops=style)
            graph.text(*spot, f"${symbol} = {value:.3g}$", ha=align)
        for variable, spot in nodes.items():
            graph.text(*spot, literal(names[variable]), ha="center", va="center", weight="bold")
        graph.set(xlim=(-0.5, 2.5), ylim=(-0.35, 1.2))
        graph.set_axis_off()
        rows.scatter(x, y, s=12, color=GREY)
        for name, value, colour in [("short", short, ORANGE), ("long", long, INK)]:
            label = f"{name} ${value:+.3g}$"
            rows.axline((x.mean(), y.mean()), slope=value, color=colour, label=label)
        rows.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, handlelength=1)
        rows.set(xlabel=literal(names["x"]), ylabel=literal(names["y"]))

    return live_figure(
        "confounding",
        {"columns": {"x": x, "y": y, "z": z}, "names": names},
        title="The graph decides which slope is the effect",
        alt=(
            "A causal graph joins {x}, {y} and {z}. A scatter plot of {y} against {x} has two "
            "lines: the short regression's, without {z}, and the long one's, with it."
        ).format(**names),
        still=still,
    )
