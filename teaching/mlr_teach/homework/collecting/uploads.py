"""The files that were handed in, from folders and zips. Nothing is unpacked to disk."""

import io
import re
import time
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from mlr_helpers.errors import InputError
from mlr_teach.homework.collecting.submission import sender_of

MOST_MEGABYTES = 50
MOST_FILES = 20_000
MOST_FILES_IN_A_STUDENTS_ZIP = 50
MOST_ZIPS_DEEP = 5
# A notebook with no name is work, and so is the stand-in for a file that iCloud has moved away.
HIDDEN = re.compile(r"(^|/)(__MACOSX/|Thumbs\.db$|desktop\.ini$|\.(?!\.?/|ipynb$|[^/]*\.icloud$))")
UNREADABLE = (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)
# zipfile unpacks the other methods without a bound on memory.
BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


class Upload(NamedTuple):
    """A file, by its name within the folder or zip. It has a `path` if it is read from disk."""

    name: str
    size: int
    modified: float
    open: Callable[[], IO[bytes]]
    path: Path | None = None
    is_link: bool = False

    @property
    def oversized(self) -> bool:
        return self.size > MOST_MEGABYTES * 1e6

    def read(self) -> bytes:
        """The contents, or their start if oversized, or nothing if they cannot be read."""
        try:
            with self.open() as stream:
                return stream.read(100_000 if self.oversized else self.size + 1)
        except UNREADABLE:
            return b""


def list_uploads(source: Path) -> list[Upload]:
    """Every file in a folder or zip, or the one file that is named."""
    if source.is_dir():
        paths = sorted(path for path in source.rglob("*") if path.is_file() or path.is_symlink())
        uploads = [_on_disk(path, path.relative_to(source).as_posix()) for path in paths]
    elif not source.is_file():
        raise InputError(f"There is no folder or zip {str(source)!r}.")
    elif source.suffix.lower() == ".zip" or (not source.suffix and zipfile.is_zipfile(source)):
        try:
            uploads = _members(zipfile.ZipFile(source), "")
        except UNREADABLE:
            raise InputError(f"{source} is not a whole zip. Download it again.") from None
    else:
        uploads = [_on_disk(source.resolve(), source.name)]
    if len(uploads) > MOST_FILES:
        raise InputError(
            f"{source} holds {len(uploads):,} files and the limit is {MOST_FILES:,}. "
            "Name a folder that holds only the submissions."
        )
    return [each for each in uploads if not HIDDEN.search(each.name)]


def unzipped(upload: Upload, depth: int = MOST_ZIPS_DEEP) -> Iterator[Upload]:
    """The files in a zip, and the upload itself unless they are all that it holds."""
    members = [each for each in _inside(upload) if not HIDDEN.search(each.name)] if depth else []
    from_site = sum(bool(sender_of(member.name).site) for member in members)
    is_download = not sender_of(upload.name).site and len(members) / 2 < from_site <= MOST_FILES
    if is_download or len(members) == 1:  # which may be a zip in its turn
        for member in members:
            yield from unzipped(member, depth - 1)
    elif 0 < len(members) <= MOST_FILES_IN_A_STUDENTS_ZIP:
        yield from members
    else:
        notebooks = [member for member in members if member.name.lower().endswith(".ipynb")]
        yield from [upload, *notebooks[:MOST_FILES_IN_A_STUDENTS_ZIP]]


def _inside(upload: Upload) -> list[Upload]:
    if not upload.name.lower().endswith(".zip"):
        return []
    try:  # an oversized zip is opened only on disk, since `read` cuts it short
        archive = zipfile.ZipFile(upload.path or io.BytesIO(upload.read()))
        return _members(archive, f"{upload.name}/")
    except UNREADABLE:
        return []


def _on_disk(path: Path, name: str) -> Upload:
    if path.is_symlink():  # which, out of a student's zip, may lead to the solutions
        return Upload(name, 0, 0, io.BytesIO, is_link=True)
    facts = path.stat()
    return Upload(name, facts.st_size, facts.st_mtime, lambda: path.open("rb"), path)


def _members(archive: zipfile.ZipFile, prefix: str) -> list[Upload]:
    return [
        Upload(
            prefix + member.filename.replace("\\", "/"),
            member.file_size,
            time.mktime((*member.date_time, 0, 0, -1)),
            partial(archive.open, member)
            if member.compress_type in BOUNDED_METHODS
            else io.BytesIO,
        )
        for member in archive.infolist()
        if not member.is_dir()
    ]
