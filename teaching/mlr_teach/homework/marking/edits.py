"""What people have typed in a gradebook, found by comparing each row with the one they were shown.

So a copy that is out of date undoes nothing: only the cells that its marker changed count.
"""

from datetime import UTC, datetime
from pathlib import Path

from mlr_helpers._summary import inert
from mlr_helpers.data.grid import read_grid
from mlr_helpers.errors import InputError, OptionNeeded
from mlr_teach.homework import format_1
from mlr_teach.homework.assignment import Assignment, Student
from mlr_teach.homework.folder import digest
from mlr_teach.homework.marking import ADJUSTMENT, COMMENT, PENDING
from mlr_teach.homework.marking.answers import Mark
from mlr_teach.homework.marking.gradebook import COMPUTED, PENALTY, ROW_CODE, roster_columns
from mlr_teach.homework.marking.record import CELL, MARK, Entry, Record, Shown
from mlr_teach.homework.people.sites import Row, as_number, by_heading

UNDO = "Undo that. Or move the file away, which loses only what was typed since the last run."
WHERE_IT_BELONGS = {
    PENALTY: f"Set an extension in settings.toml, or type points under '{ADJUSTMENT}'",
    "total": f"A penalty or extra credit goes under '{ADJUSTMENT}', as in -1, and its reason "
    f"under '{COMMENT}'",
    "possible": "Points are set in settings.toml",
    "status": f"Words for the student go under '{COMMENT}', and others in a column of your own",
    "notes": f"Words for the student go under '{COMMENT}', and others in a column of your own",
}
MARKED = ("graded", PENDING, "duplicate", "never run")


class Sheet:
    """A gradebook as it was saved: its separator, the columns added to it, and its rows by line."""

    def __init__(self, path: Path, assignment: Assignment) -> None:
        self.path, self.assignment = path, assignment
        self.columns = [part.column for part in assignment.parts]
        self.sep, header, lines = self._split()
        ours = ["student", *self.columns, ADJUSTMENT, *COMPUTED, COMMENT, ROW_CODE]
        retyped = set(ours) - set(header)  # perhaps in capitals
        header = [h.casefold() if h.casefold() in retyped else _as_typed(h) for h in header]
        for name in ["student", *self.columns, *filter(None, header)]:
            if (count := header.count(name)) != 1:
                raise InputError(f"{path} has {count} columns called {name!r}. {UNDO}")
        self.rows: dict[int, Row] = {}
        for line, cells in lines.items():
            if any(cell for n, cell in enumerate(cells) if n >= len(header) or not header[n]):
                raise InputError(f"Line {line} of {path} has a cell with no heading. Give it one.")
            self.rows[line] = by_heading(header, list(map(_as_typed, cells)))
        known = (name for student in assignment.students for name in student.roster)
        self.roster = roster_columns(assignment, list(dict.fromkeys(known)))
        self.added = [name for name in header if name and name not in (*ours, *self.roster)]

    def _split(self) -> tuple[str, list[str], dict[int, list[str]]]:
        """The separator is the one that isolates our last heading, whatever the comments hold."""
        fault = f"{self.path} has no column called {ROW_CODE!r}."
        for sep in ",;\t":
            try:
                rows = read_grid(self.path, sep=sep).rows
            except OptionNeeded as error:
                raise InputError(f"{error.fault} Save it as CSV UTF-8.") from None
            except InputError as error:
                fault = f"{self.path}: {error}" if sep == "," else fault
                continue
            for line, cells in rows.items():
                if ROW_CODE in map(str.casefold, cells):
                    below = {n: row for n, row in rows.items() if n > line}
                    return ";" if sep == ";" else ",", cells, below
        raise InputError(f"{fault} {UNDO}")

    def edits(self, record: Record, marks: dict[Student, list[Mark]]) -> dict[str, list[Entry]]:
        """An entry for each changed cell, by its row's code. What cannot be kept is refused."""
        edits: dict[str, list[Entry]] = {}
        students = {c: each for each in self.assignment.students for c in (each.copy, *each.former)}
        ids = {student.id.lstrip("0") for student in self.assignment.students}
        recorded = {entry.id for entry in record.entries}
        saved = datetime.fromtimestamp(self.path.stat().st_mtime, UTC).isoformat()
        for line, cells in self.rows.items():
            copy, *codes = cells.pop(ROW_CODE).split() or [""]
            student, id = students.get(copy), cells.pop("student")
            shown = record.rows.get("".join(codes).removeprefix("row-"))
            if student and shown is None and len(codes) == len(self.columns):
                shown = self._as_format_1(student, cells, codes, marks[student])
            # Spreadsheets drop leading zeros.
            is_another = student and id.lstrip("0") in ids - {student.id.lstrip("0")}
            place = f"Line {line} of {self.path}, for {id!r},"
            if not student or shown is None or is_another:
                raise InputError(
                    f"{place} does not fit its {ROW_CODE!r} cell: a row was added, or only some "
                    f"columns were sorted. {UNDO}"
                )
            entries = edits.setdefault(digest(copy, codes), [])
            worth = {mark.part.column: mark.part.points for mark in marks[student]}
            for column, cell in cells.items():
                before = shown.get(column, Shown("", []))
                if self._is_unchanged(column, cell, before, cells):
                    continue
                kind = MARK if column in self.columns else CELL
                value = self._value(column, cell, before, shown, place)
                name = digest(copy, codes, column, value)  # the same edit is the same entry
                if value and name not in recorded and worth.get(column, 0) != before.out_of:
                    raise InputError(
                        f"{place} has {cell!r} under {column!r}, whose points have changed since "
                        f"the file was written. If that is out of {before.out_of:g}, put the "
                        f"points back for one run. If it is out of {worth[column]:g}, move the "
                        "file away, run this again, and copy your marks into the new one."
                    )
                seen = before.entries, before.version, before.out_of, before.key_corrected
                entries.append(Entry(name, copy, kind, column, value, self.path.name, saved, *seen))
        return edits

    def _is_unchanged(self, column: str, cell: str, before: Shown, row: Row) -> bool:
        if cell == before.text:
            return True
        number = as_number(cell)
        if number is not None and number == as_number(before.text):
            return True
        if column in self.columns and cell.casefold() in ("", PENDING):
            return before.text == PENDING or not before.entries
        if column == "total" and number is not None:  # a formula may have kept it in step
            total = sum(as_number(row.get(name, "")) or 0 for name in (*self.columns, ADJUSTMENT))
            return abs(total - (as_number(row.get(PENALTY, "")) or 0) - number) < 0.005
        # A file saved in a code page has a question mark for each letter that the page lacks.
        now, old = (" ".join(text.replace("\u200b", "").split()) for text in (cell, before.text))
        is_same = len(now) == len(old) and all(
            a == b or (a == "?" and not b.isascii()) for a, b in zip(now, old, strict=True)
        )
        return is_same or (column in COMPUTED and not cell)

    def _value(
        self, column: str, cell: str, before: Shown, shown: dict[str, Shown], place: str
    ) -> float | str | None:
        number, typed = as_number(cell), f"{place} has {cell!r} under {column!r}"
        if column in COMPUTED:
            raise InputError(
                f"{typed}, which each run works out afresh. {WHERE_IT_BELONGS[column]}. "
                "Move it there and clear this cell."
            )
        if column not in (*self.columns, ADJUSTMENT):
            return cell or None
        if cell.casefold() in ("", PENDING):
            return None
        if column == ADJUSTMENT:
            if number is None or abs(number) > float(shown["possible"].text):
                raise InputError(
                    f"{typed}. Enter points to add or take off, as in 0.5 or -1, "
                    f"and no more than {shown['possible'].text}."
                )
            return str(number)
        if number is None:
            raise InputError(
                f"{typed}. Enter a mark out of {before.out_of:g}, or clear the cell. "
                f"Words go under '{COMMENT}'."
            )
        return number

    def _as_format_1(
        self, student: Student, cells: Row, codes: list[str], marks: list[Mark]
    ) -> dict[str, Shown] | None:
        """What version 0.1 showed. Its last column has each mark, or "hand" for a typed one."""
        if not all(as_number(mark) is not None or mark in (PENDING, "hand") for mark in codes):
            return None
        # Columns that it did not know, or did not keep, become the instructor's own.
        for name in (ADJUSTMENT, PENALTY, "notes"):
            if cell := cells.pop(name, ""):
                cells[f"earlier {name}"] = cell
        shown = {name: Shown(student.roster.get(old, ""), []) for name, old in self.roster.items()}
        shown |= {name: Shown(cells.get(name, ""), []) for name in ("possible", "status")}
        shown["total"] = Shown(format_1.last_total(self.path.parent, student), [])
        if not shown["total"].text:
            cells.pop("total", "")
        for part, mark, answer in zip(self.assignment.parts, codes, marks, strict=True):
            shown[part.column] = Shown(mark, [], answer.versions[0], part.points)
            had_one = mark not in ("0", "hand") or (mark == "hand" and part.written)
            was_there = cells.get("status", "").partition(",")[0] in MARKED
            if had_one and was_there and answer.automatic == 0 and not answer.recorded:
                raise InputError(
                    f"The work of {student.id!r} was graded before but is not among these files. "
                    "Name every folder and zip this once. If the work was withdrawn, clear that "
                    f"student's status in {self.path}."
                )
        return shown


def _as_typed(cell: str) -> str:
    """The reverse of `inert`."""
    return cell[1:] if cell.startswith("'") and inert(cell[1:]) == cell else cell
