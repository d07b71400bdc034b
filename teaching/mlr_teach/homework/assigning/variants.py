"""A task's variants: drawing them, testing their keys, and correcting those after the fact."""

from dataclasses import replace
from datetime import UTC, datetime

from mlr_helpers.errors import InputError
from mlr_helpers.exercises import Key
from mlr_helpers.homework import frames
from mlr_teach.exercises import Exercise, Version, data_code, distinct, plain, run_solution, version
from mlr_teach.homework.assignment import Assignment, Task, Variant

POOL = 100  # variants in the class's notebook
MOST_REPEATS = 30  # in a row, before the answers are taken to have run out
VARIANTS_TRIED = 3


def as_task(exercise: Exercise) -> Task:
    rubric = [(line.points, plain(line.text)) for line in exercise.rubric]
    statement = plain(exercise.statement)
    return Task(exercise.id, exercise.title, statement, exercise.points, rubric, exercise.starter)


def as_variant(drawn: Version) -> Variant:
    key = drawn.key.to_dict() if drawn.key else None
    if not drawn.letters:
        return Variant(drawn.seed, data_code(drawn.frames), key)
    rubric = [(line.points, plain(line.text)) for line in drawn.rubric]
    return Variant(drawn.seed, "", key, drawn.letters, plain(drawn.statement), rubric)


class Pool:
    """A stored task beside its exercise, whose key is held to the rounding that was set."""

    def __init__(self, assignment: Assignment, task: Task, exercise: Exercise) -> None:
        self.assignment, self.task, self.exercise = assignment, task, exercise
        self.answer_key = exercise.answer_key
        if form := task.form:
            self.answer_key = self.answer_key.rounded_to(form.decimals)
        if exercise.data and exercise.checked:
            task.book_answer = exercise.key.answer
        self.exhausted = bool(task.variants) and not (task.points and exercise.data)

    def fill(self) -> list[str]:
        """Draw the variants of the class's notebook, and return notices."""
        while self.task.pool < POOL and self._draw():
            self.task.pool += 1
        return self._verify()

    def reopen(self, correct_key: bool) -> list[str]:
        """Statements, points and rubrics stay as stored, whatever the exercise now says."""
        task = self.task
        task.starter = task.starter or self.exercise.starter  # format 1 kept none
        self._recover()
        notices = self._correct() + self._verify() if correct_key else []
        if any(_differs(each, self._key_now(each)) for each in self._tried()):
            raise InputError(
                f"The answer to {task.id!r} has changed since it was assigned. If it is your "
                "own, check --private. If the old key was wrong, add --correct-key. "
                "If not, put the exercise back as it was."
            )
        if plain(self.exercise.statement) != task.statement:
            notices.append(f"{task.id} has been reworded. This homework keeps the old words.")
        return notices

    def allocate(self, turn: int) -> int:
        """The number of the variant for the student whose turn this is."""
        if turn >= len(self.task.variants) and self._draw():
            return len(self.task.variants) - 1
        return turn % len(self.task.variants)

    def _draw(self) -> bool:
        """Add a variant whose answer is so far from the others that no copy would pass."""
        variants = self.task.variants
        attempts = range(0 if self.exhausted else MOST_REPEATS)
        seeds = (self.assignment.secret(self.task.id, len(variants), each) for each in attempts)
        taken = (each.key["answer"] for each in variants if each.key)
        if new := next(distinct(self.exercise, seeds, self.answer_key, taken=taken), None):
            variants.append(as_variant(new))
        self.exhausted = not (new and new.key)
        return bool(new)

    def _verify(self) -> list[str]:
        """Refuse a key that its worked solution fails. Returns a notice if there is none to run."""
        for each in self._tried():
            # Choices are tried in the order written, since a shuffled solution is given its answer.
            key = self.exercise.key if each.letters else Key.from_dict(each.key or {})
            if not run_solution(Version(self.exercise, each.seed, frames(each.data), key, {}))[1]:
                return [f"{self.task.id}: no solution sets `answer`, so its key is untested."]
        return []

    def _tried(self) -> list[Variant]:
        return [each for each in self.task.variants[:VARIANTS_TRIED] if each.key]

    def _correct(self) -> list[str]:
        """Work out every key again. The rounding may become looser, but never stricter."""
        before, now = self.answer_key.decimals, self.exercise.answer_key.decimals
        if now is not None and (before is None or now < before):
            self.answer_key = replace(self.answer_key, decimals=now)
        changed, form = 0, self.task.form
        for each in self.task.variants if form else []:
            new = self._key_now(each)
            if form != new.form or _differs(each, new):
                changed, each.corrected = changed + 1, datetime.now(UTC).isoformat()
            each.key = new.to_dict()
        notice = f"{changed} of {len(self.task.variants)} keys corrected. Run `mlr grade` again."
        return [f"{self.task.id}: {notice}"] if changed else []

    def _recover(self) -> None:
        """Draw again the data of variants of format 1 whose notebooks have been deleted."""
        for each in self.task.variants:
            if not each.data and self.exercise.data:
                again = version(self.exercise, each.seed, self.answer_key)
                if each.key and again.key and _differs(each, again.key):
                    raise InputError(
                        f"{self.task.id!r} has changed, so a deleted notebook cannot be written "
                        "again. Restore it from a backup."
                    )
                each.data = data_code(again.frames)

    def _key_now(self, variant: Variant) -> Key:
        """What the exercise's key, as it now stands, makes of a stored variant."""
        try:
            if not variant.letters:
                return self.answer_key.key_for(frames(variant.data))
            again = version(self.exercise, variant.seed)
            if again.key and again.letters == variant.letters:
                return again.key
            reason = "Its options are not the same."
        except Exception as error:  # a key is the instructor's own code
            reason = f"{type(error).__name__}: {error}"
        raise InputError(f"{self.task.id!r} no longer fits what was handed out. {reason}")


def _differs(variant: Variant, new: Key) -> bool:
    old = Key.from_dict(variant.key or {})
    return not old.agree(old.answer, new.answer)
