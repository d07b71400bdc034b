"""Each course site's export: how it is known, its columns, its extra rows and its times."""

import math
import re
from collections.abc import Sequence
from datetime import datetime
from functools import cache
from itertools import zip_longest
from typing import NamedTuple

from babel.dates import get_month_names
from dateutil import parser

from mlr_helpers.exercises.typed import read_decimal
from mlr_teach.homework.assignment import Assignment, Layout

Row = dict[str, str]

CANVAS, MOODLE, BRIGHTSPACE, BLACKBOARD = "Canvas", "Moodle", "Brightspace", "Blackboard"
WORKSHEET = "Moodle worksheet"
# Best first, as `squash` leaves them.
ID_COLUMNS = [
    "studentid", "studentnumber", "sisuserid", "idnumber", "orgdefinedid", "sisloginid",
    "username", "login", "userid", "id", "emailaddress", "email", "identifier", "student",
    "studentname", "fullname", "name",
]  # fmt: skip
NAME_COLUMNS = ID_COLUMNS[-4:]
GRADE_HEADINGS = {
    CANVAS: re.compile(r".* \(\d+\)()"),
    MOODLE: re.compile(r".*: .* \(.*\)()"),
    BRIGHTSPACE: re.compile(r".* Points Grade(?: <.*?MaxPoints:([\d.]+).*>)?"),
    BLACKBOARD: re.compile(r".*?(?:\[Total Pts: ([\d.,]+).*\])? ?\|\d+"),
}
# Of Moodle's worksheet, whose headings are in the teacher's language.
LANGUAGES = ("en", "fr", "de", "es", "it", "pt", "nl", "sv", "da", "nb", "pl", "ca")
PARTICIPANT = re.compile(r"[^\d@]{4,}?(\d+)")
TIME = re.compile(r"-|[^<]*\d{4}[^<]*\d[:.]\d\d[^<]*")


class Columns(NamedTuple):
    """The worksheet's heading for each column that matters. Only some assignments have `due`."""

    status: str = ""
    due: str = ""
    grade: str = ""
    maximum: str = ""
    submitted: str = ""
    graded: str = ""


MODIFIED = ("last modified (submission)", "last modified (grade)")
ENGLISH = Columns("status", "due date", "grade", "maximum grade", *MODIFIED)


def squash(text: str) -> str:
    """The letters and digits alone, in lower case."""
    return re.sub(r"[\W_]", "", text.casefold())


def by_heading(header: list[str], cells: list[str]) -> Row:
    """A row's cells, with blanks for those that it lacks. A column with no heading is left out."""
    return {name: cell for name, cell in zip_longest(header, cells, fillvalue="") if name}


def account(site: str, number: str) -> str:
    """A student's id on a site, which nothing that a person types can be taken for."""
    return f"{site}:{number.casefold()}"


def as_number(cell: str) -> float | None:
    """Points, with either decimal mark. Neither 50% nor 2/3 is a number of them."""
    try:
        number = read_decimal(cell, decimals=3)
    except ValueError:
        return None
    return number if math.isfinite(number) else None


def layout_of(header: list[str], rows: list[Row]) -> Layout:
    if columns := find_columns(rows):
        identity = header[: header.index(columns.status or columns.grade)]
        maxima = {columns.grade: rows[0].get(columns.maximum, "")}
        return Layout(WORKSHEET, "", header, identity, maxima)
    site = _site(header)
    if not site:
        return Layout("", "", header, header)
    grades = (GRADE_HEADINGS[site].fullmatch(name) for name in header)
    maxima = {found[0]: found[1] or "" for found in grades if found}
    identity = header[: min(map(header.index, maxima), default=len(header))]
    if site == CANVAS:
        identity = header[: list(map(squash, header)).index("section") + 1]
        for row in rows:  # "Points Possible", in any language
            if not row[column(header, "id")]:
                maxima |= {name: row[name] for name in maxima if as_number(row[name]) is not None}
    return Layout(site, "", header, identity, maxima)


def students_only(layout: Layout, rows: dict[int, Row]) -> dict[int, Row]:
    """The rows of real students, with their ids as they would type them."""
    if layout.site == BRIGHTSPACE:
        return {
            line: {name: cell.removeprefix("#") for name, cell in row.items()}
            for line, row in rows.items()
        }
    if layout.site != CANVAS:
        return rows
    students: dict[int, Row] = {}
    for line, row in rows.items():
        plain = {squash(name): squash(cell) for name, cell in row.items()}
        is_preamble = not (plain["id"] or plain["section"])
        name = plain.get("student") or plain.get("lastname", "") + plain.get("firstname", "")
        # The name may be translated, but the login is always a long random code.
        is_test = name in ("studenttest", "teststudent") or re.fullmatch(
            r"[0-9a-f]{32,}", plain.get("sisloginid", "")
        )
        if plain.get("sisuserid") or not (is_preamble or is_test):
            students[line] = row
    return students


def id_columns(layout: Layout, rows: list[Row]) -> list[str]:
    """The columns that could serve as ids, best first."""
    known = [name for plain in ID_COLUMNS if (name := column(layout.header, plain))]
    if layout.site != WORKSHEET:
        return known
    known = [name for name in known if squash(name) not in ("identifier", *NAME_COLUMNS)]
    emails = [name for name in layout.identity if all("@" in row[name] for row in rows)]
    return [*known, *emails, layout.header[0]]


def column(header: list[str], plain: str) -> str:
    """The heading that `squash` turns into `plain`, if there is one."""
    return next((name for name in header if squash(name) == plain), "")


def _site(header: list[str]) -> str:
    plain = set(map(squash, header))
    if {"id", "section"} <= plain and plain & {"student", "lastname"}:
        return CANVAS
    if "endoflineindicator" in plain:
        return BRIGHTSPACE
    if "username" in plain and plain & {"lastaccess", "availability"}:
        return BLACKBOARD
    return MOODLE if {"idnumber", "emailaddress"} <= plain else ""


def worksheet_columns(assignment: Assignment) -> Columns:
    """The last roster's columns, which are blank unless it was Moodle's worksheet."""
    rows = [each.roster for each in assignment.students if each.listed]
    return (assignment.layout.site == WORKSHEET and find_columns(rows)) or Columns()


def find_columns(rows: Sequence[Row]) -> Columns | None:
    """The columns, if these are a worksheet's rows. In another language, their cells tell."""
    if not rows or not all(row and PARTICIPANT.fullmatch(next(iter(row.values()))) for row in rows):
        return None
    header = list(rows[0])
    english = {name.casefold(): name for name in header}
    named = Columns(*(english.get(name, "") for name in ENGLISH))
    if named.grade and named.graded:
        return named
    cells = {name: {row.get(name, "") for row in rows} for name in header}
    times = [name for name in header if all(map(TIME.fullmatch, cells[name]))]
    for place in range(len(header) - 1, 2, -1):
        maximum, *others = cells[header[place]]
        later = [name for name in times if header.index(name) > place]
        if as_number(maximum) is not None and not others and len(later) >= 2:
            # Moodle gives the opening, due and cut-off dates together, or none of them.
            dates = header[max(place - 4, 0) : place - 1]
            has_dates = all(TIME.fullmatch(cell or "-") for name in dates for cell in cells[name])
            status, due = (header[place - 5], dates[1]) if has_dates else (header[place - 2], "")
            return Columns(status, due, header[place - 1], header[place], *later[:2])
    return None


@cache
def read_time(text: str) -> datetime | None:
    """A time as Moodle spells it, alone or after a colon, as in a status with an extension.

    >>> print(read_time("lundi 5 octobre 2026, 21:15"), read_time("5 October 2026, 12:15 AM"))
    2026-10-05 21:15:00 2026-10-05 00:15:00
    >>> print(read_time("5 brumaire 2026, 21:15"), read_time("05/10/2026 21:15"))
    None None
    """
    words = re.findall(r"[^\W\d]+|\d+:[\d:]+|\d+", text.rpartition(": ")[2].casefold())
    months = [word for word in words if _names().month(word)]
    if len(months) != 1 or ":" not in "".join(words):
        return None
    try:
        return parser.parse(" ".join(words), _names(), fuzzy=True, ignoretz=True)
    except (ValueError, OverflowError):
        return None


@cache
def _names() -> parser.parserinfo:
    names = [get_month_names("wide", locale=language) for language in LANGUAGES]

    class Names(parser.parserinfo):
        MONTHS = [tuple(each[month].split()[-1] for each in names) for month in range(1, 13)]  # noqa: RUF012

    return Names()
