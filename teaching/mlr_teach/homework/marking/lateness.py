"""Whether work is late, and by how much. A file's own date is never trusted for this."""

import math
from collections import Counter
from datetime import datetime, timedelta
from typing import NamedTuple

from mlr_helpers.errors import InputError
from mlr_teach.homework.assignment import Assignment, Student
from mlr_teach.homework.collecting import Outcome
from mlr_teach.homework.collecting.submission import Sender, Submission
from mlr_teach.homework.folder import digest
from mlr_teach.homework.marking.answers import Mark
from mlr_teach.homework.people import Directory
from mlr_teach.homework.people.sites import MOODLE, read_time, worksheet_columns
from mlr_teach.homework.settings import END_OF_DAY, NAME, Settings

FEWEST_TO_DOUBT_THE_DUE_TIME = 5
TIME_ZONES = timedelta(days=1)  # how far this computer's clock may be from the site's
NEWER_WORK = "The worksheet lists newer work than is here. Download it, or use [handed_in]."


class Lateness(NamedTuple):
    """`note` is for the instructor and `notice` for the student. `waiting` holds the grade back."""

    days: int = 0
    note: str = ""
    waiting: bool = False
    notice: str = ""


class Deadlines:
    def __init__(self, assignment: Assignment, settings: Settings, has_site: bool) -> None:
        find = Directory(assignment.students).from_settings
        self.settings, self.has_site = settings, has_site
        self.columns = worksheet_columns(assignment)
        self.extensions = {find(id): time for id, time in settings.extensions.items()}
        self.handed_in = {find(id): time for id, time in settings.handed_in.items()}
        dates = Counter(each.roster.get(self.columns.due, "") for each in assignment.students)
        self.usual_due = read_time(max(dates, key=dates.__getitem__, default=""))

    def lateness(self, outcome: Outcome, marks: list[Mark]) -> Lateness:
        student = outcome.student
        due = self._due(student)
        if not outcome.latest:
            is_extended = due not in (self.settings.due, self.usual_due)
            if due and due > datetime.now() - TIME_ZONES * is_extended:
                return Lateness(0, f"It may still come, being due {due:%Y-%m-%d %H:%M}.", True)
            return Lateness()
        works = [_first_copy(work, outcome.files) for work in (outcome.latest, *outcome.others)]
        time, advice = self._time(outcome, [work.sender for work in works], marks)
        is_late = any(work.sender.late for work in works)
        has_penalty = bool(self.settings.late_percent_a_day)
        if advice == NEWER_WORK:
            return Lateness(0, advice, True)
        if has_penalty and not due and (time or is_late):
            return Lateness(0, f"Set `due` in {NAME}, since lateness costs points.", True)
        if due and time:
            return _late_by(time, due, has_penalty)
        # Work cannot have been handed in after it was first read here.
        read = datetime.fromtimestamp(max(work.first_read or 4e9 for work in works)) + TIME_ZONES
        if due and read <= due and (student in self.extensions or not is_late):
            return Lateness()
        if is_late:
            note = f"Canvas calls it late, but not how late. {advice * has_penalty}".strip()
            notice = "" if student in self.extensions else "Handed in late."
            return Lateness(0, note, has_penalty, notice)
        if due and self.has_site and not all(work.sender.file for work in works):
            note = f"It may be late: when it was handed in is not known. {advice}"
            return Lateness(0, note, has_penalty)
        return Lateness()

    def _due(self, student: Student) -> datetime | None:
        """The instructor's word for this student, then the site's, then hers for the class."""
        granted = read_time(student.roster.get(self.columns.status, ""))
        own = read_time(student.roster.get(self.columns.due, ""))
        due = self.settings.due if own in (None, self.usual_due) else None
        latest = max(filter(None, [granted, own, due]), default=None)
        return self.extensions.get(student) or latest

    def _time(
        self, outcome: Outcome, senders: list[Sender], marks: list[Mark]
    ) -> tuple[datetime | None, str]:
        """When the work was handed in, or else how to say so."""
        student, listed = outcome.student, outcome.student.roster.get(self.columns.submitted, "")
        # In each format, a code that changes when any of the student's answers does.
        versions = list(map(digest, zip(*(mark.versions for mark in marks), strict=True)))

        def dates_this_work(time: str) -> bool:
            return student.timed.setdefault(time, versions[0]) in versions

        if given := self.handed_in.get(student):
            advice = "The work has changed since its time was put under [handed_in]. Change it."
            return (given if dates_this_work(str(given)) else None), advice
        if all(sender.time for sender in senders):
            return max(sender.time for sender in senders if sender.time), ""
        sites = {work.sender.site for work in outcome.files}
        is_emailed = MOODLE in sites and any(sender.site != MOODLE for sender in senders)
        advice = f"Give the time under [handed_in] in {NAME}."
        if is_emailed or not listed.strip("-"):
            return None, advice
        if not (time := read_time(listed)):
            return None, f"The worksheet's {listed!r} names no month that is known. {advice}"
        dated = (read_time(text) for text, work in student.timed.items() if work in versions)
        first, download = next(filter(None, dated), None), max(w.download for w in outcome.files)
        if first and first < time:  # the same work came again, or the new work is not here
            return (None, NEWER_WORK) if download == student.dated_download else (first, "")
        student.dated_download = download
        advice = "The work has changed, and the worksheet has not. Give a new one, or [handed_in]."
        return (time if first or dates_this_work(listed) else None), advice


def check_due_time(handed_in: list[Lateness], settings: Settings) -> None:
    """A slip in the month or the year would cost the whole class its marks."""
    days = [each.days for each in handed_in if not each.waiting]
    if settings.late_percent_a_day and len(days) >= FEWEST_TO_DOUBT_THE_DUE_TIME and all(days):
        raise InputError(
            f"Nobody was on time, and {len(days)} students would pay for it. Check `due` in "
            f"{NAME}. If it is right, give the work that came on time too."
        )


def _first_copy(work: Submission, files: list[Submission]) -> Submission:
    """Handing in the same work again does not make it later."""
    copies = (each for each in files if each is work or each.contents() == work.contents())
    return min(
        copies, key=lambda w: (not w.sender.site, w.sender.late, w.sender.time or datetime.max)
    )


def _late_by(time: datetime, due: datetime, has_penalty: bool) -> Lateness:
    # Work due at 23:59 is on time until midnight.
    late = time.replace(second=0, microsecond=0) - due
    if (days := math.ceil(late / timedelta(days=1))) <= 0:
        return Lateness()
    if time.time() == END_OF_DAY and due.time() < END_OF_DAY.replace(second=0, microsecond=0):
        return Lateness(0, "Give the hour too, under [handed_in].", has_penalty)
    notice = f"Late by {days} day{'' if days == 1 else 's'}."
    return Lateness(days, f"Handed in at {time:%Y-%m-%d %H:%M}.", False, notice)
