"""``upload/``: the grades in the site's import format, and feedback named for it to deliver."""

import re
from collections import Counter
from itertools import chain, product
from pathlib import Path, PurePosixPath

from mlr_helpers.errors import first_few, unknown_name
from mlr_teach.homework.assignment import Assignment, Student
from mlr_teach.homework.collecting.submission import Submission
from mlr_teach.homework.feedback import as_file, feedback
from mlr_teach.homework.marking import Result
from mlr_teach.homework.people import sites
from mlr_teach.homework.people.sites import WORKSHEET, as_number, squash
from mlr_teach.homework.settings import NAME, Settings
from mlr_teach.output import as_csv, zipped

DECORATION = re.compile(
    r"^\w+: (?=.* \(\D+\)$)| \((\d+|Real)\)$| Points Grade.*| ?(\[Total|\|\d).*"
)
SUBTITLE = re.compile(r"(?<=\d)\s*(:|[-–—]\s|\().*")
HOMEWORK = re.compile(r"^(homework|assignment|problemset|pset|ps|hw)0*(?=\d)")
# What a site puts in place of a grade, as `squash` leaves it.
UNGRADED = ("", "needsgrading", "inprogress", "nograde")
# Canvas may show feedback under the name of the file that it answers, so it is of the same kind.
KINDS = (".ipynb", ".zip", ".pdf", ".txt", ".md", ".py", ".png", ".jpg", ".jpeg")


class Upload:
    """`files` go back to the class, by their names in the folder. `report` is true of them."""

    def __init__(self, assignment: Assignment, settings: Settings) -> None:
        self.assignment, self.layout, self.settings = assignment, assignment.layout, settings
        self.column = self._grade_column()
        self.maximum = as_number(self.layout.maxima.get(self.column, "")) or settings.possible
        self.files: dict[str, str | bytes] = {}
        self.report: list[str] = []

    def prepare(self, folder: Path, results: list[Result]) -> None:
        """Everyone gets a letter. The site gets only those whose marking is finished."""
        letters = {each.student: feedback(self.assignment, each, self.maximum) for each in results}
        self.files |= {f"feedback/{student.file}.txt": text for student, text in letters.items()}
        enrolled = [each for each in results if each.student.listed] or results
        ready = [each for each in enrolled if each.is_final]
        graded = self._write_grades(ready)
        names, unreached = self._letter_names(graded, results)
        archive = {
            name: as_file(letters[s], PurePosixPath(name).suffix) for name, s in names.items()
        }
        self.files["upload/feedback.zip"] = zipped(archive)
        say = self.report.append
        if len(enrolled) < len(results):
            left = first_few(each.student.id for each in results if not each.student.listed)
            say(f"Not on the roster, so not in the upload: {left}.")
        if not self.layout.site:
            say("For an upload in your site's format, give its export, unedited, with --roster.")
        pending = " Those who are pending are left out." if len(ready) < len(enrolled) else ""
        say(
            f"{folder / 'upload'} has the grades of {len(graded)} of {len(enrolled)} students, "
            f"and feedback for {len(archive)}.{pending}"
        )
        if unreached:
            say(
                f"The site cannot deliver feedback to {len(unreached)} of them, having no file of "
                f"theirs that it can answer. Send these yourself, from {folder / 'feedback'}: "
                f"{', '.join(unreached)}."
            )

    def _grade_column(self) -> str:
        """The site's column for this homework, if it has one. Another is never guessed."""
        columns, named = self.layout.maxima, self.settings.column
        if self.layout.site == WORKSHEET:
            return next(iter(columns))
        wanted = named or self.assignment.name
        title = _title(wanted)
        found = [name for name in columns if _title(name) == title]
        found = found or [name for name in columns if _title(SUBTITLE.sub("", name)) == title]
        if len(found) != 1 and named and columns:
            raise unknown_name(f"grade column, for `column` in {NAME}, called", wanted, columns)
        return found[0] if len(found) == 1 else ""

    def _write_grades(self, results: list[Result]) -> list[Result]:
        """Returns those whose grade is in the file, scaled to the site's maximum."""
        site, maximum, possible = self.layout.site, self.maximum, self.settings.possible
        say = self.report.append
        if maximum != possible:
            say(f"The site marks out of {maximum:g}, so totals are scaled from {possible:g}.")
        if site not in ("", WORKSHEET):
            new = f"a new column. To fill one that exists, set `column` in {NAME}"
            place = repr(self.column) if self.column else new
            say(f"On {site} the grades, out of {maximum:g}, go to {place}.")
        if self.column and site != sites.CANVAS and not self.layout.maxima[self.column]:
            say(f"The roster lacks that column's maximum. Set it to {maximum:g} on the site.")
        heading = self.column or self.settings.column or self.assignment.name
        if site == sites.BRIGHTSPACE:
            heading = f"{heading.partition(' Points Grade')[0]} Points Grade"
        header = self._header(heading)
        table, included = [header], []
        if site == sites.CANVAS and not self.layout.maxima.get(self.column):
            table.append(["Points Possible", *[""] * (len(header) - 2), f"{maximum:g}"])
        for each in results:
            student, grade = each.student, round(each.total * maximum / (possible or 1), 2)
            if grade > maximum and site == WORKSHEET:
                say(f"Moodle takes no extra credit, so {student.id} gets {maximum:g}.")
                grade = maximum
            on_site = student.roster.get(self.column, "")
            if _keeps_site_grade(on_site, grade, each):
                say(
                    f"{student.id} keeps the site's {on_site!r} in place of {grade:g}. "
                    "To replace it, clear that cell of the roster and give the roster again."
                )
                continue
            included.append(each)
            student.uploaded = sorted({*student.uploaded, grade})
            text = f"{grade:.10g}"
            if site == WORKSHEET and "," in self.layout.maxima[self.column]:
                text = text.replace(".", ",")
            cells = {squash(name): cell for name, cell in student.roster.items()}
            cells |= {"endoflineindicator": "#"} if site else {"student": student.id}
            table.append([text if h == heading else cells.get(squash(h), "") for h in header])
        self.files["upload/grades.csv"] = as_csv(table)
        return included

    def _header(self, heading: str) -> list[str]:
        layout = self.layout

        def those(*wanted: str) -> list[str]:
            return [name for name in layout.identity if squash(name) in wanted]

        if layout.site == sites.CANVAS:  # which reads these by position
            names = those("student", "lastname", "firstname")
            sis = ["SIS User ID", "SIS Login ID"] if those("sisuserid") else those("sisloginid")
            return [*names, "ID", *sis, "Section", heading]
        if last := sites.worksheet_columns(self.assignment).graded:
            return layout.header[: layout.header.index(last) + 1]  # an upload would erase comments
        if layout.site == sites.BRIGHTSPACE:
            return [*those("orgdefinedid", "username"), heading, "End-of-Line Indicator"]
        key = {sites.BLACKBOARD: "username", sites.MOODLE: "emailaddress"}.get(layout.site)
        return [*(those(key) if key else ["student"]), heading]

    def _letter_names(
        self, graded: list[Result], everyone: list[Result]
    ) -> tuple[dict[str, Student], list[str]]:
        """Whose each file in the zip is, and the letters that the site cannot deliver."""
        site, names, unreached = self.layout.site, {}, []
        used = ({*r.student.ids, *(w.sender.account for w in r.outcome.files)} for r in everyone)
        users = Counter(chain.from_iterable(used))
        for each in graded:
            # A site answers the account that sent a file, and a friend may have sent it.
            accounts = {work: work.sender.account for work in each.outcome.files}
            own = [work for work, id in accounts.items() if id in each.student.ids or users[id] < 2]
            if name := _canvas_name(own) or _moodle_name(each.student, own):
                names[name] = each.student
            elif site in (sites.CANVAS, sites.MOODLE):
                unreached.append(f"{each.student.file}.txt")
                if each.outcome.latest:
                    names[f"send-yourself/{each.student.file}.txt"] = each.student
            else:
                names[f"{each.student.file}.txt"] = each.student
        return names, unreached


def _keeps_site_grade(on_site: str, grade: float, result: Result) -> bool:
    """A zero replaces nothing, and nothing replaces what a person entered on the site."""
    if (number := as_number(on_site)) is None:
        return squash(on_site) not in UNGRADED
    # A site can itself give 0 for work that it does not have at the due time.
    was_missing = result.lateness.notice or not all(w.sender.site for w in result.outcome.files)
    is_automatic = number in result.student.uploaded or (not number and was_missing)
    return number != grade and not (grade and is_automatic)


def _canvas_name(files: list[Submission]) -> str:
    """Canvas finds the student by a file of theirs, so one of the newest attempt is answered."""
    works = sorted((work for work in files if work.sender.file), key=lambda work: -work.sender.file)
    current = [work.sender for work in works if work.download == works[0].download]
    for kind, sender in product(KINDS, current):
        if sender.rest.partition("/")[0].lower().endswith(kind):
            return f"{sender.prefix}feedback{kind}"
    return ""


def _moodle_name(student: Student, files: list[Submission]) -> str:
    accounts = (id.partition(":") for id in (*student.ids, *(w.sender.account for w in files)))
    participant = next((number for site, _, number in accounts if site == sites.MOODLE), "")
    name = re.sub(r"[_.]", " ", student.file).strip()
    return f"{name}_{participant}_assignsubmission_file/feedback.txt" if participant else ""


def _title(heading: str) -> str:
    return HOMEWORK.sub("hw", squash(DECORATION.sub("", heading)))
