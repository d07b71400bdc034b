"""The data of an exercise: the book's frame, and a way to draw a student's own."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from mlr_helpers.data import load_data

SHARE_OF_ROWS = (0.7, 0.9)
MOST_LEVELS_OF_A_FACTOR = 6
MOST_DECIMALS = 6

_bundled = cache(load_data)


@dataclass(frozen=True)
class Data:
    """`book()` is the frame in the book, and `draw(rng)` a new one like it.

    `bundled` is the name under which ``mlr.load_data`` has the book's frame, if it does.
    """

    book: Callable[[], pd.DataFrame]
    draw: Callable[[np.random.Generator], pd.DataFrame]
    bundled: str = ""


def _frame(data: str | pd.DataFrame) -> pd.DataFrame:
    """A bundled dataset by its name, or an instructor's own frame."""
    return _bundled(data) if isinstance(data, str) else data


def sample(
    data: str | pd.DataFrame, *, keep: Sequence[str] = (), by: str = "", most: int = 300
) -> Data:
    """A dataset, of which a student gets 70% to 90% of the rows, and `most` at most.

    Rows are real, so exact dependencies hold. Every level of a factor stays, and so do the
    rows labelled in `keep`. With `by`, each group is sampled, and limited, by itself.
    """

    @cache
    def layout() -> tuple[list[Any], list[Any]]:
        """The row positions of each group, and of each set that must keep a row."""
        frame = _frame(data)
        factors = frame.columns[frame.nunique() <= MOST_LEVELS_OF_A_FACTOR]
        levels = [rows for factor in factors for rows in frame.groupby(factor).indices.values()]
        groups = list(frame.groupby(by).indices.values()) if by else [np.arange(len(frame))]
        return groups, levels + [[frame.index.get_loc(label)] for label in keep]

    def draw(rng: np.random.Generator) -> pd.DataFrame:
        frame, (groups, needed) = _frame(data), layout()
        chosen = np.zeros(len(frame), dtype=bool)
        for rows in groups:
            size = round(rng.uniform(*SHARE_OF_ROWS) * min(len(rows), most))
            chosen[rng.choice(rows, size, replace=False)] = True
        for rows in needed:
            if not chosen[rows].any():
                chosen[rng.choice(rows)] = True
        drawn = frame.take(np.flatnonzero(chosen))
        if isinstance(frame.index, pd.RangeIndex):
            drawn.index = pd.RangeIndex(len(drawn))
        return drawn

    return Data(lambda: _frame(data).copy(), draw, data if isinstance(data, str) else "")


def jitter(data: str | pd.DataFrame, *columns: str, spread: float = 0.1) -> Data:
    """A dataset, of which a student gets every row, with noise in the named columns.

    The noise has `spread` times the column's standard deviation. Values keep their decimals,
    and a column with no negative value keeps above half of its smallest.
    """

    def draw(rng: np.random.Generator) -> pd.DataFrame:
        frame = _frame(data).copy()
        for column in columns:
            old = frame[column].to_numpy()
            new = old + rng.normal(0, spread * np.nanstd(old), len(old))
            if (least := np.nanmin(old)) >= 0:
                new = np.maximum(new, least / 2)
            exact = (d for d in range(MOST_DECIMALS) if np.nanmax(abs(old.round(d) - old)) < 1e-9)
            frame[column] = new.round(next(exact, MOST_DECIMALS)).astype(old.dtype)
        return frame

    return Data(lambda: _frame(data).copy(), draw, data if isinstance(data, str) else "")


def by_hand(columns: Mapping[str, Sequence[Any]], *, vary: Mapping[str, int]) -> Data:
    """A small frame, in which each whole number of a column in `vary` moves by up to so much."""

    def draw(rng: np.random.Generator) -> pd.DataFrame:
        moved = {
            name: np.add(columns[name], rng.integers(-step, step + 1, len(columns[name])))
            for name, step in vary.items()
        }
        return pd.DataFrame({**columns, **moved})

    return Data(lambda: pd.DataFrame(dict(columns)), draw)


def data_code(frames: Mapping[str, pd.DataFrame]) -> str:
    """Python that defines each frame, needing only ``pd``.

    >>> print(data_code({"rows": pd.DataFrame({"x": [1.5, np.nan]})}))
    rows = pd.DataFrame({
        'x': [1.5, None],
    })
    """
    statements = []
    for name, frame in frames.items():
        lines = [f"{name} = pd.DataFrame({{"]
        for column, values in frame.items():
            # A value that differs from itself is NaN, whose repr is not Python.
            lines.append(f"    {column!r}: {[v if v == v else None for v in values.tolist()]},")
        index = f", index=pd.Index({frame.index.tolist()}, name={frame.index.name!r})"
        numbered = frame.index.equals(pd.RangeIndex(len(frame)))
        statements.append("\n".join([*lines, f"}}{'' if numbered else index})"]))
    return "\n".join(statements)
