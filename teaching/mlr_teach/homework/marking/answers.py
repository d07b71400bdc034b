"""The mark for each part: what the key makes of the answer, and then what people have given."""

import json
from typing import Any

from msgspec import Struct

from mlr_helpers.exercises import Key
from mlr_helpers.homework import pick
from mlr_teach.homework.assignment import Assignment, Part, Task
from mlr_teach.homework.collecting import Outcome
from mlr_teach.homework.collecting.latest import newest
from mlr_teach.homework.collecting.submission import ELSEWHERE, Submission
from mlr_teach.homework.folder import digest
from mlr_teach.homework.marking import doubts
from mlr_teach.homework.marking.record import MARK, REMARK, Current, joined, who_gave
from mlr_teach.homework.settings import Settings


class Mark(Struct):
    """Points of None await a person. A person's mark counts if it has one of the `versions`."""

    part: Part
    versions: list[str]
    variant: int | None
    automatic: float | None = 0
    recorded: str = ""
    verdict: str = ""
    mistake: str = ""  # the message of the known mistake that gives the answer
    problem: str = ""  # why nothing certain is recorded, for student and marker
    key_corrected: str = ""  # when, if it was
    points: float | None = None
    by: str = ""  # the marker, if the points are not the key's
    lines: list[int] = []
    query: str = ""  # why a mark that was given does not count, for markers only
    remark: str = ""
    earlier_remark: str = ""

    def settle(self, entries: Current) -> None:
        """Fill in the points that count, and the comments."""
        column, worth = self.part.column, self.part.points
        remarks = entries.get((REMARK, column), [])
        self.remark = joined(each for each in remarks if each.version in self.versions)
        self.earlier_remark = joined(each for each in remarks if each.version not in self.versions)
        # A mark out of 0 says nothing about the work.
        given = [e for e in entries.get((MARK, column), []) if e.value is not None and e.out_of]
        valid = [each for each in given if each.version in self.versions]
        shares = {round(float(each.value or 0) / each.out_of, 6) for each in valid}
        if not (given and worth):
            self.points = self.automatic
        elif not valid:
            self.query = f"The answer has changed since {who_gave(given)}."
        elif len(shares) > 1:
            self.query = f"Markers disagree: {who_gave(valid)}."
        elif not 0 <= (share := shares.pop()) <= 1:
            advice = "Enter it again; any extra credit goes under 'adjustment'."
            self.query = f"{who_gave(valid)} out of {valid[0].out_of:g}. {advice}"
        elif share < 1 and all(each.key_corrected != self.key_corrected for each in valid):
            self.query = f"The key has been corrected since {who_gave(valid)}."
        else:
            self.points, self.by = round(share * worth, 2), valid[-1].by
            self.lines = next((each.lines for each in reversed(valid) if each.lines), [])


def marks_of(outcome: Outcome, assignment: Assignment, settings: Settings) -> list[Mark]:
    """Each part, with the key's mark."""
    variants = {task.id: _variant(assignment, task, outcome) for task in assignment.tasks}
    fits = (doubts.fits_other_data(t, variants[t.id], outcome.work) for t in assignment.tasks)
    has_other_data = any(fits)
    marks = [Mark(p, _versions(p, outcome), variants[p.task.id]) for p in settings.parts]
    for mark in marks if outcome.latest else []:
        if not mark.part.written:
            _check(mark, outcome, settings, has_other_data)
        if mark.part.points and (mark.part.written or mark.problem):
            mark.automatic = None
    return marks


def _check(mark: Mark, outcome: Outcome, settings: Settings, has_other_data: bool) -> None:
    """Fill in the key's verdict, and any reason not to take points on its word alone."""
    task = mark.part.task
    values = [each.value for each in outcome.work.receipts(task.id)] if outcome.work else []
    mark.recorded = " and ".join(dict.fromkeys(map(as_text, values)))
    if mark.variant is not None:
        mark.key_corrected = task.variants[mark.variant].corrected
    if not values:
        mark.problem = doubts.about_a_blank(task, outcome, [part.task for part in settings.parts])
    elif problem := doubts.about_the_record(task, outcome, mark.variant):
        mark.problem = problem
    elif mark.variant is not None:
        key = task.key(mark.variant)
        share, mark.verdict, mark.mistake = _judge(key, values[0], settings.partial_credit)
        mark.automatic = round(share * mark.part.points, 2)
        if share < 1 and not outcome.is_format_1:
            mark.problem = doubts.about_a_miss(task, key, mark.mistake, outcome, has_other_data)


def _variant(assignment: Assignment, task: Task, outcome: Outcome) -> int | None:
    """The data that the student really had. A receipt's word is taken only if their id gives it."""
    student, work = outcome.student, outcome.work
    if not work:
        return None
    receipt = next((each for each in work.receipts(task.id) if each.variant is not None), None)
    if student.copy in work.codes:
        own = student.variants[task.id]
    elif task.pool:
        typed_id = receipt.typed_id if receipt else work.typed_id
        own = pick(assignment.code, typed_id, task.id, task.pool)
    else:
        return None
    return None if receipt and receipt.variant != own else own


def _judge(key: Key, value: Any, partial_credit: bool) -> tuple[float, str, str]:
    """The share of the points, what to tell the student, and the known mistake that was made."""
    # Numbers are recorded as numbers, and text such as "1e999999999" is slow to read.
    verdict = key.judge("text" if isinstance(value, str) and key.form.shape is not None else value)
    is_miss = verdict.status in ("wrong", "mistake")
    opening, detail = ("Not right.", verdict.reason) if is_miss else ("", verdict.message)
    share = float(bool(verdict))
    if partial_credit and not verdict and key.form.shape and key.form.has_shape(value):
        right = doubts.hits(key, value, key.answer)
        if share := float(right.mean()):
            verb = "is" if right.sum() == 1 else "are"
            opening = f"{right.sum()} of your {right.size} numbers {verb} right."
    mistake = verdict.reason if verdict.status == "mistake" else ""
    return share, f"{opening} {detail}".strip(), mistake


def _versions(part: Part, outcome: Outcome) -> list[str]:
    """A code for what was given, so that a change is noticed; and then the code of format 2."""
    work, id = outcome.work or Submission("", 0, is_notebook=True), part.task.id
    own, elsewhere = work.pieces.get(id, []), work.pieces.get(ELSEWHERE, [])
    unmarked = outcome.unmarked_contents(id)
    beside = sorted({p.content for p in outcome.attached} | work.contents(ELSEWHERE) | unmarked)
    if part.written:
        typed = [piece.kind if piece.kind == "output" else piece for piece in own]
        files = [file for file in outcome.files if not file.is_notebook]
        by_name = {f.name: newest([each for each in files if each.name == f.name]) for f in files}
        attached = [piece for file in by_name.values() for piece in file.pieces[ELSEWHERE]]
        return [digest(typed, beside), digest(own, elsewhere, attached)]
    recorded = [(a.cell, a.value, a.ran, a.variant) for a in work.attempts.get(id, [])]
    if work.receipts(id):
        shown = [piece.content for piece in own if piece.kind == "code" and not piece.written]
        shown += sorted(unmarked)
    else:  # a marker judges such an answer by everything else that was handed in
        shown = [*(piece.content for piece in work.typed(id)), *beside]
    return [digest(recorded, shown), digest(recorded)]


def as_text(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(as_text, value))}]"
    if isinstance(value, float):
        return f"{value:.10g}"
    return "..." if value is None else json.dumps(value)
