"""The records of a file. Its top shows the layout, and pandas reads the rest."""

import re
from collections.abc import Iterable, Iterator
from itertools import filterfalse, islice, zip_longest
from typing import Any

import pandas as pd
from pandas.api.types import infer_dtype

from mlr_helpers.data import layout
from mlr_helpers.data.cells import (
    EXACT,
    FOOT,
    MISSING_AMONG_VALUES,
    TOP,
    Rows,
    decimal_marks,
    is_number,
    is_text,
    tidy,
)
from mlr_helpers.data.columns import Spelling
from mlr_helpers.data.layout import Suspect
from mlr_helpers.data.text import TextFile
from mlr_helpers.data.totals import summaries
from mlr_helpers.data.workbook import Sheet
from mlr_helpers.errors import InputError, unknown_name, warn

_WORD = re.compile(r"[^\W\d]|[#*]")
_LONG = re.compile(r"\S{16}|[eE]")


class Records:
    def __init__(
        self,
        source: TextFile | Sheet,
        line: int | None,
        skip: set[int],
        keep: set[int],
        na: set[str],
    ) -> None:
        """Find the column names, which are on `line` if that is given."""
        self.source, self.skip, self.keep, self.na = source, skip, keep, na
        # Python reads the top, so a wide file's is kept short.
        widest = max(map(len, self._rows(line or 1, 20).values()), default=1)
        top = self._rows(line or 1, TOP if widest < 50 else TOP // 4)
        if line is not None and line not in top:
            raise InputError(f"header_line={line!r} is not a line with text. Count from 1.")
        if len(top) < 2:
            raise InputError("The file holds no table. It needs column names and a row of data.")
        self.header_line = line or layout.find_header(top)
        header = top[self.header_line]
        top = {n: cells for n, cells in top.items() if n > self.header_line}
        for heading in self._settle(layout.further_headings(top, na)):
            del top[heading]
        if not top:
            raise InputError(f"No data follow the column names on line {self.header_line}.")
        self.top, self.first, header = top, min(top), layout.column_names(header, top)
        self._take_samples(len(header))
        used = (p for p, name in enumerate(header) if name or 2 * len(self.samples[p]) > len(top))
        self.header = header[: max(used) + 1]
        self.names = [" ".join(name.split()) for name in self.header]

    def read(self, decimal: str | None, as_typed: list[str]) -> None:
        """Read the cells, letting pandas convert the columns whose numbers are plainly written."""
        for name in set(as_typed) - set(self.names):
            raise unknown_name("column", name, self.names)
        heads = {place: self.samples[place][:20] for place in range(len(self.names))}
        numeric = [p for p, head in heads.items() if 2 * sum(map(is_number, head)) > len(head)]
        shown = [decimal_marks(heads[place]) for place in numeric]
        # A file with commas between its cells seldom groups digits with points.
        points = self.source.sep in (",", " ") and "," not in shown
        mark = decimal or max(".,", key=shown.count)
        self.spelling = Spelling(decimal, points, self.na)
        plain = (p for p in numeric if self.spelling.is_plain(self.samples[p], mark))
        self.parsed = {place for place in plain if self.names[place] not in as_typed}
        # Told nothing, pandas is quicker with words, but it would also convert 007 or 1.234.
        converts = re.compile(rf"[-+]?\d*[{mark}]?\d*([eE][-+]?\d+)?").fullmatch
        as_text = {p: str for p in heads.keys() - self.parsed if all(map(converts, heads[p]))}
        options: dict[str, Any] = {"na_values": self._missing(), "decimal": mark}
        if as_text:  # even an empty choice of types halves the speed of pandas 2
            options["dtype"] = as_text
        if EXACT and any(_LONG.search(" ".join(self.samples[place])) for place in self.parsed):
            options |= EXACT
        self.table = self.source.table(self.first, len(options["na_values"]), **options)
        self._keep_records(numeric)

    def _missing(self) -> dict[int, set[str]]:
        """What pandas passes over. A word in the foot must not make text of a million numbers."""
        foot = dict(enumerate(zip_longest(*self.source.foot(), fillvalue="")))
        missing = {place: {"", " "} for place in range(max(len(self.samples), len(foot)))}
        self.with_words = set()
        for place in self.parsed:
            missing[place] |= MISSING_AMONG_VALUES | self.na
            words = set(filter(_WORD.match, foot.get(place, ()))) - {self.header[place]}
            if not words <= missing[place]:
                missing[place] |= words
                self.with_words.add(place)
        return missing

    def _keep_records(self, numeric: list[int]) -> None:
        width = len(self.names)
        short = self.source.short_rows(self.table, width)
        empty = pd.Index([line for line, count in short.items() if not count], int)
        self._drop([*empty, *self.skip])
        foot = self._rows(self.table.index[-FOOT:][0], FOOT)
        if sum(map(bool, self.header)) > 1:
            notes = list(layout.notes(foot, empty))
            end = min((note.line for note in notes), default=max(foot, default=0) + 1)
            found = layout.interruptions(
                self.table.loc[: end - 1], self._rows, self.header, numeric, empty, self.keep
            )
            self._drop(self._settle([*notes, *found]))
        self._check_widths({line for line in short if line not in self.keep})
        hidden = [Suspect(n, "hidden", False) for n in self.source.hidden if n in self.table.index]
        self._drop(self._settle([*hidden, *summaries(self.table, foot, numeric, self.keep)]))

    def _check_widths(self, short: set[int]) -> None:
        width, lines = len(self.names), self.table.index
        beyond = self.table.iloc[:, width:].dropna(how="all").map(tidy).astype(bool)
        misfits = lines.intersection(beyond.index[beyond.any(axis=1)].union(list(short))).tolist()
        if not misfits:
            return
        advice = f"Mend it, or pass skip_lines={sorted({*self.skip, *misfits})}."
        keep: Iterable[int] = sorted({*self.keep, *misfits})
        if len(misfits) > min((len(lines) + 1) / 2, 100):
            advice, keep = f"In all, {len(misfits):,} lines do not.", range(lines[0], lines[-1] + 1)
        if short.issuperset(misfits):
            advice += f" If only empty cells are left off the end, pass keep_lines={keep}."
        raise InputError(
            f"{self._show(min(misfits))} does not fit the {width} columns named on line "
            f"{self.header_line}. {advice} If the file was misjudged, set sep= or header_line=."
        )

    def named_columns(self) -> Iterator[tuple[int, str]]:
        """Each column's place and name. Row labels that have no name go under ""."""
        used = [(p, name) for p, name in enumerate(self.names) if name or self.table[p].count()]
        for position, (place, name) in enumerate(used):
            if position and (not name or name in self.names[:place]):
                fault = f"repeats the name {name!r}" if name else "has no name"
                raise InputError(f"Column {place + 1} {fault} on line {self.header_line}. Name it.")
            yield place, name
        places = [place for place, _ in used]
        for split in (n for n in range(2, len(places) - 1) if places[n] > places[n - 1] + 1):
            left, right = (
                self.table[p].last_valid_index() for p in (places[:split], places[split:])
            )
            if left != right:
                raise InputError(
                    f"Line {self.header_line} heads two tables, ending on lines {left!s} and "
                    f"{right!s}. Save them apart, or delete the empty column {places[split]}."
                )

    def column(self, place: int) -> tuple[pd.Series, list[str]]:
        """The column by line, and its first values as they were written."""
        column, sample = self.table[place], self.samples[place]
        if place not in self.parsed:
            trusted = infer_dtype(column) == "boolean" and not self.na
        elif column.dtype.kind not in "if" or (place in self.with_words and column.hasnans):
            trusted = False
        else:
            trusted = not self.spelling.may_be_misread(column, sample)
        return column if trusted else self.text(place), sample

    def text(self, place: int) -> pd.Series:
        """The column as typed, or as a sheet stores it. What pandas converted is read again."""
        column = self.table[place].infer_objects()
        if self.source.sep and (place in self.parsed or not is_text(column)):
            options = {"dtype": {place: str}, "na_values": [""], "usecols": [place]}
            width = self.table.shape[1]
            return self.source.table(self.first, width, **options)[place].loc[column.index]
        return column

    def _take_samples(self, width: int) -> None:
        is_missing = (MISSING_AMONG_VALUES | self.na).__contains__
        columns = zip_longest([""] * width, *self.top.values(), fillvalue="")
        self.samples = [list(filterfalse(is_missing, cells)) for cells in columns]

    def _rows(self, first: int, count: int) -> Rows:
        rows = (row for row in self.source.rows(first) if row[0] not in self.skip)
        return dict(islice(rows, count))

    def _settle(self, suspects: Iterable[Suspect]) -> list[int]:
        """The lines to leave out. If one is in doubt, the reader is asked."""
        suspects = sorted(each for each in suspects if each.line not in self.keep)
        doubts = {int(line): what for line, what, certain in suspects if not certain}
        for line, what, certain in suspects:
            if certain:
                warn(f"{self._show(line)} was left out: it is {what}.")
        if doubts:
            verb = "is" if doubts[line := min(doubts)] == "hidden" else "may be"
            raise InputError(
                f"{self._show(line)} {verb} {doubts[line]}. Pass skip_lines="
                f"{sorted({*self.skip, *doubts})} for lines to leave out, or keep_lines="
                f"{sorted({*self.keep, *doubts})} for records."
            )
        return [each.line for each in suspects]

    def _drop(self, lines: list[int]) -> None:
        if in_top := self.top.keys() & lines:
            self.top = {n: cells for n, cells in self.top.items() if n not in in_top}
            self._take_samples(len(self.samples))
        if lines:
            gone = self.table.index.isin(lines)
            rows = len(gone) - gone.sum()
            # A slice costs no memory.
            self.table = self.table[~gone] if gone[:rows].any() else self.table.iloc[:rows]
        if self.table.empty:
            raise InputError(f"No data follow the column names on line {self.header_line}.")

    def _show(self, line: int) -> str:
        _, cells = next(self.source.rows(line), (line, []))
        return f"Line {line} ({', '.join(filter(None, cells))[:60]!r})"
