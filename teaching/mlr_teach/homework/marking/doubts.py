"""Why a person must look before a checked answer loses points. No reason means that it is certain.

The student reads the reason too, so none gives an answer away.
"""

import json
import re
from typing import Any

import numpy as np

from mlr_helpers.exercises import Key
from mlr_helpers.exercises.form import Value
from mlr_helpers.homework import BOOK_DATA, fingerprint, names_in
from mlr_teach.homework.assignment import Task
from mlr_teach.homework.collecting import Outcome
from mlr_teach.homework.collecting.latest import are_tied
from mlr_teach.homework.collecting.submission import ELSEWHERE, Submission
from mlr_teach.homework.wording import split_starter

TYPED_NUMBER = re.compile(r"\d\.\d|\d\d|answer\s*=[^A-Za-z\n]*\d")


def about_a_blank(task: Task, outcome: Outcome, tasks: list[Task]) -> str:
    """Where nothing is recorded, the answer may be anywhere that the student put something."""
    work = outcome.work
    if not work:
        return "No notebook could be marked."
    if outcome.is_format_1:  # its marks stay as they were given
        return ""
    tried = [each for each in work.attempts.get(task.id, []) if each.cell != _untouched(task)]
    if tried:
        return max(tried, key=lambda each: each.is_answer_cell).why
    if _has_work(task, work):
        return "There is work on this exercise that no answer cell recorded."
    # One photograph may hold several answers, and so may one cell of a student who records none.
    has_picture = any(each.kind == "file" and each.written for each in work.typed())
    tried_any = any(_has_work(each, work) for each in tasks)
    is_unrecorded = tried_any and not any(map(work.receipts, work.attempts))
    if outcome.attached or work.pieces.get(ELSEWHERE) or has_picture or is_unrecorded:
        return "The answer may be in what was handed in outside this exercise."
    if any(other.fault or _has_work(task, other) for other in outcome.unmarked):
        return "Another of the notebooks handed in may have work on this exercise."
    return ""


def about_the_record(task: Task, outcome: Outcome, variant: int | None) -> str:
    """Whether it is clear which answer was given, be it right or wrong."""
    assert outcome.work
    receipts, attempts = outcome.work.receipts(task.id), outcome.work.attempts[task.id]
    if len({json.dumps([each.value, each.variant]) for each in receipts}) > 1:
        return "Two cells record different answers."
    tied = (each for each in outcome.unmarked if are_tied(each, outcome.work))
    if any(each.value != receipts[0].value for other in tied for each in other.receipts(task.id)):
        return "Another notebook with the same date records a different answer."
    if outcome.is_format_1 and variant is not None:
        return ""
    if variant is None or not all(each.ran for each in receipts):
        return "The receipt does not fit this notebook."
    ran = {each.ran for each in receipts}
    if any(each.cell not in ran for each in receipts):
        return "The answer cell was changed after it was last run."
    unrun = (each for each in attempts if each.cell not in {_untouched(task), *ran})
    if any(each.is_answer_cell for each in unrun):
        return "A second answer cell differs from the one that was run."
    return ""


def about_a_miss(task: Task, key: Key, mistake: str, outcome: Outcome, other_data: bool) -> str:
    """Whether a recorded answer that is not wholly right may hide work that is."""
    assert outcome.work
    receipt = outcome.work.receipts(task.id)[0]
    if receipt.why:
        return receipt.why
    if other_data:
        return "An answer in this notebook is right for another id's data, as if the id changed."
    code = (each.content for each in outcome.work.typed() if each.kind == "code")
    if task.frames and any(BOOK_DATA in names_in(each) for each in code):
        return "The notebook loads the book's data, which may have been used in place of its own."
    if not (key.form.choices or mistake):
        if not key.form.has_shape(value := receipt.value):
            return "The recorded answer may be right, in another shape or in other words."
        as_in_book = hits(key, value, task.book_answer)  # one of many may be so by chance
        if as_in_book.mean() >= 0.5 and (as_in_book & ~hits(key, value, key.answer)).any():
            return "A recorded number may come from the book's data, in place of the notebook's."
        has_blank = np.isnan(np.array(value, dtype=float)).any()
        if has_blank and len(outcome.work.typed(task.id)) > 1:  # more than the answer cell
            return "Part of the recorded answer is blank, and may be in the working."
        if _is_near_miss(key, value):
            return "The recorded numbers may be off only in their rounding or their order."
    if outcome.unmarked_contents(task.id):
        return "Another file, which may be newer than the notebook, may have a different answer."
    return ""


def fits_other_data(task: Task, variant: int | None, work: Submission | None) -> bool:
    """Whether numbers that miss the student's key meet that of another variant.

    A new machine knows no earlier id, and Run All records the typed numbers under the new one.
    """
    if not work or variant is None or not task.form or task.form.shape is None:
        return False
    code = "\n".join(each.content for each in work.typed(task.id) if each.kind == "code")
    is_computed = any(name in code for name in task.frames) and not TYPED_NUMBER.search(code)
    if is_computed or not (receipts := work.receipts(task.id)):
        return False
    value, key = receipts[0].value, task.key(variant)
    if not key.form.has_shape(value):
        return False
    answers = [each.key["answer"] for each in task.variants if each.key]
    fits = hits(key, value, answers).reshape(len(answers), -1).all(axis=1)
    return bool(fits.any() and not fits[variant] and key.judge(value).status != "mistake")


def hits(key: Key, value: object, target: object) -> Any:
    """Which numbers are within the tolerance of the target's. A blank is not."""
    return np.abs(np.array(value, dtype=float) - np.array(target, dtype=float)) <= key.tolerance


def _is_near_miss(key: Key, value: Value) -> bool:
    """Rounded too far, cut short in the last place, or the right numbers in another order."""
    numbers = np.array(value, dtype=float)
    gaps = np.abs(numbers - key.answer)
    is_cut_short = ((key.tolerance < gaps) & (gaps <= 2 * key.tolerance)).any()
    is_shuffled = key.agree(sorted(numbers.flat), sorted(np.ravel(key.answer)))
    return bool(is_cut_short or is_shuffled or key.judge(value).status == "rounded")


def _untouched(task: Task) -> str:
    return fingerprint(split_starter(task.starter)[1])


def _has_work(task: Task, work: Submission) -> bool:
    """Whether the exercise holds anything but its starter, and what running that printed."""
    starter = {"".join(code.split()) for code in split_starter(task.starter)}
    return any("".join(each.content.split()) not in starter for each in work.typed(task.id))
