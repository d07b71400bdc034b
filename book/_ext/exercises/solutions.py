"""Number the solutions and link them to their exercises."""

from pathlib import PurePosixPath

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.config import Config

FOLDER = "book/solutions"


def leave_out_empty_part(app: Sphinx, config: Config) -> None:
    if config.released:
        return
    root = config.external_site_map.root
    root.subtrees = [
        part
        for part in root.subtrees
        if not any(str(item).startswith(FOLDER) for item in part.items)
    ]


def link(page: str, label: str, text: str) -> nodes.inline:
    reference = addnodes.pending_xref(
        "",
        nodes.inline(text=text),
        refdoc=page,
        refdomain="std",
        reftype="ref",
        reftarget=label,
        refexplicit=True,
        refwarn=True,
    )
    return nodes.inline("", "", reference, classes=["exercise-link"])


def label_exercises(app: Sphinx, tree: nodes.document) -> None:
    """Mark the line under each title, and add to it the id that `mlr.check` needs."""
    for exercise in list(tree.findall(nodes.Element)):
        if exercise.get("type") != "exercise":
            continue
        body = exercise[1]
        # sphinx-exercise gives every body the same id.
        body["ids"] = [f"{exercise['label']}-body"]
        byline = body[0]
        byline["classes"].append("exercise-byline")
        name = exercise["label"].removeprefix("ex-")
        byline += nodes.literal(text=name)


def link_solutions(app: Sphinx, tree: nodes.document) -> None:
    page = app.env.docname
    if not page.startswith(FOLDER):
        return
    solved = [
        (section, name.removeprefix("sol-"))
        for section in tree.findall(nodes.section)
        for name in section["names"]
        if name.startswith("sol-")
    ]
    for position, (section, name) in enumerate(solved, start=1):
        number = f"{int(PurePosixPath(page).name[:2])}.{position}"
        section[0].insert(0, nodes.Text(f"{number} "))
        back = link(page, f"ex-{name}", f"Read Exercise {number}")
        section.insert(1, nodes.paragraph("", "", back, classes=["exercise-byline"]))


def setup(app: Sphinx) -> dict[str, bool]:
    app.setup_extension("course.release")
    # After the contents are read, at 900, and before headings are collected, at 500.
    app.connect("config-inited", leave_out_empty_part, priority=950)
    app.connect("doctree-read", label_exercises)
    app.connect("doctree-read", link_solutions, priority=400)
    return {"parallel_read_safe": True}
