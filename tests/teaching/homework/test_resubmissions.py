"""The newest attempt counts, with the files that belong to it."""

import hashlib
import os

import pytest
from nbformat import v4

from tests.teaching.homework.test_matching import export

ID = "0090001"
ROSTERS = {"Canvas": "canvas-export", "Moodle": "moodle-gradebook-export"}
ROSTERS["Blackboard"] = "blackboard-export"


def download(course, site, attempt, files):
    """Grade a download that holds this attempt."""

    def name(place, file):
        return {
            "Canvas": f"alderquill_4101_8800{attempt}{place}_{file}",
            "Moodle": f"Quill Alder_5501_assignsubmission_file/{file}",
            "Blackboard": f"Homework 1_qalder_attempt_2026-10-05-09-1{attempt}-00_{file}",
        }[site]

    named = {name(place, file): each for place, (file, each) in enumerate(files.items())}
    path = course.hand_in(f"{attempt}.zip", course.zipped(named, attempt), "downloads")
    return course.grade(path, roster=export(ROSTERS[site]))


def shown(course, *photos):
    page = course.shown()[""]
    return [hashlib.sha256(photo).hexdigest()[:20] in page for photo in photos]


OLD, NEW, KEPT = (b"\xff\xd8\xff" + name for name in (b"old", b"new", b"kept"))


@pytest.mark.parametrize("site", ROSTERS)
def test_a_newer_notebook_wins_though_it_has_less_in_it(course, site):
    course.assign()
    download(course, site, 1, {"a.ipynb": course.work(ID, "An early proof.", slope=99)})
    download(course, site, 2, {"a.ipynb": course.work(ID, "")})
    assert course.column("slope")[ID] == "2"
    assert "An early proof." in course.shown()["why"]
    download(course, site, 3, {"a.ipynb": course.work(ID, slope=99)})
    assert course.column("slope")[ID] == "0"


@pytest.mark.parametrize("newer", ["blank", "cut short"])
def test_a_newer_file_with_nothing_to_mark_goes_to_a_person(course, newer):
    course.assign(exercises="slope")
    download(course, "Canvas", 1, {"a.ipynb": course.work(ID, slope=99)})
    download(
        course,
        "Canvas",
        2,
        {"a.ipynb": course.read("hw1.ipynb")[: 900 if "cut" in newer else None]},
    )
    assert course.column("slope")[ID] == "pending"


def test_an_email_and_a_download_cannot_be_put_in_order(course):
    course.assign(exercises="slope")
    os.utime(course.hand_in("emailed.ipynb", course.work(ID)), (1e9, 1e9))
    course.grade()
    download(course, "Canvas", 1, {"a.ipynb": course.work(ID, slope=99)})
    assert course.column("slope")[ID] == "pending"


@pytest.mark.parametrize("site", ROSTERS)
def test_a_replaced_photograph_goes(course, site):
    course.assign()
    work = course.work(ID, "")
    download(course, site, 1, {"a.ipynb": work, "1.jpg": KEPT, "2.jpg": OLD})
    download(course, site, 2, {"a.ipynb": work, "1.jpg": KEPT, "better.jpg": NEW})
    assert shown(course, OLD, NEW, KEPT) == [False, True, True]
    download(course, site, 1, {"a.ipynb": work, "1.jpg": KEPT, "2.jpg": OLD})  # by mistake
    assert shown(course, OLD, NEW, KEPT) == [False, True, True]


def test_a_photograph_sent_alone_replaces_only_its_namesake(course):
    course.assign()
    download(course, "Canvas", 1, {"a.ipynb": course.work(ID), "p.jpg": OLD, "q.jpg": KEPT})
    download(course, "Canvas", 2, {"p-1.jpg": NEW})
    assert shown(course, OLD, NEW, KEPT) == [False, True, True]


@pytest.mark.parametrize("site", ROSTERS)
@pytest.mark.parametrize("again", [{"p-1.jpg": KEPT}, {}])
def test_the_same_work_again_reopens_nothing(course, site, again):
    def run_at(address):
        notebook = course.work(ID)
        outputs = [v4.new_output("stream", text=f"<Line2D at {address}>")]
        cell = v4.new_code_cell("plot()", outputs=outputs)
        return notebook.add(cell, after=notebook.cell("written"))

    course.assign()
    download(course, site, 1, {"a.ipynb": run_at("0x1"), "p.jpg": KEPT})
    course.type(ID, why="3", slope="1")
    download(course, site, 2, {"a-1.ipynb": run_at("0x2"), **again})
    assert (course.column("total")[ID], course.uploaded()[1][-1]) == ("4", "4")


def test_a_mark_for_unrecorded_working_is_reopened_when_the_working_changes(course):
    course.assign(exercises="slope")
    notebook = course.work(ID, slope=...)
    notebook.cell("work")["source"] = "# stuck"
    download(course, "Canvas", 1, {"a.ipynb": notebook})
    course.type(ID, slope="0")
    notebook.cell("work")["source"] = "print(3.9)"
    download(course, "Canvas", 2, {"a.ipynb": notebook})
    assert course.column("slope")[ID] == "pending"


@pytest.mark.parametrize("site", ROSTERS)
def test_a_newer_attempt_that_is_a_printout_is_looked_at(course, site):
    course.assign(exercises="slope")
    download(course, site, 1, {"a.ipynb": course.work(ID, slope=99), "p.jpg": KEPT})
    assert course.column("slope")[ID] == "0"
    download(course, site, 2, {"a.pdf": "%PDF-1.4"})
    assert course.column("slope")[ID] == "pending"


@pytest.mark.parametrize(("first_saved", "points"), [({}, "pending"), ({"slope": 99}, "0")])
def test_emails_may_be_saved_in_any_order(course, first_saved, points):
    course.assign(exercises="slope")
    os.utime(course.hand_in("hw1.ipynb", course.work("ada", **first_saved)), (1e9, 1e9))
    course.hand_in("hw1 (1).ipynb", course.work("ada", slope=99))
    course.grade()
    assert course.column("slope") == {"ada": points}


def test_an_email_that_was_saved_before_the_download_reopens_a_mark(course):
    course.assign()
    download(course, "Canvas", 1, {"a.ipynb": course.work(ID, "A draft.")})
    course.type(ID, why="1", slope="1")
    os.utime(course.hand_in("emailed.ipynb", course.work(ID, "A whole proof.")), (1e9, 1e9))
    course.grade()
    assert (course.column("slope")[ID], course.column("why")[ID]) == ("1", "pending")


@pytest.mark.parametrize("name", ["a.odt", "a.ipynb"])
def test_a_mark_for_a_file_of_another_kind_is_reopened_when_the_file_changes(course, name):
    def hand_in(attempt, words):
        own_notebook = v4.new_notebook(cells=[v4.new_markdown_cell(words)])
        download(course, "Canvas", attempt, {name: words if name == "a.odt" else own_notebook})
        return course.column("why")[ID]

    course.assign(exercises="why")
    hand_in(1, "A draft.")
    course.type(ID, why="1")
    assert (hand_in(2, "A draft."), hand_in(3, "A whole proof.")) == ("1", "pending")


@pytest.mark.parametrize("slopes", [({}, {"slope": 99}), ({"slope": 99}, {})])
def test_moodle_downloads_with_one_date_are_in_no_order(course, slopes):
    course.assign(exercises="slope")
    folder = "Quill Alder_5501_assignsubmission_file"
    for name, slope, photo in zip(("a.zip", "b.zip"), slopes, (NEW, OLD), strict=True):
        files = {f"{folder}/a.ipynb": course.work(ID, **slope), f"{folder}/p.jpg": photo}
        course.hand_in(name, course.zipped(files))
        course.grade(course.inbox / name, roster=export(ROSTERS["Moodle"]))
    assert course.column("slope")[ID] == "pending"
    assert shown(course, OLD, NEW) == [True, True]


def test_a_photograph_that_is_taken_back_on_moodle_goes_and_raises_no_doubt(course):
    course.assign()
    kept = {"a.ipynb": course.work(ID, slope=99), "1.jpg": KEPT}
    download(course, "Moodle", 1, kept | {"2.jpg": OLD})
    download(course, "Moodle", 2, kept)
    assert shown(course, OLD, KEPT) == [False, True] and course.column("slope")[ID] == "0"
