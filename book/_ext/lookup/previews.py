"""What a reference shows on hover or tap: the statement that it points to."""

from collections.abc import Iterator
from itertools import takewhile

from bs4 import Tag
from pages.built import quotation


def is_display(tag: Tag) -> bool:
    return "math" in tag.get_attribute_list("class")


def sentence(block: Tag) -> list[Tag]:
    """The block, and any display with the words after it that complete its sentence."""
    blocks = [block]
    for after in block.find_next_siblings():
        ended = blocks[-1].get_text().rstrip("\\] \n").endswith((".", "?"))
        if ended or not (is_display(after) or after.name in ("p", "ul", "ol")):
            break
        blocks.append(after)
    return blocks


def is_proof(block: Tag) -> bool:
    return block.get_text().startswith("Proof.")


def without_proofs(section: Tag) -> Iterator[Tag]:
    blocks = section.select(":scope > :is(h2, h3, p, ul, ol, div.math)")
    yield from takewhile(lambda block: not is_proof(block), blocks)
    for part in section.select(":scope > section"):
        yield from without_proofs(part)


def statements(article: Tag) -> Iterator[tuple[str, list[Tag]]]:
    for box in article.select("div.proof[id]"):
        yield str(box["id"]), [box]
    for equation in article.select("div.math[id]"):
        before = equation.find_previous_sibling()
        lead = [before] if before and before.name == "p" else []
        yield str(equation["id"]), [*lead, *sentence(equation)]
    for term in article.select("p strong[id^=term-]"):
        yield str(term["id"]), sentence(term.find_parent("p") or term)
    # The appendix on linear algebra states each result under a heading of its own.
    for section in article.select("section:has(> :is(h2, h3))"):
        if any(map(is_proof, section.select("h3 ~ p"))):
            for label in (section, *section.select(":scope > span[id]")):
                yield str(label["id"]), list(without_proofs(section))


def previews(article: Tag) -> dict[str, str]:
    return {
        anchor: "".join(str(quotation(block, "img")) for block in blocks)
        for anchor, blocks in statements(article)
    }
