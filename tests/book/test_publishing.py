"""A site has a button for the PDF, the source or Binder only when that button leads somewhere."""

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat import v4

from tests.book.small_book import build_book, built, start_book
from tools.refresh import KERNELSPEC

PDF = "multiple-linear-regression.pdf"
ON_GITHUB = {
    "GITHUB_SERVER_URL": "https://github.com",
    "GITHUB_REPOSITORY": "OWNER/NAME",
    "GITHUB_REF_NAME": "trunk",
}
SOURCE = {
    "https://github.com/OWNER/NAME",
    "https://github.com/OWNER/NAME/blob/trunk/book/page.ipynb?plain=1",
}
RUNNERS = {
    "https://mybinder.org/v2/gh/OWNER/NAME/trunk?urlpath=lab/tree/notebooks/page.ipynb",
    "https://colab.research.google.com/github/OWNER/NAME/blob/colab-notebooks/page.ipynb",
}
CONTENTS = """
format: jb-book
root: book/first
parts:
  - caption: Chapters
    chapters:
      - file: book/page
  - caption: Solutions
    chapters:
      - glob: book/solutions/*
"""


@pytest.fixture
def book(tmp_path):
    start_book(tmp_path, "exercises.solutions", "publishing.buttons", execute=False)
    (tmp_path / "_toc.yml").write_text(CONTENTS)
    cells = [v4.new_markdown_cell("# A")]
    notebook = v4.new_notebook(cells=cells, metadata={"kernelspec": KERNELSPEC})
    nbformat.write(notebook, tmp_path / "book/page.ipynb")
    (tmp_path / "book/first.md").write_text("# First\n")
    (tmp_path / "book/solutions").mkdir()
    (tmp_path / "book/solutions/01-answers.md").write_text("# Answers\n")
    return tmp_path


def outside_links(book, **variables):
    """Where the built page can take a reader, other than to a page or its download."""
    page = (built(book, **variables) / "book/page.html").read_text(encoding="utf-8")
    links = {link["href"] for link in BeautifulSoup(page, "html.parser").select("a[href]")}
    return {link for link in links if link.startswith("http") or link.endswith(".pdf")}


def test_the_buttons_come_and_go_with_what_they_lead_to(book):
    assert outside_links(book) == set()
    assert (book / "_build/html/book/solutions").exists()

    (book / "_build" / PDF).write_text("the book")
    assert outside_links(book, **ON_GITHUB) == {f"../{PDF}", *RUNNERS, *SOURCE}
    assert (book / "_build/html" / PDF).read_text() == "the book"

    (book / "_build" / PDF).unlink()
    assert outside_links(book, **ON_GITHUB, BOOK_PRIVATE="true") == SOURCE
    assert not (book / "_build/html" / PDF).exists()


def test_a_mistyped_variable_publishes_nothing(book):
    assert "Set it to true or false" in str(build_book(book, BOOK_SOLUTIONS="flase").exception)
    assert not (book / "_build/html/book").exists()
