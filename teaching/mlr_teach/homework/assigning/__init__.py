"""`mlr assign`: one notebook for the class and, with a roster, one for each student."""

import secrets
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from mlr_helpers.errors import InputError, first_few
from mlr_teach.exercises import shadow_notices
from mlr_teach.homework import format_1
from mlr_teach.homework.assigning.notebooks import notebook
from mlr_teach.homework.assigning.variants import Pool, as_task
from mlr_teach.homework.assignment import Assignment
from mlr_teach.homework.folder import locked
from mlr_teach.homework.people import enrol
from mlr_teach.homework.settings import NAME, read_settings
from mlr_teach.output import keep_out_of_git, progress, safe_stem, write
from mlr_teach.selection import expand, select


def assign(
    folder: Path,
    roster: Path | None = None,
    exercises: Sequence[str] = (),
    *,
    private: Path | None = None,
    id_column: str = "",
    correct_key: bool = False,
) -> list[str]:
    """Write whatever `folder` lacks, and return a report."""
    if not (folder / Assignment.FILE).exists():
        select(exercises, private)  # so that a slip in the command leaves no folder behind
    with locked(folder):
        assignment = _open(folder, exercises, private)
        chosen = select([task.id for task in assignment.tasks], private)
        pools = [Pool(assignment, *pair) for pair in zip(assignment.tasks, chosen, strict=True)]
        notices = []
        for pool in progress(pools, "Drawing data"):
            notices += pool.reopen(correct_key) if pool.task.variants else pool.fill()
        notices += shadow_notices(chosen)
        if roster:
            notices += enrol(assignment, roster, id_column) + _allocate(assignment, pools)
        assignment.save(folder)  # first, so that a second run can finish an interrupted one
        keep_out_of_git(folder)
        settings = read_settings(folder, assignment)
        report = [f"Exercises: {len(pools)}. Points: {settings.possible:g}."]
        if assignment.tasks[0].pool:
            if not (path := folder / f"{safe_stem(assignment.name, ())}.ipynb").exists():
                write(path, notebook(assignment, settings.parts))
            for task in assignment.tasks:
                count = f"{task.pool} variants" if task.pool > 1 else "the same for everyone"
                report.append(f"  {task.id}: {count}")
            report.append(f"Post {path} for the whole class.")
        report += notices
        texts = {exercise.id: exercise for exercise in chosen}
        personal = [student for student in assignment.students if student.variants]
        for student in progress(personal, "Writing notebooks"):
            if not (path := folder / "students" / f"{student.file}.ipynb").exists():
                write(path, notebook(assignment, settings.parts, student))
            path = folder / "private/solutions" / path.name
            if correct_key or not path.exists():
                write(path, notebook(assignment, settings.parts, student, texts))
    if personal:
        report.append(f"Each student's own notebook is in {folder / 'students'}.")
    return [
        *report,
        f"Points and the rules for late work are in {folder / NAME}.",
        f"Keep {folder / 'private'} to yourself, and back it up: grading needs it.",
    ]


def _open(folder: Path, exercises: Sequence[str], private: Path | None) -> Assignment:
    """The folder's assignment, or a new one with no variants yet."""
    name = folder.resolve().name
    if (folder / Assignment.FILE).exists():
        assignment = Assignment.load(folder, format_1.assignment)
        ids = [task.id for task in assignment.tasks]
        if exercises and expand(exercises) != ids:
            raise InputError(
                f"{folder} was assigned with the exercises {' '.join(ids)}. Leave out --exercises "
                "to add students to it, or use a new folder for a new list."
            )
        return assignment
    if any(folder.glob("students/*.ipynb")) or (folder / f"{safe_stem(name, ())}.ipynb").exists():
        raise InputError(
            f"{folder} has notebooks but no {Assignment.FILE}. Restore it, or use a new folder."
        )
    return Assignment(name, secrets.token_hex(32), list(map(as_task, select(exercises, private))))


def _allocate(assignment: Assignment, pools: list[Pool]) -> list[str]:
    """Give variants to the students who have none."""
    allocated = [student for student in assignment.students if student.variants]
    new = [student for student in assignment.students if student.listed and not student.variants]
    for student in progress(new, "Allocating variants"):
        student.variants = {pool.task.id: pool.allocate(len(allocated)) for pool in pools}
        allocated.append(student)
    source = f", by {column!r}" if (column := assignment.layout.id_column) else ""
    names = first_few(each.id for each in new) or "none"
    notices = [f"Students: {len(allocated)}{source}. New: {names}."]
    for task in assignment.tasks:
        holders = Counter(student.variants[task.id] for student in allocated)
        if task.frames and task.points and (shared := sum(n for n in holders.values() if n > 1)):
            notices.append(f"{task.id} has few answers: {shared} students share one.")
    return notices
