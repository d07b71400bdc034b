"""Step through the weighted regressions that fit a logistic curve."""

import numpy as np
from matplotlib.figure import Figure
from scipy.special import expit

from mlr_helpers.errors import InputError
from mlr_helpers.explore.base.inputs import simple_regression
from mlr_helpers.explore.base.live import LiveFigure, live_figure
from mlr_helpers.plots.style import BLUE, ORANGE
from mlr_helpers.regression.model import Fit


def reweighting(fit: Fit) -> LiveFigure:
    """Turn a line through zeros and ones into a logistic curve, one step at a time.

    In R: ``glm(y ~ x, binomial, start = c(0, 0), maxit = step)``.

    >>> import mlr_helpers as mlr
    >>> reweighting(mlr.lm("Fail ~ Temperature", mlr.load_data("SpaceShuttle")))
    <Live figure: Step through reweighted least squares>
    """
    x, y, name, response = simple_regression(fit, like="Fail ~ Temperature")
    if not np.isin(y, (0, 1)).all():
        raise InputError(f"{response!r} has values other than 0 and 1. Code it as 0 or 1.")

    def still(figure: Figure) -> None:
        figure.set_size_inches(6.4, 2.9)
        left, right = figure.subplots(1, 2)
        # From log odds of zero, the weights are equal and the working response is 4y - 2.
        grid = np.linspace(x.min(), x.max(), 80)
        log_odds = 4 * (fit.coef.iloc[0] + fit.coef.iloc[1] * grid) - 2
        left.scatter(x, 4 * y - 2, color=BLUE)
        left.plot(grid, log_odds, color=ORANGE)
        left.set(xlabel=name, ylabel="Working response, at step 1")
        right.scatter(x, y, s=18, color=BLUE)
        right.plot(grid, expit(log_odds), color=ORANGE)
        right.set(xlabel=name, ylabel="Probability")

    return live_figure(
        "reweighting",
        {"x": x, "y": y, "name": name},
        title="Step through reweighted least squares",
        alt=f"A line through the working responses, and the curve that it gives for {response}.",
        still=still,
    )
