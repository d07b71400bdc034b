import openpyxl
import pytest

from mlr_helpers import InputError
from mlr_teach.homework.people.roster import read_roster

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (201)
,,,,,Manual Posting
    Points Possible,,,,,10.00
"Lovelace, Ada",1001,007,ada,A,8.00
"Gauß, Carl",1002,012,carl,A,
"Student, Test",9999,,5f2a91c,A,
"""
MOODLE = """\
"First name",Surname,"ID number",Institution,Department,"Email address","Course total"
Ada,Lovelace,,,,ada@example.edu,-
Carl,Gauß,12,,,carl@example.edu,-
"""


def ids(tmp_path, text, **options):
    (tmp_path / "roster.csv").write_text(text, encoding="utf-8")
    return list(read_roster(tmp_path / "roster.csv", **options)[1])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("007\n7\nNA\n", ["007", "7", "NA"]),
        ("Student ID\r\n007\r\n\r\n008 \r\n", ["007", "008"]),
        ("ada,,\nbob,,\n", ["ada", "bob"]),
        ("ada", ["ada"]),
        ("Lovelace, Ada\nGauss, Carl\n", ["Lovelace, Ada", "Gauss, Carl"]),
        ('Name\n"Lovelace, Ada"\nGauss, Carl\nEuler\n', ["Lovelace, Ada", "Gauss, Carl", "Euler"]),
        ("Student 1\nStudent 2\n", ["Student 1", "Student 2"]),
        ("Autumn term\nname;id\nAda;007\n", ["007"]),
        (CANVAS, ["007", "012"]),
        (CANVAS.replace("Points Possible", "Mögliche Punkte"), ["007", "012"]),
        (MOODLE, ["ada@example.edu", "carl@example.edu"]),
    ],
)
def test_ids_stay_as_typed(tmp_path, text, expected):
    assert ids(tmp_path, text) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "0 students"),
        ("ada\nbob\nada\n", "Line 3 .* repeats 'ada' from line 1"),
        ("007,Ada\n008,Bob\n", "several columns"),
        ("007;Ada\n008;Bob\n", "several columns"),
        ("Matrikel\n007\n008\n", "'Matrikel' .* a student or a heading"),
        ("Autumn term\nstudent\nada\n", "Line 2 .* looks like a heading"),
        ("id\n1.23E+11\n", "spreadsheet rounded"),
        ("name,id\nLovelace, Ada,007\n", "more cells"),
        ("id,group\n007,A\n,B\n", "Line 3 .* no 'id'"),
        ("ada\nbob\nTotal\n", "does not look like a student"),
    ],
)
def test_a_doubtful_roster_is_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        ids(tmp_path, text)


def test_the_id_column_can_be_named(tmp_path):
    assert ids(tmp_path, CANVAS, id_column="SIS Login ID") == ["ada", "carl"]
    assert ids(tmp_path, "Matrikel\n007\n008\n", id_column="Matrikel") == ["007", "008"]


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Name", "ID"], ["Ada", "007"], ["Bob", 12]):
        book.active.append(row)
    book.save(tmp_path / "roster.xlsx")
    assert list(read_roster(tmp_path / "roster.xlsx")[1]) == ["007", "12"]
