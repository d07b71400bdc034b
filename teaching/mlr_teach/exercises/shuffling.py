"""A choice exercise with its options in another order, and every letter changed to match."""

import hashlib
import re
from collections.abc import Mapping

from mlr_helpers.exercises import Key
from mlr_teach.exercises.exercise import Cell, Exercise
from mlr_teach.exercises.source import options

LETTER = re.compile(r"(?<=\*\*)[a-z](?=\.?\*\*)")
MATHS_OR_CODE = re.compile(r"\$\$.*?\$\$|\$.*?\$|`.*?`", re.DOTALL)
TYPED_ANSWER = re.compile(r"""^answer = ["'][a-z]+["']$""", re.MULTILINE)
# Ways to point at an option that `LETTER` would miss, so that the order has to stay.
OTHER_MENTION = re.compile(
    r"(?<![\w'’*.])(?-i:[b-h])(?![\w'’*]|\.\w)|\(a\)|(option|choice|statement|claim) a\b"
    r"|(all|none|both|neither) of the (above|others)|(first|last|previous) (option|choice)",
    re.IGNORECASE,
)


def new_letters(exercise: Exercise, seed: str) -> dict[str, str]:
    """Each option's new letter, by its old one.

    The order stays if there are no options, or if the text names one other than as ``**b**``.
    """
    choices = exercise.key.form.choices
    texts = [exercise.statement, *exercise.key.mistakes, *(line.text for line in exercise.rubric)]
    texts += [cell.source for cell in exercise.solution if cell.type == "markdown"]
    is_mentioned = any(OTHER_MENTION.search(MATHS_OR_CODE.sub("", text)) for text in texts)
    if is_mentioned or "".join(letter for letter, _ in options(exercise.statement)) != choices:
        return dict(zip(choices, choices, strict=True))

    def rank(letter: str) -> bytes:
        return hashlib.sha256(f"{exercise.id} {seed} {letter}".encode()).digest()

    return dict(zip(sorted(choices, key=rank), choices, strict=True))


def reworded(text: str, letters: Mapping[str, str]) -> str:
    """The text with each option that it lists or names under its new letter."""
    if not _any_moved(letters):
        return text
    text = LETTER.sub(lambda old: letters.get(old[0], old[0]), text)
    lines, places = text.split("\n"), dict(options(text))
    moved = list(lines)
    for place, letter in reversed(list(zip(places.values(), sorted(places), strict=True))):
        moved[place] = lines[places[letter]]
    return "\n".join(moved)


def key(exercise: Exercise, letters: Mapping[str, str]) -> Key:
    def respelt(answer: object) -> str:
        return "".join(sorted(letters[letter] for letter in str(answer)))

    old = exercise.key
    mistakes = {reworded(why, letters): respelt(value) for why, value in old.mistakes.items()}
    return Key(old.form, respelt(old.answer), dict(mistakes))


def solution(exercise: Exercise, letters: Mapping[str, str]) -> list[Cell]:
    """Code that types the answer gets the new one. Code that works it out is followed by it."""
    if not _any_moved(letters):
        return exercise.solution
    typed = f'answer = "{key(exercise, letters).answer}"'
    cells = [
        cell._replace(source=reworded(cell.source, letters)) if cell.type == "markdown" else cell
        for cell in exercise.solution
    ]
    if any(TYPED_ANSWER.search(cell.source) for cell in cells):
        return [cell._replace(source=TYPED_ANSWER.sub(typed, cell.source)) for cell in cells]
    moves = ", ".join(f"{old} is now {new}" for old, new in sorted(letters.items()))
    return [*cells, Cell("code", f"# The code above has the unshuffled letters: {moves}.\n{typed}")]


def _any_moved(letters: Mapping[str, str]) -> bool:
    return any(old != new for old, new in letters.items())
