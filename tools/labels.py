"""What the site calls each labelled thing, worked out without building the site.

`make lab` and Binder write the readers' notebooks with no build, so cannot ask Sphinx.
test_downloads.py holds these numbers to the site's.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

import yaml
from nbformat import NotebookNode, v4

from tools.labs import as_published
from tools.notebooks import ROOT

TARGET = re.compile(
    r"^:{3,}\{(?:prf:)?(?P<kind>\w+)\}.*\n:label: (?P<statement>\S+)"
    r"|\$\$ *\((?P<equation>[\w-]+)\) *$"
    r"|^(?:\((?P<section>[\w-]+)\)=\n+)?(?P<level>#+) (?P<heading>.+)"
    r"|^```(?s:.*?)^```",  # code, whose comments are not headings
    re.MULTILINE,
)


class Label(NamedTuple):
    """A page and a place in it. `name` is "Theorem 6.1", "(6.2)" or a heading.

    `section` is the one that holds it, such as "Section 6.2, The theorem".
    """

    page: str
    anchor: str
    name: str
    numbered: bool = True
    section: str = ""


def cells_of(path: Path) -> list[NotebookNode]:
    if path.suffix == ".md":
        return [v4.new_markdown_cell(path.read_text(encoding="utf-8"))]
    return list(as_published(path).cells)


def page_of(path: Path) -> str:
    return path.relative_to(ROOT).with_suffix("").as_posix()


@cache
def appendix_letters() -> dict[str, str]:
    parts = yaml.safe_load((ROOT / "_toc.yml").read_bytes())["parts"]
    [appendices] = [part["chapters"] for part in parts if part["caption"] == "Appendices"]
    return dict(zip((each["file"] for each in appendices), ascii_uppercase, strict=False))


def page_number(page: str) -> str:
    """Chapter 6 is "6", its solutions are "S6", and an appendix has a letter. Others have none."""
    if found := re.match(r"book/(chapters|solutions)/0*(\d+)", page):
        return found[2] if found[1] == "chapters" else f"S{found[2]}"
    return appendix_letters().get(page, "")


def figure_of(cell: NotebookNode) -> dict[str, str]:
    return dict(cell.metadata.get("mystnb", {}).get("figure", {}))


def read_labels() -> dict[str, Label]:
    """Each label's place and name. A page's own name, such as "book/notation", is a label too."""
    paths = (path for path in ROOT.glob("book/**/*") if path.suffix in (".ipynb", ".md"))
    pages = (path for path in paths if ".ipynb_checkpoints" not in path.parts)
    return {name: label for path in pages for name, label in _labels_in(path)}


def _labels_in(path: Path) -> Iterator[tuple[str, Label]]:
    page, counts, section = page_of(path), Counter[str](), ""

    def number(kind: str) -> str:
        counts[kind] += 1
        return f"{page_number(page)}.{counts[kind]}".removeprefix(".")

    def label(anchor: str, name: str, *, numbered: bool = True) -> Label:
        return Label(page, anchor, name, numbered, section)

    cells = cells_of(path)
    if title := re.search(r"^# (.+)", "\n".join(cell.source for cell in cells[:2]), re.MULTILINE):
        yield page, label("", title[1], numbered=False)
    for cell in cells:
        if figure := figure_of(cell):
            name = figure.get("name", f"{page} {cell.id}")
            yield name, label(figure.get("name", ""), f"Figure {number('figure')}")
        for found in TARGET.finditer(cell.source if cell.cell_type == "markdown" else ""):
            if found["level"] == "##":
                section = f"Section {number('section')}, {found['heading']}"
            if name := found["statement"]:
                kind = found["kind"]
                yield name, label(name, f"{kind.capitalize()} {number(kind)}")
            elif name := found["equation"]:
                yield name, label(f"equation-{name}", f"({number('equation')})")
            elif name := found["section"]:
                yield name, label(name, found["heading"], numbered=False)
