"""What `assign` leaves for `grade`: the contents of ``private/key.json``."""

import hmac
import json
import re
from functools import cached_property
from typing import Any, NamedTuple

from msgspec import Struct, field

from mlr_helpers.exercises import Form, Key
from mlr_teach.homework.folder import Stored

Rubric = list[tuple[int, str]]


class Variant(Struct):
    """The code that defines its frames, and its key. Shuffled options bring their own text."""

    seed: str
    data: str
    key: dict[str, Any] | None
    letters: dict[str, str] = {}
    statement: str = ""
    rubric: Rubric = []
    corrected: str = ""  # when the key last changed


class Task(Struct):
    """An exercise as it was set. The first `pool` variants are in the class's notebook."""

    id: str
    title: str
    statement: str
    points: int
    rubric: Rubric
    starter: str = ""
    pool: int = 0
    variants: list[Variant] = []
    book_answer: Any = None

    @property
    def form(self) -> Form | None:
        key = self.variants[0].key if self.variants else None
        return Form(**key["form"]) if key else None

    @property
    def frames(self) -> list[str]:
        code = next((variant.data for variant in self.variants if variant.data), "")
        return re.findall(r"^(\w+) = pd\.DataFrame", code, re.MULTILINE)

    def key(self, variant: int) -> Key:
        return Key.from_dict(self.variants[variant].key or {})

    def text(self, variant: int | None) -> "Task | Variant":
        """What has the statement and the rubric as this variant words them."""
        own = None if variant is None else self.variants[variant]
        return own if own and own.statement else self


class Student(Struct, eq=False):
    """Marks are kept under `copy`, and under `former` codes that proved to be this student's.

    `variants` are those of a personal notebook, and `listed` is whether the last roster had them.
    `timed` has, for each time of handing in, the version of the work then in hand. `arrival`
    counts the students whose work came first, and `uploaded` has the grades written for the site.
    `dated_download` is the last download that Moodle's worksheet was seen to agree with.
    """

    id: str
    file: str
    copy: str
    roster: dict[str, str] = {}
    ids: list[str] = []
    names: list[str] = []
    variants: dict[str, int] = {}
    listed: bool = True
    former: list[str] = []
    timed: dict[str, str] = {}
    arrival: int | None = None
    uploaded: list[float] = []
    dated_download: int = 0


class Layout(Struct):
    """The last roster's site, its columns about people, and each grade column's maximum."""

    site: str = ""
    id_column: str = ""
    header: list[str] = []
    identity: list[str] = []
    maxima: dict[str, str] = {}


class Part(NamedTuple):
    """What earns one mark: the checked or the written answer to a task."""

    column: str
    task: Task
    written: bool
    points: float

    def rubric(self, variant: int | None) -> list[tuple[float, str]]:
        """Its lines, with points that add up to this part's."""
        rubric = self.task.text(variant).rubric if self.written else []
        scale = self.points / (sum(points for points, _ in rubric) or 1)
        return [(points * scale, text) for points, text in rubric]


class Assignment(Stored):
    """One homework. Everything personal in it follows from the secret `seed`."""

    FILE = "private/key.json"

    name: str
    seed: str
    tasks: list[Task]
    students: list[Student] = field(default_factory=list)
    layout: Layout = field(default_factory=Layout)

    @cached_property
    def code(self) -> str:
        """What tells this homework's notebooks from any other's."""
        return f"homework-{self.secret('homework')[:16]}"

    @property
    def parts(self) -> list[Part]:
        """With the exercises' own points, which the settings may change."""
        parts = []
        for task in self.tasks:
            if task.points:
                parts.append(Part(task.id, task, False, task.points))
            if task.rubric:
                column = f"{task.id} (written)" if task.points else task.id
                parts.append(Part(column, task, True, sum(points for points, _ in task.rubric)))
        return parts

    def secret(self, *purpose: object) -> str:
        """A value that reveals neither the seed nor the value for any other purpose."""
        return hmac.new(self.seed.encode(), json.dumps(purpose).encode(), "sha256").hexdigest()
