"""What quizzes and exams share: drawing versions, refusing misfits and writing the files."""

import secrets
from collections.abc import Iterable, Mapping
from itertools import islice
from pathlib import Path

from mlr_helpers.errors import InputError
from mlr_teach.exercises import Exercise, Version, distinct
from mlr_teach.output import keep_out_of_git, write

DRAWS_PER_VERSION = 4


def versions_of(exercise: Exercise, count: int) -> list[Version]:
    """So many versions with different answers or orders, or as many as can be found."""
    # The bank is public, so a seed that could be guessed would give the answers away.
    seeds = (secrets.token_hex() for _ in range(DRAWS_PER_VERSION * count))
    return list(islice(distinct(exercise, seeds, any_new_order=True), count))


def refuse_misfits(reasons: Iterable[tuple[str, str]], place: str) -> None:
    """Name every exercise that has a reason against it, so that one correction is enough."""
    if lines := [f"  {id}: {reason}" for id, reason in reasons if reason]:
        raise InputError("\n".join([f"Nothing was written. These do not fit {place}:", *lines]))


def write_new(folder: Path, files: Mapping[str, str | bytes]) -> None:
    """Never replace a paper or a key: it may be in use, and cannot be drawn again."""
    if taken := [name for name in files if (folder / name).exists()]:
        raise InputError(f"{folder / taken[0]} exists already. Delete it, or use a new folder.")
    for name, content in files.items():
        write(folder / name, content)
    keep_out_of_git(folder)
