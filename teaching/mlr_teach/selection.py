"""The exercises that can be named, and from what follows ``--exercises`` to the exercises."""

import re
from collections.abc import Sequence
from pathlib import Path

from mlr_helpers.errors import InputError, unknown_name
from mlr_helpers.exercises import list_exercises
from mlr_teach.exercises import (
    Exercise,
    by_chapter,
    read_book,
    read_private,
    read_questions,
    reading_questions,
)


def listing(chapter: int | None, private: Path | None) -> list[str]:
    """`mlr exercises`: the book's, and then the instructor's own."""
    table = list_exercises().reset_index()
    if chapter is not None:
        table = table[table["chapter"] == _chapter(str(chapter))]
    own = read_private(private) if private else {}
    columns = ["number", "id", "kind", "difficulty", "checked", "title"]
    rows = table.loc[~table["id"].isin(list(own)), columns].to_numpy().tolist()
    rows += [["own", e.id, e.kind, e.difficulty, e.checked, e.title] for e in own.values()]
    rows = [columns, *([*row, "yes" if checked else "no", title] for *row, checked, title in rows)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def select(ids: Sequence[str], private: Path | None) -> list[Exercise]:
    """These exercises, from the book or a private folder. A number is a chapter's set."""
    if not ids:
        raise InputError(
            "Name the exercises with --exercises, or a chapter's set with --chapter. "
            "`mlr exercises` lists them."
        )
    ids = expand(ids)
    own = read_private(private) if private else {}
    known = {**read_book(), **own}
    if not known.keys() >= set(ids):  # most commands need not read these
        known = read_questions() | known
    for id in ids:
        if id not in known:
            error = str(unknown_name("exercise", id, known)).partition(" Choose from")[0]
            raise InputError(f"{error} For one of your own, give its folder with --private.")
        if ids.count(id) > 1:
            raise InputError(f"The exercise {id!r} is listed twice. List it once.")
        if id in own and own[id].checked:
            _ = own[id].key  # so that one that fails does so here, and is named
    return [known[id] for id in ids]


def expand(ids: Sequence[str]) -> list[str]:
    """The ids, with a chapter's number replaced by its recommended set."""
    expanded = []
    for id in " ".join(ids).replace(",", " ").split():
        if id.isdecimal():
            expanded += [each.id for each in by_chapter()[_chapter(id)] if each.recommended]
        else:
            expanded.append(id_of(id))
    return expanded


def id_of(name: str) -> str:
    """An exercise's id, from that or from its number in the book, such as 6.2."""
    if not (found := re.fullmatch(r"(\d+)\.(\d+),?", name)):
        return name
    for each in by_chapter().get(int(found[1]), []):
        if each.number == int(found[2]):
            return each.id
    raise InputError(f"The book has no exercise {name}. `mlr exercises` lists them.")


def reading_ids(chapter: str) -> list[str]:
    """The ids of a chapter's reading questions."""
    return [each.id for each in reading_questions()[_chapter(chapter)]]


def _chapter(typed: str) -> int:
    last = list_exercises()["chapter"].max()
    if not (typed.isdecimal() and 1 <= int(typed) <= last):
        raise InputError(f"There is no chapter {typed}. Choose from 1 to {last}.")
    return int(typed)
