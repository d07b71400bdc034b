"""Weaken an instrument, and watch its estimates spread and move towards least squares."""

import numpy as np
from matplotlib.figure import Figure

from mlr_helpers.explore.base.live import LiveFigure, live_figure
from mlr_helpers.plots.style import BLUE, INK, ORANGE

SAMPLES, ROWS = 2000, 100
STRENGTH, CONFOUNDING = 8, 0.9
CRITICAL = 1.9842  # of t with ROWS - 1 degrees of freedom


def weak_instrument() -> LiveFigure:
    """Draw the error of two-stage least squares in many samples, as the instrument weakens.

    There is one regressor, one instrument of plus and minus ones, and no intercept.
    In R: ``replicate`` of ``AER::ivreg``.

    >>> weak_instrument()
    <Live figure: Weaken the instrument>
    """

    def still(figure: Figure) -> None:
        figure.set_size_inches(6.4, 2.8)
        v, w = np.random.default_rng(19).standard_normal((2, SAMPLES, ROWS))
        z, grid = np.resize([1, -1], ROWS), np.linspace(-2, 2, 51)
        errors = CONFOUNDING * v + np.sqrt(1 - CONFOUNDING**2) * w
        panels = figure.subplots(1, 2, sharey=True)
        for ax, strength in zip(panels, (STRENGTH, 1), strict=True):
            x = strength / np.sqrt(ROWS) * z + v
            counts = np.histogram(errors @ z / (x @ z), grid)[0]
            ax.stairs(100 * counts / SAMPLES, grid, fill=True, color=BLUE, alpha=0.6)
            ax.axvline(0, color=INK, lw=1.2, label="truth")
            plain = np.median(np.sum(x * errors, axis=1) / np.sum(x**2, axis=1))
            ax.axvline(plain, color=ORANGE, ls="--", label="least squares")
            ax.set(title=f"Strength μ = {strength}", xlabel="Error of the two-stage estimate")
        panels[0].set_ylabel("Samples (%)")
        panels[1].legend(loc="upper left", fontsize="small", handlelength=1.2)

    world = {"strength": STRENGTH, "confounding": CONFOUNDING}
    return live_figure(
        "weak_instrument",
        {"samples": SAMPLES, "rows": ROWS, **world, "critical": CRITICAL},
        title="Weaken the instrument",
        alt="A histogram of two-stage errors, with lines at the truth and at least squares.",
        still=still,
    )
