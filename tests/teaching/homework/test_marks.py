"""Nothing that a person types is lost, and nothing doubtful reaches a student."""

import json

import pytest


def test_two_copies_of_the_gradebook_are_both_kept(graded):
    copy = graded.grades()
    graded.type("ada", copy, why="3", comment="Neat.")
    graded.grade()
    graded.type("bob", copy, why="1")
    graded.grade()
    assert graded.column("why") == {"ada": "3", "bob": "1", "eve": "0"}
    assert graded.column("comment")["ada"] == "Neat."


def test_markers_who_disagree_are_shown_both_until_one_decides(graded):
    (graded.root / "marks").mkdir()
    for name, mark in (("ann", "3"), ("ben", "1")):
        row = graded.grades()["ada"] | {"why": mark, "comment": f"From {name}."}
        graded.save_grades([row], path=graded.root / f"marks/{name}.csv")
    graded.grade(graded.root / "marks")
    row = graded.grades()["ada"]
    assert (row["why"], row["comment"]) == ("pending", "From ann.\nFrom ben.")
    assert "ann.csv gave 3 and ben.csv gave 1" in row["notes"]
    assert "ann.csv" not in graded.read("feedback/ada.txt")

    graded.type("ada", why="2")
    graded.grade(graded.root / "marks")
    assert graded.column("total")["ada"] == "4"


def test_a_run_that_omits_the_late_work_keeps_its_mark(course):
    course.assign()
    course.hand_in("ada.ipynb", course.work("ada", run=False))
    course.grade()
    assert course.column("status") == {"ada": "never run, pending"}
    late = course.hand_in("ada.ipynb", course.work("ada"), "late")
    for sources in ([course.inbox, late.parent], [course.inbox], []):
        course.run("grade", course.hw, *sources)
        assert course.column("slope") == {"ada": "2"}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"total": "1", "notes": "Late"}, "goes under 'adjustment'"),
        ({"notes": "Late"}, "go under 'comment'"),
        ({"status": "excused"}, "a column of your own"),
        ({"why": "good"}, "'good' under 'why'"),
        ({"why": "50%"}, "'50%' under 'why'"),
        ({"why": "1e999"}, "'1e999' under 'why'"),
        ({"why": "2/3"}, "'2/3' under 'why'"),
        ({"adjustment": "-50"}, "and no more than 5"),
        ({"student": "bob"}, "only some columns were sorted"),
        ({"automatic (do not edit)": ""}, "does not fit"),
    ],
)
def test_what_cannot_be_kept_is_refused_with_where_it_belongs(graded, change, message):
    graded.type("ada", **change)
    before = graded.snapshot()
    assert message in graded.grade(status=1)
    assert graded.snapshot() == before


def test_an_adjustment_counts_and_is_explained(graded):
    graded.type("ada", why="3", adjustment="-1", comment="No working.", total="4")
    graded.grade()
    assert graded.uploaded()[1] == ["ada", "4"]
    assert "4 of 5\nThis includes an adjustment of -1.\n\nNo working." in graded.read(
        "feedback/ada.txt"
    )


def test_a_mark_on_an_answer_that_has_changed_is_pending_again(course):
    course.assign()
    course.hand_in("ada.ipynb", course.work("ada", written=""))
    course.grade()
    course.type("ada", why="0")
    course.grade()
    assert course.column("status") == {"ada": "graded"}
    course.hand_in("ada.ipynb", course.work("ada", written="A proof."))
    course.grade()
    assert (course.column("why"), course.uploaded()[1:]) == ({"ada": "pending"}, [])
    assert "changed since grades.csv gave 0" in course.column("notes")["ada"]


def test_a_resubmission_keeps_the_marks_of_answers_that_are_the_same(graded):
    graded.type("ada", why="3")
    graded.hand_in("ada.ipynb", graded.work("ada", slope=99))
    graded.grade()
    assert (graded.column("slope")["ada"], graded.column("why")["ada"]) == ("0", "3")


def test_comments_of_five_lines_are_read(graded):
    comment = 'One; two; three\nfour; "five", six\n\tseven | eight\n- nine; ten\nβ; eleven'
    graded.save_grades([row | {"comment": comment} for row in graded.grades().values()])
    graded.grade()
    graded.grade()
    assert set(graded.column("comment").values()) == {comment}
    graded.save_grades(graded.grades().values(), encoding="cp1252")
    graded.grade()
    assert comment in graded.read("feedback/ada.txt")


def test_a_mark_above_the_points_is_queried_before_it_reaches_anyone(graded):
    graded.type("ada", why="30")
    assert "grades.csv gave 30 out of 3" in graded.grade()
    assert "Total so far: 2 of 5" in graded.read("feedback/ada.txt")
    assert graded.uploaded()[1:] == [["eve", "0"]]
    assert list(graded.returned()) == ["eve.txt"]


def test_an_overridden_mark_has_no_verdict_against_it_and_can_be_cleared(graded):
    graded.hand_in("ada.ipynb", graded.work("ada", slope=99))
    graded.grade()
    graded.type("ada", slope="2")
    graded.grade()
    letter = graded.read("feedback/ada.txt")
    assert "2 of 2\n   You recorded 99." in letter and "Not right" not in letter
    graded.type("ada", slope="")
    graded.grade()
    assert graded.column("slope")["ada"] == "0"


def test_marks_survive_a_spreadsheet(course):
    course.assign()
    for n, id in enumerate(["Zoë", "007", "12"]):
        course.hand_in(f"file{n}.ipynb", course.work(id))
    course.grade(roster="student\nZoë\n007\n12\n=cmd()")
    rows = course.grades()
    assert list(rows) == ["Zoë", "007", "12", "'=cmd()"]
    rows["007"] |= {"student": "7", "why": "1,5", "comment": "=Neat; well done"}
    rows["Zoë"] |= {"slope": "1", "why": "0"}
    course.save_grades([row | {"late": "-1"} for row in rows.values()][::-1], ";", "cp1252")

    course.grade()
    course.grade()

    assert list(course.column("total", ";").values()) == ["1", "3,5", "2", "0"]
    assert list(course.column("status", ";").values()) == ["graded", "graded", "pending", "missing"]
    assert (course.column("late", ";")["007"], course.column("comment", ";")["007"][0]) == (
        "-1",
        "'",
    )
    assert "Total: 3.5 of 5\n\n=Neat; well done" in course.read("feedback/007.txt")
    assert course.uploaded()[-1] == ["'=cmd()", "0"]


def test_a_deleted_gradebook_comes_back_with_its_marks(graded):
    graded.type("ada", why="3", section="B")
    graded.grade()
    before = graded.grades()
    (graded.hw / "grades.csv").unlink()
    graded.grade()
    assert graded.grades() == before


def test_marks_without_this_homeworks_token_count_for_nothing(graded):
    [ada] = [
        each
        for each in graded.page_data()["students"]
        if each["code"] in str(graded.grades()["ada"])
    ]
    entry = {"id": "1", "student": ada["code"], "kind": "mark", "column": "why", "value": 3}
    entry |= {"by": "me", "at": "", "replaces": [], "out_of": 3}
    entry["version"] = ada["answers"]["why"]["versions"][0]
    for token, mark in (("guess", "pending"), (graded.page_data()["token"], "3")):
        graded.hand_in("marks.json", json.dumps({"mlr marks": token, "entries": [entry]}))
        graded.grade()
        assert graded.column("why")["ada"] == mark


def test_points_rescale_marks_that_are_already_given(graded):
    graded.type("ada", why="2")
    graded.save_grades(graded.grades().values(), path=graded.inbox / "copy.csv")
    graded.set('"why" = 3', '"why" = 6')
    assert "If that is out of 3" in graded.grade(status=1)
    graded.set('"why" = 6', '"why" = 3')
    graded.grade()
    graded.set('"why" = 3', '"why" = 6')
    graded.set('"slope" = 2', '"slope" = 0.5')
    graded.grade()
    assert [graded.grades()["ada"][name] for name in ("why", "total", "possible")] == [
        "4",
        "4.5",
        "6.5",
    ]


def test_a_mark_given_while_a_part_was_worth_nothing_is_not_scaled_up(graded):
    graded.set('"why" = 3', '"why" = 0')
    graded.grade()
    graded.type("ada", why="1")
    graded.grade()
    graded.set('"why" = 0', '"why" = 3')
    graded.grade()
    assert graded.column("why")["ada"] == "pending"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("late_percent_a_day", "late_percent", "Did you mean 'late_percent_a_day'"),
        ('"why" = 3', '"whi" = 3', "Did you mean 'why'"),
        ('"why" = 3', '"why" = -3', "from 0 to 1000"),
        ("# due = 2030-10-07 23:59:00", 'due = "Monday"', "Write it as"),
        (
            "[extensions]",
            "[extensions]\nadda = 2030-01-01",
            "'adda', which is not one student's id",
        ),
        ("[extensions]", "[extensions]\ndue = 2030-01-01", "Move due above"),
        ("[files]", "[files]\nada = 'nobody'", "not one student's id"),
        ("[files]", "[files", "Put quotes"),
    ],
)
def test_a_slip_in_the_settings_is_named(graded, old, new, message):
    graded.set(old, new)
    assert message in graded.grade(status=1)
