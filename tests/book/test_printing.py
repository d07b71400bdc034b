"""A chapter printed from the dark theme is black on white, and nothing is cut."""

import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image

from tests.book.browsing import DESKTOP, PHONE, visit
from tests.skipping import give_up

SHOWN_CODE = """() => [...document.querySelectorAll(".cell_input pre:not(.exercise-work *)")]
    .filter(code => code.checkVisibility()).map(code => code.innerText)"""
# Not those of a live figure, which keeps its own.
COLOURS = """() => [...new Set([...document.querySelectorAll("article *")]
    .filter(node => node.checkVisibility())
    .map(node => getComputedStyle(node).color))]"""


def squeezed(text):
    return "".join(text.split())


@pytest.mark.parametrize(("paper", "viewport"), [("A4", DESKTOP), ("Letter", PHONE)])
def test_chapter_8_on_paper(tab, tmp_path, paper, viewport):
    if not shutil.which("pdftoppm"):
        give_up("pdftoppm is not on PATH; install poppler-utils")
    tab.set_viewport_size(viewport)
    tab.emulate_media(color_scheme="dark")
    visit(tab, "book/chapters/08-collinearity")
    code = tab.evaluate(SHOWN_CODE)
    tab.locator("div.exercise").first.evaluate(
        "box => box.insertAdjacentHTML('beforeend', '<p class=exercise-work>Unprinted</p>')"
    )
    pdf = tmp_path / "page.pdf"

    tab.pdf(path=pdf, format=paper, print_background=True)

    text = squeezed(subprocess.check_output(["pdftotext", "-raw", pdf, "-"], encoding="utf-8"))
    lines = [line for cell in code for line in cell.splitlines()]
    assert len(lines) > 30
    assert [line for line in lines if squeezed(line) not in text] == []
    assert "Unprinted" not in text
    assert squeezed("Your work is kept in this browser") not in text
    subprocess.run(["pdftoppm", "-gray", "-r", "72", pdf, tmp_path / "sheet"], check=True)
    sheets = [np.asarray(Image.open(path)) for path in sorted(tmp_path.glob("sheet*"))]
    assert len(sheets) > 5
    assert min((sheet > 240).mean() for sheet in sheets) > 0.75
    tab.emulate_media(media="print")
    assert tab.evaluate(COLOURS) == ["rgb(0, 0, 0)"]


@pytest.mark.parametrize(
    ("name", "folded"),
    [
        ("book/getting-started", ".sd-tab-content"),
        ("book/chapters/02-normal-equations", ".sd-summary-content"),
    ],
)
def test_every_tab_and_folded_proof_is_printed(tab, tmp_path, name, folded):
    if not shutil.which("pdftotext"):
        give_up("pdftotext is not on PATH; install poppler-utils")
    visit(tab, name)
    # A word of its own at the end of each part, since maths does not survive pdftotext.
    count = tab.locator(folded).evaluate_all(
        "parts => parts.map((part, i) => part.append(`Folded${i}`)).length"
    )
    closed = tab.locator("details:not([open])").count()

    tab.pdf(path=tmp_path / "page.pdf")

    text = subprocess.check_output(["pdftotext", tmp_path / "page.pdf", "-"], encoding="utf-8")
    assert count > 0
    assert [i for i in range(count) if f"Folded{i}" not in text] == []
    assert tab.locator("details:not([open])").count() == closed
