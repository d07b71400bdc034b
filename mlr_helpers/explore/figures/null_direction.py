"""Slide the coefficients along the null direction: the fit stays put."""

import numpy as np
from matplotlib.figure import Figure

from mlr_helpers._inputs import checks
from mlr_helpers._solver import solve
from mlr_helpers.explore.base.inputs import refuse, too_many_rows
from mlr_helpers.explore.base.live import LiveFigure, live_figure
from mlr_helpers.plots.style import BLUE, GREY, ORANGE, literal
from mlr_helpers.regression.model import Fit

MOST_COLUMNS = 10


def null_direction(fit: Fit) -> LiveFigure:
    """Move the coefficients to b = β̂ + tv, where Xv = 0, and watch the fitted values stay.

    The fit must have exactly one aliased column. In R, ``alias(fit)`` gives the relation v.

    >>> import mlr_helpers as mlr
    >>> padded = mlr.load_data("swiss").eval("Total = Agriculture + Education")
    >>> null_direction(mlr.lm("Fertility ~ .", padded))
    <Live figure: Many coefficients, one fit>
    """
    checks.is_fit(fit)
    design, aliased = fit._design, np.flatnonzero(fit.aliased)
    X, y, names = design.X, design.y, design.columns
    faults = {
        f"has {len(aliased)} aliased columns. Give it exactly one": len(aliased) != 1,
        "has a column of zeros. Drop it": not X.any(axis=0).all(),
        f"has {len(names)} columns. Keep at most {MOST_COLUMNS}": len(names) > MOST_COLUMNS,
    }
    refuse(fit, faults | too_many_rows(fit))

    last, lengths = int(aliased[0]), np.linalg.norm(X, axis=0)
    v = -solve(X, X[:, last]).coef
    v[last] = 1
    v[abs(v) * lengths < 1e-8 * lengths[last]] = 0
    beta_hat, moving = fit.coef.fillna(0).to_numpy(), np.flatnonzero(v)
    shown = [j for j in range(len(names)) if v[j] or j >= design.has_intercept]
    limit = 1.5 * float(abs(beta_hat[moving] / v[moving]).max()) or 1.0

    def still(figure: Figure) -> None:
        figure.set_size_inches(6.4, 2.8)
        panels = figure.subplots(1, 3, sharex=True, sharey=True)
        for ax, t in zip(panels, float(f"{limit:.1g}") * np.array([-1, 0, 1]), strict=True):
            b = beta_hat + t * v
            colours = [ORANGE if v[j] else BLUE for j in shown]
            ax.barh([literal(names[j]) for j in shown], b[shown], color=colours)
            ax.axvline(0, color=GREY, lw=1)
            ax.set_title(f"$t = {t:g}$\nRSS {np.sum((y - X @ b) ** 2):.2f}")
        panels[0].invert_yaxis()
        panels[1].set_xlabel(r"coefficients $b = \hat\beta + tv$")

    line = {"betaHat": beta_hat.tolist(), "v": v.tolist(), "last": last, "limit": limit}
    return live_figure(
        "null_direction",
        {"columns": X.T, "y": y, "names": names, "yName": design.response, "shown": shown, **line},
        title="Many coefficients, one fit",
        alt="Bars for the coefficients. Those of the entangled columns change; the fit does not.",
        still=still,
    )
