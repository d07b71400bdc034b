"""From the site alone to a running notebook. Most of these need `make book` first."""

import os
import re
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from tests.book.browsing import SITE, serve, without_maths
from tests.skipping import give_up
from tools.labels import page_of, read_labels
from tools.labs import as_published
from tools.notebooks import ROOT, book_notebooks
from tools.reader_notebooks import WHEEL, name_of, reader_notebook, write_folder

CHAPTER = ROOT / "book/chapters/06-frisch-waugh.ipynb"
MYST = re.compile(
    r":::|\{[\w:]+\}`|^:\w*[: ]|^\(\S+\)=|\$\$ *\(|\b(thm|cor|eq|fig|ch|la)-[a-z]", re.M
)
NUMBER = re.compile(r'class="(?:caption-number|eqno)">([^<]+)')
RUN = """
import sys, nbclient, nbformat
notebook = nbformat.read(sys.argv[1], 4)
notebook.cells.append(nbformat.v4.new_code_cell("print(mlr.__file__)"))
nbclient.NotebookClient(notebook).execute()
print(notebook.cells[-1].outputs[0].text)
"""


@pytest.fixture(scope="module")
def labels():
    return read_labels()


@pytest.fixture
def built():
    if not (SITE / "notebooks.zip").exists():
        give_up("The site is not built; run make book")


def prose(notebook):
    cells = nbformat.reads(notebook, as_version=4).cells
    return "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


@pytest.mark.parametrize("path", book_notebooks(), ids=name_of)
def test_a_download_has_the_same_code_and_no_myst(path, labels):
    text = reader_notebook(path, labels)
    assert MYST.findall(prose(text)) == []
    assert not re.search(r"\]\((?!https?:)", prose(text)), "a link that leads nowhere"
    notebooks = nbformat.reads(text, as_version=4), as_published(path)
    nbformat.validate(notebooks[0])
    plain, source = ([c.source for c in each.cells if c.cell_type == "code"] for each in notebooks)
    assert plain[1:] == source


def test_references_are_links_once_the_site_has_an_address(labels):
    text = prose(reader_notebook(CHAPTER, labels, "https://example.org/mlr/"))
    assert "**Theorem 6.1 (Frisch–Waugh)**" in text and "\\tag{6.1}" in text
    assert "*Figure 6.1.* " in text and "### Exercise 6.2. Two fields" in text
    assert "](https://example.org/mlr/book/chapters/02-normal-equations.html#" in text


def test_every_number_is_the_sites(built, labels):
    for page in map(page_of, book_notebooks()):
        html = (SITE / f"{page}.html").read_text(encoding="utf-8")
        for label in labels.values():
            if label.page == page and label.numbered and label.anchor:
                shown = NUMBER.search(html, html.index(f' id="{label.anchor}"'))
                assert shown[1].strip(" .") == label.name, label
                if "/chapters/" in page and label.section:
                    heading = re.compile(r'section-number">([\d.]+)\. ').search(
                        html, html.rindex("<h2>", 0, shown.start())
                    )
                    assert label.section.startswith(f"Section {heading[1]},"), label
        figures = [NUMBER.search(each)[1].strip() for each in html.split("<figcaption>")[1:]]
        assert figures == [
            label.name
            for label in labels.values()
            if label.page == page and label.name.startswith("Figure ")
        ], page


def test_a_download_that_fails_says_so(tab):
    without_maths(tab)
    tab.goto("/book/chapters/06-frisch-waugh.html", wait_until="networkidle")
    tab.context.set_offline(True)
    for ending in (".ipynb", ".zip", ".csv"):
        tab.locator(f"article a[download][href$='{ending}']").first.click()
        expect(tab.locator(".download-notice")).to_contain_text(f"{ending} could not be downloaded")


def test_a_readers_changes_are_kept(tmp_path):
    assert write_folder(tmp_path) == []
    (tmp_path / CHAPTER.name).write_text("mine")
    assert write_folder(tmp_path) == write_folder(tmp_path) == [CHAPTER.name]
    assert (tmp_path / CHAPTER.name).read_text() == "mine"


def test_the_zip_has_every_notebook_and_the_wheel(built):
    with zipfile.ZipFile(SITE / "notebooks.zip") as archive:
        names = {name.partition("/")[2] for name in archive.namelist()}
    assert names == {WHEEL, *map(name_of, book_notebooks())} - {"index.ipynb"}


def test_a_downloaded_chapter_installs_the_package_and_runs_to_its_end(built, browser, tmp_path):
    """The new environment borrows the libraries, as Colab has them, but not the book's package."""
    venv.create(tmp_path / "env")
    paths = sysconfig.get_paths("venv", {"base": tmp_path / "env", "platbase": tmp_path / "env"})
    borrowed = Path(sysconfig.get_path("purelib"))
    for library in borrowed.iterdir():
        if "mlr" not in library.name:
            Path(paths["purelib"], library.name).symlink_to(library)
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment |= {"PATH": paths["scripts"], "PIP_NO_INDEX": "1"}
    python = Path(paths["scripts"], Path(sys.executable).name)

    with serve(SITE) as site:
        without_maths(page := browser.new_page())
        page.goto(f"{site}/{page_of(CHAPTER)}.html")
        with page.expect_download() as download:
            page.get_by_role("link", name="Download this notebook").click()
        download.value.save_as(tmp_path / download.value.suggested_filename)
        page.close()
        command = [python, "-c", RUN, CHAPTER.name]
        location = subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)

    assert location.startswith(paths["purelib"])
