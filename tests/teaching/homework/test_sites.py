"""The files that go back to each course site."""

import csv
import json
import zipfile

import pytest

from tests.teaching.homework.test_matching import export

FRENCH = export("moodle-worksheet-french")


def table(name):
    return list(csv.reader(export(name).splitlines()))


def hand_in_and_mark(course, roster, names):
    """The first student earns 5 and the second 3.5, as in the sites' example files."""
    course.assign()
    for n, name in enumerate(names, start=1):
        course.hand_in(name, course.work(f"009000{n}", written="```\n<script>"))
    course.grade(roster=export(roster))
    for id, mark in zip(course.grades(), ("3", "1.5"), strict=False):
        course.type(id, why=mark)
    return course.grade()


CANVAS = ["alderquill_4101_880001_hw1.ipynb", "birchrook_LATE_4102_880002_hw1-1.ipynb"]


def test_canvas(course):
    hand_in_and_mark(course, "canvas-export", CANVAS)
    assert course.uploaded() == table("canvas-import")
    returned = course.returned()
    assert list(returned) == [name.partition("hw1")[0] + "feedback.ipynb" for name in CANVAS]
    [cell] = json.loads(returned["alderquill_4101_880001_feedback.ipynb"])["cells"]
    assert cell["source"] == f"``````text\n{course.read('feedback/0090001.txt')}``````"


def test_canvas_with_split_names(course):
    hand_in_and_mark(course, "canvas-export-split-names", CANVAS)
    header, first, *others = course.uploaded()
    assert header == table("canvas-export-split-names")[0]
    assert (first, len(others)) == (
        ["Alder", "Quill", "4101", "0090001", "qalder", "Section A", "5"],
        2,
    )


def test_another_homeworks_column_is_never_filled(course):
    course.assign()
    printed = course.grade(roster=export("canvas-export").replace("Homework 1", "Homework 11"))
    assert "a new column" in printed
    assert [row[-1] for row in course.uploaded()[:2]] == ["hw1", "5"]
    course.set('column = ""', 'column = "Homework 11"')
    course.grade()
    assert course.uploaded()[0][-1] == "Homework 11 (70011)"
    course.set("Homework 11", "Homewrk 11")
    assert "Did you mean" in course.grade(status=1)


def test_brightspace(course):
    names = [
        f"6100{n}-72001 - {who} - Oct 5, 2026 915 AM - a.ipynb"
        for n, who in enumerate(["Quill Alder", "Rook Birch"])
    ]
    hand_in_and_mark(course, "brightspace-export", names)
    assert course.uploaded()[:3] == table("brightspace-import")


def test_blackboard(course):
    names = [f"Homework 1_{id}_attempt_2026-10-05-09-15-00_a.ipynb" for id in ("qalder", "rbirch")]
    hand_in_and_mark(course, "blackboard-export", names)
    assert course.uploaded()[:3] == table("blackboard-import")


def test_moodles_gradebook(course):
    names = [
        "Quill Alder_5501_assignsubmission_file/a.ipynb",
        "Rook Birch_5502_assignsubmission_file_a.ipynb",
    ]
    hand_in_and_mark(course, "moodle-gradebook-export", names)
    assert course.uploaded()[:2] == [
        ["Email address", "Assignment: Homework 1 (Real)"],
        ["qalder@example.org", "5"],
    ]
    assert "Set it to 5 on the site" in course.grade()
    assert [name.split("_")[1] for name in course.returned() if "/" in name] == ["5501", "5502"]


def test_a_french_worksheet_is_filled_in_scaled_and_judged_for_lateness(course):
    course.assign(exercises="slope")
    course.hand_in("Quill Alder_5501_assignsubmission_file/a.ipynb", course.work("qalder"))
    course.set("# due = 2030-10-07 23:59:00", "due = 2026-10-05")
    course.set("late_percent_a_day = 0", "late_percent_a_day = 12.5")
    assert "scaled from 2" in course.grade(roster=FRENCH)
    header, first, second = (row[:-1] for row in csv.reader(FRENCH.splitlines()))
    first[4], second[4] = "17,5", "0"
    assert course.uploaded() == [header, first, second]
    assert "as a mark out of 20." in course.read("feedback/qalder@example.org.txt")


@pytest.mark.parametrize("old_worksheet_again", [False, True])
def test_a_resubmission_does_not_take_the_time_of_the_work_before_it(course, old_worksheet_again):
    course.assign(exercises="slope")
    name, id = "Quill Alder_5501_assignsubmission_file/a.ipynb", "qalder@example.org"
    worksheet = export("moodle-worksheet")
    course.hand_in(name, course.work(id, slope=0))
    course.set("# due = 2030-10-07 23:59:00", "due = 2026-10-05")
    course.set("late_percent_a_day = 0", "late_percent_a_day = 10")
    course.grade(roster=worksheet)
    course.hand_in(name.replace("/", "_"), course.work(id, slope=0))  # downloaded without folders
    course.grade()
    assert "pending" not in course.column("status")[id]

    course.hand_in(name, course.work(id))
    assert "The work has changed" in course.grade(roster=worksheet * old_worksheet_again)
    assert "Participant 5501" not in [row[0] for row in course.uploaded()]
    course.grade(roster=worksheet.replace("5 October 2026, 9:15", "7 October 2026, 9:15"))
    assert course.column("total")[id] == "1.6"
    assert course.uploaded()[1][::4] == ["Participant 5501", "4", "-"]


@pytest.mark.parametrize(
    ("on_site", "slope", "expected"),
    [
        ("EX", "right", None),
        ("N/A", None, None),
        ("4", None, None),
        ("4.00", 99, None),
        ("B+", None, None),
        ("6", "right", None),
        ("2.5", "right", None),
        ("C", "right", None),
        ("0", "right", None),
        ("0", "late", "5"),
        ("5.00", "right", "5"),
        ("", None, "0"),
    ],
)
def test_a_grade_that_the_site_has_is_not_lost(course, on_site, slope, expected):
    course.assign(exercises="slope")
    course.hand_in("birchrook_4102_880002_a.ipynb", course.work("0090002"))
    if slope:
        name = CANVAS[0].replace("_", "_LATE_", slope == "late")
        course.hand_in(name, course.work("0090001", **{"slope": slope} if slope == 99 else {}))
    roster = export("canvas-export").replace("qalder,Section A,", f"qalder,Section A,{on_site}")
    printed = course.grade(roster=roster)
    assert {row[1]: row[-1] for row in course.uploaded()}.get("4101") == expected
    assert (f"keeps the site's {on_site!r}" in printed) == (expected is None)
    assert f"grades of {len(course.uploaded()) - 1} of 3" in printed


def test_a_grade_that_came_from_here_can_be_lowered(course):
    course.assign(exercises="slope")
    course.hand_in(CANVAS[0], course.work("0090001"))
    course.grade(roster=export("canvas-export"))
    course.type("0090001", adjustment="-1")
    course.grade(
        roster=export("canvas-export").replace("qalder,Section A,", "qalder,Section A,5.00")
    )
    assert course.uploaded()[1][-1] == "2.5"


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.zip", b"PK"), ("a.PDF", b"%PDF"), ("a.png", b"\x89PNG"), ("a.docx", b"")],
)
def test_canvas_feedback_is_of_the_kind_of_the_file_that_it_answers(course, name, start):
    course.assign(exercises="slope")
    contents = course.zipped({"a.ipynb": course.work("0090001")}) if "zip" in name else "%PDF"
    course.hand_in(f"alderquill_4101_880001_{name}", contents)
    course.grade(roster=export("canvas-export"))
    course.type("0090001", slope="1", comment="Costs $5 or $x^{")
    printed = course.grade()
    with zipfile.ZipFile(course.hw / "upload/feedback.zip") as archive:
        [found] = archive.namelist()
        assert archive.read(found).startswith(start)
    expected = f"alderquill_4101_880001_feedback{name[1:].lower()}"
    assert found == (expected if start else "send-yourself/0090001.txt")
    assert "grades of 3 of 3 students, and feedback for 1." in printed
    assert ("0090001.txt" in printed) == (not start)


def test_an_open_extension_is_not_uploaded_as_a_zero(graded):
    graded.set("[extensions]", "[extensions]\neve = 2999-01-01")
    graded.grade()
    assert graded.uploaded()[1:] == []


@pytest.mark.parametrize("name", ["canvas-export", "canvas-export-split-names"])
@pytest.mark.parametrize("called", ["Test", "Étudiant"])
def test_the_test_student_is_not_enrolled(course, name, called):
    course.assign(export(name).replace("Test", called), "slope")
    assert [each.id for each in course.assignment.students] == ["0090001", "0090002", "0090003"]


def test_a_late_photograph_makes_the_work_late(course):
    course.assign()
    course.hand_in(CANVAS[0], course.work("0090001"))
    course.hand_in("alderquill_LATE_4101_880009_proof.pdf", "%PDF-1.4")
    course.grade(roster=export("canvas-export"))
    assert course.column("status")["0090001"] == "late, pending"


@pytest.mark.parametrize("title", ["Homework 1: Lines", "HW 01 - Lines", "Homework 1 (lines)"])
def test_a_column_with_a_subtitle_is_found_with_its_excusals(course, title):
    course.assign(exercises="slope")
    course.hand_in(CANVAS[0], course.work("0090001"))
    roster = export("canvas-export").replace("Homework 1", title)
    course.grade(roster=roster.replace("rbirch,Section A,", "rbirch,Section A,EX"))
    assert [row[-1] for row in course.uploaded()] == [f"{title} (70011)", "5", "0"]


def test_canvas_is_told_the_maximum_if_the_export_has_lost_it(course):
    course.assign(exercises="slope")
    course.hand_in(CANVAS[0], course.work("0090001"))
    header, _, _, *students = export("canvas-export").splitlines()
    course.grade(roster="\n".join([header, *students]))
    assert [row[::5] for row in course.uploaded()[1:3]] == [
        ["Points Possible", "2"],
        ["Alder, Quill", "2"],
    ]


def test_a_canvas_export_may_be_sorted(course):
    course.assign(exercises="slope")
    course.hand_in(CANVAS[0], course.work("0090001"))
    header, *rows = export("canvas-export").splitlines()
    course.grade(roster="\n".join([header, *reversed(rows)]))
    assert [row[-1] for row in course.uploaded()[1:]] == ["0", "0", "5"]


@pytest.mark.parametrize(
    ("roster", "prefixes"),
    [
        ("canvas-export", ["alderquill_4101_880001_", "alderquill_4101_880002_"]),
        ("moodle-gradebook-export", ["Quill Alder_5501_assignsubmission_file/"] * 2),
    ],
)
def test_feedback_does_not_go_to_the_friend_who_sent_the_work_in(course, roster, prefixes):
    course.assign(exercises="slope")
    for prefix, id in zip(prefixes, ("0090001", "0090002"), strict=True):
        course.hand_in(f"{prefix}{id}.ipynb", course.work(id))
    course.set("[files]", '[files]\n"0090002.ipynb" = "0090002"')
    course.grade(roster=export(roster))
    names = [name for name, text in course.returned().items() if "for 0090002" in text]
    assert names == ["send-yourself/0090002.txt"]
