"""A student's marks and total, from the key's verdicts, the record and the settings."""

from dataclasses import dataclass
from functools import cached_property

from mlr_teach.homework.assignment import Student
from mlr_teach.homework.collecting import Outcome
from mlr_teach.homework.marking.answers import Mark
from mlr_teach.homework.marking.lateness import Lateness
from mlr_teach.homework.marking.record import CELL, Current, joined, who_gave
from mlr_teach.homework.settings import Settings

PENDING, ADJUSTMENT, COMMENT = "pending", "adjustment", "comment"


@dataclass
class Result:
    student: Student
    outcome: Outcome
    marks: list[Mark]
    entries: Current
    lateness: Lateness
    settings: Settings

    def entry_ids(self, kind: str, column: str) -> list[str]:
        """Of the entries that a new one in this place would replace."""
        return [entry.id for entry in self.entries.get((kind, column), [])]

    @cached_property
    def cells(self) -> dict[str, str]:
        """The gradebook's other columns that people have typed in."""
        return {name: joined(each) for (kind, name), each in self.entries.items() if kind == CELL}

    @cached_property
    def adjustment(self) -> float | None:
        """None while people disagree about it."""
        given = {float(each.value or 0) for each in self.entries.get((CELL, ADJUSTMENT), [])}
        return sum(given) if len(given) < 2 else None

    @property
    def earned(self) -> float:
        return sum(mark.points or 0 for mark in self.marks)

    @property
    def penalty(self) -> float:
        share = self.lateness.days * self.settings.late_percent_a_day / 100
        return round(min(share * self.settings.possible, self.earned), 2)

    @property
    def total(self) -> float:
        return round(max(self.earned - self.penalty + (self.adjustment or 0), 0), 2)

    @property
    def awaits_any_mark(self) -> bool:
        return self.outcome.in_doubt and not any(mark.by for mark in self.marks)

    @property
    def awaits_an_owner(self) -> bool:
        """A stray notebook might mend any answer, and another file only supply one."""
        lost = [m for m in self.marks if m.points is not None and m.points < m.part.points]
        blank = [mark for mark in lost if not (mark.points or mark.recorded)]
        strays = self.outcome.strays if self.outcome.work else []
        return any(lost if stray.is_notebook else blank for stray in strays)

    @property
    def is_final(self) -> bool:
        is_held = self.lateness.waiting or self.awaits_any_mark or self.awaits_an_owner
        return not is_held and None not in (self.adjustment, *(mark.points for mark in self.marks))

    @property
    def status(self) -> str:
        late, pending = "late" if self.lateness.notice else "", "" if self.is_final else PENDING
        return ", ".join(filter(None, [self.outcome.status, late, pending])) or "graded"

    @property
    def notes(self) -> list[str]:
        notes = [*self.outcome.notes, self.lateness.note]
        if self.awaits_an_owner:
            notes.append("A file that is nobody's may be this student's.")
        if self.student.roster and not self.student.listed:
            notes.append("Not on the roster.")
        was_run = self.outcome.work and self.outcome.work.was_run  # or else the status says it all
        for mark in self.marks:
            if note := mark.query or (mark.problem if was_run and not mark.by else ""):
                notes.append(f"{mark.part.column}: {note}")
        if self.adjustment is None:
            notes.append(f"{ADJUSTMENT}: {who_gave(self.entries[CELL, ADJUSTMENT])}.")
        return list(filter(None, notes))
