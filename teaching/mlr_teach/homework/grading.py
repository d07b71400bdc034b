"""`mlr grade`: from submissions and markers' files to the gradebook, the page and the uploads."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from mlr_helpers.errors import InputError
from mlr_teach.homework import format_1
from mlr_teach.homework.assignment import Assignment
from mlr_teach.homework.collecting import match
from mlr_teach.homework.collecting.inbox import Inbox, is_export
from mlr_teach.homework.collecting.submission import Submission
from mlr_teach.homework.folder import locked
from mlr_teach.homework.marking import Result
from mlr_teach.homework.marking.answers import marks_of
from mlr_teach.homework.marking.edits import Sheet
from mlr_teach.homework.marking.gradebook import NAME, gradebook, replace_gradebook
from mlr_teach.homework.marking.lateness import Deadlines, check_due_time
from mlr_teach.homework.marking.record import Record, Unfinished
from mlr_teach.homework.page import PAGE, write_page
from mlr_teach.homework.page.report import REPORT, write_report
from mlr_teach.homework.people import enrol
from mlr_teach.homework.settings import read_settings
from mlr_teach.homework.upload import Upload
from mlr_teach.output import write


def grade(
    folder: Path, sources: Sequence[Path] = (), *, roster: Path | None = None, id_column: str = ""
) -> list[str]:
    """Add these files to all that were read before, mark the class, and return a report."""
    if not (key := folder / Assignment.FILE).is_file():
        raise InputError(f"There is no {key}. Name the folder that `mlr assign` wrote.")
    with locked(folder):
        assignment = Assignment.load(folder, format_1.assignment)
        settings = read_settings(folder, assignment)
        inbox, record = Inbox({}).load_if_saved(folder), Record([], {}).load_if_saved(folder)
        unfinished = Unfinished({}).load_if_saved(folder)
        earlier_letters = {f"feedback/{student.file}.txt" for student in assignment.students}
        report = enrol(assignment, roster, id_column) if roster else []
        upload = Upload(assignment, settings)
        from_markers = inbox.add(sources, folder, assignment, roster)
        outcomes, unmatched = match(assignment, list(inbox.files.values()), settings.files)
        marks = {each.student: marks_of(each, assignment, settings) for each in outcomes}

        as_read, added, sep = None, [], ","
        if (folder / NAME).exists():
            as_read, sheet = (folder / NAME).read_bytes(), Sheet(folder / NAME, assignment)
            record.take_from_gradebook(sheet.edits(record, marks), unfinished)
            added, sep = sheet.added, sheet.sep
        for file in from_markers:
            if is_export(raw := file.read()):
                report.append(record.merge(str(file.path or file.name), raw, assignment))
            elif file.path:
                record.add(chain(*Sheet(file.path, assignment).edits(record, marks).values()))

        has_site = any([assignment.layout.site, *(w.sender.site for w in inbox.files.values())])
        if settings.late_percent_a_day and not has_site:
            report.append("No site dates this work, so it is on time unless [handed_in] says not.")
        deadlines, current = Deadlines(assignment, settings, has_site), record.current(assignment)
        results = []
        for outcome, (student, own) in zip(outcomes, marks.items(), strict=True):
            entries = current[student.copy]
            for mark in own:
                mark.settle(entries)
            if student.listed or student.variants or outcome.latest or entries:
                lateness = deadlines.lateness(outcome, own)
                results.append(Result(student, outcome, own, entries, lateness, settings))
        if not results:
            raise InputError("No student is known yet. Name the submissions, or give --roster.")
        check_due_time([each.lateness for each in results if each.outcome.latest], settings)
        text = gradebook(assignment, results, record, added, sep)
        upload.prepare(folder, results)

        # What cannot be made again is saved first. The gradebook is last, so that after any
        # failure the one that a person has open is still the current one.
        for stored in (assignment, inbox, unfinished, record):
            stored.save(folder)
        write_page(folder, assignment, results, record)
        write_report(folder, assignment, results)
        for name, contents in upload.files.items():
            write(folder / name, contents)
        for name in earlier_letters - upload.files.keys():  # its student has proved to be another
            (folder / name).unlink(missing_ok=True)
        replace_gradebook(folder, as_read, text)
        (folder / Unfinished.FILE).unlink()
    return [*report, *_report(folder, results, unmatched), *upload.report]


def _report(folder: Path, results: list[Result], unmatched: list[Submission]) -> list[str]:
    alike = defaultdict(list)
    for each in results:
        if each.outcome.status or each.notes:
            alike[" ".join([f"{each.status}.", *each.notes])].append(each.student.id)
    lines = [f"  {', '.join(ids)}: {said}" for said, ids in alike.items()]
    lines += [f"  Nobody's, so not marked: {label}" for label in {s.label: 0 for s in unmatched}]
    if unmatched:
        line = f'"{unmatched[0].label}" = ""'
        lines.append(f"To leave it out, put {line} under [files] in settings.toml. Or give an id.")
    if any(each.name.lower().endswith((".xlsx", ".ods")) for each in unmatched):
        lines.append("A copy of the gradebook is read only as CSV.")
    counts = Counter(each.status for each in results)
    lines.append(f"Students: {'; '.join(f'{n} {status}' for status, n in counts.most_common())}.")
    lines.append(f"Marks are in {folder / NAME}, and feedback is in {folder / 'feedback'}.")
    lines.append(f"What to go over in class is in {folder / REPORT}.")
    if pending := sum(mark.points is None for each in results for mark in each.marks):
        lines.append(
            f"Answers to mark: {pending}. Open {folder / PAGE}, export your marks from it, "
            "and run this again with that file."
        )
    return ["".join(c if c.isprintable() else " " for c in line) for line in lines]
