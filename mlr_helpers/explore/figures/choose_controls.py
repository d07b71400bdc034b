"""Choose the controls, and watch the estimate move among those of every other choice."""

import numpy as np
from matplotlib.figure import Figure

from mlr_helpers._inputs import checks
from mlr_helpers._solver.triangle import triangle
from mlr_helpers.errors import InputError
from mlr_helpers.explore.base.inputs import check_ordinary, one_regressor, refuse
from mlr_helpers.explore.base.live import LiveFigure, live_figure
from mlr_helpers.plots.style import BLUE, GREEN, literal
from mlr_helpers.regression.model import Fit

MOST_CONTROLS = 12


def choose_controls(fit: Fit, term: str, experiment: Fit) -> LiveFigure:
    """Tick any of a fit's other columns as controls, and hold the estimate against an experiment.

    The rows travel as the triangle T of [X y] = QT, which gives every sub-model's coefficients,
    so there may be any number of them.

    >>> import mlr_helpers as mlr
    >>> survey = mlr.lm("re78 ~ .", mlr.load_data("lalonde_cps"))
    >>> experiment = mlr.lm("re78 ~ treat", mlr.load_data("lalonde_nsw"), cov_type="HC3")
    >>> choose_controls(survey, "treat", experiment)
    <Live figure: The controls choose the answer>
    """
    check_ordinary(fit)
    count = max(len(fit._design.columns) - 2, 0)
    fault = f"has {count} controls. Give it from 1 to {MOST_CONTROLS}"
    refuse(fit, {fault: not 1 <= count <= MOST_CONTROLS})
    checks.is_fit(experiment)
    design, j = fit._design, one_regressor(fit, term)
    k = one_regressor(experiment, term)
    target = [experiment.coef.iloc[k], *experiment.confint().iloc[k]]
    if not np.isfinite(target).all():
        raise InputError(
            f"The experiment, {experiment._design.formula!r}, has no interval for {term!r}. "
            "Give a fit that has one."
        )
    others = [i for i in range(1, len(design.columns)) if i != j]
    names = [design.columns[i] for i in others]
    # Without the intercept's row, the triangle stands for the centred columns.
    T = triangle(design.X, design.y)[1:]

    def still(figure: Figure) -> None:
        figure.set_size_inches(6.4, 1.2 + 0.19 * len(names))
        ax = figure.subplots()
        models = [[j, *others[:size]] for size in range(len(others) + 1)]
        path = [np.linalg.lstsq(T[:, columns], T[:, -1])[0][0] for columns in models]
        ax.axvspan(target[1], target[2], color=GREEN, alpha=0.15, lw=0)
        ax.axvline(target[0], color=GREEN)
        ax.text(target[0], 1.02, "experiment", ha="center", transform=ax.get_xaxis_transform())
        ax.plot(path, range(len(path)), "o-", color=BLUE)
        ax.set_yticks(range(len(path)), ["no controls", *(f"+ {literal(name)}" for name in names)])
        ax.invert_yaxis()
        ax.xaxis.set_major_formatter(lambda value, _: f"{value:,.10g}".replace("-", "−"))
        ax.set_xlabel(f"Coefficient of {literal(term)}")

    columns = {"d": T[:, j], "y": T[:, -1], "controls": T[:, others].T}
    return live_figure(
        "choose_controls",
        {**columns, "names": names, "term": term, "experiment": target},
        title="The controls choose the answer",
        alt=(
            f"The coefficient of {term} as controls are added to the regression of "
            f"{design.response}, beside the experiment's estimate and its 95% interval."
        ),
        still=still,
    )
