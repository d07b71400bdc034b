"""A lab's checks agree with its worked code, and that code reaches only the assistant."""

import ast
import json
import zipfile

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest
import yaml
from nbformat import v4

import mlr_helpers as mlr
from mlr_helpers.exercises.lab import KEYS, _judge
from tests.book.browsing import SITE
from tests.book.small_book import built, start_book
from tests.skipping import give_up
from tools.lab_keys import key, lab_keys
from tools.labs import as_published, is_lab, is_step, starter
from tools.notebooks import book_notebooks
from tools.prose_numbers import faults
from tools.refresh import KERNELSPEC

LABS = [path for path in book_notebooks() if is_lab(path)]
each_lab = pytest.mark.parametrize("path", LABS, ids=lambda path: path.stem)


@each_lab
def test_the_stored_keys_are_those_of_the_worked_code(path):
    stored = json.loads(KEYS.read_bytes())[str(int(path.name[:2]))]
    assert stored == lab_keys(path), "run make refresh"


@each_lab
def test_the_untouched_copy_runs_and_asks_for_each_step(path):
    names = {}
    for cell in as_published(path).cells:
        if cell.cell_type == "code":
            with plt.rc_context():
                exec(cell.source.replace("plt.show()", "pass"), names)
        if is_step(cell):
            check = ast.unparse(ast.parse(cell.source).body[-1])
            assert eval(check, names).status == "blank"


@each_lab
def test_the_notes_quote_only_what_the_lab_computes(path):
    notebook = nbformat.read(path, as_version=4)
    notes = path.with_name(f"{path.stem}-notes.md").read_text(encoding="utf-8")
    notebook.cells.append(v4.new_markdown_cell(notes))
    assert list(faults(notebook)) == []


def test_a_starter_keeps_names_and_comments():
    worked = 'β = f(\n    "é",\n)  # why\nb = β + 1\nlab.check(1, b)'
    assert starter(worked) == "β = ...  # why\nb = ...\nlab.check(1, b)"
    with pytest.raises(ValueError, match="only assignments"):
        starter("b += secret\nlab.check(1, b)")


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        (lambda X: ..., "No answer yet"),
        (lambda X: [1, ...], "No answer yet"),
        (lambda X: X[:, 1:], "ones is missing"),
        (lambda X: X.round(), "rounded"),
        (lambda X: X[::-1], "wrong value"),
        (lambda X: X * [0, 1, 1, 1], "wrong value"),
        (lambda X: X[:, 0], "shape 365 × 4, and your answer is a vector of length 365"),
        (lambda X: "X", "text"),
        (lambda X: X.mean, "a function"),
        (lambda X: [X, 1], "different lengths"),
        (lambda X: X * np.nan, "missing"),
    ],
)
def test_a_slip_is_named_and_undoes_the_step(slip, words):
    X = mlr.lm("bikers ~ temp + wet + workingday", mlr.load_data("Bikeshare")).X
    lab = mlr.Lab(1)
    assert lab.check(2, X) and lab.check(2, X.to_numpy().tolist()) and lab.solved(2)
    assert words in lab.check(2, slip(X.to_numpy())).message
    assert not lab.solved(2)


def test_right_numbers_in_another_form_are_told_from_wrong_ones():
    row = mlr.Lab(1).check(3, [[1, 20, 0, 1]])
    assert not row and "numbers are right" in row.message and "np.ravel(x)." in row.message
    assert "np.ravel(x)[0]" in mlr.Lab(2).check(7, [[3]]).message
    assert "numbers are right" not in mlr.Lab(1).check(3, [[1, 21, 0, 1]]).message


def test_an_unknown_lab_or_step_is_refused():
    with pytest.raises(mlr.InputError, match="no lab 12"):
        mlr.Lab(12)
    with pytest.raises(mlr.InputError, match="no step 0"):
        mlr.Lab(1).check(0, 1)


@pytest.mark.parametrize("value", [1.23455, 9.99995, -0.000100005])
def test_an_answer_on_a_boundary_of_rounding_is_right_from_both_sides(value):
    stored = key(value, {})
    assert _judge(value * (1 - 1e-7), stored) and _judge(value * (1 + 1e-7), stored)
    assert not _judge(value * 1.001, stored)


@pytest.mark.parametrize("shape", [(2000,), (500, 4)])
def test_a_slip_in_any_one_entry_of_a_long_answer_is_caught(shape):
    rng = np.random.default_rng(0)
    answer = rng.normal(20, 5, shape) * (1 if len(shape) == 1 else [0.05, 1, 1, 500])
    stored = key(answer, {})
    assert _judge(answer * (1 + 1e-11 * rng.normal(size=shape)), stored)
    for place in np.ndindex(shape):
        slipped = answer.copy()
        slipped[place] *= 1.01
        assert not _judge(slipped, stored), place


def test_a_mistake_that_gives_the_answer_is_refused():
    with pytest.raises(ValueError, match="Harmless"):
        key(2.5, {"Harmless": 2.5})


def test_only_released_notes_have_the_worked_code(tmp_path):
    start_book(tmp_path, "labs", "publishing", execute=False)
    (folder := tmp_path / "book/labs").mkdir()
    cells = [
        v4.new_markdown_cell("# Lab\n\n## Step 1. Add"),
        v4.new_code_cell("x = zanzibar\nlab.check(1, x)", metadata={"mistakes": {"No": "-x"}}),
        v4.new_code_cell("print(x)", outputs=[v4.new_output("stream", text="timbuktu")]),
    ]
    notebook = v4.new_notebook(cells=cells, metadata={"kernelspec": KERNELSPEC})
    nbformat.write(notebook, folder / "01-a.ipynb")
    (folder / "01-a-notes.md").write_text("# Notes")
    (tmp_path / "book/index.md").write_text("# Book")
    contents = {"format": "jb-book", "root": "book/index", "chapters": [{"glob": "book/labs/*"}]}
    (tmp_path / "_toc.yml").write_text(yaml.dump(contents))

    def files_with_answers(solutions):
        built(tmp_path, "-n", BOOK_SOLUTIONS=solutions)
        assert "lab.check" in (tmp_path / "_build/jupyter_execute/book/labs/01-a.ipynb").read_text()
        files = filter(lambda path: path.is_file(), tmp_path.glob("_build/**/*"))
        words = (b"zanzibar", b"timbuktu")
        return {path.name for path in files if any(word in path.read_bytes() for word in words)}

    assert files_with_answers("true") >= {"01-a-notes.html"}
    assert files_with_answers("false") == set()


@each_lab
def test_every_published_copy_has_the_starters(path):
    if not (SITE / "notebooks.zip").exists():
        give_up("The site is not built; run make book")
    steps = {cell.id: cell.source for cell in as_published(path).cells if is_step(cell)}
    zipped = zipfile.Path(SITE / "notebooks.zip", f"multiple-linear-regression/labs/{path.name}")
    for copy in [zipped, *SITE.rglob(path.name), *SITE.rglob(f"{path.stem}.code.json")]:
        cells = json.loads(copy.read_bytes())["cells"]
        assert {c["id"]: "".join(c["source"]) for c in cells if c["id"] in steps} == steps, copy
