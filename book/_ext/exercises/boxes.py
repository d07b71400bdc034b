"""Make each exercise's box the place where it is answered.

A chapter that is not released gets the data and the hints, and no answer.
"""

import json
import re
from dataclasses import asdict
from functools import partial
from html import escape
from pathlib import Path
from typing import Any

import jinja2
import yaml
from bs4 import BeautifulSoup, Tag
from docutils import nodes
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from sphinx.application import Sphinx

from mlr_helpers import load_data
from mlr_helpers.data import cells
from mlr_helpers.exercises import typed
from mlr_helpers.exercises.units import spellings
from mlr_teach.exercises import Exercise, Variant, by_chapter, distinct, read_book
from mlr_teach.exercises.exercise import REFERENCE

DATA = "_data"
NEW_NUMBERS = 12
REPEATS = yaml.safe_load(Path(__file__).with_name("repeats.yml").read_bytes())
PATTERNS = {"PARTS": typed.PARTS, "MIXED": typed.MIXED, **cells.NUMBER}
SCRIPTS = (
    "work-store",
    "work-file",
    "work-menu",
    "exercise-judge",
    "exercise-box",
    "self-test",
)
TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=jinja2.StrictUndefined,
)
MARKDOWN = MarkdownIt("commonmark", {"typographer": True}).enable("smartquotes")
MARKDOWN.use(dollarmath_plugin, renderer=lambda tex, _: rf"\({escape(tex)}\)")


def prose(app: Sphinx, page: str, markdown: str) -> str:
    """A hint or a rubric line as HTML, with its references to the book as links."""

    def link(reference: re.Match[str]) -> str:
        words, label = reference.groups()
        theorems = getattr(app.env, "proof_list", {})
        if label in theorems:
            target = theorems[label]["docname"]
        elif label in (labels := app.env.domaindata["std"]["anonlabels"]):
            target, label = labels[label]
        else:  # a build of a few pages; a test checks each label against the book
            return words
        return f"[{words}]({app.builder.get_relative_uri(page, target)}#{label})"

    return str(MARKDOWN.renderInline(REFERENCE.sub(link, markdown)))


def versions(exercise: Exercise) -> list[Variant]:
    """The book's numbers, and others where the data are a table in the page."""
    book = Variant(exercise.frames(), exercise.key)
    if not exercise.data or any(data.bundled for data in exercise.data.values()):
        return [book]
    seeds = [f"site {number}" for number in range(NEW_NUMBERS)]
    kept = {
        new.seed: Variant(new.frames, new.key)
        for new in distinct(exercise, seeds)
        if new.key
    }
    kept |= {seed: exercise.variant(seed) for seed in REPEATS.get(exercise.id, [])}
    return [book, *(kept[seed] for seed in seeds if seed in kept)]


def is_released(exercise: Exercise, released: frozenset[int]) -> bool:
    return any(each is exercise for number in released for each in by_chapter()[number])


def has_editor(exercise: Exercise) -> bool:
    """Whether it is answered with code: a coding exercise, or any on a dataset."""
    on_dataset = any(data.bundled for data in exercise.data.values())
    return exercise.checked and (exercise.kind in ("code", "critique") or on_dataset)


def for_the_judge(exercise: Exercise) -> dict[str, Any]:
    shown = [name for name, data in exercise.data.items() if not data.bundled]
    return {
        "form": asdict(exercise.key.form),
        "wanted": exercise.key.form.wanted,
        "messages": list(exercise.key.mistakes),
        "patterns": {name: each.pattern for name, each in PATTERNS.items()},
        "spellings": {
            unit: spellings(unit) for unit in exercise.key.form.units or [""]
        },
        "versions": [
            {
                "tables": [
                    frames[name].astype(str).to_numpy().tolist() for name in shown
                ],
                "answer": key.answer,
                "mistakes": list(key.mistakes.values()),
            }
            for frames, key in versions(exercise)
        ],
    }


def take_starter(app: Sphinx, box: nodes.Element) -> str:
    """Remove the code cell that follows the box, and return its code as HTML."""
    cell = box.next_node(descend=False, siblings=True)
    if not (isinstance(cell, nodes.container) and "cell" in cell["classes"]):
        return ""
    cell.parent.remove(cell)
    return highlighted(app, next(cell.findall(nodes.literal_block)).astext())


def highlighted(app: Sphinx, code: str) -> str:
    highlighter = app.builder.highlighter  # type: ignore[attr-defined]
    return str(highlighter.highlight_block(code, "python"))


def fill_boxes(app: Sphinx, tree: nodes.document, page: str) -> None:
    boxes = [
        node for node in tree.findall(nodes.Element) if node.get("type") == "exercise"
    ]
    if app.builder.format != "html" or not boxes:
        return
    parts: Any = TEMPLATES.get_template("box.html").module
    exercises = [read_book()[box["label"].removeprefix("ex-")] for box in boxes]
    solutions = all(is_released(each, app.config.released) for each in exercises)
    can_run = getattr(app.config, "can_run", False)
    # The section's own paragraph says how to answer in a notebook.
    for paragraph in [
        each for each in boxes[0].parent if isinstance(each, nodes.paragraph)
    ][:1]:
        paragraph.replace_self(
            nodes.raw("", parts.instructions(solutions), format="html")
        )
    for box, exercise in zip(boxes, exercises, strict=True):
        is_edited = can_run and has_editor(exercise)
        html = parts.box(
            exercise,
            chapter=Path(page).name,
            judge=for_the_judge(exercise) if solutions and exercise.checked else None,
            solutions=solutions,
            starter=take_starter(app, box),
            editor=highlighted(app, exercise.starter) if is_edited else "",
            prose=partial(prose, app, page),
        )
        box[1] += nodes.raw("", html, format="html")


def write_data(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    (folder := Path(app.outdir, DATA)).mkdir(exist_ok=True)
    used = {
        data.bundled for each in read_book().values() for data in each.data.values()
    }
    for name in filter(None, used):
        frame = load_data(name)
        frame.to_csv(
            folder / f"{name}.csv", index=frame.index.name is not None, na_rep="NA"
        )


def unfolded(section: Tag, page: str, *, has_rubric: bool) -> str:
    """A section of a page of solutions, as it reads within its exercise's box."""
    repeated = section.select("h2, .exercise-byline, .exercise-restated, .headerlink")
    # The rubric's heading and list give way to lines that can be ticked.
    rubric = section.find_all(recursive=False)[-2:] if has_rubric else []
    for element in (*repeated, *rubric):
        element.extract()
    for element in section.select("[id]"):
        del element["id"]
    for link in section.select("a[href]:not([href*='://'], [href^='../'])"):
        href = str(link["href"])
        link["href"] = f"../solutions/{page if href.startswith('#') else ''}{href}"
    return section.decode_contents()


def write_solutions(app: Sphinx, error: Exception | None) -> None:
    """Each solution as a script, which even a page opened from disk may load."""
    if error or app.builder.format != "html":
        return
    parts: Any = TEMPLATES.get_template("box.html").module
    for path in Path(app.outdir).glob("book/solutions/*.html"):
        soup = BeautifulSoup(path.read_bytes(), "html.parser")
        in_chapter = partial(prose, app, f"book/chapters/{path.stem}")
        for anchor in soup.select('section > [id^="sol-"]'):
            exercise = read_book()[str(anchor["id"]).removeprefix("sol-")]
            section = anchor.find_parents("section")[0]
            html = unfolded(section, path.name, has_rubric=bool(exercise.rubric))
            html += str(parts.rubric(exercise, in_chapter))
            script = (
                f"Book.solutions[{json.dumps(exercise.id)}] = {json.dumps(html)};\n"
            )
            path.with_name(f"{exercise.id}.js").write_text(script, encoding="utf-8")


def setup(app: Sphinx) -> dict[str, bool]:
    app.setup_extension("course.release")
    app.add_css_file("exercise-work.css", priority=900)
    for script in SCRIPTS:
        app.add_js_file(f"{script}.js", loading_method="defer")
    app.connect("doctree-resolved", fill_boxes, priority=900)
    app.connect("build-finished", write_data)
    app.connect("build-finished", write_solutions)
    return {"parallel_read_safe": True}
