"""What every exercise must satisfy. Add ``-k 07`` to run one chapter's."""

import ast
import json
import re
from decimal import Decimal
from functools import cache

import nbformat
import numpy as np
import pandas as pd
import pytest

import mlr_helpers as mlr
from mlr_helpers.exercises import Key
from mlr_helpers.exercises.stored import ANSWERS, CATALOGUE
from mlr_teach.exercises import PREAMBLE, by_chapter, data_code, plain, read_book
from mlr_teach.exercises.catalogue import BANK
from mlr_teach.exercises.exercise import KINDS, POINTS_BY_DIFFICULTY
from tests.teaching.near_misses import passing_slips, slipped_keys
from tools.exercise_cells import generated, starter
from tools.notebooks import ROOT
from tools.numerals import numerals
from tools.prose_numbers import needs_support
from tools.stored_answers import catalogue

BOOK = ROOT / "book"
CHAPTERS = sorted(BOOK.glob("chapters/*.ipynb"))
BOOK_MARKUP = re.compile(r"\{[\w:]+\}`|:::|```\{|^\(\S+\)=$|\$\$ *\(|\]\((?!http)", re.MULTILINE)
POINTS_AT_THE_BOOK = re.compile(
    r"\b(?:(?:this|the|last|next|previous) (?:chapter|section)|(?:last|next|previous) exercise"
    r"|(?:exercise|figure|theorem|table) \d)",
    re.IGNORECASE,
)


def for_each(wanted=lambda exercise: True):
    cases = [
        pytest.param(exercise, id=f"{chapter:02}-{exercise.id}")
        for chapter, exercises in by_chapter().items()
        for exercise in filter(wanted, exercises)
    ]
    return pytest.mark.parametrize("exercise", cases)


def run(*sources, **names):
    for source in (PREAMBLE, *sources):
        exec(source, names)
    return names


def assert_same_frames(names, frames):
    for name, frame in frames.items():
        pd.testing.assert_frame_equal(names[name].fillna(np.nan), frame, check_exact=True)


def code(exercise):
    return [cell.source for cell in exercise.solution if cell.type == "code"]


@cache
def first_variants(id):
    """Drawn once for the tests that share them, none of which changes their frames."""
    return [read_book()[id].variant(seed) for seed in range(4)]


def code_that_meets_the_data(exercise):
    """Without the last cells, such as a simulation, that do the same whatever the frames hold."""
    cells, affected, needed = code(exercise), set(exercise.data), 0
    for count, cell in enumerate(cells, start=1):
        names = [node for node in ast.walk(ast.parse(cell)) if isinstance(node, ast.Name)]
        if affected & {name.id for name in names}:
            affected |= {name.id for name in names if isinstance(name.ctx, ast.Store)}
            affected |= set(re.findall(r"def (\w+)", cell))
            needed = count
    return cells[:needed]


def portable_prose(exercise):
    """All that is handed out with other data, away from the book."""
    solution = [c.source for c in exercise.solution if c.type == "markdown" and not c.book_data]
    rubric = [line.text for line in exercise.rubric]
    return [plain(text) for text in (exercise.statement, *exercise.hints, *solution, *rubric)]


def test_ids_are_unique_and_every_key_has_a_text():
    assert len(read_book()) == sum(map(len, by_chapter().values()))
    assert {path.stem for path in BANK.glob("*/*.py")} == {
        id for id, exercise in read_book().items() if exercise.checked
    }


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_a_chapter_has_a_full_set(path):
    exercises = by_chapter()[int(path.name[:2])]
    assert exercises[0].path.parent.name == path.stem
    assert [exercise.number for exercise in exercises] == list(range(1, len(exercises) + 1))
    assert 8 <= len(exercises) <= 10
    assert sum(exercise.checked for exercise in exercises) >= 5
    assert len({exercise.kind for exercise in exercises}) >= len(KINDS) - 1
    assert {exercise.difficulty for exercise in exercises} == set(POINTS_BY_DIFFICULTY)


@pytest.mark.parametrize("folder", ["chapters", "solutions"])
@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda path: path.stem)
def test_the_generated_cells_are_current(chapter, folder):
    path = BOOK / folder / chapter.name
    cells = nbformat.v4.to_notebook(json.loads(path.read_bytes())).cells
    stored, fresh = (
        [(cell.source, cell.metadata) for cell in each] for each in (cells, generated(path, cells))
    )
    assert stored == fresh, "edit the bank, and run make refresh"


def test_the_stored_catalogue_is_current():
    assert json.loads(CATALOGUE.read_bytes()) == catalogue(), "run make refresh"


def test_the_stored_answers_are_current():
    stored = {id: Key.from_dict(key) for id, key in json.loads(ANSWERS.read_bytes()).items()}
    fresh = {id: exercise.key for id, exercise in read_book().items() if exercise.checked}
    assert list(stored) == list(fresh), "run make refresh"
    for id, key in fresh.items():
        assert (stored[id].form, list(stored[id].mistakes)) == (key.form, list(key.mistakes)), id
        assert stored[id].form.units == key.form.units, f"{id}: run make refresh"
        values = ([each.answer, *each.mistakes.values()] for each in (stored[id], key))
        for old, new in zip(*values, strict=True):
            same = old == new if isinstance(new, str) else np.allclose(old, new, 1e-7, 1e-10)
            assert same, f"{id}: run make refresh"


@for_each()
def test_there_are_hints_and_none_gives_the_answer(exercise):
    assert 1 <= len(exercise.hints) <= 3
    if exercise.checked and exercise.key.form.shape is not None:
        quoted = filter(needs_support, numerals(" ".join(exercise.hints)))
        right = [Decimal(number) for number in np.ravel(exercise.key.answer).tolist()]
        assert not [each.text for each in quoted if any(map(each.is_rounding_of, right))]


@for_each()
def test_the_statement_asks_for_what_is_marked(exercise):
    if exercise.kind in ("proof", "critique"):
        assert exercise.rubric
    if (decimals := exercise.answer_key.decimals) is not None:
        assert (f"{decimals} decimal place" if decimals > 0 else "nearest") in exercise.statement


def test_every_reference_leads_somewhere():
    """The build does not read the hints as MyST, so it would not notice."""
    pages = " ".join(path.read_text(encoding="utf-8") for path in BOOK.glob("[ac]*/*.*"))
    labels = {*re.findall(r":label: ([\w-]+)", pages), *re.findall(r"\(([\w-]+)\)=", pages)}
    hints = " ".join(hint for exercise in read_book().values() for hint in exercise.hints)
    assert set(re.findall(r"<([\w-]+)>`", hints)) <= labels


@for_each()
def test_the_text_stands_alone(exercise):
    for markdown in portable_prose(exercise):
        assert not BOOK_MARKUP.search(markdown), "write a reference as {ref}`words <label>`"
    assert not POINTS_AT_THE_BOOK.search(plain(exercise.statement))
    for name in exercise.data:
        assert f"`{name}`" in exercise.statement


@for_each(lambda exercise: exercise.data)
def test_numbers_from_the_books_data_stay_out_of_a_students_copy(exercise):
    given = {abs(numeral.value) for numeral in numerals(" ".join(exercise.given))}
    quoted = filter(needs_support, numerals("\n\n".join(portable_prose(exercise))))
    loose = [numeral.text for numeral in quoted if abs(numeral.value) not in given]
    assert not loose, 'list constants in "given", or mark the prose <!-- book-data -->'


@for_each(lambda exercise: exercise.checked)
def test_the_starter_and_the_solution_run_by_themselves(exercise):
    frames = exercise.frames()
    names = run(starter(exercise))
    assert_same_frames(names, frames)
    assert mlr.check(exercise.id, names["answer"]).status == "blank"
    names = run(starter(exercise), *code(exercise))
    assert_same_frames(names, frames)
    assert mlr.check(exercise.id, names["answer"])


@for_each(lambda exercise: exercise.checked)
def test_the_key_tells_right_from_wrong(exercise):
    key = exercise.key
    assert key.mistakes, "name at least one usual mistake"
    for message, value in key.mistakes.items():
        verdict = key.judge(value)
        assert (verdict.status, verdict.message) == ("mistake", f"Not yet. {message}")
        assert not key.agree(value, key.answer, tolerances=2), "rounded, this mistake could pass"
    assert not key.judge(None)
    if isinstance(key.answer, str):
        assert key.judge(key.answer.upper())
        assert not key.judge("no such answer")
        assert not (key.form.choices and exercise.data), "letters cannot vary with the data"
    else:
        assert key.judge(np.round(key.answer, key.form.decimals or 0)), "set decimals"
        assert not key.judge(np.add(key.answer, 3 * key.tolerance))


@for_each(lambda exercise: exercise.answer_key.decimals is not None)
def test_enough_digits_are_asked_for_to_refuse_a_near_miss(exercise):
    # At one decimal place, 2.45 and 2.54 would both pass for 2.5.
    assert exercise.key.tolerance < 0.0101 * max(np.abs(exercise.key.answer).min(), 0.5)
    if slipped := list(slipped_keys(exercise)):
        for frames, key in [(exercise.frames(), exercise.key), *first_variants(exercise.id)[:3]]:
            assert list(passing_slips(slipped, frames, key)) == []


@pytest.mark.parametrize(
    ("id", "decimals"),
    [("the-merge-that-multiplied", 4), ("interval-for-a-ratio", 2), ("does-pressure-bend", 2)],
)
def test_homework_set_with_fewer_digits_can_still_draw_data(id, decimals):
    key = read_book()[id].answer_key.rounded_to(decimals).variant(id, 0).key
    assert key.form.decimals == decimals
    assert 0 < len(key.mistakes) < len(read_book()[id].key.mistakes)


@pytest.mark.slow
@for_each(lambda exercise: exercise.checked and exercise.data)
def test_variants_are_sound(exercise):
    book = exercise.frames()
    assert exercise.answer_key.sound(*book.values())
    variants = [*first_variants(exercise.id), *map(exercise.variant, range(4, 30))]
    for frames, key in variants:
        assert Key.from_dict(json.loads(json.dumps(key.to_dict()))) == key
        assert not key.judge(exercise.key.answer)
        assert all(key.judge(value).status == "mistake" for value in key.mistakes.values())
        assert len(data_code(frames)) < 60_000
        for name, frame in frames.items():
            assert frame.dtypes.equals(book[name].dtypes)
    assert exercise.variant(0).key == variants[0].key
    answers = np.array([np.ravel(key.answer) for _, key in variants])
    if answers.dtype.kind == "U":
        shared = (answers[:, None] == answers).all(axis=2)
    else:
        shared = (np.abs(answers[:, None] - answers) <= exercise.key.tolerance).all(axis=2)
    assert shared.sum() - 30 < 0.2 * 30 * 29, "too many students share an answer"


@for_each(lambda exercise: exercise.checked and exercise.data)
def test_the_solution_solves_a_variant(exercise):
    for frames, key in first_variants(exercise.id):
        names = run(data_code(frames), exercise.starter)
        assert_same_frames(names, frames)
        assert key.judge(names["answer"]).status == "blank"
        given = {name: names[name] for name in frames}
        assert key.judge(run(*code_that_meets_the_data(exercise), **given)["answer"])
