"""Drag a hypothesis across the confidence ellipse and the two intervals."""

import numpy as np
from matplotlib.figure import Figure
from scipy import stats

from mlr_helpers._solver.distributions import t_multiplier
from mlr_helpers.errors import InputError
from mlr_helpers.explore.base.inputs import check_plain, one_regressor
from mlr_helpers.explore.base.live import LiveFigure, live_figure
from mlr_helpers.plots.style import BLUE, GREEN, INK, literal
from mlr_helpers.regression.model import Fit


def hypothesis(fit: Fit, first: str, second: str, *, unit: str = "") -> LiveFigure:
    """Drag the values d that a hypothesis gives two coefficients, and watch three tests.

    At the 5% level, each t test rejects just when d leaves that coefficient's interval, and the
    F test just when d leaves the ellipse. In R: ``car::confidenceEllipse(fit)``.
    If the two coefficients share a ``unit``, it is written under the axes.

    >>> import mlr_helpers as mlr
    >>> hypothesis(mlr.lm("Fertility ~ .", mlr.load_data("swiss")), "Agriculture", "Examination")
    <Live figure: A test rejects what lies outside its region>
    """
    check_plain(fit)
    pair = [one_regressor(fit, first), one_regressor(fit, second)]
    if pair[0] == pair[1]:
        raise InputError(f"Both terms are {first!r}. Name two different regressors.")
    names = [fit._design.columns[j] for j in pair]
    estimate, se = fit.coef.to_numpy()[pair], fit.se.to_numpy()[pair]
    rho = float(fit.vcov.to_numpy()[pair[0], pair[1]] / se.prod())
    t_star = t_multiplier(0.95, fit.df_test)
    radius = float(np.sqrt(2 * stats.f.ppf(0.95, 2, fit.df_resid)))
    footer = f"Both axes: {unit}" if unit else ""

    def still(figure: Figure) -> None:
        figure.set_size_inches(6.4, 3.2)
        ax = figure.subplots()
        angle = np.linspace(0, 2 * np.pi, 200)
        ellipse = radius * np.cos([angle, angle - np.arccos(rho)]).T
        square = t_star * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
        regions = [
            (ellipse, BLUE, "$F$ test does not reject"),
            (square, GREEN, "neither $t$ test rejects"),
        ]
        for outline, colour, label in regions:
            ax.fill(*(estimate + se * outline).T, fc=(colour, 0.15), ec=colour, lw=2, label=label)
        ax.plot(*estimate, "+", color=INK, ms=9, label="estimate")
        ax.plot(0, 0, "o", color=INK, label="$d = (0, 0)$")
        across, up = (f"Coefficient of {literal(name)}" for name in names)
        ax.set(xlabel=across, ylabel=up)
        figure.supxlabel(literal(footer), x=0.4, fontsize=10)
        ax.locator_params(nbins=6)
        ax.legend(loc="center left", bbox_to_anchor=(1, 0.5))

    centre = {"estimate": estimate.tolist(), "se": se.tolist()}
    # The correlation is rounded here because that of orthogonal columns is all rounding error.
    shape = {"rho": round(rho, 10) + 0.0, "tStar": t_star, "radius": radius, "df": fit.df_resid}
    return live_figure(
        "hypothesis",
        {"names": names, **centre, "footer": footer, **shape},
        title="A test rejects what lies outside its region",
        alt=(
            f"The 95% confidence ellipse for {names[0]} and {names[1]}, the rectangle made by "
            "their intervals, and a point for the hypothesis."
        ),
        still=still,
    )
