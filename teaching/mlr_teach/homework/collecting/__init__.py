"""Which of a student's files is marked, and what the instructor should know. None is run."""

from collections import defaultdict
from itertools import count

from msgspec import Struct

from mlr_helpers.homework import plain_id
from mlr_teach.homework.assignment import Assignment, Student
from mlr_teach.homework.collecting.latest import current_attachments, may_be_newer, newest
from mlr_teach.homework.collecting.owners import Owners, mark_lookalikes, named_in_settings
from mlr_teach.homework.collecting.submission import ELSEWHERE, Piece, Submission, sender_of
from mlr_teach.homework.people import Directory, admit, describe
from mlr_teach.homework.people.sites import worksheet_columns


class Outcome(Struct):
    """A student's status, the notebook to mark, and notes for the instructor.

    `others` are the current files that are not notebooks, `unmarked` the other notebooks, and
    `maybe_newer` those of both kinds that may postdate `work`. `latest` is set if any file came.
    """

    student: Student
    status: str = "missing"
    files: list[Submission] = []
    work: Submission | None = None
    latest: Submission | None = None
    others: list[Submission] = []
    unmarked: list[Submission] = []
    maybe_newer: list[Submission] = []
    notes: list[str] = []
    in_doubt: bool = False
    strays: list[Submission] = []  # a file of each kind that is nobody's, and may be hers
    is_format_1: bool = False

    @property
    def attached(self) -> list[Piece]:
        return [piece for other in self.others for piece in other.pieces[ELSEWHERE]]

    def unmarked_contents(self, exercise: str) -> set[str]:
        """What a file that may be newer has for this exercise, and the marked notebook lacks."""
        theirs = {text for each in self.maybe_newer for text in each.contents(exercise, ELSEWHERE)}
        return theirs - self.work.contents(exercise, ELSEWHERE) if self.work else theirs

    def doubt(self, note: str) -> None:
        """Hold back the grade until a person has given a mark."""
        self.in_doubt = True
        self.notes.append(note)


Outcomes = dict[Student, Outcome]


def match(
    assignment: Assignment, works: list[Submission], assigned: dict[str, str]
) -> tuple[list[Outcome], list[Submission]]:
    """Each student's outcome, and the files that are nobody's."""
    listed = [each for each in assignment.students if each.listed]
    is_downloaded = any(sender_of(work.name).site or not assignment.layout.site for work in works)
    mark_lookalikes(works, on_roster := Directory(listed))
    given = named_in_settings(works, assigned, on_roster)
    works = [work for work in works if given.get(work) != ""]
    if not listed:
        _enrol_senders(assignment, works)
    known = (each for each in assignment.students if each.listed or each.variants or not listed)
    owners = Owners(Directory(known), works, given)
    files, unmatched = _files_by_student(assignment, owners, works)
    outcomes = {each: Outcome(each, files=files[each.copy]) for each in assignment.students}
    for outcome in outcomes.values():
        _choose_notebook(outcome, assignment.code, owners, outcomes)
    _report_shared_ids(owners.people, outcomes)
    # Where a site's ids fit the roster, a sender who is not on it is someone else.
    fitting = {work.sender.site for work in owners.of} & owners.people.sites
    strays = {(w.sender.site, w.is_notebook): w for w in unmatched if w.sender.site not in fitting}
    for work in owners.guessed:
        note = f"{work.label} is taken to be this student's, since it lies beside the notebook."
        outcomes[owners.of[work]].notes.append(note)
    few_came = sum(bool(each.latest) for each in outcomes.values()) < len(listed) / 2
    submitted = worksheet_columns(assignment).submitted
    arrivals = count(sum(each.arrival is not None for each in outcomes))
    for student in sorted(outcomes, key=lambda each: each.copy):
        outcome = outcomes[student]
        own_sites = {work.sender.site for work in outcome.files} - {""}
        outcome.strays = [work for work in strays.values() if work.sender.site not in own_sites]
        if few_came and not (is_downloaded or outcome.latest):
            outcome.doubt("No download has been given. Give it, or type a mark.")
        if student in owners.contested or ((strays or owners.guessed) and not outcome.work):
            outcome.doubt("A file that is nobody's, or another's, may be this student's.")
        if not outcome.latest and student.roster.get(submitted, "").strip("-"):
            outcome.doubt("The worksheet lists work that is not here. Download it, or type a mark.")
        # Markers' shares go by this, so that they are equal and late work moves nobody.
        if outcome.latest and student.arrival is None:
            student.arrival = next(arrivals)
    return list(outcomes.values()), unmatched


def _enrol_senders(assignment: Assignment, works: list[Submission]) -> None:
    """With no roster, a student is an account on the site, or else an id typed in a notebook."""
    people = Directory(assignment.students)
    files = {student.file.casefold() for student in assignment.students}
    for work in works:
        sender, number = work.sender, work.sender.account.partition(":")[2]
        id = " ".join(dict.fromkeys([sender.name, number])) if sender.site else work.typed_id
        if plain_id(id) and not people.find(sender.account or id):
            student = admit(assignment, id, files)
            describe(student, {}, assignment.layout)
            student.listed = False
            student.ids += [sender.account] if sender.site else []
            people.add(student)


def _files_by_student(
    assignment: Assignment, owners: Owners, works: list[Submission]
) -> tuple[dict[str, list[Submission]], list[Submission]]:
    """Each student's files. Someone on no roster gives way to the student they prove to be."""
    everyone = {student.copy: student for student in assignment.students}
    unlisted = {copy for copy in everyone if copy not in owners.people.by_copy}
    files, unmatched, merged_into = defaultdict(list), [], {}
    for work, owner in owners.of.items():
        if work.owner in unlisted and work.owner not in merged_into:
            owner.former += [work.owner, *everyone[work.owner].former]
            merged_into[work.owner] = owner.copy
    for work in works:
        if found := owners.of.get(work):
            work.owner = found.copy
        if found or work.owner in unlisted:
            work.owner = merged_into.get(work.owner, work.owner)
            files[work.owner].append(work)
        else:
            unmatched.append(work)
    assignment.students = [each for each in assignment.students if each.copy not in merged_into]
    return files, unmatched


def _choose_notebook(outcome: Outcome, homework: str, owners: Owners, outcomes: Outcomes) -> None:
    student, files, notebooks, faults = outcome.student, outcome.files, [], []
    for file in (each for each in files if each.is_notebook):
        copies = [each for each in owners.inside(file) if each.copy in file.codes]
        if copies and student not in copies:
            faults.append("classmate's notebook")
            outcome.notes.append(f"{file.label} is the notebook of {copies[0].id}.")
            outcomes[copies[0]].notes.append(f"{student.id} handed in this student's notebook.")
        elif file.fault or not (copies or homework in file.codes):
            faults.append(file.fault or "wrong notebook")
            outcome.notes.append(f"{file.label} was not marked ({faults[-1]}).")
        else:
            notebooks.append(file)
            others = (each.id for each in copies if each is not student)
            outcome.notes += [f"{file.label} has cells from {id}'s notebook." for id in others]
    outcome.others = current_attachments(files)
    outcome.latest = newest(notebooks or files) if files else None
    outcome.work = work = outcome.latest if notebooks else None
    outcome.unmarked = [each for each in files if each.is_notebook and each is not work]
    rivals = (*outcome.unmarked, *outcome.others)
    outcome.maybe_newer = [each for each in rivals if not work or may_be_newer(each, work)]
    if not work:
        outcome.status = min(faults, default="no notebook" if files else "missing")
        return
    outcome.is_format_1 = homework not in work.codes
    outcome.status = "" if work.was_run or not work.attempts else "never run"
    if rest := {each.label for each in notebooks} - {work.label}:
        outcome.status = outcome.status or "duplicate"
        outcome.notes.append(f"Marked {work.label} and not {' or '.join(sorted(rest))}.")


def _report_shared_ids(people: Directory, outcomes: Outcomes) -> None:
    """A mistyped id is harmless. A classmate's gives the classmate's data, and so their answers."""
    users: dict[str, list[Student]] = defaultdict(list)
    for student, outcome in outcomes.items():
        if work := outcome.work:
            ids = {attempt.typed_id for each in work.attempts.values() for attempt in each}
            for id in filter(None, {work.typed_id, *ids}):
                found = people.find(id)
                users[plain_id(id)] += [student, *found] if len(found) == 1 else [student]
    for id, sharers in users.items():
        for student in set(sharers) if len(set(sharers)) > 1 else []:
            others = ", ".join(each.id for each in dict.fromkeys(sharers) if each is not student)
            if student in people.find(id):
                outcomes[student].notes.append(f"This student's id was typed by {others}.")
            else:
                outcomes[student].status = "classmate's id"
                outcomes[student].notes.append(f"Typed the same id as {others}.")
