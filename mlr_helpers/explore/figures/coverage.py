"""Open the fan of unequal variances, and count the intervals that hold the true slope."""

import numpy as np
from matplotlib.figure import Figure

from mlr_helpers._solver.distributions import t_multiplier
from mlr_helpers.errors import InputError
from mlr_helpers.explore.base.inputs import simple_regression
from mlr_helpers.explore.base.live import LiveFigure, live_figure
from mlr_helpers.plots.style import BLUE, INK, ORANGE
from mlr_helpers.regression.diagnostics import influence
from mlr_helpers.regression.model import Fit
from mlr_helpers.regression.simulation import simulate

SHOWN = 40


def coverage(fit: Fit) -> LiveFigure:
    """Give the errors a standard deviation proportional to xᵏ, and see which intervals miss.

    The fitted line is taken as the truth, and the errors' mean variance stays at s² for every k.
    In R: ``confint`` and ``sandwich::vcovHC``, on each of many simulated samples.

    >>> import mlr_helpers as mlr
    >>> coverage(mlr.lm("foodexp ~ income", mlr.load_data("engel")))
    <Live figure: Open the fan, and classical intervals miss>
    """
    x, _, x_name, y_name = simple_regression(fit)
    if x.min() <= 0:
        raise InputError(
            f"The least {x_name} is {x.min():g}, and this figure takes its powers. "
            "Use a positive regressor."
        )
    if influence(fit)["hat"].max() > 1 - 1e-6:
        raise InputError(
            f"A row of {fit._design.formula!r} has leverage 1, so HC3 is undefined. "
            f"Use data with more values of {x_name}."
        )
    multiplier, truth = t_multiplier(0.95, fit.df_resid), fit.coef.iloc[1]

    def still(figure: Figure) -> None:
        figure.set_size_inches(6.4, 2.9)
        sd = fit.sigma * x / np.sqrt(np.mean(x**2))
        panels = figure.subplots(1, 2, sharex=True)
        for ax, kind in zip(panels, ["classical", "HC3"], strict=True):
            run = simulate(fit.X, fit.coef, sigma=sd, reps=4000, cov_type=kind)
            slope, margin = run.coef.iloc[:SHOWN, 1], multiplier * run.se.iloc[:SHOWN, 1]
            colours = np.where(abs(slope - truth) <= margin, BLUE, ORANGE).tolist()
            ax.hlines(range(SHOWN), slope - margin, slope + margin, colors=colours)
            ax.axvline(truth, color=INK, lw=1)
            title = f"{kind}: {run.coverage().iloc[1]:.0%} cover"
            ax.set(title=title, xlabel="95% intervals for the slope", yticks=[])
            ax.spines["left"].set_visible(False)

    world = {"x": x, "truth": truth, "s": fit.sigma, "multiplier": multiplier}
    return live_figure(
        "coverage",
        {**world, "shown": SHOWN, "xName": x_name, "yName": y_name},
        title="Open the fan, and classical intervals miss",
        alt=(
            f"Classical and HC3 intervals for the slope of {y_name} on {x_name}, from {SHOWN} "
            "simulated samples with unequal variances. Those that miss the true slope are orange."
        ),
        still=still,
    )
