"""Add noise to a control, and watch the confounding that it had removed come back."""

import numpy as np
from matplotlib.figure import Figure

from mlr_helpers.explore.base.inputs import check_plain, one_regressor
from mlr_helpers.explore.base.live import LiveFigure, live_figure
from mlr_helpers.plots.style import BLUE, GREY, ORANGE, literal
from mlr_helpers.regression.model import Fit

MOST_NOISE = 3


def noisy_control(fit: Fit, control: str) -> LiveFigure:
    """Measure one of two regressors with more and more error, and follow the other's coefficient.

    In R: ``lm(y ~ x + I(z + rnorm(n, sd = noise * sd(z))))``.

    >>> import mlr_helpers as mlr
    >>> noisy_control(mlr.lm("mpg ~ am + wt", mlr.load_data("mtcars")), "wt")
    <Live figure: Add noise to a control>
    """
    check_plain(fit, like="mpg ~ am + wt")
    k, design = one_regressor(fit, control), fit._design
    j = 3 - k
    x, z, y, name = design.X[:, j], design.X[:, k], design.y, design.columns[j]

    def still(figure: Figure) -> None:
        figure.set_size_inches(6.4, 3)
        ax = figure.subplots()
        noise, unshared = np.linspace(0, MOST_NOISE, 100), 1 - np.corrcoef(x, z)[0, 1] ** 2
        adjusted, raw = fit.coef.iloc[j], np.cov(x, y)[0, 1] / x.var(ddof=1)
        reliability = unshared / (unshared + noise**2)
        ax.axhline(adjusted, color=GREY, ls="--", label="exact control")
        ax.plot(noise, raw + reliability * (adjusted - raw), color=BLUE, label="noisy control")
        ax.axhline(raw, color=ORANGE, ls=":", label="no control")
        ax.set_xlabel("Noise, in standard deviations of the control")
        ax.set_ylabel(f"Coefficient of {literal(name)}")
        ax.legend(loc="center right")

    return live_figure(
        "noisy_control",
        {"x": x, "z": z, "y": y, "name": name, "most": MOST_NOISE},
        title="Add noise to a control",
        alt=f"The coefficient of {name} moves from its adjusted value towards its unadjusted one.",
        still=still,
    )
