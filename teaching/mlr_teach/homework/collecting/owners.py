"""Whose each file is. A course site's word counts first, and then the file's own contents."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, permutations, zip_longest

from mlr_helpers.errors import InputError, first_few
from mlr_helpers.homework import plain_id
from mlr_teach.homework.assignment import Student
from mlr_teach.homework.collecting.submission import Submission, sender_of
from mlr_teach.homework.people import Directory
from mlr_teach.homework.people.sites import CANVAS
from mlr_teach.homework.settings import NAME

EXTENSION = re.compile(r"( ?\(\d+\)| copy)?(\.[a-z]{2,5})*$", re.IGNORECASE)
DATE = re.compile(r"_20[2-9]\d(?:[01]\d[0-3]\d)?_")
SHORTEST_NAME_WITHIN_ANOTHER = 3


def mark_lookalikes(works: list[Submission], people: Directory) -> None:
    """Tell Canvas's names from a student's own, such as ``stat_101_2026_ada.ipynb``.

    Canvas gives each file a number of its own, and those of one homework are close together.
    """
    senders = {work: each for work in works if (each := sender_of(work.name)).site == CANVAS}
    names_by_number = defaultdict(set)
    for sender in senders.values():
        names_by_number[sender.file].add((sender.account, sender.rest.partition("/")[0]))
    enrolled = {work: people.exact.get(sender.account, []) for work, sender in senders.items()}
    certain = [
        sender.file
        for work, sender in senders.items()
        if sender.file and any(each in people.find(sender.name) for each in enrolled[work])
    ]
    for work, sender in senders.items():
        if not sender.file or sender.file in certain or sender.late:
            is_canvas = True
        elif certain:
            is_canvas = min(certain) / 2 < sender.file < max(certain) * 2
        elif CANVAS in people.sites:
            is_canvas = bool(enrolled[work])
        else:
            is_canvas = len(names_by_number[sender.file]) == 1 and not DATE.search(sender.prefix)
        work.only_looks_like_canvas = not is_canvas


def named_in_settings(
    works: list[Submission], assigned: dict[str, str], people: Directory
) -> dict[Submission, str]:
    """The id that [files] gives to each file. One line never takes several people's files."""
    given: dict[Submission, str] = {}
    for name, id in assigned.items():
        whole = [work for work in works if work.label == name]
        found = [work for work in whole if not people.find(work.typed_id)] or whole
        found = found or [work for work in works if name in work.label]
        typed = {work.sender.account or plain_id(work.typed_id) for work in found} - {""}
        if len(typed) > 1 or len({work.sender.account for work in found}) > 1:
            raise InputError(
                f"[files] in {NAME} has {name!r}, which fits the files of several people: "
                f"{first_few(work.label for work in found)}. Give the file's whole name."
            )
        given = dict.fromkeys(found, id) | given
    return given


class Owners:
    """`of` has each file's student. `contested` may own a file given to nobody or to another."""

    def __init__(self, people: Directory, works: list[Submission], given: dict[Submission, str]):
        self.people, self.given = people, given
        self.common = self._in_everyones_names(works)
        self.of = {work: student for work in works if (student := self._likeliest(work))}
        self._drop_rival_accounts()
        self._discount_chance_names()
        self.guessed = self._attach(works)  # only from the subfolder that they lie in
        self.contested = self._may_have_sent_anothers(works)

    def inside(self, work: Submission) -> list[Student]:
        """Those whose copy of the notebook this is or, failing that, whose id is typed in it."""
        copies = [self.people.by_copy[code] for code in work.codes if code in self.people.by_copy]
        typed = self.people.find(work.typed_id)
        return copies or (typed if len(typed) == 1 else [])

    def _likeliest(self, work: Submission) -> Student | None:
        sender, inside = work.sender, self.inside(work)
        if id := self.given.get(work):
            return self.people.from_settings(id)
        if sender.site in self.people.sites:
            return next(iter(self.people.exact.get(sender.account, [])), None)
        senders = self.people.find(sender.name)
        named = senders or [
            student
            for clue, found in self._clues(work)
            for student in found
            if student in inside or clue not in self.common
        ]
        if both := [student for student in inside if student in named]:
            return both[0]
        if len(set(named)) == 1:
            return named[0]
        return inside[0] if inside and not senders else None

    def _clues(self, work: Submission) -> Iterator[tuple[str, list[Student]]]:
        """The pieces of a path, other than a site's, that are some student's id or name."""
        for part in work.name.replace(work.sender.prefix, "", 1).split("/"):
            stem = EXTENSION.sub("", part)
            pieces = [stem] if self.people.find(stem) else re.split(r"[_ -]+", stem)
            for piece in pieces:
                is_long = piece == stem or len(piece) >= SHORTEST_NAME_WITHIN_ANOTHER
                if is_long and (found := self.people.find(piece)):
                    yield piece, found

    def _in_everyones_names(self, works: list[Submission]) -> set[str]:
        """Pieces, such as a course's number, that only happen to be a student's id."""
        common, others = set(), defaultdict(set)
        for work in works:
            clues = {} if work.sender.site in self.people.sites else dict(self._clues(work))
            for owner in self.inside(work)[:1] if clues else []:
                foreign = [clue for clue, found in clues.items() if owner not in found]
                for clue in foreign:
                    others[clue].add(owner)
                    if len(foreign) < len(clues) or len(others[clue]) > 1:
                        common.add(clue)
        return common

    def _by_student(self) -> dict[Student, list[Submission]]:
        files = defaultdict(list)
        for work, student in self.of.items():
            files[student].append(work)
        return files

    def _drop_rival_accounts(self) -> None:
        """Two accounts on a site are two people, so at most one of them is any one student."""
        for files in self._by_student().values():
            for work, other in permutations((each for each in files if each.sender.site), 2):
                mine, theirs = work.sender, other.sender
                is_rival = mine.site == theirs.site and mine.account != theirs.account
                is_certain = work in self.given or mine.site in self.people.sites
                is_named = self.people.find(mine.name) and not self.people.find(theirs.name)
                if is_rival and not is_certain and (other in self.given or not is_named):
                    self.of.pop(work, None)

    def _discount_chance_names(self) -> None:
        """A number in a name that the student chose, such as a year, may be a classmate's id."""
        named = {work: student for work, student in self.of.items() if work.is_notebook}
        sure = {who for work, who in named.items() if work.sender.site or who in self.inside(work)}
        for work, owner in named.items():
            is_chance = owner in sure and not (work.sender.site or work in self.given)
            if is_chance and (typed := self.inside(work)) and typed[0] not in sure:
                self.of[work] = typed[0]

    def _may_have_sent_anothers(self, works: list[Submission]) -> set[Student]:
        """Those with no notebook, if one under their id, or a slip from it, went to another."""
        notebooks = {s: [w for w in ws if w.is_notebook] for s, ws in self._by_student().items()}
        absent = {each for each in self.people.by_copy.values() if not notebooks.get(each)}
        ids = (id for work in works for id in re.split(r"[,;&+/ ]+", work.typed_id))  # of a pair
        found = absent.intersection(chain(*map(self.inside, works), *map(self.people.find, ids)))
        for owner, own in notebooks.items():
            is_mixed = any(work.contents() != own[0].contents() for work in own[1:])
            for work in own if is_mixed else []:
                if not (work.sender.site or work in self.given or any(self._clues(work))):
                    near = {each for each in absent if _is_a_slip(work.typed_id, each.id)}
                    found |= near | {owner} if near else set()
        return found

    def _attach(self, works: list[Submission]) -> list[Submission]:
        """A photograph goes with the notebook from the same account, folder or zip."""

        def bundle(work: Submission) -> str:
            return work.sender.account or work.name.rpartition("/")[0]

        owners = defaultdict(set)
        for work, student in self.of.items():
            if work.is_notebook and bundle(work):
                owners[bundle(work)].add(student)
        loose = (work for work in works if not work.is_notebook and work not in self.of)
        attached = [work for work in loose if len(owners[bundle(work)]) == 1]
        self.of |= {work: owner for work in attached for owner in owners[bundle(work)]}
        return [work for work in attached if not (work.sender.site or ".zip/" in work.name.lower())]


def _is_a_slip(typed: str, id: str) -> bool:
    """One wrong character, or the right ones in another order."""
    typed, id = plain_id(typed), plain_id(id)
    return sum(a != b for a, b in zip_longest(typed, id)) == 1 or sorted(typed) == sorted(id)
