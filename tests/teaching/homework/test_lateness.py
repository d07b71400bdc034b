"""A penalty rests on a time that is known."""

from datetime import datetime, timedelta

import pytest

from tests.teaching.homework.test_matching import export

LATE = "birchrook_LATE_4102_880002_hw1-1.ipynb"
MOODLE, QUILL = "Quill Alder_5501_assignsubmission_file/a.ipynb", "qalder@example.org"


@pytest.fixture
def due(course):
    course.assign(exercises="slope")
    course.set("# due = 2030-10-07", "due = 2026-10-05")
    course.set("late_percent_a_day = 0", "late_percent_a_day = 10")
    return course


def standing(course, id):
    return course.column("status")[id], course.column("total")[id]


@pytest.mark.parametrize(
    ("extension", "handed_in", "expected"),
    [
        ("", "", ("late, pending", "2")),
        ("", "2026-10-08 00:01:00", ("late", "1.4")),
        ("2026-10-09", "", ("pending", "2")),
        ("2026-10-09", "2026-10-09", ("graded", "2")),
        ("2026-10-09", "2026-10-11", ("late", "1.6")),
        ("2999-01-01", "", ("graded", "2")),
    ],
)
def test_canvas_does_not_say_how_late(due, extension, handed_in, expected):
    due.hand_in(LATE, due.work("0090002"))
    for table, time in (("[extensions]", extension), ("[handed_in]", handed_in)):
        due.set(table, f"{table}\nrbirch = {time}" if time else table)
    printed = due.grade(roster=export("canvas-export"))
    assert standing(due, "0090002") == expected
    assert ("[handed_in]" in printed) == ("pending" in expected[0])
    assert ("Late by" in due.read("feedback/0090002.txt")) == (expected[0] == "late")


def test_lateness_that_costs_nothing_is_told_and_holds_nothing_back(due):
    due.set("late_percent_a_day = 10", "")
    due.hand_in(LATE, due.work("0090002"))
    due.grade(roster=export("canvas-export"))
    assert standing(due, "0090002") == ("late", "2")
    assert "Handed in late." in due.read("feedback/0090002.txt")


def test_a_time_that_was_typed_in_does_not_date_a_resubmission(due):
    due.hand_in(LATE, due.work("0090002", slope=99))
    due.set("[handed_in]", "[handed_in]\nrbirch = 2026-10-06")
    due.grade(roster=export("canvas-export"))
    due.hand_in(LATE.replace("880002", "880009"), due.work("0090002"))
    assert "has changed since its time" in due.grade()
    due.set("2026-10-06", "2026-10-07")
    due.grade()
    assert standing(due, "0090002") == ("duplicate, late", "1.6")


@pytest.mark.parametrize("roster", ["canvas-export", "moodle-worksheet"])
def test_emailed_work_waits_for_its_time_and_gets_its_notice(due, roster):
    due.hand_in("hw1_2026_10_07.ipynb", due.work("scedar"))
    assert "It may be late" in due.grade(roster=export(roster))
    due.set("[handed_in]", "[handed_in]\nscedar = 2026-10-07")
    due.grade()
    assert due.uploaded()[-1][-1 if roster == "canvas-export" else 4] == "4"
    assert any("Late by 2 days. That costs 0.4." in text for text in due.returned().values())


def worksheet(*, before={}, after={}, beside={}, status="Submitted", french=False):  # noqa: B006
    """Quill's work is two days late for the class. The dictionaries are further columns."""
    time = '"mercredi 7 octobre 2026, 21:15"' if french else '"Wednesday, 7 October 2026, 9:15 PM"'
    columns = {
        "Identifier": ["Participant 5501", "Participant 5502", "Participant 5503"],
        "Full name": ["Quill Alder", "Rook Birch", "Søl Cedar"],
        "Email address": [QUILL, "rbirch@example.org", "scedar@example.org"],
        "Status": [status, "No submission", "No submission"],
        **before,
        "Grade": ["", "", ""],
        "Maximum grade": ["10.00"] * 3,
        **after,
        "Grade can be changed": ["Yes"] * 3,
        "Last modified (submission)": [time, "-", "-"],
        **beside,
        "Last modified (grade)": ["-"] * 3,
        "Feedback comments": ["", "Seen", ""],
    }
    header = [f"Colonne {n}" for n in range(len(columns))] if french else columns
    return "\ufeff" + "\n".join(map(",".join, [header, *zip(*columns.values(), strict=True)]))


def dates(own):
    usual = '"Monday, 5 October 2026, 11:59 PM"'
    return {
        "Allow submissions from": [""] * 3,
        "Due date": [own, usual, usual],
        "Cut-off date": [""] * 3,
    }


OWN = '"Tuesday, 6 October 2026, 11:59 PM"'
WORKFLOW = {"Marking workflow state": ["Not marked"] * 3}
TEXT = {"Online text": ['"<p>In 2026, at 9:15</p>"', "", ""]}


@pytest.mark.parametrize("french", [False, True])
@pytest.mark.parametrize(
    ("columns", "grade"),
    [
        ({}, "8"),
        ({"beside": TEXT}, "8"),
        ({"beside": {"Online text": [""] * 3}}, "8"),
        ({"after": WORKFLOW}, "8"),
        ({"before": dates(OWN)}, "9"),
        ({"before": dates(OWN), "after": WORKFLOW, "beside": TEXT}, "9"),
        (
            {"status": '"Submitted - Extension granted until: Friday, 9 October 2026, 1:00 PM"'},
            "10",
        ),
    ],
)
def test_a_worksheet_is_read_whatever_the_assignments_settings(due, columns, grade, french):
    due.hand_in(MOODLE, due.work(QUILL))
    text = worksheet(**columns, french=french)
    due.grade(roster=text)
    header, *rows = due.uploaded()
    assert header == text[1:].split("\n")[0].split(",")[:-1]
    assert [row[4 + len(columns.get("before", ()))] for row in rows] == [grade, "0", "0"]


def test_a_due_time_that_makes_the_whole_class_late_is_refused(due):
    for n in range(5):
        due.hand_in(f"hw_s{n}_attempt_2026-11-05-09-15-00_a.ipynb", due.work(f"s{n}"))
    assert "Check `due`" in due.grade(status=1)
    due.set("2026-10-05", "2026-11-05")
    due.grade()
    assert [row[-1] for row in due.uploaded()[1:]] == ["2"] * 5


def test_times_that_a_spreadsheet_rewrote_are_named_and_cost_nothing(due):
    due.hand_in(MOODLE, due.work(QUILL))
    resaved = export("moodle-worksheet").replace("Monday, 5 October 2026,", "05/10/2026")
    assert "'05/10/2026 9:15 AM' names no month" in due.grade(roster=resaved)
    assert [row[0] for row in due.uploaded()[1:]] == ["Participant 5503"]


def test_work_that_the_worksheet_lists_and_the_download_lacks_is_no_zero(due):
    due.hand_in(MOODLE, due.work(QUILL))
    assert "lists work that is not here" in due.grade(roster=export("moodle-worksheet"))
    assert [row[0] for row in due.uploaded()[1:]] == ["Participant 5501", "Participant 5503"]


def test_a_worksheet_that_is_newer_than_the_download_does_not_date_the_old_work(due):
    worksheet = export("moodle-worksheet")
    due.hand_in(MOODLE, due.work(QUILL, slope=99))
    due.grade(roster=worksheet)
    later = worksheet.replace("5 October 2026, 9:15", "7 October 2026, 9:15")
    assert "lists newer work" in due.grade(roster=later)
    assert standing(due, QUILL) == ("pending", "0")
    due.hand_in(MOODLE, due.work(QUILL))
    due.grade()
    assert standing(due, QUILL) == ("late", "1.6")


@pytest.mark.parametrize(
    ("roster", "first", "again"),
    [
        ("moodle-worksheet", MOODLE, MOODLE),
        ("moodle-worksheet", MOODLE, MOODLE.replace("a.ipynb", "b.ipynb")),
        ("canvas-export", "alderquill_4101_8801_a.ipynb", "alderquill_LATE_4101_8802_a-1.ipynb"),
        (
            "blackboard-export",
            "hw_qalder_attempt_2026-10-05-09-15-00_a.ipynb",
            "hw_qalder_attempt_2026-10-07-09-15-00_a.ipynb",
        ),
    ],
)
def test_work_that_came_on_time_is_not_made_late_by_a_copy(due, roster, first, again):
    due.grade(due.hand_in("1.zip", due.zipped({first: due.work("qalder")})), roster=export(roster))
    later = export(roster).replace("5 October 2026, 9:15", "7 October 2026, 9:15")
    due.grade(due.hand_in("2.zip", due.zipped({again: due.work("qalder")}, 7)), roster=later)
    status = "graded" if again == first else "duplicate"
    assert standing(due, next(iter(due.grades()))) == (status, "2")


def test_a_penalty_with_no_due_time_is_not_forgotten(due):
    due.set("due = 2026", "# due = 2026")
    due.hand_in(MOODLE, due.work(QUILL))
    assert "Set `due`" in due.grade(roster=export("moodle-worksheet"))
    assert standing(due, QUILL) == ("pending", "2")


def test_an_extension_that_ends_before_the_due_time_is_refused(due):
    due.set("[extensions]", "[extensions]\nqalder = 2025-10-09")
    assert "before `due`" in due.grade(roster=export("moodle-worksheet"), status=1)


@pytest.mark.parametrize(
    ("time", "expected"), [("2026-10-05", ("pending", "2")), ("2026-10-04", ("graded", "2"))]
)
def test_a_day_of_handing_in_needs_its_hour_if_that_matters(due, time, expected):
    due.set("2026-10-05 23:59", "2026-10-05 17:00")
    due.set("[handed_in]", f"[handed_in]\nada = {time}")
    due.hand_in("ada.ipynb", due.work("ada"))
    due.grade(roster="ada")
    assert standing(due, "ada") == expected


def hours_from_now(hours):
    return f"{datetime.now() + timedelta(hours=hours):%Y-%m-%d %H:%M:00}"


def test_a_computer_whose_clock_is_behind_the_sites_does_not_make_an_email_punctual(due):
    due.set("2026-10-05 23:59:00", hours_from_now(8))
    due.hand_in("emailed.ipynb", due.work("qalder"))
    due.grade(roster=export("canvas-export"))
    assert standing(due, "0090001") == ("pending", "2")


@pytest.mark.parametrize(("hours", "status"), [(-8, "missing, pending"), (-26, "missing")])
def test_a_computer_whose_clock_is_ahead_of_the_sites_ends_no_extension(due, hours, status):
    due.set("2026-10-05 23:59:00", hours_from_now(-30))
    due.set("[extensions]", f"[extensions]\nbob = {hours_from_now(hours)}")
    due.grade(due.hand_in("ada.ipynb", due.work("ada")), roster="ada\nbob\neve")
    assert [due.column("status")[id] for id in ("bob", "eve")] == [status, "missing"]
