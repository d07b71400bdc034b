"""The Markdown file of an exercise, as book/manual/own-exercises.md describes it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from markdown_it import MarkdownIt
from markdown_it.token import Token

from mlr_helpers.errors import InputError, unknown_name
from mlr_teach.exercises.choices import OPTION, by_letter, choice_key
from mlr_teach.exercises.exercise import Cell, Criterion, Exercise

FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)\n---[ \t]*\n", re.DOTALL)
NEEDED = ("title", "kind", "difficulty")
OPTIONAL = ("number", "recommended", "given", "answer")
BLOCKS = MarkdownIt().disable("inline")
SECTIONS = ("starter", "hints", "reasons", "solution", "rubric")
BOOK_DATA, ANY_DATA = "<!-- book-data -->", "<!-- end -->"
CRITERION = re.compile(r"\*\*(\d+) points?\.\*\* (.+)", re.DOTALL)


def read_exercise(path: Path) -> Exercise:
    try:
        return _exercise(path, path.read_text(encoding="utf-8-sig"))
    except (InputError, UnicodeDecodeError, yaml.YAMLError) as error:
        raise InputError(f"{path}: {error}") from None


def _exercise(path: Path, text: str) -> Exercise:
    front = FRONT_MATTER.match(text)
    if not front:
        raise InputError(f"It must open with its {', '.join(NEEDED)}, between two lines of ---.")
    statement, sections = _sections(text[front.end() :])
    if not statement:
        raise InputError("It has no statement. Put that straight after the second ---.")
    starter = [cell.source for cell in _cells(sections["starter"]) if cell.type == "code"]
    if sections["starter"] and not starter:
        raise InputError("The starter must be in a ```python block.")
    rubric = [_criterion(item) for item in _items(sections["rubric"], "rubric")]
    solution = [cell for cell in _cells(sections["solution"]) if cell.source]
    fields, has_key_file, key = _fields(front[1]), path.with_suffix(".py").exists(), None
    if "answer" in fields:
        if has_key_file:
            raise InputError(f"It has an answer, and also a key {path.stem}.py. Keep one of them.")
        fields["reasons"] = reasons = by_letter(_items(sections["reasons"], "reasons"))
        key = choice_key(
            fields.pop("answer"), [letter for letter, _ in options(statement)], reasons
        )
        solution += [Cell("markdown", sections["reasons"])] if reasons else []
        solution.append(Cell("code", f'answer = "{key.answer}"'))
    elif sections["reasons"]:
        raise InputError("It has reasons, so it needs a line 'answer: ...' below its title.")
    elif not (rubric or has_key_file):
        raise InputError(
            f"It has no rubric, and no key {path.stem}.py beside it. Give it one or, if it is a "
            "choice question, a line such as 'answer: b' below its title."
        )
    return Exercise(
        path,
        statement=statement,
        starter="\n".join(starter),
        hints=_items(sections["hints"], "hints"),
        solution=solution,
        rubric=rubric,
        key_in_text=key,
        **fields,
    )


def _fields(front_matter: str) -> dict[str, Any]:
    # Every value is read as text, so that a title such as 1984 or No stays as it was typed.
    typed = yaml.load(front_matter, yaml.BaseLoader)
    fields = {name.lower(): typed[name] for name in typed} if isinstance(typed, dict) else {}
    for name in fields:
        if name not in NEEDED + OPTIONAL:
            raise unknown_name("field", name, NEEDED + OPTIONAL)
    for name in NEEDED:
        if not (fields.get(name) and isinstance(fields[name], str)):
            raise InputError(f"It needs a line '{name}: ...' between the two lines of ---.")
    if not str(fields.setdefault("number", 0)).isdecimal():
        raise InputError(f"The number {fields['number']!r} must be a whole number.")
    return fields | {
        "kind": fields["kind"].lower(),
        "difficulty": fields["difficulty"].lower(),
        "number": int(fields["number"]),
        "recommended": fields.get("recommended") == "true",
    }


def blocks(markdown: str, level: int = 0) -> Iterator[tuple[Token, int, int]]:
    """Each block at this depth, with its first line and the line after its last."""
    for token in BLOCKS.parse(markdown):
        if token.level == level and token.map:
            yield token, token.map[0], token.map[1]


def _sections(markdown: str) -> tuple[str, dict[str, str]]:
    """The text before the first of the known headings, and the text under each."""
    lines = markdown.split("\n")
    starts = {"statement": (0, 0)}
    for token, start, end in blocks(markdown):
        name = lines[start].strip("#: \t").lower()
        if token.type == "heading_open" and token.tag == "h2":
            if name not in SECTIONS:
                raise unknown_name("section", name, SECTIONS)
            if name in starts:
                raise InputError(f"It has two sections called {name.capitalize()}. Join them.")
            starts[name] = start, end
    ends = [*(start for start, _ in starts.values()), len(lines)][1:]
    found = {
        name: "\n".join(lines[first:end]).strip()
        for (name, (_, first)), end in zip(starts.items(), ends, strict=True)
    }
    return found["statement"], {name: found.get(name, "") for name in SECTIONS}


def _cells(markdown: str) -> Iterator[Cell]:
    lines, done, book_data = markdown.split("\n"), 0, False
    for token, start, end in blocks(markdown):
        is_code = token.type == "fence" and token.info.strip().lower() == "python"
        if not (is_code or lines[start].strip() in (BOOK_DATA, ANY_DATA)):
            continue
        yield Cell("markdown", "\n".join(lines[done:start]).strip(), book_data)
        if is_code:
            yield Cell("code", token.content.strip())
        else:
            book_data = lines[start].strip() == BOOK_DATA
        done = end
    yield Cell("markdown", "\n".join(lines[done:]).strip(), book_data)


def _items(markdown: str, section: str) -> list[str]:
    """The text of each item of a list, without its bullet or number."""
    if not all(token.type.endswith("list_open") for token, *_ in blocks(markdown)):
        raise InputError(f"The {section} must be a list, with nothing beside it.")
    lines = markdown.split("\n")
    items = ("\n".join(lines[start:end]) for _, start, end in blocks(markdown, level=1))
    return [re.sub(r"\s*\S+\s*", "", item, count=1).strip() for item in items]


@cache
def options(markdown: str) -> Sequence[tuple[str, slice]]:
    """The letter of each item that starts with one, and its lines without the blank ones after."""
    lines, found = markdown.split("\n"), []
    for token, start, end in blocks(markdown, level=1):
        if token.tag == "li" and (option := OPTION.match(lines[start])):
            length = len("\n".join(lines[start:end]).rstrip().split("\n"))
            found.append((option[1], slice(start, start + length)))
    return found


def _criterion(item: str) -> Criterion:
    if not (found := CRITERION.fullmatch(item)):
        raise InputError(f"The rubric's line {item!r} must start as in: - **2 points.** Shows ...")
    return Criterion(int(found[1]), found[2])


def rubric_markdown(rubric: Iterable[tuple[int, str]]) -> str:
    """A rubric as it is typed.

    >>> print(rubric_markdown([Criterion(2, "Expands."), Criterion(1, "Cancels.")]))
    - **2 points.** Expands.
    - **1 point.** Cancels.
    """
    return "\n".join(f"- **{points(n)}.** {text}" for n, text in rubric)


def points(number: float) -> str:
    return f"{number:g} point{'' if number == 1 else 's'}"
