"""The header of a table, and the lines around and within it that are not records."""

import re
from collections.abc import Callable, Iterator
from itertools import islice, takewhile
from typing import NamedTuple

import pandas as pd

from mlr_helpers.data.cells import MISSING_AMONG_VALUES, TOP, Rows
from mlr_helpers.errors import InputError

_VALUE = re.compile(r"[-+−(.,$€£¥]*\d[\d\W]*([eE][-+]?\d+)?")
_WORD = re.compile(r"[^\w#]*([^\W\d]|%)")
_YEAR = re.compile(r"(19|20)\d\d([-/–]\d\d(\d\d)?)?")
_UNIT = re.compile(r"[(\[][^\d?].*[)\]]|[kcmµ]?[gmls]|min|h|°[CF]|[%$€£-]|years|USD|EUR|")
_PROSE = re.compile(r"[:=]|^[^\w(\"']|\w+ \w+ \w+")
_NOTE = re.compile(r"(sources?|notes?):|[#*]+ ", re.IGNORECASE)
_ROW_NUMBERS = (["0", "1", "2"], ["1", "2", "3"])  # from pandas and from R


class Suspect(NamedTuple):
    """A line that is, or may be, something other than a record."""

    line: int
    what: str
    certain: bool


def find_header(rows: Rows) -> int:
    """The first line with several cells, unless it is a comment or part of a narrower title."""
    comments = list(takewhile(lambda line: rows[line][0].startswith("#"), rows))
    rest = dict(islice(rows.items(), len(comments), len(comments) + 100))
    if comments and rest:
        last, width = rows[comments[-1]], len(rows[top := min(rest)])
        fits = len(last) == width and _count(last) > 1 and " " not in last[0]
        is_data = any(map(_VALUE.fullmatch, rows[top])) and not _is_wide(top, rest)
        if (is_data and len(_uncommented(last)) == width) or (fits and not _is_heading(top, rest)):
            return comments[-1]  # "# x y" as numpy writes it, or "#,name,score"
    rows = rest or rows
    wide = [line for line, cells in rows.items() if _count(cells) > 1]
    line = wide[0] if wide else min(rows)
    above = rows.get(line - 1, [])
    is_numbered = [cells[0] for n, cells in rows.items() if n >= line][:3] in _ROW_NUMBERS
    is_one_name = _count(above) == 1 and _count(rows[line]) == 2
    if is_one_name and (is_numbered or _extent(above) == _extent(rows[line])):
        line -= 1  # one name, beside row labels that have none
    extent = _extent(rows[line])
    for later in wide[1:]:
        margin = 1 if later - 1 in rows else 0  # R's header may be one cell short
        is_wider = _extent(rows[later]) > extent + margin
        if is_wider and (_is_heading(later, rows) or _is_wide(later, rows)):
            earlier = {n: rows[n] for n in rows if line <= n < later}
            set_apart = later + 1 in rows and not any(n + 1 in earlier for n in earlier)
            is_table = _is_heading(line, earlier) and not set_apart
            line = line if is_table else later
            break
        extent = max(extent, _extent(rows[later]))
    below = (cell for n, cells in rows.items() if n > line for cell in cells)
    follows_shorter = 0 < len(rows.get(line - 1, [])) < len(rows[line]) and line > 2
    if follows_shorter and not any(map(_VALUE.fullmatch, below)):
        return min(rows)  # a list of words, in which a comma is no sign of a header
    if any(map(_VALUE.fullmatch, rows[line])) and not _is_wide(line, rows):
        raise InputError(
            f"Line {line} looks like data, not column names: {rows[line][:12]}. "
            f"Add a line of names above it, or pass header_line={line} if these are the names."
        )
    return line


def column_names(header: list[str], top: Rows) -> list[str]:
    """numpy writes a # before the names, and R's write.table gives its row labels none."""
    if all(len(cells) == len(_uncommented(header)) for cells in top.values()):
        return _uncommented(header)
    one_more = all(len(cells) == len(header) + 1 for cells in top.values())
    distinct = len({cells[0] for cells in top.values()}) == len(top)
    filled = any(cells[-1] for cells in top.values())
    return ["", *header] if one_more and distinct and filled else header


def further_headings(top: Rows, na: set[str]) -> Iterator[Suspect]:
    """Rows of units, questions or years, straight below the column names."""
    for line, cells in top.items():
        is_words = not set(cells) & na and (_is_heading(line, top) or set(cells) <= {"", "-"})
        if not (is_words or _is_subheading(line, top)):
            return
        units = is_words and _count(cells) > 1 and all(map(_UNIT.fullmatch, cells))
        heading = f"a heading (if it has the names, pass header_line={line})"
        yield Suspect(line, "units" if units else heading, units)


def interruptions(
    table: pd.DataFrame,
    read: Callable[[int, int], Rows],
    header: list[str],
    numeric: list[int],
    empty: pd.Index,
    keep: set[int],
) -> Iterator[Suspect]:
    """The column names again, and titles among the records. A second table is refused."""
    lines, first = table.index, next(place for place, name in enumerate(header) if name)
    after_gap = (empty + 1).intersection(lines[1:])
    repeats = lines[table[first].eq(header[first]).to_numpy()]
    # A file may have an empty line after every row, so only so many gaps are looked into.
    for line in sorted({*after_gap[:TOP], *repeats} - keep):
        above = lines[max(int(lines.searchsorted(line)) - 1, 0)]
        rows = {n: cells for n, cells in read(above, 3).items() if n <= lines[-1]}
        is_title = _is_lone_text(rows[line])
        names = max(rows) if is_title else line
        cells = rows[names] + [""] * len(header)
        words = [cells[p] for p in numeric if cells[p] not in MISSING_AMONG_VALUES]
        is_heading = words and all(map(_WORD.match, words))
        same = sum(bool(name) and name == cell for name, cell in zip(header, cells, strict=False))
        set_off = line in after_gap or _count(rows[above]) == 1
        if (same or is_heading) if set_off else (is_heading and same < _count(header)):
            start = above if set_off and line not in after_gap else line
            end = max(read(lines[-1], 100)) + 1
            raise InputError(
                f"A second table starts on line {start}. Pass skip_lines=range({start}, {end}) "
                f"for the first, or header_line={names} for the second. "
                f"If line {line} is a record, pass keep_lines={sorted({*keep, line})}."
            )
        if is_title and line in after_gap:
            yield Suspect(line, "a title or a note", False)
        elif same == _count(header):
            yield Suspect(line, "the column names again", True)


def notes(foot: Rows, empty: pd.Index) -> Iterator[Suspect]:
    """Closing lines of text. They are certain if they are both prose and below an empty line."""
    texts = {line: next(filter(None, cells)) for line, cells in foot.items()}
    closing = takewhile(lambda n: _NOTE.match(texts[n]) or _is_lone_text(foot[n]), [*foot][:0:-1])
    after_gap = False
    for line in sorted(closing):
        after_gap = after_gap or line - 1 in empty
        is_prose = bool(_PROSE.search(texts[line]))
        certain = (after_gap and is_prose) or bool(_NOTE.match(texts[line]))
        if after_gap or is_prose:
            yield Suspect(line, "a note", certain and not any(map(_VALUE.fullmatch, foot[line])))


def _uncommented(cells: list[str]) -> list[str]:
    return cells[1:] if cells[0] == "#" else cells


def _is_lone_text(cells: list[str]) -> bool:
    return _count(cells) == 1 and not any(map(_VALUE.fullmatch, cells))


def _below(line: int, place: int, rows: Rows) -> list[str]:
    below = islice((cells for n, cells in rows.items() if n > line), 20)
    return [cells[place] for cells in below if place < len(cells) and cells[place]]


def _is_heading(line: int, rows: Rows) -> bool:
    """Whether the line has no number, and has words where the lines below have numbers."""
    columns = ((cell, _below(line, place, rows)) for place, cell in enumerate(rows[line]))
    return not any(map(_VALUE.fullmatch, rows[line])) and any(
        2 * sum(bool(_VALUE.fullmatch(each)) for each in column) > len(column)
        for cell, column in columns
        if _WORD.match(cell) and cell not in MISSING_AMONG_VALUES
    )


def _years(line: int, rows: Rows) -> dict[int, str]:
    """The line's numbers by place, if all are years and the cells below them are not."""
    values = {place: cell for place, cell in enumerate(rows[line]) if _VALUE.fullmatch(cell)}
    below = (cell for place in values for cell in _below(line, place, rows))
    are_years = all(map(_YEAR.fullmatch, values.values())) and not all(map(_YEAR.fullmatch, below))
    return values if are_years else {}


def _is_wide(line: int, rows: Rows) -> bool:
    """Whether the line names a column for each of several years, in order."""
    years = list(_years(line, rows).values())
    return len(years) > 1 and sorted(set(years)) in (years, years[::-1])


def _is_subheading(line: int, rows: Rows) -> bool:
    """Whether the line lacks the name that every record has, or gives its columns a year each."""
    years, names = _years(line, rows), _below(line, 0, rows)
    if not rows[line][0] and names:
        all_named = len(set(names)) == min(len(rows) - 1, 20) and all(map(_WORD.match, names))
        return bool(years) or all_named
    starts = [int(year[:4]) for year in years.values()]
    alike = any(_YEAR.fullmatch(cell) for place in years for cell in _below(line, place, rows))
    return len(starts) > 1 and max(starts) - min(starts) <= 10 * len(starts) and not alike


def _count(cells: list[str]) -> int:
    return sum(map(bool, cells))


def _extent(cells: list[str]) -> int:
    return next(place for place in range(len(cells), 0, -1) if cells[place - 1])
