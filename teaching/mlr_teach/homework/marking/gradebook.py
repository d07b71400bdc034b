"""Writing ``grades.csv``: a view of the record, which people may type over."""

from datetime import datetime
from pathlib import Path

from mlr_helpers._summary import inert
from mlr_helpers.errors import InputError
from mlr_teach.homework.assignment import Assignment
from mlr_teach.homework.folder import digest
from mlr_teach.homework.marking import ADJUSTMENT, COMMENT, PENDING, Result
from mlr_teach.homework.marking.record import CELL, MARK, Record, Shown
from mlr_teach.output import as_bytes, as_csv, write

NAME, ROW_CODE, PENALTY = "grades.csv", "automatic (do not edit)", "late penalty"
COMPUTED = [PENALTY, "total", "possible", "status", "notes"]


def gradebook(
    assignment: Assignment, results: list[Result], record: Record, added: list[str], sep: str
) -> str:
    """The text of the file, whose rows the record now remembers.

    With semicolons it has decimal commas, as such spreadsheets expect.
    """
    roster = roster_columns(assignment, assignment.layout.identity)
    typed = (column for each in results for column, cell in each.cells.items() if cell)
    others = dict.fromkeys(n for n in [COMMENT, *added, *typed] if n not in (ADJUSTMENT, *roster))
    numbers = [*(part.column for part in assignment.parts), ADJUSTMENT, *COMPUTED[:3]]
    header = [*numbers, *COMPUTED[3:], *others, *roster]
    table = [["student", *header, ROW_CODE]]
    for each in results:
        row = _row(each, roster)
        record.rows[code := digest(each.student.copy, row)] = row
        cells = {name: shown.text for name, shown in row.items()}
        if sep == ";":
            cells |= {name: cells[name].replace(".", ",") for name in numbers}
        last = f"{each.student.copy} row-{code}"
        table.append([each.student.id, *(cells.get(name, "") for name in header), last])
    text = as_csv(table, sep)
    # Without the byte-order mark, Excel misreads accents.
    return text if text.isascii() else f"\ufeff{text}"


def roster_columns(assignment: Assignment, names: list[str]) -> dict[str, str]:
    """The roster's columns by their headings here, which must differ from ours."""
    ours = {"student", ADJUSTMENT, COMMENT, ROW_CODE, *COMPUTED}
    ours |= {part.column for part in assignment.parts}
    return {
        f"roster {name}" if name in ours or inert(name) != name else name: name
        for name in names
        if not name == assignment.layout.id_column == "student"
    }


def replace_gradebook(folder: Path, as_read: bytes | None, text: str) -> None:
    """Replace the file only if it is still what was read, so that no save is ever lost."""
    path, raw = folder / NAME, as_bytes(text)

    def refuse_if_saved() -> None:
        if path.exists() and path.read_bytes() != as_read:
            raise InputError(f"{path} was saved during this run, and is kept. Run it again.")

    if as_read and as_read != raw:
        write(folder / f"private/gradebooks/{datetime.now():%Y-%m-%d %H.%M.%S.%f}.csv", as_read)
    write(path, raw, check=refuse_if_saved)


def _row(result: Result, roster: dict[str, str]) -> dict[str, Shown]:
    cells = {heading: result.student.roster.get(name, "") for heading, name in roster.items()}
    cells |= result.cells | {
        ADJUSTMENT: "" if result.adjustment == 0 else number(result.adjustment),
        PENALTY: number(result.penalty) if result.penalty else "",
        "total": number(result.total),
        "possible": number(result.settings.possible),
        "status": result.status,
        "notes": " ".join(result.notes),
    }
    row = {column: Shown(text, result.entry_ids(CELL, column)) for column, text in cells.items()}
    for mark in result.marks:
        column = mark.part.column
        # If a 0 in doubt were shown as 0, typing 0 to confirm it would be no change.
        points = None if result.awaits_any_mark and not mark.points else mark.points
        seen = mark.versions[0], mark.part.points, mark.key_corrected
        row[column] = Shown(number(points), result.entry_ids(MARK, column), *seen)
    return row


def number(points: float | None) -> str:
    return PENDING if points is None else f"{points:.10g}"
