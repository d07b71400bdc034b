import re

import pytest

from mlr_teach.exercises import read_book, read_private, version

CHOICES = [each for each in read_book().values() if each.answer_key.choices]
POINTS_BACK = re.compile(
    r"^(That|Those|These|The same|The difference in their|Also|Likewise)\b"
    r"|, (that|those|the difference is)\b|\b(above|previous|as before|as the first\.)"
)
TEXT = """---
title: Primes
kind: concept
difficulty: easy
---
Which are prime?

- **a.** Two,
  the even one
- **b.** Four
- **c.** {third}

Then say why **b** is not.

## Solution

Only **b** has a factor.

## Rubric

- **1 point.** Factors **b**.
"""
KEY = """from mlr_teach import AnswerKey
KEY = AnswerKey(answer=lambda: "ac", choices="abc", mistakes={"Look at **a**.": lambda: "c"})
"""


def private(folder, third="Five"):
    (folder / "primes.md").write_text(TEXT.format(third=third))
    (folder / "primes.py").write_text(KEY)
    return read_private(folder)["primes"]


def chosen(statement, letters):
    options = dict(re.findall(r"^- \*\*([a-z])\.\*\* (.*)", statement, re.MULTILINE))
    assert list(options) == sorted(options)
    return {options[letter] for letter in letters}


@pytest.mark.parametrize("exercise", CHOICES, ids=lambda exercise: exercise.id)
def test_the_same_options_are_right_and_mistaken_in_every_order(exercise):
    versions = [version(exercise, seed) for seed in range(6)]
    assert len({moved.statement for moved in versions}) > 1
    for moved in versions:
        old = [exercise.key.answer, *exercise.key.mistakes.values()]
        new = [moved.key.answer, *moved.key.mistakes.values()]
        for before, after in zip(old, new, strict=True):
            assert chosen(moved.statement, after) == chosen(exercise.statement, before)
        code = "\n".join(cell.source for cell in moved.solution if cell.type == "code")
        assert re.findall(r'^answer = "(\w+)"$', code, re.MULTILINE)[-1] == moved.key.answer


@pytest.mark.parametrize("exercise", CHOICES, ids=lambda exercise: exercise.id)
def test_nothing_leans_on_another_option_or_on_the_order(exercise):
    options = re.findall(r"^- \*\*[a-z]\.\*\* (.*(?:\n  .*)*)", exercise.statement, re.MULTILINE)
    assert len(options) == len(exercise.answer_key.choices)
    assert [option for option in options if POINTS_BACK.search(option)] == []
    # Neither hints nor code get the new letters.
    code = [cell.source for cell in exercise.solution if cell.type == "code"]
    assert not re.search(r"\*\*[a-f]\.?\*\*", " ".join(exercise.hints))
    assert not re.search(r'"[a-f]":|\bletter\b', " ".join(code))


def test_every_text_that_names_a_letter_follows_its_option(tmp_path):
    exercise = private(tmp_path)
    moved = next(v for n in range(99) if (v := version(exercise, n)).key.answer == "ab")
    two = moved.letters["a"]
    assert f"- **{two}.** Two,\n  the even one\n" in moved.statement
    assert moved.statement.endswith("- **c.** Four\n\nThen say why **c** is not.")
    assert moved.solution[0].source == "Only **c** has a factor."
    assert moved.rubric == [(1, "Factors **c**.")]
    assert list(moved.key.mistakes) == [f"Look at **{two}**."]


@pytest.mark.parametrize("third", ["None of the above", "Both a and b", "Twice (a)"])
def test_options_that_lean_on_their_order_keep_it(tmp_path, third):
    exercise = private(tmp_path, third)
    assert {version(exercise, seed).statement for seed in range(9)} == {exercise.statement}
