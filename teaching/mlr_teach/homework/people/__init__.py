"""Who is in the class, by anything that they, a roster or a course site might call them."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from mlr_helpers.errors import InputError, first_few
from mlr_helpers.homework import plain_id
from mlr_teach.homework.assignment import Assignment, Layout, Student
from mlr_teach.homework.people import sites
from mlr_teach.homework.people.roster import read_roster
from mlr_teach.homework.people.sites import ID_COLUMNS, NAME_COLUMNS, Row, account, squash
from mlr_teach.homework.settings import NAME
from mlr_teach.output import safe_stem


def folded(name: str) -> str:
    return squash(unicodedata.normalize("NFKD", name))


def describe(student: Student, row: Row, layout: Layout) -> None:
    """Give the student this row of a roster, and the ids and names in it."""
    cells = {squash(column): cell for column, cell in row.items()}
    ids = [student.id, *(cells.get(name, "") for name in ID_COLUMNS if name not in NAME_COLUMNS)]
    emails = [cell for cell in row.values() if "@" in cell]
    ids += [*emails, *(email.partition("@")[0] for email in emails)]
    family = cells.get("lastname") or cells.get("surname", "")
    names = [student.id, *(cells.get(name, "") for name in NAME_COLUMNS)]
    names.append(f"{family}, {cells.get('firstname', '')}")
    accounts = []
    if layout.site == sites.CANVAS:
        accounts = [account(sites.CANVAS, cells.get("id", ""))]
    elif layout.site == sites.WORKSHEET:
        identifier, *others = (row.get(name, "") for name in layout.identity)
        number = "".join(filter(str.isdigit, identifier))
        accounts, names = [account(sites.MOODLE, number)], names + others[:1]
    splits = (name.partition(",") if "," in name else name.rpartition(" ") for name in names)
    both_ways = (name for first, _, last in splits for name in (first + last, last + first))
    student.roster = row
    # Moodle's accounts are those of one assignment, so another's worksheet must fit no file.
    kept = (id for id in student.ids if not (accounts and id.startswith(account(sites.MOODLE, ""))))
    student.ids = sorted({*kept, *accounts, *map(folded, ids)} - {""})
    student.names = sorted({*student.names, *map(folded, both_ways)} - {""})


class Directory:
    def __init__(self, students: Iterable[Student]) -> None:
        self.exact: dict[str, list[Student]] = defaultdict(list)
        self.loose: dict[str, list[Student]] = defaultdict(list)
        self.by_name: dict[str, list[Student]] = defaultdict(list)
        self.by_copy: dict[str, Student] = {}
        self.sites: set[str] = set()
        for student in students:
            self.add(student)

    def add(self, student: Student) -> None:
        self.by_copy[student.copy] = student
        accounts = [id for id in student.ids if ":" in id]
        self.sites.update(id.partition(":")[0] for id in accounts)
        for id in {student.id, student.file, *accounts}:
            self.exact[id].append(student)
        for id in {id.lstrip("0") for id in student.ids} - {""}:
            self.loose[id].append(student)
        for name in student.names:
            self.by_name[name].append(student)

    def find(self, text: str) -> list[Student]:
        """Those with this id, or failing that with one like it, or with this name."""
        plain = folded(text)
        found = self.exact.get(text) or self.loose.get(plain.lstrip("0"))
        return found or self.by_name.get(plain, [])

    def from_settings(self, id: str) -> Student:
        if len(found := self.find(id)) != 1:
            raise InputError(f"{NAME} has {id!r}, which is not one student's id.")
        return found[0]


def enrol(assignment: Assignment, roster: Path, id_column: str) -> list[str]:
    """Add those on the roster who are new, and return notices. Nobody is removed."""
    layout, rows = read_roster(roster, id_column, assignment.layout.id_column)
    known = {student.id: student for student in assignment.students}
    others = [student for student in assignment.students if student.id not in rows]
    personal = [student for student in assignment.students if student.variants]
    earlier = Directory(each for each in others if each.variants or each.listed or each.roster)
    files = {student.file.casefold() for student in assignment.students}
    for student in assignment.students:
        student.listed = False
    for id, row in rows.items():
        found = known.get(id) or _same_person(earlier, id, row, layout)
        student = found or admit(assignment, id, files)
        student.listed = True
        describe(student, row, layout)
    if personal and not any(student.listed for student in personal):
        raise InputError(
            f"This roster has none of the students who were given a notebook, such as "
            f"{personal[0].id!r}. Use one with a column of those ids."
        )
    assignment.layout = layout
    gone = first_few(student.id for student in personal if not student.listed)
    return [f"Not on this roster, but kept: {gone}."] if gone else []


def admit(assignment: Assignment, id: str, files: set[str]) -> Student:
    """A new student, with a file name that is not yet among `files`."""
    student = Student(id, safe_stem(id, files), f"copy-{assignment.secret('copy', id)[:16]}")
    files.add(student.file.casefold())
    assignment.students.append(student)
    return student


def _same_person(earlier: Directory, id: str, row: Row, layout: Layout) -> Student | None:
    """The one student whom an earlier roster listed under another id."""
    person = Student(id, "", "")
    describe(person, row, layout)

    def is_same(each: Student) -> bool:
        if plain_id(each.id) == plain_id(id):  # a spreadsheet drops leading zeros
            return True
        shared = set(each.ids) & set(person.ids)
        is_named = bool(set(each.names) & set(person.names))
        if layout.id_column in each.roster:  # one id in common may be chance, or a family's email
            return any(":" in id for id in shared) or (bool(shared) and is_named)
        return bool(row) and (bool(shared) or (is_named and not each.roster))

    sharing = {each for id in person.ids for each in earlier.loose.get(id.lstrip("0"), [])}
    named = {each for name in person.names for each in earlier.by_name.get(name, [])}
    found = list(filter(is_same, sharing)) or list(filter(is_same, named))
    free = [each for each in found if not each.listed]
    return free[0] if len(free) == 1 else None
