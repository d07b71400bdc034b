"""Who is in the class, from a plain list or a course site's export."""

import re
from pathlib import Path

from mlr_helpers.data.grid import Rows, read_grid
from mlr_helpers.errors import InputError, OptionNeeded, unknown_name
from mlr_teach.homework.assignment import Layout
from mlr_teach.homework.people import sites
from mlr_teach.homework.people.sites import ID_COLUMNS, Row, squash

MOST_STUDENTS = 5_000
HEADER = re.compile(
    r"((student|sis|user|net|full|first|last|sur|given|family|class|participant|login|email"
    r"|address|name|number|no|id|identifier|roster|list)s?)+"
)
Roster = tuple[Layout, dict[str, Row]]  # rows are by id, and empty for a plain list
ADD_A_HEADER = "Put 'student' above the ids, or give their heading with --id-column."


def read_roster(path: Path, id_column: str = "", used_before: str = "") -> Roster:
    """The roster, with ids from `id_column`, or the column `used_before`, or the likeliest."""
    try:
        grid = read_grid(path)
    except OptionNeeded as error:
        raise InputError(f"{error.fault} Save the roster's sheet as CSV UTF-8.") from None
    rows = read_grid(path, sep="\t").rows if grid.sep == " " else grid.rows
    names = {squash(id_column)} if id_column else set(ID_COLUMNS)
    for (line, cells), below in zip(rows.items(), [*rows.values(), []][1:], strict=True):
        is_header = sum(map(bool, cells)) > 1 and names & set(map(squash, cells))
        # A worksheet's words depend on the language, and its shape does not.
        if is_header or sites.find_columns([dict(zip(cells, below, strict=False))]):
            return _table({n: row for n, row in rows.items() if n >= line}, id_column, used_before)
    if grid.sep == "," and any(sum(map(bool, cells)) > 1 for cells in rows.values()):
        rows = read_grid(path, sep="\t").rows  # the commas may be those of "Lovelace, Ada"
        for line, cells in rows.items():
            if "," in cells[0] and not re.fullmatch(r"[^\d@,]+(, [^\d@,]+)+", cells[0]):
                raise _several_columns(line, cells, id_column)
    return Layout(), {id: {} for id in _checked(_plain_list(rows, id_column)).values()}


def _several_columns(line: int, cells: list[str], id_column: str) -> InputError:
    heading = repr(id_column) if id_column else "as an id"
    return InputError(
        f"Line {line} of the roster, {' '.join(cells).strip()!r}, has several columns, "
        f"and none is headed {heading}. {ADD_A_HEADER}"
    )


def _plain_list(rows: Rows, id_column: str) -> dict[int, str]:
    ids = {}
    for line, cells in rows.items():
        ids[line], *others = filter(None, cells)
        if others:
            raise _several_columns(line, cells, id_column)
    first = min(ids, default=0)
    headers = [n for n, id in ids.items() if id == id_column or HEADER.fullmatch(squash(id))]
    if id_column and id_column not in ids.values():
        raise unknown_name("roster column", id_column, list(ids.values())[:1])
    if headers[:1] == [first]:
        return {line: id for line, id in ids.items() if line != first}
    if headers:
        raise InputError(
            f"Line {headers[0]} of the roster, {ids[headers[0]]!r}, looks like a heading. "
            "Delete the lines above it, or put 'student' on the first line if it is an id."
        )
    coded = [bool(re.search(r"[\d@]", id)) for id in ids.values()]
    if len(coded) > 2 and not coded[0] and all(coded[1:]):
        raise InputError(f"Is {ids[first]!r} in the roster a student or a heading? {ADD_A_HEADER}")
    return ids


def _table(rows: Rows, id_column: str, used_before: str) -> Roster:
    header = rows.pop(min(rows))
    header = [
        f"{name} {n + 1}" if name and name in header[:n] else name for n, name in enumerate(header)
    ]
    for line, cells in rows.items():
        if any(cells[len(header) :]):
            raise InputError(
                f"Line {line} of the roster has more cells than its header. "
                'Put quotes round a name with a comma in it, as in "Lovelace, Ada".'
            )
    records = {line: sites.by_heading(header, cells) for line, cells in rows.items()}
    layout = sites.layout_of(list(filter(None, header)), list(records.values()))
    records = sites.students_only(layout, records)
    if id_column:
        layout.id_column = sites.column(layout.header, squash(id_column))
        if not layout.id_column:
            raise unknown_name("roster column", id_column, header)
    elif used_before in layout.header:
        layout.id_column = used_before
    else:
        offered = sites.id_columns(layout, list(records.values()))
        complete = (name for name in offered if all(row[name] for row in records.values()))
        layout.id_column = next(complete, offered[0])
    ids = _checked({line: row[layout.id_column] for line, row in records.items()}, layout.id_column)
    return layout, {id: records[line] for line, id in ids.items()}


def _checked(ids: dict[int, str], column: str = "id") -> dict[int, str]:
    if not 0 < len(ids) <= MOST_STUDENTS:
        raise InputError(f"The roster has {len(ids):,} students. Give 1 to {MOST_STUDENTS:,}.")
    lines: dict[str, int] = {}
    for line, id in ids.items():
        place = f"Line {line} of the roster"
        if not id:
            raise InputError(
                f"{place} has no {column!r}. Fill it in, delete the line, or use --id-column."
            )
        if re.fullmatch(r"\d[.,]\d+E\+\d+", id, re.IGNORECASE):
            raise InputError(f"{place} has {id!r}, which a spreadsheet rounded. Export it again.")
        if re.fullmatch(r"(grand )?total\W*(\s\d+)?|(#\s|```).*", id, re.IGNORECASE) or "\n" in id:
            raise InputError(f"{place}, {id!r}, does not look like a student. Delete or mend it.")
        if lines.setdefault(id, line) != line:
            raise InputError(
                f"{place} repeats {id!r} from line {lines[id]}. "
                "Delete one, or choose a column that tells them apart with --id-column."
            )
    return ids
