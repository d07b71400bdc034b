"""Versions of an exercise, each with its own numbers or its own order of choices."""

import io
import warnings
from collections.abc import Iterable, Iterator
from contextlib import redirect_stdout
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from mlr_helpers.errors import InputError
from mlr_helpers.exercises import Key
from mlr_teach.exercises import shuffling
from mlr_teach.exercises.answer_key import TOLERANCES_APART, AnswerKey
from mlr_teach.exercises.exercise import PREAMBLE, Cell, Criterion, Exercise


class Version(NamedTuple):
    """A written exercise has no key. `letters` maps each choice's old letter to its new one."""

    exercise: Exercise
    seed: str
    frames: dict[str, pd.DataFrame]
    key: Key | None
    letters: dict[str, str]

    @property
    def statement(self) -> str:
        return shuffling.reworded(self.exercise.statement, self.letters)

    @property
    def rubric(self) -> list[Criterion]:
        lines = self.exercise.rubric
        return [Criterion(points, shuffling.reworded(text, self.letters)) for points, text in lines]

    @property
    def solution(self) -> list[Cell]:
        """Without the prose that holds for the book's data alone."""
        return [c for c in shuffling.solution(self.exercise, self.letters) if not c.book_data]


def version(exercise: Exercise, seed: str, answer_key: AnswerKey | None = None) -> Version:
    """The same seed always gives the same version. `answer_key` may round in its own way."""
    answer_key = answer_key or exercise.answer_key
    if not exercise.checked:
        return Version(exercise, seed, exercise.frames(), None, {})
    if answer_key.choices and not exercise.data:
        letters = shuffling.new_letters(exercise, seed)
        return Version(exercise, seed, {}, shuffling.key(exercise, letters), letters)
    return Version(exercise, seed, *answer_key.variant(exercise.id, seed), {})


def distinct(
    exercise: Exercise,
    seeds: Iterable[str],
    answer_key: AnswerKey | None = None,
    *,
    taken: Iterable[Any] = (),
    any_new_order: bool = False,
) -> Iterator[Version]:
    """The seeds' versions, but for those on which an earlier or a `taken` answer would pass.

    With `any_new_order`, choices in another order will do, even if the same letters are right.
    """
    seen = list(taken)
    for each in (version(exercise, seed, answer_key) for seed in seeds):
        by_order = each.key is None or (any_new_order and each.letters)
        answer: Any = each.key.answer if each.key and not by_order else each.letters
        if isinstance(answer, str | dict) or not (seen and each.key):
            is_new = answer not in seen
        else:
            gaps = np.abs(np.subtract(seen, answer)).reshape(len(seen), -1)
            is_new = gaps.max(axis=1).min() > TOLERANCES_APART * each.key.tolerance
        if is_new:
            seen.append(answer)
            yield each


def run_solution(version: Version) -> tuple[list[Cell], bool]:
    """The solution with what its code prints in place of the code, and whether it set `answer`.

    A key that this answer fails is refused.
    """
    import matplotlib  # slow to import, and `grade` has no use for it

    matplotlib.use("agg")
    exercise, cells = version.exercise, []
    names: dict[str, Any] = {name: frame.copy() for name, frame in version.frames.items()}
    exec(f"{PREAMBLE}\ndisplay = print", names)
    for cell in version.solution:
        try:
            with redirect_stdout(io.StringIO()) as out, warnings.catch_warnings(action="ignore"):
                exec(cell.source if cell.type == "code" else "", names)
        except Exception as error:
            raise InputError(
                f"The worked solution of {exercise.id!r} fails on a student's data. "
                f"{type(error).__name__}: {error}"
            ) from error
        cells.append(Cell("output", out.getvalue()) if cell.type == "code" else cell)
    if version.key and "answer" in names and not version.key.judge(names["answer"]):
        raise InputError(
            f"The key of {exercise.id!r} gives {version.key.answer} where its worked solution "
            f"gives {names['answer']}. Correct one of them in {exercise.path.parent}."
        )
    return cells, "answer" in names
