"""One uploaded file: who sent it and when, as its name says, and what it holds for marking."""

import re
from collections import defaultdict
from contextlib import suppress
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple

from msgspec import Struct

from mlr_teach.homework.people.sites import BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE, account

ELSEWHERE = ""  # in place of an exercise, for what belongs to none
ANONYMOUS = "anonymous"
PATTERNS = {
    MOODLE: r"(?P<name>[^_/]*)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext)_?/?",
    BLACKBOARD: r"[^/]+?_(?P<id>(?P<name>[^_/]+))_attempt_(?P<time>\d{4}(?:-\d\d){5})_?",
    BRIGHTSPACE: r"(?P<id>\d+)-\d+ - (?:\d+ - )?(?P<name>[^/]+?) ?- "
    r"(?P<time>\w{3} \d\d?, \d{4} \d{3,4} [AP]M)(?: - |/)",
    ANONYMOUS: r"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[A-Za-z0-9]+)_(?P<file>\d+)_",
    CANVAS: r"(?P<name>[^A-Z/]+?)_(?P<late>LATE_)?(?P<id>\d+)_"
    r"(?:(?P<file>[1-9]\d{2,})_|(?=(?:text|link)\.html$))",
}
NAMES = {site: re.compile(rf"(?:^|(?<=/)){pattern}") for site, pattern in PATTERNS.items()}
RESUBMISSION = re.compile(r"(?:-| ?\()(\d{1,2})\)?(?=\.\w+$)")


class Sender(NamedTuple):
    """`prefix` is the site's part of the name, and `rest` the student's. `file` counts upward."""

    rest: str
    site: str = ""
    account: str = ""
    name: str = ""
    prefix: str = ""
    late: bool = False
    time: datetime | None = None
    file: int = 0

    @property
    def resubmission(self) -> int:
        """The number that a second file of one name gains."""
        return int(found[1]) if (found := RESUBMISSION.search(self.rest)) else 0


class Piece(NamedTuple):
    """Something that a student put in: "text", "code", "output", a "file" that we kept, or a
    "note" of ours about what cannot be shown. `written` is whether it is in the answer's place."""

    kind: str
    content: str
    written: bool = False


class Attempt(NamedTuple):
    """A cell that sets or records an answer. `cell` is its fingerprint now, and `ran` when run.

    `value` is None if nothing was recorded. `why` tells the student why not, or why the value
    may not be the one that they meant.
    """

    cell: str
    is_answer_cell: bool
    why: str = ""
    value: Any = None
    ran: str = ""
    variant: int | None = None
    typed_id: str = ""


class Submission(Struct, eq=False):
    """`codes` say which homework, and whose copy, it is. `seen` counts the files before it.

    `fault` says why it could not be read. `owner` is the student it was last matched to.
    `download` counts the downloads up to the last that held it, and is 0 in format 2.
    """

    name: str
    modified: float
    is_notebook: bool
    codes: list[str] = []
    fault: str = ""
    was_run: bool = False
    typed_id: str = ""
    attempts: dict[str, list[Attempt]] = {}
    pieces: dict[str, list[Piece]] = {}
    seen: int = 0
    owner: str = ""
    download: int = 0
    download_date: float = 0  # the file's, in that download
    first_read: float = 0
    only_looks_like_canvas: bool = False

    @property
    def sender(self) -> Sender:
        return Sender(self.name) if self.only_looks_like_canvas else sender_of(self.name)

    @property
    def label(self) -> str:
        """The name, with nothing in it that could steer a terminal."""
        return "".join(letter if letter.isprintable() else "?" for letter in self.name)

    def receipts(self, exercise: str) -> list[Attempt]:
        """The attempts that recorded something."""
        return [each for each in self.attempts.get(exercise, []) if each.value is not None]

    def typed(self, *exercises: str) -> list[Piece]:
        """The pieces of these, or of all. Output is left out, since it differs by the run."""
        pieces = (piece for id in exercises or self.pieces for piece in self.pieces.get(id, []))
        return [piece for piece in pieces if piece.kind != "output"]

    def contents(self, *exercises: str) -> set[str]:
        """What was typed and recorded for these, or for all."""
        given = {f"{self.fault} {self.seen}"} if self.fault else set()
        for id in exercises or self.pieces:
            given |= {each.content for each in self.typed(id)}
            given |= {f"{id} {each.value}" for each in self.receipts(id)}
        return given


@cache
def sender_of(path: str) -> Sender:
    """The outermost match counts, since a student chooses what follows it."""
    matches = [(site, found) for site, name in NAMES.items() if (found := name.search(path))]
    if not matches:
        return Sender(path)
    site, found = min(matches, key=lambda match: match[1].start())
    fields = defaultdict(str, found.groupdict(""))
    who = site, account(site, fields["id"]), fields["name"]
    when = bool(fields["late"]), _time(fields["time"]), int(fields["file"] or 0)
    return Sender(path[found.end() :], *who, found[0], *when)


def _time(text: str) -> datetime | None:
    text = re.sub(r" (\d{3} [AP]M)", r" 0\1", text)
    for form in ("%Y-%m-%d-%H-%M-%S", "%b %d, %Y %I%M %p") if text else ():
        with suppress(ValueError):
            return datetime.strptime(text, form)
    return None
