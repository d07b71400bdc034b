"""Notebooks that a kernel really runs, for careful students and careless ones."""

from contextlib import suppress

import nbformat
import pytest
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from mlr_teach.exercises import by_chapter
from tests.teaching.homework.desk import Desk

pytestmark = pytest.mark.slow


def run(course, notebook, name):
    """Run All, and hand in whatever was saved. Returns what each cell said."""
    with suppress(CellExecutionError):
        NotebookClient(notebook, resources={"metadata": {"path": course.root}}).execute()
    nbformat.write(notebook, course.inbox / name)
    outputs = (cell.get("outputs", []) for cell in notebook.cells)
    return [
        "".join(o.get("text") or o.get("data", {}).get("text/plain", "") for o in each)
        for each in outputs
    ]


def opened(course, id, name="hw1.ipynb"):
    notebook = nbformat.read(course.hw / name, as_version=4)
    notebook.cells[2].source = notebook.cells[2].source.replace('""', f'"{id}"')
    return notebook


def cell(notebook, role, exercise):
    return next(
        c for c in notebook.cells if c.metadata.get("mlr") == {"exercise": exercise, "role": role}
    )


def test_worked_notebooks_earn_every_automatic_point(course, shell):
    exercises = by_chapter()[6]
    course.assign("ada\nbob\n007", " ".join(["slope", *(each.id for each in exercises)]))
    for number, name in enumerate(["private/solutions/bob.ipynb", "students/007.ipynb"], start=1):
        Desk(notebook := opened(course, "", name)).run_all()
        course.hand_in(f"renamed {number}.ipynb", notebook)
    ada = opened(course, " ADA")
    for task in course.assignment.tasks:
        if task.points:
            answer = course.key("ada", task.id)["answer"]
            cell(ada, "answer", task.id).source = f"%%answer {task.id}\nanswer = {answer!r}"
    cell(
        ada, "answer", "slope"
    ).source = '%%answer slope\nanswer = mlr.lm("dist ~ speed", cars).coef["speed"];'
    said = run(course, ada, "renamed 3.ipynb")

    course.grade()

    points = str(2 + sum(each.points for each in exercises))
    assert course.column("total") == {"ada": points, "bob": points, "007": "0"}
    assert "✓ Recorded" in said[-1] and "✗" not in said[-1]
    assert course.variant("ada", "which-regressions-agree")[1].statement.split("\n\n")[-1] in said


def test_the_notebook_brings_its_own_package_over_an_older_one(course):
    (course.root / "mlr_helpers").mkdir()
    (course.root / "mlr_helpers/__init__.py").write_text("OLD = True")
    course.assign()
    notebook = opened(course, "ada")
    older = "import sys; sys.path.insert(0, '.'); import mlr_helpers; print(mlr_helpers.OLD)"
    probe = "print(len(mlr.list_data()) > 9, mlr.exercises.stored.ANSWERS.exists())"
    notebook.cells.insert(0, nbformat.v4.new_code_cell(older))
    again = nbformat.v4.new_code_cell(notebook.cells[2].source)
    checks = [
        'mlr.check("two-fields-by-hand", 1.5)',
        "from mlr_helpers import check\ncheck('slope', 1)",
    ]
    notebook.cells += [again, *map(nbformat.v4.new_code_cell, [probe, *checks])]
    first, *_, found, checked, imported = run(course, notebook, "ada.ipynb")
    assert (first, found) == ("True\n", "True False\n")
    assert checked == imported == "Homework is marked after you hand it in."


def test_a_careless_student_is_told_what_is_not_recorded(course, shell):
    course.assign(exercises="slope few pair")
    notebook = opened(course, "ada")
    cell(notebook, "answer", "slope").source = "two = 2\n%%answer slope\nanswer = two"
    cell(notebook, "answer", "few").source = "%%answer few\n# set above"
    cell(notebook, "work", "pair").source = "cars['sped']"
    cell(notebook, "answer", "pair").source = "%%answer pair\nanswer = cars.mean()"
    code = [each for each in notebook.cells if each.cell_type == "code"]
    said = Desk(notebook).run(*code[: code.index(cell(notebook, "work", "pair")) + 1])
    course.hand_in("ada.ipynb", notebook)
    assert "Recorded for slope: 2.0" in said and "Recorded for few" not in said
    assert "Nothing is recorded. Set `answer` in this cell" in said
    assert "Run All stops at an error like this. Not yet recorded: Five answers; Two means." in said

    course.grade()

    assert [course.grades()["ada"][id] for id in ("slope", "few", "pair")] == [
        "0",
        "pending",
        "pending",
    ]
    assert "An error higher up (KeyError)" in course.read("feedback/ada.txt")
