"""Right work never gets 0 unseen, and wrong work needs no marker."""

import pytest

from tests.teaching.homework.desk import WRONG_WORKING, Desk
from tests.teaching.homework.slips import SLIPS, edited_and_not_rerun, rerun_after_the_answer

EXERCISES = "slope pair few"
FULL = {"slope": "2", "pair": "4", "few": "2"}


def marks(course, desk, columns=FULL):
    course.hand_in("ada.ipynb", desk.notebook)
    course.grade(roster="ada")
    return {column: course.grades()["ada"][column] for column in columns}


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_sends_its_answer_to_a_marker_with_the_work(course, sit, slip):
    course.assign(exercises=EXERCISES)
    desk = sit("ada")
    exercise = slip(desk)
    assert marks(course, desk) == FULL | {exercise: "pending"}
    assert course.uploaded()[1:] == []
    [student] = course.page_data()["students"]
    assert student["answers"][exercise]["problem"] in course.read("feedback/ada.txt")
    typed = {"slope": "dist ~ speed", "pair": "middle(cars)"}
    assert typed.get(exercise, str(course.key("ada", "few")["answer"])) in (
        course.shown()[exercise] + course.shown()[""]
    )


@pytest.mark.parametrize("way", ["run all", "run all twice", "a second try", "a second sitting"])
def test_a_wrong_answer_from_the_working_that_is_shown_gets_0(course, sit, way):
    course.assign(exercises=EXERCISES)
    desk = sit("ada")
    work = desk.type("work", "slope", WRONG_WORKING)
    desk.run_all()
    if way == "run all twice":
        desk.run_all()
    elif way == "a second sitting":
        desk.restart().run(*desk.cells("", "setup", "id"), *desk.cells("slope", "data"))
        desk.run(*desk.cells("slope", "work", "answer"))
    elif way == "a second try":
        desk.run(*desk.cells("slope", "data"), dict(work, source="fit = oops"))
        desk.run(*desk.cells("slope", "answer", "work", "answer", "answer"))
    assert marks(course, desk) == FULL | {"slope": "0"}


def test_a_notebook_that_keeps_no_history_is_judged_by_its_execution_counts(course, sit):
    course.assign(exercises=EXERCISES)
    desk = sit("ada")
    edited_and_not_rerun(desk)
    data = desk.notebook.cell("answer", "slope")["outputs"][0]["data"]
    data["text/plain"] = data["text/plain"].partition("\nHistory")[0]
    desk.type("work", "slope", WRONG_WORKING)
    assert marks(course, desk)["slope"] == "0"
    desk.run(desk.type("work", "slope", 'fit = mlr.lm("dist ~ speed", cars)'))
    assert marks(course, desk)["slope"] == "pending"


@pytest.mark.parametrize("moved", [False, True])
def test_answers_typed_under_a_mistyped_id_are_not_lost_when_it_is_mended(course, sit, moved):
    choice = "which-regressions-agree"
    course.assign(exercises=f"{EXERCISES} {choice}")
    typo = next(
        id
        for n in range(999)
        if all(course.key(id := f"ada{n}", e) != course.key("ada", e) for e in ("few", choice))
    )
    desk = sit(typo)
    desk.run_all()
    desk.sign("ada")
    desk = Desk(desk.notebook) if moved else desk  # to another computer
    assert ("under your earlier id" in desk.run_all()) != moved
    expected = FULL | {"few": "pending", choice: "pending"}
    assert marks(course, desk, expected) == expected


def test_the_notebook_says_what_is_amiss_before_it_is_handed_in(course, sit):
    course.assign(exercises=EXERCISES)
    desk = sit("ada")
    assert "Restart" not in desk.run_all() + desk.run_all()
    rerun_after_the_answer(desk)
    assert "Restart and run all" in desk.run(*desk.cells("", "summary"))

    desk.run(*desk.cells("", "setup"), *desk.cells("slope", "data", "work", "answer"))
    assert "`fit` has changed since your answer" in desk.run(*desk.cells("slope", "work"))
    assert "Restart and run all" in desk.run(*desk.cells("", "summary"))

    desk.notebook["cells"].remove(desk.notebook.cell("answer", "few"))
    said = desk.restart().run_all()
    assert "%%answer few" in said and "Not every answer is recorded" in said


@pytest.mark.parametrize("where", ["written", "beside"])
def test_a_number_that_may_be_in_prose_or_a_photograph_is_looked_for(course, where):
    course.assign(exercises="slope")
    notebook = course.work("ada", slope=...)
    if where == "written":
        notebook.cell("statement")["source"] += "\n\nIt is 3.9."
    else:
        course.hand_in("ada/proof.pdf", "%PDF-1.4")
    course.hand_in("ada/hw1.ipynb", notebook)
    course.grade(roster="ada")
    assert course.column("slope") == {"ada": "pending"}


@pytest.mark.parametrize("data_were_seen", [False, True])
def test_a_choice_made_under_a_mistyped_id_is_not_lost_after_a_restart(
    course, shell, data_were_seen
):
    choice = "which-regressions-agree"
    course.assign(exercises=choice)
    ids = (f"ada{n}" for n in range(99))
    typo = next(id for id in ids if course.key(id, choice) != course.key("ada", choice))
    desk = Desk(course.work(typo, run=False), typo)
    desk.run_all() if data_were_seen else desk.run(*desk.cells("", "setup", "id"))
    desk.sign("ada")
    assert ("under your earlier id" in desk.restart().run_all()) == data_were_seen
    assert marks(course, desk, [choice]) == {choice: "pending" if data_were_seen else "0"}


@pytest.mark.parametrize(
    ("exercise", "role", "text", "recorded"),
    [
        ("why", "written", "![](data:image/png;base64,iVBORw0KGgo=)", True),
        ("slope", "work", "print('slope', 3.9, 'few', 11)", False),
        ("", "title", "My answer to the second is 11.", True),
    ],
)
def test_an_answer_may_be_under_another_exercise(course, exercise, role, text, recorded):
    course.assign(exercises="slope few why")
    notebook = course.work("ada", few=..., **{} if recorded else {"slope": ...})
    notebook.cell(role, exercise)["source"] += f"\n{text}"
    course.hand_in("ada.ipynb", notebook)
    course.grade(roster="ada")
    assert course.column("few") == {"ada": "pending"}
