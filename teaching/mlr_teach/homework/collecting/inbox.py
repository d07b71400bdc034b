"""``private/handed-in.json``: every file that was ever read, so that no run forgets one."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from msgspec import field

from mlr_helpers.errors import InputError
from mlr_teach.homework.assignment import Assignment
from mlr_teach.homework.collecting.reading import Reader
from mlr_teach.homework.collecting.submission import Submission, sender_of
from mlr_teach.homework.collecting.uploads import Upload, list_uploads, unzipped
from mlr_teach.homework.folder import Stored, digest
from mlr_teach.homework.people.sites import BLACKBOARD, MOODLE
from mlr_teach.output import progress

TYPED_IN_RECEIPT = re.compile(rb"(?s)Submission Field:\s*+(?!There is no stu)(.+)\nComments:")


class Inbox(Stored):
    """Submissions by a digest of their name and contents.

    `downloads` has a digest of each set of files that came together from one sender.
    """

    FILE = "private/handed-in.json"

    files: dict[str, Submission]
    downloads: list[str] = field(default_factory=list)

    def add(
        self, sources: Sequence[Path], folder: Path, assignment: Assignment, roster: Path | None
    ) -> list[Upload]:
        """Read the submissions in these folders and zips, and return the markers' files."""
        written = [(folder / name).resolve() for name in ("private", "upload", "feedback")]
        for source in sources:
            place = source.resolve()
            if folder.resolve().is_relative_to(place) or any(map(place.is_relative_to, written)):
                raise InputError(
                    f"{source} holds the assignment itself, or files that mlr wrote. "
                    "Name a folder that holds only the submissions, or the markers' files."
                )
        reader, from_markers = Reader(assignment, folder), []
        ours = {assignment.code, *(student.copy for student in assignment.students)}
        paths = (path for path in (roster, folder / f"{assignment.name}.ipynb") if path)
        lecturers = {path.name: path.read_bytes() for path in paths if path.is_file()}
        for source in sources:
            works, uploads = {}, progress(list_uploads(source), "Reading files")
            for upload in (each for zipped in uploads for each in unzipped(zipped)):
                if _is_from_a_marker(upload, raw := upload.read()):
                    from_markers.append(upload)
                elif (own := _students_part(upload.name, raw, lecturers)) is not None:
                    works[self._submission(upload, own, reader)] = upload.modified
            coded = [work for work in works if work.codes]
            if len(coded) > 1 and not any(ours & set(work.codes) for work in coded):
                raise InputError(f"The notebooks in {source} are all for another homework.")
            self._number_downloads(works)
        return from_markers

    def _number_downloads(self, works: dict[Submission, float]) -> None:
        """`works` has each file's date in this source, which tells a fresh download of it."""
        together = defaultdict(list)
        for work in works:
            sender = sender_of(work.name)
            folder = work.name.partition(sender.prefix)[0] if sender.site else ""
            together[folder, sender.account].append(work)
        known = set(self.downloads)
        for files in together.values():
            if (code := digest(sorted((work.seen, works[work]) for work in files))) not in known:
                self.downloads.append(code)
                # A folder may gather several of Canvas's downloads, each with its own notebook.
                is_gathered = sum(work.is_notebook for work in files) > 1
                is_one_attempt = files[0].sender.site == MOODLE or not is_gathered
                for work in files:
                    if not work.download or (work.sender.site and is_one_attempt):
                        work.download, work.download_date = len(self.downloads), works[work]

    def _submission(self, upload: Upload, raw: bytes, reader: Reader) -> Submission:
        key = hashlib.sha256(ascii(upload.name).encode() + raw).hexdigest()[:20]
        if not (known := self.files.get(key)):
            work = self.files[key] = reader.read(upload, raw)
            work.seen = len(self.files)
            return work
        if not known.download:  # format 2 did not look for working that is stale
            known.attempts = reader.read(upload, raw).attempts
        if upload.modified > known.modified and any(
            each.name == known.name and each is not known for each in self.files.values()
        ):  # downloading a file again does not make it newer, but going back to it does
            known.modified = upload.modified
        return known


def is_export(raw: bytes) -> bool:
    """Whether the marking page wrote these bytes."""
    return b'"mlr marks"' in raw[:100]


def _is_from_a_marker(upload: Upload, raw: bytes) -> bool:
    if sender_of(upload.name).site or upload.name.lower().endswith(".ipynb"):
        return False
    is_gradebook = b"(do not edit)" in raw[:20_000].replace(b"\0", b"")
    return is_export(raw) or (is_gradebook and upload.path is not None)


def _students_part(name: str, raw: bytes, lecturers: dict[str, bytes]) -> bytes | None:
    """Brightspace adds an index, and Blackboard a receipt, with anything typed into its box."""
    sender = sender_of(name)
    if sender.site == BLACKBOARD and sender.rest == ".txt":
        return typed[1] if (typed := TYPED_IN_RECEIPT.search(raw)) else None
    return None if name == "index.html" or raw == lecturers.get(name) else raw
