"""An assignment's folder: its lock, and the files in ``private/`` that must never be lost."""

import hashlib
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, ClassVar, Self

import msgspec
from filelock import FileLock, Timeout

from mlr_helpers.errors import InputError
from mlr_teach.output import write

FORMAT = 3


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep every other run out. The system lets go of the lock if this one is killed."""
    (folder / "private").mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / "private/.lock").acquire(timeout=0)
    except Timeout:
        raise InputError(f"Another mlr is at work in {folder}. Run this when it ends.") from None
    with lock:
        for draft in folder.rglob(".*.part"):  # left by a run that was killed
            draft.unlink()
        yield


class Stored(msgspec.Struct, dict=True):
    """The contents of one JSON file. A field that format 2 lacked has a default."""

    FILE: ClassVar[str]

    @classmethod
    def load(cls, folder: Path, format_1: Callable[[Any, Path], Self] | None = None) -> Self:
        path = folder / cls.FILE
        try:
            stored = json.loads(path.read_bytes())
            if stored["format"] == 1 and format_1:
                return format_1(stored, folder)
            if stored["format"] in range(2, FORMAT + 1):
                return msgspec.convert(stored, cls)
        except InputError:
            raise
        except (ValueError, LookupError, TypeError, AttributeError):
            raise InputError(f"{path} is damaged. Restore it from a backup.") from None
        raise InputError(
            f"{path} has format {stored['format']!r}, and this mlr reads formats 1 to {FORMAT}. "
            "Use the version of mlr-teach that wrote it."
        )

    def load_if_saved(self, folder: Path) -> Self:
        """What the folder has, or else this."""
        return self.load(folder) if (folder / self.FILE).exists() else self

    def save(self, folder: Path) -> None:
        write(folder / self.FILE, json.dumps({"format": FORMAT, **msgspec.to_builtins(self)}))


def digest(*contents: object) -> str:
    """A short name for anything that JSON can hold."""
    return hashlib.sha256(json.dumps(contents).encode()).hexdigest()[:16]
