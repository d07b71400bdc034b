"""One look for every figure."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.rcsetup import cycler
from numpy.typing import ArrayLike

# From Okabe and Ito's palette, which readers with any common colour blindness can tell apart.
BLUE = "#0072b2"
ORANGE = "#d55e00"
GREEN = "#009e73"
PURPLE = "#cc79a7"
GOLD = "#e69f00"
GREY = "#8a9199"
INK = "#24292f"
COLOURS = [BLUE, ORANGE, GREEN, PURPLE, GOLD, GREY]


def use_style() -> None:
    """Give later figures the book's colours, sizes and axes.

    >>> import matplotlib.pyplot as plt
    >>> use_style()
    >>> plt.rcParams["axes.spines.top"]
    False
    """
    plt.rcParams.update(
        {
            "figure.figsize": (6.0, 3.7),
            "figure.dpi": 150,
            "figure.facecolor": "white",
            "figure.constrained_layout.use": True,
            "font.size": 11,
            "text.color": INK,
            "axes.prop_cycle": cycler(color=COLOURS),
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.edgecolor": GREY,
            "axes.labelcolor": INK,
            "axes.titlesize": 11,
            "axes.titleweight": "bold",
            "axes.titlelocation": "left",
            "xtick.color": GREY,
            "ytick.color": GREY,
            "xtick.labelcolor": INK,
            "ytick.labelcolor": INK,
            "xtick.labelsize": 10,
            "ytick.labelsize": 10,
            "legend.frameon": False,
            "legend.fontsize": 10,
            "lines.linewidth": 2,
            "lines.markersize": 5,
            "scatter.edgecolors": "none",
        }
    )


def axes(ax: Axes | None) -> Axes:
    """The Axes given, or those of a new figure."""
    if ax is None:
        ax = plt.figure().add_subplot()
        # Ticks take most of the time that a small plot needs, and five or six are enough.
        ax.locator_params(nbins=6, steps=[1, 2, 5, 10], min_n_ticks=3)
    return ax


def points(ax: Axes | None, x: ArrayLike, y: ArrayLike) -> Axes:
    """A scatter plot. Beyond a few thousand points they shrink, so that the crowd has a shape."""
    ax, (x, y) = axes(ax), np.asarray([x, y])
    size = plt.rcParams["lines.markersize"] ** 2 * np.clip(3000 / len(x), 0.15, 1)
    ax.scatter(x, y, size, color=BLUE, alpha=0.75, linewidth=0)
    return ax


def literal(text: object) -> str:
    """A column name or row label, kept from being read as mathematics."""
    return str(text).replace("$", r"\$")
