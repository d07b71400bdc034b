"""Each file reaches its owner, and the right one of several is marked."""

import json
import os
import re
from pathlib import Path

import pytest

from mlr_teach.homework.collecting import uploads


def export(name):
    return (Path(__file__).with_name("sites") / f"{name}.csv").read_text(encoding="utf-8")


def test_each_fault_is_reported_for_its_student_and_stops_nothing(course, monkeypatch):
    monkeypatch.setattr(uploads, "MOST_MEGABYTES", 1)
    course.assign("fine\nabsent\ncut\nhuge\ntwice\nunrun\ncopier\nother\nzipper\nphoto")

    def work(id, **answers):
        return json.dumps(course.work(id, personal=True, **answers))

    files = {
        "a/b/Untitled.ipynb": work("fine"),
        "a/.ipynb_checkpoints/Untitled-checkpoint.ipynb": work("fine", slope=99),
        "__MACOSX/._absent.ipynb": "litter",
        "../half.ipynb": work("cut")[:900],
        "big.ipynb": work("huge") + " " * 10**6,
        "twice (1).ipynb": work("twice"),
        "twice.ipynb": course.read("students/twice.ipynb"),
        "unrun.ipynb": course.read("students/unrun.ipynb"),
        "hw1_copier.ipynb": work("fine"),
        "other.ipynb": '{"cells": []}',
        "work.zip": course.zipped({"x.ipynb": work("zipper")}),
        "photo.pdf": "%PDF-1.4",
        "mystery.ipynb": "[" * 100_000,
    }
    printed = course.grade(course.hand_in("all.zip", course.zipped(files), "download"))

    assert {id: (row["status"], row["total"]) for id, row in course.grades().items()} == {
        "fine": ("pending", "2"),
        "absent": ("missing, pending", "0"),
        "cut": ("corrupt, pending", "0"),
        "huge": ("oversized, pending", "0"),
        "twice": ("duplicate, pending", "2"),
        "unrun": ("never run, pending", "0"),
        "copier": ("classmate's notebook, pending", "0"),
        "other": ("wrong notebook, pending", "0"),
        "zipper": ("pending", "2"),
        "photo": ("no notebook, pending", "0"),
    }
    assert "not marked: mystery.ipynb" in printed
    assert "fine" not in course.read("feedback/copier.txt")


@pytest.mark.parametrize("personal", [False, True])
@pytest.mark.parametrize(
    "name", ["STAT_101_hw1_{}.ipynb", "stat_101_2026_{}.ipynb", "STAT_101_hw1 ({}).ipynb"]
)
def test_a_course_number_is_not_taken_for_a_student(course, personal, name):
    course.assign("101\n102\n103", "slope")
    for id in ("101", "102", "103"):
        course.hand_in(name.format(id), course.work(id, personal=personal))
    course.grade()
    assert list(course.column("status").values()) == ["graded"] * 3


@pytest.mark.parametrize(
    ("roster", "name"),
    [("moodle-worksheet-anonymous", "Participant"), ("moodle-worksheet", "Quill Alder")],
)
@pytest.mark.parametrize("personal", [False, True])
def test_moodle_work_is_matched_by_participant_id(course, roster, name, personal):
    course.assign(export(roster).replace("Rook Birch", "Quill Alder"), "slope")
    first = course.assignment.students[0].id
    for number, answers in ((5501, {}), (5502, {"slope": 99})):
        work = course.work(first, personal=personal, **answers)
        course.hand_in(f"{name}_{number}_assignsubmission_file/hw1.ipynb", work)
    course.grade()
    copied = "classmate's notebook, pending" if personal else "classmate's id"
    assert list(course.column("status").values()) == ["graded", copied, "missing"]
    assert list(course.column("slope").values()) == ["2", "pending" if personal else "0", "0"]


def test_two_senders_who_cannot_be_told_apart_replace_nothing(course):
    course.assign(exercises="slope")
    for number in (5501, 5502):
        course.hand_in(f"Participant_{number}_assignsubmission_file/x.ipynb", course.work("ada"))
    assert "Nobody's" in course.grade(roster="ada\nbob")
    assert course.uploaded()[1:] == []
    course.set("[files]", '[files]\n"_5501_" = "ada"\n"_5502_" = "bob"')
    course.grade()
    assert course.column("status") == {"ada": "graded", "bob": "classmate's id"}


@pytest.mark.parametrize("roster", ["canvas-export", "moodle-gradebook-export", ""])
@pytest.mark.parametrize(
    "name",
    [
        "hw6_2026_12_22",
        "hw6_4102_12_x",
        "stat_101_2026_final",
        "hw_20261222_101500_b",
        "hw_4102_2026_a",
    ],
)
def test_an_emailed_file_is_not_taken_for_one_of_canvass(course, name, roster):
    course.assign(exercises="slope")
    course.hand_in("birchrook_4102_880002_hw1.ipynb", course.work("0090002"))
    course.hand_in(f"{name}.ipynb", course.work("0090001"), "email")
    course.grade(course.inbox, course.root / "email", roster=roster and export(roster))
    assert course.column("slope")["0090001"] == "2"
    assert "duplicate" not in str(course.column("status"))


def test_a_name_and_a_typed_id_that_disagree_give_neither_student_a_zero(course):
    course.assign(exercises="slope")
    course.hand_in("hw_2026.ipynb", course.work("ada"))
    course.grade(roster="student\nada\n2026")
    assert course.column("status") == {"ada": "missing, pending", "2026": "classmate's id"}


def test_a_mistyped_id_is_marked_on_the_data_that_it_gave(course):
    course.assign(exercises="slope")
    course.hand_in("alderquill_4101_880001_hw1.ipynb", course.work("090O1"))
    course.grade(roster=export("canvas-export"))
    assert (course.column("status")["0090001"], course.column("slope")["0090001"]) == (
        "graded",
        "2",
    )


@pytest.mark.parametrize(
    ("roster", "older", "newer"),
    [
        ("", "a.ipynb", "a-1.ipynb"),
        ("", "a (9).ipynb", "a (10).ipynb"),
        ("canvas-export", "alderquill_4101_999_z.ipynb", "alderquill_4101_1000_a.ipynb"),
        (
            "brightspace-export",
            "61001-72001 - Quill Alder - Oct 5, 2026 940 AM - a.ipynb",
            "61001-72001 - Quill Alder - Oct 5, 2026 1105 PM - a.ipynb",
        ),
        (
            "blackboard-export",
            "Homework 1_qalder_attempt_2026-10-05-09-15-00_z.ipynb",
            "Homework 1_qalder_attempt_2026-10-05-09-15-30_a.ipynb",
        ),
    ],
)
def test_the_newer_of_two_files_with_one_date_is_marked(course, roster, older, newer):
    course.assign(exercises="slope")
    for name, answers in ((newer, {}), (older, {"slope": 99})):
        os.utime(course.hand_in(name, course.work("0090001", **answers)), (1e9, 1e9))
    course.grade(roster=export(roster) if roster else "")
    assert course.column("slope")["0090001"] == "2"


def test_a_sites_own_files_are_not_submissions(course):
    course.assign(exercises="slope")
    for id in ("qalder", "rbirch"):
        course.hand_in(f"Homework 1_{id}_attempt_2026-10-05-09-15-00.txt", "Name: ...")
    course.hand_in("Homework 1_qalder_attempt_2026-10-05-09-15-00_a.ipynb", course.work("0090001"))
    course.hand_in("index.html", "<html>")
    assert "Nobody's" not in course.grade(roster=export("blackboard-export"))
    assert list(course.column("status").values()) == ["graded", "missing", "missing"]


@pytest.mark.parametrize("kind", ["ipynb", "pdf", "docx", "rar"])
def test_a_file_that_is_nobodys_holds_back_the_zeros(course, kind):
    course.assign(exercises="slope")
    contents = course.work("adda") if kind == "ipynb" else course.zipped({"word/a.xml": "<a/>"})
    printed = course.grade(course.hand_in(f"Untitled.{kind}", contents), roster="ada\nbob")
    assert f"not marked: Untitled.{kind}\n" in printed
    assert course.uploaded()[1:] == []
    course.set("[files]", '[files]\nUntitled = ""')
    course.grade()
    assert course.uploaded()[1:] == [["ada", "0"], ["bob", "0"]]


@pytest.mark.parametrize(("owner", "grades"), [("0090003", ["5", "5", "5"]), ("", ["5", "5", "0"])])
def test_a_line_under_files_takes_no_classmates_file_of_that_name(course, owner, grades):
    course.assign(exercises="slope")
    course.hand_in("alderquill_4101_880001_hw1.ipynb", course.work("0090001"))
    emails = [course.hand_in("hw1.ipynb", course.work(id), id) for id in ("0090002", "typo")]
    course.grade(course.inbox, *emails, roster=export("canvas-export"))
    course.set("[files]", f'[files]\n"hw1" = "{owner}"')
    assert "the files of several people" in course.grade(status=1)
    course.set('"hw1" =', '"hw1.ipynb" =')
    course.grade()
    assert [row[-1] for row in course.uploaded()[1:]] == grades


@pytest.mark.parametrize("times", [0, 1, 2])
def test_a_download_zipped_again_or_left_in_a_folder_is_read_whole(course, monkeypatch, times):
    monkeypatch.setattr(uploads, "MOST_FILES_IN_A_STUDENTS_ZIP", 2)
    course.assign(exercises="slope")
    twice = course.zipped({"work.zip": course.zipped({"a.ipynb": course.work("0090001")})})
    crowded = course.zipped({"b.csv": "1" * 2000, "c.csv": "", "a.ipynb": course.work("0090002")})
    files = {"alderquill_4101_880001_a.zip": twice, "birchrook_4102_880002_a.zip": crowded}
    download = course.zipped(files | {"cedarsøl_4103_880003_a.pdf": "%PDF-1.4"})
    for _ in range(times):
        download = course.zipped({"again.zip": download})
    course.hand_in("submissions.zip", download)
    assert "Nobody's" not in course.grade(roster=export("canvas-export"))
    assert list(course.column("slope").values()) == ["2", "2", "pending"]
    assert "A .zip file that cannot be shown" in course.read("written.html")


@pytest.mark.parametrize("first", ["", "carl\n0090001", "qalder\nrbirch\nscedar"])
def test_marks_given_before_the_right_roster_follow_their_student(course, first):
    course.assign()
    course.hand_in(
        "alderquill_4101_880001_hw1.ipynb", course.work("qalder" if "q" in first else "0090001")
    )
    course.grade(roster=first)
    [id] = [id for id, mark in course.column("why").items() if mark == "pending"]
    course.type(id, why="3")
    course.grade(roster=export("canvas-export"))
    assert [row[-1] for row in course.uploaded()[1:]] == ["5", "0", "0"]
    assert len(course.grades()) == len(list(course.hw.glob("feedback/*"))) == 3


def test_a_wrong_source_is_refused(graded):
    assert "holds the assignment itself" in graded.grade(graded.root, status=1)
    assert "files that mlr wrote" in graded.grade(graded.hw / "private/solutions", status=1)
    assert "no folder or zip" in graded.grade(graded.root / "nowhere", status=1)
    cut = graded.hand_in("cut.zip", graded.zipped({"a": "b"})[:30], "download")
    assert "not a whole zip" in graded.grade(cut, status=1)


def test_last_weeks_download_is_refused_whole(graded):
    notebooks = {f"{id}.ipynb": json.dumps(graded.work(id)) for id in ("ada", "bob")}
    files = {
        name: text.replace(graded.assignment.code, "homework-" + "0" * 16)
        for name, text in notebooks.items()
    }
    before = graded.snapshot()
    download = graded.hand_in("old.zip", graded.zipped(files), "download")
    assert "for another homework" in graded.grade(download, status=1)
    assert graded.snapshot() == before


def test_the_test_students_work_holds_nobody_back_but_the_wrong_export_does(course):
    course.assign(exercises="slope")
    course.hand_in("studenttest_4199_880009_hw1.ipynb", course.work("x"))
    course.grade(roster=export("canvas-export"))
    assert course.uploaded()[1:] == []
    course.hand_in("alderquill_4101_880001_hw1.ipynb", course.work("0090001"))
    course.grade()
    assert [row[-1] for row in course.uploaded()[1:]] == ["5", "0", "0"]


def test_downloading_a_file_again_does_not_make_it_the_newest(course):
    course.assign(exercises="slope")
    os.utime(first := course.hand_in("ada.ipynb", course.work("ada", slope=99)), (1e9, 1e9))
    os.utime(course.hand_in("emailed.ipynb", course.work("ada")), (1.1e9, 1.1e9))
    course.grade()
    first.touch()
    course.grade()
    assert course.column("slope") == {"ada": "2"}


def test_someone_who_leaves_the_roster_keeps_what_was_typed_for_them(graded):
    graded.type("eve", comment="Handed in on paper.")
    graded.grade(roster="ada\nbob\nfay")
    graded.grade(roster="ada")
    assert graded.column("comment") == {"ada": "", "bob": "", "eve": "Handed in on paper."}
    assert graded.uploaded()[1:] == []


@pytest.mark.parametrize("kind", ["ipynb", "jpg"])
def test_a_file_that_is_nobodys_holds_back_all_who_could_gain_by_it(course, kind):
    course.assign(exercises="slope why")
    for id in ("ada", "bob"):
        course.hand_in(f"{id}.ipynb", course.work(id, ""))
    course.hand_in(f"IMG.{kind}", course.work("adda") if kind == "ipynb" else b"\xff\xd8\xff")
    course.grade(roster="ada\nbob")
    course.type("ada", why="0")
    course.type("bob", why="3")
    course.grade()
    assert course.uploaded()[1:] == [["bob", "5"]]
    course.set("[files]", '[files]\nIMG = "ada"')
    course.grade()
    assert course.column("why")["ada"] == "pending"


def test_the_roster_and_the_posted_notebook_may_lie_among_the_submissions(course):
    course.assign(exercises="slope")
    course.hand_in("ada.ipynb", course.work("ada"))
    course.hand_in("hw1.ipynb", course.read("hw1.ipynb"))
    course.grade(course.inbox, "--roster", course.hand_in("class.csv", "ada\nbob"))
    assert course.uploaded()[1:] == [["ada", "2"], ["bob", "0"]]


def test_an_email_under_a_neighbours_id_gives_neither_student_a_grade(course):
    course.assign(exercises="slope")
    course.hand_in("hw1.ipynb", course.work("1002", slope=99))
    course.hand_in("hw1 (1).ipynb", course.work("1002"))
    course.grade(roster="1002\n1003")
    assert course.uploaded()[1:] == []
    course.set("[files]", '[files]\n"hw1 (1)" = "1003"')
    course.grade()
    assert course.uploaded()[1:] == [["1002", "0"], ["1003", "2"]]


@pytest.mark.parametrize("personal", [False, True])
def test_work_sent_in_by_a_friend_is_no_zero_until_a_person_types_one(course, personal):
    course.assign(export("canvas-export"), "slope pair")
    course.hand_in("alderquill_4101_880001_a.ipynb", course.work("0090002", personal=personal))
    course.grade()
    assert "4102" not in [row[1] for row in course.uploaded()]
    course.type("0090002", slope="0")
    course.grade()
    assert {row[1]: row[-1] for row in course.uploaded()}["4102"] == "0"


@pytest.mark.parametrize(
    ("roster", "old", "new"),
    [
        ("canvas-export", "009000", "9000"),
        ("canvas-export", "0090003,scedar", "0090033,sbirch"),
        ("moodle-worksheet", 'Cedar",scedar@', 'Birch",sbirch@'),
        ("blackboard-export", "009000", "9000"),
        ("blackboard-export", "0090003", "0090033"),
        ("brightspace-export", "0090003", "0090033"),
    ],
)
def test_marks_follow_a_student_whose_id_changes(course, roster, old, new):
    course.assign(exercises="slope")
    course.hand_in("a.ipynb", course.work("qalder"))
    course.grade(roster=export(roster))
    course.type(list(course.grades())[2], slope="2", comment="On paper.")
    assert old in export(roster)
    course.grade(roster=export(roster).replace(old, new))
    assert list(course.column("slope").values())[::2] == ["2", "2"]
    assert len(course.grades()) == 3 and "Not on the roster" not in str(course.column("notes"))


@pytest.mark.parametrize(
    ("typed", "status"),
    [
        ("https://example.org/my-notebook", "no notebook, pending"),
        ("There is no student submission text data for this assignment.", "missing"),
    ],
)
def test_what_was_typed_into_blackboards_box_is_work(course, typed, status):
    course.assign(exercises="slope")
    course.hand_in("hw_rbirch_attempt_2026-10-05-09-15-00_a.ipynb", course.work("0090002"))
    receipt = f"Name: Quill Alder\r\n\r\nSubmission Field:\r\n{typed}\r\n\r\nComments:\r\n"
    course.hand_in("hw_qalder_attempt_2026-10-05-09-15-00.txt", receipt)
    course.grade(roster=export("blackboard-export"))
    assert course.column("status")["0090001"] == status
    page = course.read("written.html")
    assert (typed in page) == ("pending" in status) and "Quill" not in page


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("groupa_4101_880001_a.ipynb", "0090001, 0090002"),
        ("birchrook_9999_880002_a.ipynb", "0090002"),
        (".a.ipynb.icloud", ""),
    ],
)
def test_a_student_whose_work_is_in_sight_gets_no_zero(course, name, typed):
    course.assign(exercises="slope")
    course.hand_in("cedarsøl_4103_880003_a.ipynb", course.work("0090003"))
    course.hand_in(name, course.work(typed) if typed else "stand-in")
    course.grade(roster=export("canvas-export"))
    assert course.column("status")["0090002"] == "missing, pending"


def test_an_early_email_gives_the_rest_of_the_class_no_zero(course):
    course.assign(exercises="slope")
    course.hand_in(".ipynb", course.work("0090001"))
    assert "No download" in course.grade(roster=export("canvas-export"))
    assert [row[-1] for row in course.uploaded()[1:]] == ["5"]


def test_marks_wait_for_a_student_who_drops_and_returns_under_another_id(course):
    course.assign(exercises="slope")
    course.hand_in("birchrook_4102_880002_a.ipynb", course.work("0090002"))
    course.grade(roster=(roster := export("canvas-export")))
    course.type("0090001", slope="1")
    course.grade(roster=roster.replace('"Alder, Quill",4101,0090001,qalder', "Elm,4109,9,elm"))
    course.grade(roster=roster.replace("0090001", "0090011"))
    assert course.uploaded()[1][1::4] == ["4101", "2.5"]


def test_a_stray_document_holds_back_only_those_who_have_nothing_for_an_answer(course):
    course.assign()
    course.hand_in("ada.ipynb", course.work("ada", slope=99))
    course.hand_in("bob.ipynb", course.work("bob", slope=..., written="In the photograph."))
    course.hand_in("syllabus.pdf", "%PDF-1.4")
    course.grade(roster="ada\nbob\neve")
    course.type("ada", why="1")
    course.type("bob", why="0", slope="2")
    printed = course.grade()
    assert course.uploaded()[1:] == [["ada", "1"]]
    assert "nobody's may be" in course.column("notes")["bob"]
    course.set("[files]", "[files]\n" + re.search(r'"syllabus.pdf" = ""', printed)[0])
    course.grade()
    assert course.uploaded()[1:] == [["ada", "1"], ["bob", "2"], ["eve", "0"]]


@pytest.mark.parametrize("name", ["ada.ipynb", "ada"])
@pytest.mark.parametrize("target", ["elsewhere/a.ipynb", "elsewhere", "gone"])
def test_a_symbolic_link_is_named_and_is_neither_followed_nor_a_zero(course, name, target):
    course.assign(exercises="slope")
    course.hand_in("a.ipynb", course.work("ada"), "elsewhere")
    (course.inbox / name).symlink_to(course.root / target)
    assert f"{name} was not marked (symbolic link)" in course.grade(roster="ada\nbob")
    assert course.uploaded()[1:] == [["bob", "0"]]
    (course.inbox / name).unlink()
    course.hand_in("ada.ipynb", course.work("ada"))
    course.grade()
    assert course.uploaded()[1:] == [["ada", "2"], ["bob", "0"]]


def test_a_photograph_that_only_lies_beside_a_notebook_may_be_anothers(course):
    course.assign(exercises="slope")
    course.hand_in("emails/ada.ipynb", course.work("ada"))
    course.hand_in("emails/IMG.jpg", b"\xff\xd8\xff")
    course.hand_in("a.zip", course.zipped({"a.ipynb": course.work("eve"), "p.jpg": "\xff"}))
    printed = course.grade(roster="ada\nbob\neve")
    assert "emails/IMG.jpg is taken to be" in printed and "p.jpg" not in printed
    assert course.uploaded()[1:] == [["ada", "2"], ["eve", "2"]]
    course.set("[files]", '[files]\nIMG = "ada"')
    course.grade()
    assert course.uploaded()[1:] == [["ada", "2"], ["bob", "0"], ["eve", "2"]]
