"""`config.released`: the chapters whose solutions and answers may be published.

It is a frozenset of their numbers. An extension that publishes an answer asks it
first, and need not remove what an earlier build wrote.
"""

import json
import os
import shutil
import sys
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config

from tools.course_file import chosen_course
from tools.notebooks import chapter_pages

RECORD = ".released"


def choose_released(app: Sphinx, config: Config) -> None:
    """A mistyped value stops the build, since guessing could publish the solutions."""
    if not config.overrides.get("solutions", True):
        sys.exit(
            "Remove `solutions` from _config.yml, and set BOOK_SOLUTIONS=false instead."
        )
    choice = os.environ.get("BOOK_SOLUTIONS", "").strip().lower() or "true"
    if choice not in ("true", "false"):
        sys.exit(f"BOOK_SOLUTIONS is {choice!r}. Set it to true or false.")
    config.course = course = chosen_course()
    released = course.solutions if course else chapter_pages()
    config.released = frozenset(released if choice == "true" else ())


def withhold_pages(app: Sphinx, config: Config) -> None:
    for number in sorted(chapter_pages().keys() - config.released):
        pages = [f"book/solutions/{number:02}-*", f"book/labs/{number:02}-*-notes.md"]
        config.exclude_patterns = [*config.exclude_patterns, *pages]


def clear_withdrawn(app: Sphinx, config: Config) -> None:
    """Sphinx never removes what an earlier build wrote, such as a solution's plots."""
    site = Path(app.outdir)
    record = site / RECORD
    before = json.loads(record.read_bytes()) if record.exists() else chapter_pages()
    if any(site.glob("*")) and not config.released.issuperset(before):
        built = [site, Path(app.doctreedir), site.parent / "jupyter_execute"]
        for folder in filter(Path.exists, built):
            shutil.rmtree(folder)
            folder.mkdir()
    site.mkdir(parents=True, exist_ok=True)
    record.write_text(json.dumps(sorted(config.released)), encoding="utf-8")


def withhold_pictures(app: Sphinx, tree: nodes.document) -> None:
    """A picture of class answers-06 shows some of Chapter 6's, and waits for them."""
    withheld = {f"answers-{n:02}" for n in chapter_pages().keys() - app.config.released}
    for image in list(tree.findall(nodes.image)):
        if withheld.intersection(image["classes"]):
            image.parent.remove(image)


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_config_value("course", None, "html")
    app.add_config_value("released", frozenset(), "env", frozenset)
    app.connect("config-inited", choose_released, priority=400)
    app.connect("config-inited", withhold_pages, priority=950)
    app.connect("config-inited", clear_withdrawn, priority=950)
    # Before Sphinx lists the pictures that it will copy, at 500.
    app.connect("doctree-read", withhold_pictures, priority=400)
    return {"parallel_read_safe": True}
