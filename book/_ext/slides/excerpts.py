"""What a slide names by label, cut from the chapters' pages as they were built."""

import posixpath
import re
from collections.abc import Sequence
from copy import copy
from functools import cache
from pathlib import Path
from typing import TypeVar

from bs4 import BeautifulSoup, Tag
from pages.built import article_html, quotation

from mlr_helpers.errors import unknown_name
from slides.source import DeckError
from tools.labels import read_labels

# As in "proof", "table 2" and "steps 4-8".
PART = re.compile(r"([a-z]*?)s?(?: +(\d+)(?: *(?:-|–|to) *(\d+))?)?")
IN_SECTION = {
    "table": "table.table",
    "list": ":scope > :is(ul, ol)",
    "equation": ":scope > div.math",
}
IN_CELL = {
    "": ".cell_input, .cell_output",
    "code": ".cell_input",
    "output": ".cell_output",
}
FURNITURE = ".run-bar, .exercise-work, .exercise-byline, figcaption"
LAST_STOP = re.compile(r"[.,;](?=\s*(\\end\{\w+\}\s*)*\\\])")
PARTS = (
    "After a theorem, write proof or steps 1-3. After a cell, write code, output or "
    "lines 1-3. After a section, write table, list or equation."
)
Piece = TypeVar("Piece")
labels = cache(read_labels)


class Pages:
    """The built site. Each page is read once."""

    def __init__(self, site: Path) -> None:
        self.site = site
        self.anchors = cache(self._anchors)

    def _anchors(self, page: str) -> dict[str, Tag]:
        if not (path := self.site / f"{page}.html").exists():
            raise DeckError(f"That is on {page}, which this edition leaves out.")
        article = BeautifulSoup(article_html(path), "html.parser")
        for picture in article.select("img[src^='../']"):
            source = posixpath.join("..", posixpath.dirname(page), str(picture["src"]))
            picture["src"] = posixpath.normpath(source)
        return {str(tag["id"]): tag for tag in article.find_all(id=True)[::-1]}

    def find(self, label: str, chapter: str) -> Tag:
        """A label of the book, or a heading's anchor or cell's name in this chapter."""
        page, anchor = labels().get(label, (chapter, label))[:2]
        if found := self.anchors(page).get(anchor):
            return found.parent if found.name == "span" and found.parent else found
        known = [*labels(), *self.anchors(chapter)]
        raise DeckError(str(unknown_name("label", label, known)))

    def excerpt(self, label: str, part: str, chapter: str) -> str:
        pieces = _select(self.find(label, chapter), part)
        html = "\n".join(str(_bare(piece)) for piece in pieces)
        # An equation by itself is no longer part of a sentence.
        is_equation = label.startswith("eq-") or part.startswith("equation")
        return LAST_STOP.sub("", html) if is_equation else html


def _select(whole: Tag, part: str) -> list[Tag]:
    asked = PART.fullmatch(part)
    kind, first, last = asked.groups() if asked else (part, None, None)
    numbers = range(int(first or 1), int(last or first or 1) + 1)
    kinds = {whole.name, *whole.get_attribute_list("class")}
    if "section" in kinds and kind in IN_SECTION:
        box = Tag(name="div")
        box.extend(_among(whole.select(IN_SECTION[kind]), numbers, kind))
        return [_stepwise(box) if kind == "list" else box]
    if "cell" in kinds and kind in IN_CELL:
        return list(whole.select(IN_CELL[kind]))
    if "cell" in kinds and kind == "line":
        return [_lines(whole, numbers)]
    if "proof" in kinds and kind == "proof":
        return [_stepwise(_proof_of(whole))]
    if "proof" in kinds and kind == "step":
        proof = _stepwise(_proof_of(whole))
        steps = Tag(name="ol")
        steps.extend(_among(proof.select(":scope > ol > li"), numbers, kind))
        proof.clear()
        proof.append(steps)
        return [proof]
    if "section" in kinds or part:
        raise DeckError(f"That cannot be shown as {part or 'a whole'}. {PARTS}")
    if "example" in kinds:
        # A display straight after the question gives its data, and must appear with it.
        has_data = whole.select_one("section > p:first-child + div.math")
        return [_stepwise(copy(whole), shown=2 if has_data else 1)]
    return [whole]


def _among(found: Sequence[Piece], numbers: range, kind: str) -> list[Piece]:
    if not numbers or numbers[0] < 1 or numbers[-1] > len(found):
        raise DeckError(f"There is no such {kind}. The number there is {len(found)}.")
    return [copy(found[number - 1]) for number in numbers]


def _lines(cell: Tag, numbers: range) -> Tag:
    [box] = map(copy, cell.select(".cell_input"))
    [code] = box.select("pre")
    lines = _among(code.decode_contents().splitlines(), numbers, "line")
    code.clear()
    code.append(BeautifulSoup("<pre>" + "\n".join(lines), "html.parser"))
    code.unwrap()
    return box


def _proof_of(theorem: Tag) -> Tag:
    kinds = ("theorem", "lemma", "corollary", "proof-body")
    following = theorem.find_next("div", class_=kinds)
    if not following or "proof-body" not in following.get_attribute_list("class"):
        raise DeckError("No proof follows that statement.")
    return copy(following)


def _stepwise(box: Tag, shown: int = 0) -> Tag:
    """After the first `shown`, one paragraph or item appears at a time."""
    for folded in box.select("details"):
        folded.replace_with(*folded.select(".sd-card-body > *"))
    body = box.select_one(":scope > section") or box
    for numbered in body.select(":scope > ol"):
        start = int(str(numbered.get("start", "1")))
        for number, item in enumerate(numbered.select(":scope > li"), start):
            item["value"] = str(number)  # so that it keeps its number on another slide
    for step in body.select(":scope > :not(ol, ul), :scope > :is(ol, ul) > li")[shown:]:
        step["class"] = " ".join([*step.get_attribute_list("class"), "fragment"])
    box["class"] = " ".join([*box.get_attribute_list("class"), "stepwise"])
    return box


def _bare(piece: Tag) -> Tag:
    piece = quotation(piece, FURNITURE)
    for section in piece.select("section"):
        section.name = "div"  # reveal.js would take it for a slide
    for figure in piece.select(".mlr-live"):
        figure["data-slide"] = "guess"
    return piece
