"""The `mlr` command. No other module prints or exits.

Each command is a function that takes its options by name, and returns the lines to print.
"""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path

from mlr_helpers.errors import InputError
from mlr_teach.homework import assign, grade
from mlr_teach.papers import PART_MARKS, PLATFORMS, write_exam, write_quiz
from mlr_teach.selection import listing
from mlr_teach.upgrade import upgrade


def add_selection(command: argparse.ArgumentParser) -> None:
    """The options that `select` takes, as `exercises` and `private`."""
    add = partial(command.add_argument, dest="exercises", action="extend", nargs="+", default=[])
    add("--exercises", metavar="ID", help="ids or numbers such as 6.2; 6 is that chapter's set")
    add("--chapter", metavar="N", help="the recommended set of a chapter")
    command.add_argument("--private", type=Path, metavar="DIR", help="a folder of your own")


def add_roster(command: argparse.ArgumentParser, purpose: str) -> None:
    command.add_argument("--roster", type=Path, metavar="FILE", help=purpose)
    command.add_argument("--id-column", default="", metavar="NAME", help="its column of ids")


@cache
def parser() -> argparse.ArgumentParser:
    mlr = argparse.ArgumentParser(prog="mlr", description="Work with the book's exercises.")
    commands = mlr.add_subparsers(dest="command", required=True)
    exercises = commands.add_parser("exercises", help="list the exercises")
    exercises.add_argument("--chapter", type=int, metavar="N", help="list one chapter's only")
    exercises.add_argument("--private", type=Path, metavar="DIR", help="list your own as well")
    exercises.set_defaults(run=listing)

    assigning = commands.add_parser("assign", help="write one notebook for the class")
    add = assigning.add_argument
    add("folder", type=Path, help="where to write the homework, such as hw1")
    add_selection(assigning)
    add_roster(assigning, "also write a notebook and a solution for each of these students")
    add("--correct-key", action="store_true", help="take the answers from keys that were edited")
    assigning.set_defaults(run=assign)

    grading = commands.add_parser("grade", help="mark the notebooks, without running them")
    grading.add_argument("folder", type=Path, help="the folder that `mlr assign` wrote")
    grading.add_argument("sources", type=Path, nargs="*", help="submissions and markers' files")
    add_roster(grading, "the site's export, whose format the upload takes")
    grading.set_defaults(run=grade)

    quiz = commands.add_parser("quiz", help="write a quiz for Moodle or Canvas to mark")
    quiz.add_argument("folder", type=Path, help="where to write it, such as week6")
    quiz.add_argument("--to", type=str.lower, choices=PLATFORMS, required=True)
    quiz.add_argument("--variants", type=int, default=20, metavar="N", help="of each; default 20")
    add_chapters = partial(quiz.add_argument, action="extend", nargs="+", default=[], metavar="N")
    add_chapters("--reading", help="the five reading questions of a chapter")
    add_selection(quiz)
    quiz.set_defaults(run=write_quiz)

    exam = commands.add_parser("exam", help="write papers to print, and their keys")
    exam.add_argument("folder", type=Path, help="where to write them, such as midterm")
    exam.add_argument("--versions", type=int, default=1, metavar="N", help="default 1")
    add_text = partial(exam.add_argument, default="", metavar="TEXT")
    add_text("--course", help="the course's name, for the head of each paper")
    add_text("--date", help="the day of the exam, as it should be printed")
    add_text("--time", help='the time allowed, such as "90 minutes"')
    add_text("--part-marks", default=PART_MARKS, help="your own rule for part marks")
    add_selection(exam)
    exam.set_defaults(run=write_exam)

    upgrading = commands.add_parser("upgrade", help="convert private exercises of version 0.1")
    upgrading.add_argument("folder", type=Path, help="the folder that holds keys/")
    upgrading.set_defaults(run=upgrade)
    return mlr


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a console may lack the letters of a name
        sys.stdout.reconfigure(errors="backslashreplace")
    parsed, rest = parser().parse_known_args(arguments)
    options = vars(parsed)
    if options.pop("command") == "grade" and not any(word.startswith("-") for word in rest):
        options["sources"] += map(Path, rest)  # argparse leaves over those that follow an option
    elif rest:
        parser().error(f"unrecognized arguments: {' '.join(rest)}")
    try:
        print(*options.pop("run")(**options), sep="\n", flush=True)
    except BrokenPipeError:  # the reader, such as `head`, has all that it wants
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (InputError, OSError) as error:
        print(f"mlr: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
