"""Rows of totals. One is certain only if its label and its arithmetic both say so."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

import numpy as np
import pandas as pd

from mlr_helpers.data.cells import TOP, Rows, decimal_marks, numbers, text_cells, tidy
from mlr_helpers.data.layout import Suspect

_TOTAL = re.compile(
    r"\b((grand |sub-?)?total(s|e|es|t)?|sum|sum+a|somme|soma|totaal|toplam|razem|celkem|yhteensä"
    r"|összesen|(ins)?gesamt|\w*summe|итого|всего|[合小总][計计]"
    r"|(?P<mean>mean|avg|mittelwert))\b[.:]?",
    re.IGNORECASE,
)
# Any of these may also be a record: a rating, a person called Max, the state SD.
_STATISTIC = re.compile(
    r"(all|overall|average|m[eé]di(a|an|ana|ane)|moyenne|promedio|durchschnitt|среднее|平均"
    r"|st\w*\.? ?dev\w*|variance|min(imum)?|max(imum)?|sd|se|n|count)[.:]?",
    re.IGNORECASE,
)
_LETTER = re.compile(r"[^\W\d]")


def summaries(
    table: pd.DataFrame, foot: Rows, numeric: list[int], keep: set[int]
) -> Iterator[Suspect]:
    """The rows that may sum up those above them or, in the first row, those below."""
    if not numeric or len(table) < 2:
        return
    labels, start, after_total = _labels(table, foot), 0, False
    if not labels and len(table) > 2 * TOP:  # most long tables need no adding up
        ends = _values(pd.concat([table.iloc[:TOP], table.iloc[-TOP:]]), numeric)
        if not any(_running_totals(ends)) and not _has_odd_end(ends):
            return
    values = _values(table, numeric)
    verdicts: dict[str, dict[int, bool | None]] = defaultdict(dict)
    for row in sorted({0, *labels, *_running_totals(values), len(table) - 1}):
        label, line = labels.get(row, ""), table.index[row]
        if line in keep or (label and [*islice(verdicts[label].values(), 10)].count(None) > 5):
            continue
        since = [slice(first, row) for first in dict.fromkeys([start, 0])]
        for group in since if row else [slice(1, None)]:
            verdict = _judge(label, values[:, row], values[:, group], after_total and row == start)
            if verdict is not None:
                values[:, row], start, after_total = np.nan, row + 1, verdict
                break
        verdicts[label][line] = verdict
    for label, found in verdicts.items():
        adding_up = {line: certain for line, certain in found.items() if certain is not None}
        if label and 1 < len(found) > 2 * len(adding_up):
            continue  # a level, such as a total knee replacement
        if label and (adding_up or _TOTAL.fullmatch(label)):
            alike = table.index[[row for row, each in labels.items() if each == label]]
            adding_up = dict.fromkeys(alike, False) | adding_up
        yield from (Suspect(n, "a summary of other rows", sure) for n, sure in adding_up.items())


def _values(table: pd.DataFrame, numeric: list[int]) -> np.ndarray:
    """A column of the table in each row."""
    values = np.empty((len(numeric), len(table)))
    for at, place in enumerate(numeric):
        column = table[place]
        written = text_cells(column.iloc[:TOP]).tolist() if column.dtype.kind == "O" else []
        values[at] = numbers(column, decimal_marks(written)[0])
    return values


@np.errstate(all="ignore")
def _has_odd_end(values: np.ndarray) -> bool:
    """Whether the first or last row is as large as a long sum, or has a mean's extra decimals."""
    ends, rest = values[:, [0, -1]].T, values[:, 1:-1]
    is_large = abs(ends) > 2 * np.fmax.reduce(abs(rest), axis=1, initial=0)
    return bool((is_large | (_step(ends) < _step(rest[:, :20]).min(axis=1))).any())


def _labels(table: pd.DataFrame, foot: Rows) -> dict[int, str]:
    """The rows that are labelled like a summary, by position."""
    labels: dict[int, str] = {}
    for place in table.columns[[dtype.kind == "O" for dtype in table.dtypes]]:
        cells = table[place].reset_index(drop=True)
        ends = pd.concat([cells.iloc[:TOP], cells.iloc[TOP:].iloc[-TOP:]])
        found = ends[ends.isin(list(filter(_is_label, ends.unique().tolist())))]
        if len(found) > 1 and any(map(_TOTAL.search, found)):  # subtotals, perhaps
            found = cells[cells.isin(list(filter(_is_label, cells.unique().tolist())))]
        labels |= dict(zip(found.index, map(tidy, found), strict=True))
    for line in filter(table.index.__contains__, foot):  # pandas passed over those among numbers
        for label in filter(_is_label, foot[line]):
            labels[int(table.index.searchsorted(line))] = label
    return labels


def _is_label(cell: object) -> bool:
    if not isinstance(cell, str) or len(cell) > 100 or not _LETTER.search(cell):
        return False
    return bool(_TOTAL.search(cell) or _STATISTIC.fullmatch(cell.strip()))


def _running_totals(columns: np.ndarray) -> Iterator[int]:
    """Rows near the top that equal, in several columns, the sums since the last such row."""
    values, start = np.nan_to_num(columns[:, :TOP].T, posinf=0, neginf=0), 0
    while len(columns) > 1:
        rest = values[start:]
        adds_up = np.isclose(rest.cumsum(axis=0), 2 * rest, atol=0).all(axis=1) & rest.any(axis=1)
        adds_up[:-1] &= (rest[1:] <= rest[:-1]).any(axis=1)  # 10, 20, 30 is followed by 40
        if not adds_up[2:].any():
            return
        start += int(adds_up[2:].argmax()) + 3
        yield start - 1


@np.errstate(all="ignore")  # a column may have no values
def _judge(label: str, row: np.ndarray, records: np.ndarray, after_total: bool) -> bool | None:
    """True for a summary, None for a record, and False where only the reader can tell."""
    known = np.isfinite(records)
    n, total = np.array(list(map(np.count_nonzero, known))), records.sum(axis=1)
    for at in np.flatnonzero(n < known.shape[1]):
        total[at] = np.where(known[at], records[at], 0).sum()
    # A column that never varies, such as the year, is evidence neither way.
    varies = (known[:, :TOP] & (records[:, :TOP] != row[:, None])).any(axis=1)
    usable = np.isfinite(row) & (n > 1) & varies
    step, own_step = _step(records[:, :20]).min(axis=1, initial=1), _step(row)
    rounding = (own_step if label else np.minimum(step, own_step)) / 2 + 1e-9 * abs(row)
    # The records may have been rounded after their total was taken.
    slack = np.minimum(n * step / 2, 0.02 * abs(total)) * (bool(label) | (step < 1))
    is_sum = usable & (abs(row - total) <= rounding + slack)
    is_mean = usable & (abs(row - total / n) <= rounding)
    agrees = is_sum | is_mean
    for at in np.flatnonzero(usable & ~agrees) if _STATISTIC.fullmatch(label) else []:
        agrees[at] = (abs(row[at] - _statistics(records[at, known[at]])) <= rounding[at]).any()
    if not agrees.any():
        return None
    columns, all_agree = usable.sum(), agrees[usable].all()
    rows = np.count_nonzero(np.nan_to_num(records[usable, :TOP]), axis=1).min()
    # A mean with more decimals than any record has is no coincidence.
    finer, word = (is_mean & (own_step < step)).any(), _TOTAL.search(label)
    if label and not all_agree:
        return False if 2 * agrees.sum() + bool(word) > columns else None
    if word:
        return bool((is_mean if word["mean"] else is_sum).any())
    if label:
        return bool(after_total or finer or (1 < columns == (is_sum | is_mean).sum() and rows > 3))
    largest = [abs(records[at, known[at]]).max() for at in np.flatnonzero(is_sum)]
    sizes = [size for size in abs(row[is_sum]) / largest if size > 1]
    large = 2 * len(sizes) >= columns and max(sizes) > 2
    signs = sum([rows > 2, columns > 1, (abs(row[usable]) >= 10).any()])
    all_sums = is_sum[usable].all() and sizes and signs > 1
    return False if all_sums or large or (all_agree and finer and rows > 2) else None


def _statistics(column: np.ndarray) -> np.ndarray:
    n, sd = len(column), column.std(ddof=1)
    return np.array([n, sd, sd**2, sd / n**0.5, column.std(), *np.percentile(column, [0, 50, 100])])


def _step(values: np.ndarray) -> np.ndarray:
    """The unit of each value's last decimal place: 0.01 for 1.25, and 0 for a tiny value."""
    fractions = values % 1
    places = sum(abs(fractions - fractions.round(n)) > 5e-10 for n in range(9))
    return np.where((values != 0) & (abs(values) < 1e-9), 0, 0.1**places)
