"""Every column of a table against every other."""

import re
from itertools import combinations_with_replacement

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from mlr_helpers._formula.columns import Factor, as_factor, as_frame, kind_of, read_column
from mlr_helpers.errors import InputError, unknown_name, warn
from mlr_helpers.plots.style import literal

MOST_LEVELS = 12
MOST_COLUMNS = 30


def pairs(data: pd.DataFrame, *, hue: str | None = None) -> Figure:
    """Every column against every other, coloured by the column ``hue``.

    A category is drawn at the numbers of its levels. One with more than 12 levels, such as a
    column of names, is left out with a warning. A ``hue`` of more than 12 numbers is cut into five
    ranges. At most 30 columns can be drawn. In R: ``pairs(data)``.

    >>> import mlr_helpers as mlr
    >>> sorted({ax.get_xlabel() for ax in pairs(mlr.load_data("trees")).axes} - {""})
    ['Girth', 'Height', 'Volume']
    """
    data = as_frame(data)
    if hue is not None and hue not in data.columns:
        raise unknown_name("column", hue, data.columns)
    drawn, levels = _as_numbers(data if hue is None else data.drop(columns=hue))
    names, count = list(drawn.columns), len(drawn.columns)
    if not 2 <= count <= MOST_COLUMNS:
        raise InputError(
            f"data has {count} columns to draw; pairs needs at least two, and at most "
            f"{MOST_COLUMNS}. Choose them, as in data[['y', 'x']]."
        )
    groups = {"": drawn}
    if hue is not None:
        hues = _levels(data[hue])
        groups = {level: drawn[hues == level] for level in hues.categories}
    colours = _colours(len(groups))

    side = max(6.0, 1.4 * count)
    figure = plt.figure(figsize=(side, side), layout="none")
    margin = (1.2 if levels else 0.8) / side
    grid = figure.add_gridspec(count, count, left=margin, bottom=margin, right=0.98, top=0.98)
    for j, i in combinations_with_replacement(range(count), 2):
        ax, x, y = figure.add_subplot(grid[i, j]), names[j], names[i]
        for (level, rows), colour in zip(groups.items(), colours, strict=True):
            if i == j:
                counts, edges = np.histogram(rows[x].dropna(), _bins(drawn[x], levels.get(x)))
                ax.stairs(counts, edges, fill=True, color=colour, alpha=0.45, label=level)
            else:
                ax.scatter(rows[x], rows[y], s=14, color=colour, alpha=0.7, linewidth=0)
        ax.set(xlim=_limits(drawn[x], x in levels), xticks=[], yticks=[])
        if i != j:
            ax.set_ylim(_limits(drawn[y], y in levels))
        for axis, name, is_outer in ((ax.xaxis, x, i == count - 1), (ax.yaxis, y, j == 0 < i)):
            if is_outer:
                axis.set_label_text(_wrapped(name), size="small")
                axis.set_tick_params(labelsize="x-small")
                axis.set_major_locator(MaxNLocator(3))
            if is_outer and name in levels:
                turn = 90 if axis is ax.xaxis else 0
                axis.set_ticks(range(len(levels[name])), levels[name], rotation=turn)
    if hue is not None:
        figure.legend(figure.axes[0].patches, groups, title=literal(hue), loc="upper right")
    return figure


def _as_numbers(data: pd.DataFrame) -> tuple[pd.DataFrame, dict[str, list[str]]]:
    """The columns as numbers, with dates in years; and the levels of those that are categories."""
    numbers, levels = {}, {}
    for label, column in data.items():
        name, kind = literal(label), kind_of(column)
        value = read_column(column, kind)
        if not isinstance(value, Factor):
            numbers[name] = 1970 + value / 365.2425 if kind == "dates" else value
        elif len((value := value.without_unused_levels()).levels) <= MOST_LEVELS:
            numbers[name] = np.where(value.codes < 0, np.nan, value.codes)
            levels[name] = [literal(level) for level in value.levels]
        else:
            warn(f"{label!r} is left out: it has {len(value.levels):,} levels, too many to draw.")
    return pd.DataFrame(numbers).replace([np.inf, -np.inf], np.nan), levels


def _levels(column: pd.Series) -> "pd.Categorical[str]":
    """Each row's level. Missing values make a level too, so that their rows are still drawn."""
    if kind_of(column) == "numbers" and column.nunique() > MOST_LEVELS:
        column = pd.cut(column, 5)
    factor = as_factor(column).without_unused_levels()
    if len(factor.levels) > MOST_LEVELS:
        raise InputError(
            f"hue is {column.name!r}, which has {len(factor.levels):,} distinct values; colours "
            f"can tell {MOST_LEVELS} apart. Choose a column with fewer."
        )
    labels = [*map(literal, factor.levels), "(missing)"]
    return pd.Categorical.from_codes(
        factor.codes % len(labels), pd.Index(labels)
    ).remove_unused_categories()


def _colours(count: int) -> list[object]:
    """The style's own, while they last."""
    cycle = plt.rcParams["axes.prop_cycle"].by_key()["color"]
    return list(cycle[:count] if count <= len(cycle) else plt.get_cmap("tab20")(range(count)))


def _wrapped(name: str) -> str:
    """A long name on several lines, since a panel is narrow."""
    return "\n".join(re.findall(r".{1,14}$|.{1,13}[ _.]|.{14}", name))


def _bins(column: pd.Series, levels: list[str] | None) -> list[float]:
    if levels:
        return list(np.arange(len(levels) + 1) - 0.5)
    return list(np.histogram_bin_edges(column.dropna(), 15))


def _limits(column: pd.Series, is_category: bool) -> tuple[float, float]:
    """The same in every panel of a row or a column."""
    low, high = np.nan_to_num([column.min(), column.max()])
    margin = 0.6 if is_category or low == high else 0.06 * (high - low)
    return low - margin, high + margin
