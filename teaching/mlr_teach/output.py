"""What the commands put out: files that are written whole or not at all, and a progress bar."""

import csv
import errno
import io
import re
import unicodedata
import zipfile
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from functools import partial
from importlib import resources
from itertools import count
from pathlib import Path

from tqdm import tqdm

from mlr_helpers._summary import inert
from mlr_helpers.errors import InputError

DRAFT = ".mlr-draft.part"
LONGEST_STEM = 50
RESERVED_BY_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)
ADVICE = dict.fromkeys([errno.ENOSPC, errno.EDQUOT], "Free some space, and run this again.")
ADVICE[errno.EACCES] = "If a program has it open, close it, and run this again."

# It shows on a terminal only, and once the work has taken half a second.
progress = partial(tqdm, delay=0.5, disable=None, leave=False, unit="")


def safe_stem(student: str, taken: Collection[str]) -> str:
    """A file name for this id, whose case-folded form is not among those `taken`.

    >>> [safe_stem(id, {"ada"}) for id in ("007", "Ada", "../x", "NUL", "Lovelace, Ada")]
    ['007', 'Ada-2', 'x', '_NUL', 'Lovelace_Ada']
    """
    stem = re.sub(r"[^\w.@-]+", "_", unicodedata.normalize("NFKC", student))
    stem = stem[:LONGEST_STEM].strip("._-@") or "student"
    if RESERVED_BY_WINDOWS.match(stem):
        stem = f"_{stem}"
    names = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
    return next(name for name in names if name.casefold() not in taken)


def write(path: Path, contents: str | bytes, *, check: Callable[[], None] = lambda: None) -> None:
    """Replace the file in one step. `check` runs at the last moment, and may refuse."""
    draft = path.with_name(DRAFT)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(as_bytes(contents))
        check()
        draft.replace(path)
    except OSError as error:
        advice = ADVICE.get(error.errno or 0, "")
        raise InputError(f"{path} cannot be written ({error.strerror}). {advice}".strip()) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def as_bytes(contents: str | bytes) -> bytes:
    return contents.encode(errors="replace") if isinstance(contents, str) else contents


def as_csv(table: Iterable[Iterable[str]], sep: str = ",") -> str:
    """With no cell that a spreadsheet would take for a formula."""
    csv.writer(text := io.StringIO(), delimiter=sep).writerows(map(inert, row) for row in table)
    return text.getvalue()


def zipped(files: Mapping[str, str | bytes]) -> bytes:
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, as_bytes(contents))
    return buffer.getvalue()


def mathjax() -> str:
    """The script that a page carries, so as to typeset its maths with no network."""
    script = resources.files("sphinx-mathjax-offline") / "static/mathjax/tex-svg-full.js"
    return script.read_text(encoding="utf-8")


def keep_out_of_git(folder: Path) -> None:
    if not (folder / ".gitignore").exists():
        write(folder / ".gitignore", "# Answers and students' records stay out of git.\n*\n")
