"""``private/marks.json``: everything that a person has entered. Entries are only ever added.

Each entry names those that its author could see, and replaces just them. So files may be merged
in any order, and again, and two entries made without sight of each other are both current.
"""

import json
import math
from collections import defaultdict
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

import msgspec

from mlr_helpers.errors import InputError
from mlr_teach.homework.assignment import Assignment
from mlr_teach.homework.folder import Stored

# An entry's `kind`: a part's points, the comment on a part, or another column of the gradebook.
MARK, REMARK, CELL = "mark", "remark", "cell"


class Entry(msgspec.Struct):
    """A `value` of None withdraws what it replaces. `lines` are the rubric's that were ticked."""

    id: str
    student: str
    kind: str
    column: str
    value: float | str | None
    by: str
    at: str
    replaces: list[str]
    version: str = ""
    out_of: float = 0
    key_corrected: str = ""  # tells which key the author was shown
    lines: list[int] = []

    def __post_init__(self) -> None:
        if self.kind == MARK and not math.isfinite(float(self.value or 0) + self.out_of):
            raise ValueError("A mark must be a number.")


# A student's entries that nothing has replaced, oldest first, by kind and column.
Current = dict[tuple[str, str], list[Entry]]


class Shown(NamedTuple):
    """A cell of the gradebook as it was written, and what stood behind it."""

    text: str
    entries: list[str]
    version: str = ""
    out_of: float = 0
    key_corrected: str = ""


class Unfinished(Stored):
    """Each entry that came from grades.csv, with its row, until that file has been replaced."""

    FILE = "private/unfinished.json"

    entries: dict[str, str]


class Record(Stored):
    """The entries, and each row that a gradebook has shown, by the code in its last column."""

    FILE = "private/marks.json"

    entries: list[Entry]
    rows: dict[str, dict[str, Shown]]

    def add(self, entries: Iterable[Entry]) -> list[Entry]:
        """Returns those that were new."""
        known = {entry.id for entry in self.entries}
        new = list({entry.id: entry for entry in entries if entry.id not in known}.values())
        self.entries += new
        return new

    def take_from_gradebook(self, edits: dict[str, list[Entry]], unfinished: Unfinished) -> None:
        """Add the edits to each row of grades.csv, in place of those that a failed run saw."""
        self.entries = [e for e in self.entries if unfinished.entries.get(e.id) not in edits]
        rows = {entry.id: row for row, entries in edits.items() for entry in entries}
        unfinished.entries |= {new.id: rows[new.id] for new in self.add(chain(*edits.values()))}

    def merge(self, name: str, raw: bytes, assignment: Assignment) -> str:
        """Take in a file that the marking page exported, and say what came of it."""
        try:
            exported = json.loads(raw)
            # Students never see the token, so they cannot hand in marks of their own.
            if exported["mlr marks"] != assignment.secret("marks"):
                return f"{name} holds marks for another homework, and was left out."
            entries = msgspec.convert(exported["entries"], list[Entry])
        except (ValueError, LookupError, TypeError, RecursionError):
            raise InputError(f"{name} is damaged. Export it from written.html again.") from None
        entries = [entry for entry in entries if entry.kind in (MARK, REMARK)]
        return f"{name}: {len(entries)} entries, {len(self.add(entries))} of them new."

    def current(self, assignment: Assignment) -> dict[str, Current]:
        """By the student's code."""
        copies = {old: each.copy for each in assignment.students for old in each.former}
        replaced = {id for entry in self.entries for id in entry.replaces}
        current: dict[str, Current] = defaultdict(lambda: defaultdict(list))
        for entry in sorted(self.entries, key=lambda entry: entry.at):
            if entry.id not in replaced:
                student = copies.get(entry.student, entry.student)
                current[student][entry.kind, entry.column].append(entry)
        return current


def who_gave(entries: list[Entry]) -> str:
    return " and ".join(f"{each.by} gave {float(each.value or 0):g}" for each in entries)


def joined(entries: Iterable[Entry]) -> str:
    return "\n".join(dict.fromkeys(str(each.value) for each in entries if each.value))
