"""Pieces of the built pages, for the search, the previews and the slides."""

from copy import copy
from pathlib import Path

from bs4 import Tag


def article_html(page: Path) -> str:
    text = page.read_text(encoding="utf-8")
    return text[text.index("<article") : text.rindex("</article>")]


def quotation(piece: Tag, leaving_out: str) -> Tag:
    """A copy to show inside another page, so with no anchor and no link."""
    piece = copy(piece)
    for tag in piece.select(f".headerlink, {leaving_out}"):
        tag.extract()
    for link in piece.select("a"):
        link.unwrap()
    for tag in (piece, *piece.select("[id]")):
        tag.attrs.pop("id", None)
    return piece
