"""Where exercises are found: the book's bank, and an instructor's own folder."""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from mlr_helpers.errors import InputError
from mlr_helpers.exercises.stored import CATALOGUE
from mlr_teach.exercises.exercise import Exercise
from mlr_teach.exercises.source import read_exercise

BANK = Path(__file__).parents[1] / "bank"
SECTIONS = BANK / "sections.json"  # `make refresh` writes it from the chapters


def _in_order(files: str) -> dict[int, list[Exercise]]:
    return {
        int(folder.name[:2]): sorted(
            map(read_exercise, folder.glob(files)), key=lambda exercise: exercise.number
        )
        for folder in sorted(BANK.glob("[0-9][0-9]-*"))
    }


@cache
def by_chapter() -> dict[int, list[Exercise]]:
    """Each chapter's exercises, in the book's order."""
    return _in_order("*.md")


@cache
def reading_questions() -> dict[int, list[Exercise]]:
    """Each chapter's reading questions, in the book's order."""
    return _in_order("reading/*.md")


def read_questions() -> dict[str, Exercise]:
    """The reading questions by id."""
    return {each.id: each for chapter in reading_questions().values() for each in chapter}


@cache
def read_book() -> Mapping[str, Exercise]:
    """The book's exercises by id."""
    return {each.id: each for chapter in by_chapter().values() for each in chapter}


def read_private(folder: Path) -> dict[str, Exercise]:
    """The exercises in an instructor's folder and its subfolders, by id."""
    exercises: dict[str, Exercise] = {}
    for path in sorted(folder.rglob("*.md")):
        hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if hidden or not _is_an_exercise(path):
            continue
        if path.stem in exercises:
            raise InputError(f"The id {path.stem!r} is taken. Rename {path} and its key.")
        exercises[path.stem] = read_exercise(path)
    if exercises:
        return exercises
    if any(folder.glob("keys/*.py")):
        raise InputError(f'{folder} has the layout of version 0.1. Run: mlr upgrade "{folder}"')
    raise InputError(f"{folder} holds no exercise. Each is a .md file that opens with its title.")


def shadow_notices(exercises: Iterable[Exercise]) -> list[str]:
    """A line for each private exercise that has taken the place of one of the book's."""
    book = read_book()
    return [
        f"{each.id} is your own, {each.path}, and not the book's exercise with that id. "
        "For the book's, rename yours."
        for each in exercises
        if each.id in book and each.path != book[each.id].path
    ]


def treated_in(id: str, title: str) -> list[str]:
    """An exercise's chapter, then the sections that it cites. A private exercise has neither."""
    is_the_books = _stored(CATALOGUE).get(id, {}).get("title") == title
    return list(_stored(SECTIONS).get(id, [])) if is_the_books else []


@cache
def _stored(path: Path) -> Any:
    return json.loads(path.read_bytes())


def _is_an_exercise(path: Path) -> bool:
    """Notes may share the folder. A file with a key, or with an exercise's parts, is not one."""
    text = path.read_bytes().lower()
    return path.with_suffix(".py").exists() or b"\ndifficulty:" in text or b"## rubric" in text
