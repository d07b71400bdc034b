"""Show a lab without its worked code, and add that code to its notes."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode
from sphinx.application import Sphinx

from tools.labels import figure_of
from tools.labs import as_published, is_lab, is_step

NOTES = "-notes.md"


def results(cell: NotebookNode) -> Iterator[str]:
    for output in cell.outputs:
        if picture := output.get("data", {}).get("image/png"):
            alt = cell.metadata.mystnb.image.alt
            yield f"![{alt}](data:image/png;base64,{picture.strip()})"
            yield figure_of(cell)["caption"]
        elif output.output_type == "stream":
            yield f"```text\n{output.text.rstrip()}\n```"


def worked_steps(lab: Path) -> Iterator[str]:
    """Each step's code and known mistakes, and what the cells after it show."""
    yield "## The worked steps"
    heading, has_begun = "", False
    for cell in nbformat.read(lab, as_version=4).cells:
        if found := re.search(r"^## Step .*", cell.source, re.MULTILINE):
            heading = found[0]
        elif is_step(cell):
            has_begun = True
            yield f"#{heading}\n\n```python\n{cell.source}\n```"
            if mistakes := cell.metadata.get("mistakes"):
                yield "The check recognises these wrong answers, and replies:"
                yield "\n".join(f"- `{code}`: {say}" for say, code in mistakes.items())
        elif has_begun and cell.cell_type == "code":
            yield from results(cell)


def rewrite(app: Sphinx, page: str, source: list[str]) -> None:
    path = Path(app.env.doc2path(page))
    if is_lab(path):
        notebook = as_published(path)
        notebook.metadata.mystnb = {"execution_mode": "off"}
        source[0] = nbformat.writes(notebook)
    elif path.parent.name == "labs" and path.name.endswith(NOTES):
        lab = path.with_name(path.name.replace(NOTES, ".ipynb"))
        app.env.note_dependency(str(lab))
        source[0] = "\n\n".join([source[0], *worked_steps(lab)])


def withhold_source(
    app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any
) -> None:
    """Or Sphinx would copy the file to the site, with its worked code."""
    if tree and is_lab(Path(app.env.doc2path(page))):
        context["sourcename"] = ""


def setup(app: Sphinx) -> dict[str, bool]:
    app.setup_extension("course.release")
    app.connect("source-read", rewrite)
    # After the theme has made its link to the copy that the downloads write.
    app.connect("html-page-context", withhold_source, priority=999)
    return {"parallel_read_safe": True}
