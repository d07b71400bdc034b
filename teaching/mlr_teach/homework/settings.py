"""``settings.toml``: what the instructor decides about points, late work and files."""

import tomllib
from datetime import date, datetime, time
from pathlib import Path
from typing import Any

from jinja2 import Template
from msgspec import Struct

from mlr_helpers.errors import InputError, unknown_name
from mlr_teach.homework.assignment import Assignment, Part
from mlr_teach.output import write

NAME = "settings.toml"
MOST_POINTS = 1000
END_OF_DAY = time.max  # for a day that is typed alone
TABLES = ("points", "extensions", "handed_in", "files")
KEYS = ("partial_credit", "column", "due", "late_percent_a_day", *TABLES)


class Settings(Struct):
    parts: list[Part]
    partial_credit: bool
    column: str
    due: datetime | None
    late_percent_a_day: float
    extensions: dict[str, datetime]
    handed_in: dict[str, datetime]
    files: dict[str, str]

    @property
    def possible(self) -> float:
        return round(sum(part.points for part in self.parts), 2)


def read_settings(folder: Path, assignment: Assignment) -> Settings:
    """The settings, after writing the defaults if there are none."""
    # A folder of format 1 has no pool, and was set as all or nothing.
    path, partial_credit = folder / NAME, any(task.pool for task in assignment.tasks)
    if not path.exists():
        text = Path(__file__).with_name(f"{NAME}.jinja").read_text(encoding="utf-8")
        template = Template(text, keep_trailing_newline=True)
        write(path, template.render(parts=assignment.parts, partial_credit=partial_credit))
    try:
        typed = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        return _settings({"partial_credit": partial_credit} | typed, assignment.parts)
    except tomllib.TOMLDecodeError as error:
        advice = "Put quotes round an id or a name, and write a time as 2030-10-07 23:59:00."
        raise InputError(f"{path}: {error}. {advice}") from None
    except (InputError, UnicodeError) as error:
        raise InputError(f"{path}: {error}") from None


def _settings(typed: dict[str, Any], parts: list[Part]) -> Settings:
    for key in typed:
        if key not in KEYS:
            raise unknown_name("setting", key, KEYS)
    points, extensions, handed_in, files = (
        _of_type(name, typed.get(name, {}), dict, f"a table, headed [{name}]") for name in TABLES
    )
    for key in (*points, *extensions, *handed_in, *files):
        if key in KEYS:
            raise InputError(f"Move {key} above the line [points].")
    for column in points.keys() - {part.column for part in parts}:
        raise unknown_name("exercise", column, [part.column for part in parts])
    worth = {name: _number(name, value, MOST_POINTS) for name, value in points.items()}
    settings = Settings(
        [part._replace(points=worth.get(part.column, part.points)) for part in parts],
        _of_type("partial_credit", typed["partial_credit"], bool, "true or false"),
        _of_type("column", typed.get("column", ""), str, "a title in quotes"),
        _time("due", typed["due"]) if "due" in typed else None,
        _number("late_percent_a_day", typed.get("late_percent_a_day", 0), 100),
        {id: _time(id, value) for id, value in extensions.items()},
        {id: _time(id, value) for id, value in handed_in.items()},
        {name: _of_type(name, id, str, "an id in quotes") for name, id in files.items() if name},
    )
    for id, until in settings.extensions.items():
        if settings.due and until < settings.due:
            raise InputError(f"The extension for {id!r} ends before `due`. Mend it, or delete it.")
    return settings


def _of_type(name: str, value: Any, kind: type, wanted: str) -> Any:
    if not isinstance(value, kind):
        raise InputError(f"{name!r} is {value!r}. It must be {wanted}.")
    return value


def _number(name: str, value: Any, most: int) -> float:
    if type(value) not in (int, float) or not 0 <= value <= most:
        raise InputError(f"{name!r} is {value!r}. It must be a number from 0 to {most}.")
    return round(float(value), 2)


def _time(name: str, value: object) -> datetime:
    if isinstance(value, datetime) and not value.tzinfo:
        return value
    if type(value) is date:
        return datetime.combine(value, END_OF_DAY)
    raise InputError(
        f"{name!r} is {str(value)!r}. Write it as 2030-10-07 23:59:00, with no quotes or zone."
    )
