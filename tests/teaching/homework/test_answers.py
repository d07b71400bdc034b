"""What is marked is what the student's notebook really says."""

import copy

import pytest
from nbformat import v4


def mark(course, notebook, column="slope"):
    course.hand_in("ada.ipynb", notebook)
    course.grade(roster="ada")
    return course.grades()["ada"][column], course.read("feedback/ada.txt")


def test_a_stale_copy_of_an_answer_cell_is_shown_as_a_conflict(course):
    course.assign()
    stale = course.work("ada", slope=99).cell("answer") | {"execution_count": 50}
    notebook = course.work("ada")
    points, letter = mark(course, notebook.add(stale, after=notebook.cell("answer")))
    assert points == "pending" and "Two cells record different answers" in letter
    assert course.page_data()["students"][0]["answers"]["slope"]["recorded"].endswith(" and 99")


def test_a_copy_that_agrees_and_a_new_comment_change_nothing(course):
    course.assign()
    notebook = course.work("ada")
    notebook.add(copy.deepcopy(cell := notebook.cell("answer")), after=cell)
    cell["source"] += "  # final\n"
    assert mark(course, notebook)[0] == "2"


def test_an_answer_that_was_corrected_and_not_run_goes_to_a_marker(course):
    course.assign()
    notebook = course.work("ada", slope=99)
    notebook.cell("answer")["source"] = course.work("ada").cell("answer")["source"]
    points, letter = mark(course, notebook)
    assert points == "pending" and "changed after it was last run" in letter
    assert "Not right" not in letter


def test_student_and_marker_are_told_of_an_error_that_stopped_the_notebook(course):
    course.assign(exercises="slope pair")
    notebook = course.work("ada")
    error = v4.new_output("error", ename="KeyError", evalue="'sped'", traceback=[])
    notebook.cell("work", "pair")["outputs"] = [error]
    notebook.cell("answer", "pair")["outputs"] = []
    points, letter = mark(course, notebook, "pair")
    why = "An error higher up (KeyError) stopped the notebook"
    assert (points, course.column("slope")["ada"]) == ("pending", "2")
    assert why in letter and why in course.column("notes")["ada"]
    assert why in course.page_data()["students"][0]["answers"]["pair"]["problem"]


def test_a_blank_answer_is_zero_unless_it_was_set_in_another_cell(course):
    course.assign()
    notebook = course.work("ada", "", slope=...)
    assert mark(course, notebook)[0] == "0"
    notebook.cell("work")["source"] = "answer = 3.9"
    points, letter = mark(course, notebook)
    assert points == "pending" and "set outside the answer cell" in letter


@pytest.mark.parametrize("other", [99, ...])
def test_each_number_earns_its_share_and_no_right_number_is_revealed(course, other):
    course.assign(exercises="pair")
    first, second = course.key("ada", "pair")["answer"]
    points, letter = mark(course, course.work("ada", pair=[first, other]), "pair")
    assert points == "2" and "1 of your 2 numbers is right" in letter
    assert f"{second:.5f}"[:4] not in letter
    course.set("partial_credit = true", "partial_credit = false")
    course.grade()
    assert course.column("pair") == {"ada": "0"}


@pytest.mark.parametrize(
    ("slip", "points"),
    [
        (lambda speed, dist: [round(speed), round(dist)], "pending"),
        (lambda speed, dist: [speed - 0.009, 999], "pending"),
        (lambda speed, dist: [dist, speed], "pending"),
        (lambda speed, dist: [speed - 0.011, dist + 0.011], "0"),
    ],
)
def test_numbers_off_only_in_rounding_or_order_go_to_a_marker(course, slip, points):
    course.assign(exercises="pair")
    ids = (f"ada{n}" for n in range(99))  # one whose means are not nearly whole
    id = next(id for id in ids if 0.02 < course.key(id, "pair")["answer"][0] % 1 < 0.98)
    notebook = course.work(id, pair=slip(*course.key(id, "pair")["answer"]))
    assert mark(course, notebook, "pair")[0] == points


def test_a_known_mistake_is_named(course):
    course.assign()
    [(message, value)] = course.key("ada")["mistakes"].items()
    points, letter = mark(course, course.work("ada", slope=value))
    assert points == "0" and message in letter


@pytest.mark.parametrize("forged", ['"1e999999999"', '["1e999999999"]', "NaN", "null", "{}", "[["])
def test_a_forged_record_earns_nothing_and_no_code_is_run(course, forged):
    course.assign()
    notebook = course.work("ada", slope=77)
    notebook.cell("work")["source"] = f"open({str(course.root / 'ran')!r}, 'w')"
    data = notebook.cell("answer")["outputs"][0]["data"]
    data["text/plain"] = data["text/plain"].replace("77.0", forged)
    assert mark(course, notebook)[0] in ("0", "pending")
    assert not (course.root / "ran").exists()


def test_half_an_emoji_in_a_notebook_stops_neither_this_run_nor_the_next(course):
    course.assign()
    course.hand_in("a.ipynb", course.work("ada\ud83d", "So \ud83d"))
    for _ in range(2):
        course.grade(roster="ada")
    assert course.column("slope") == {"ada": "2"}


def test_a_receipt_cannot_claim_a_classmates_variant(course):
    course.assign()
    friend = next(id for n in range(99) if course.key(id := f"s{n}") != course.key("ada"))
    notebook = course.work("ada")
    cell = notebook.cell("answer")
    cell |= course.work(friend).cell("answer")
    data = cell["outputs"][0]["data"]
    data["text/plain"] = data["text/plain"].replace(f'"{friend}"', '"ada"')
    assert mark(course, notebook)[0] == "pending"


@pytest.mark.parametrize(
    ("typed", "points"), [("Speed", "2"), ("the speed.", "pending"), ("dist", "0")]
)
def test_a_name_in_other_words_goes_to_a_marker(course, typed, points):
    (course.private / "few.py").write_text(
        "from mlr_teach import AnswerKey\n"
        "KEY = AnswerKey(answer=lambda: 'speed', mistakes={'The response.': lambda: 'dist'})"
    )
    course.assign(exercises="few")
    assert mark(course, course.work("ada", few=typed), "few")[0] == points


def test_an_exercise_that_was_skipped_needs_no_marker(course):
    course.assign(exercises="slope pair why")
    assert mark(course, course.work("ada", slope=...))[0] == "0"
