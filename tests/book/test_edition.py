"""A course's edition opens on its schedule, and has no trace of a solution that is not out."""

import io
import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest
import yaml
from bs4 import BeautifulSoup
from nbformat import v4

from mlr_helpers.exercises.stored import ANSWERS
from tests.book.small_book import JUPYTER_BOOK, built, start_book
from tools.refresh import KERNELSPEC

SIX, NINE, TEN = "06-frisch-waugh", "09-categories", "10-diagnostics"
# An exercise of each chapter, and a word that only its solution has.
SOLVED = {SIX: ("two-fields-by-hand", "zanzibar"), NINE: ("four-means", "timbuktu")}
RUBRIC = "Rubric\n\n- A line"
PDF = "multiple-linear-regression.pdf"
MARKUP = "<b>R&D</b> *a* {{ 1 + 1 }}"
COURSE = f"""
title = "{MARKUP}"
start = 2030-09-02
solutions = SOLUTIONS
[[week]]
chapters = [6]
[[week]]
note = "{MARKUP}"
[[week]]
chapters = [9]
"""


def write_book(folder):
    start_book(
        folder, "course", "exercises", "lookup", "pages.repairs", "publishing", execute=False
    )
    pages = {"index": "# Book", f"chapters/{TEN}": "# Left out", "labs/06-a": "# A lab"}
    for name, (id, word) in SOLVED.items():
        box = f":::{{exercise}} Sum\n:label: ex-{id}\n\n*Hand*\n\nAdd.\n:::"
        pages[f"chapters/{name}"] = f"# Taught\n\n{box}"
        pages[f"solutions/{name}"] = f"# Worked\n\n(sol-{id})=\n## Sum\n\nIt is {word}.\n\n{RUBRIC}"
        (folder / f"book/{id}.svg").write_text(f"<svg><text>{word}</text></svg>")
        pages["index"] += f"\n\n:::{{image}} {id}.svg\n:class: answers-{name[:2]}\n:::"
    pages[f"chapters/{SIX}"] += "\n\n(reading-06)=\n## Questions"
    for name, text in pages.items():
        path = folder / f"book/{name}.ipynb"
        path.parent.mkdir(exist_ok=True)
        cells = [v4.new_markdown_cell(text)]
        nbformat.write(v4.new_notebook(cells=cells, metadata={"kernelspec": KERNELSPEC}), path)
    (folder / "book/slides").mkdir()
    for deck in (SIX, f"{SIX}-2"):
        (folder / f"book/slides/{deck}.md").write_text("---\norphan: true\n---\n# Deck\n")
    parts = [
        {"caption": name.title(), "numbered": 2, "chapters": [{"glob": f"book/{name}/*"}]}
        for name in ("chapters", "labs", "solutions")
    ]
    toc = {"format": "jb-book", "root": "book/index", "parts": parts}
    (folder / "_toc.yml").write_text(yaml.dump(toc))


def write_course(book, solutions):
    (book / "course.toml").write_text(COURSE.replace("SOLUTIONS", str(solutions)))
    return {"BOOK_COURSE": "course.toml"}


def unpacked(name, content):
    yield name, content
    if name.endswith((".zip", ".whl")):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for member in archive.namelist():
                yield from unpacked(f"{name}/{member}", archive.read(member))


def published(book, solutions=None, **variables):
    """Every file of the site by its name, and every file within its archives."""
    course = {} if solutions is None else write_course(book, solutions)
    site = built(book, "-n", **course, **variables)
    paths = filter(Path.is_file, site.rglob("*"))
    files = ((path.relative_to(site).as_posix(), path.read_bytes()) for path in paths)
    return {name: content for file in files for name, content in unpacked(*file)}


@pytest.fixture(scope="module")
def sites(tmp_path_factory):
    """One folder, built again and again as a lecturer changes her mind."""
    write_book(book := tmp_path_factory.mktemp("book"))
    (record := book / "_build/pdf/_build/latex/.released").parent.mkdir(parents=True)
    record.write_text("[]")
    (book / "_build" / PDF).write_text("No answers")
    withheld = published(book, [6, 9], BOOK_SOLUTIONS="false")
    record.unlink()
    (book / "_build" / PDF).write_text("An older PDF, with timbuktu")
    return {"withheld": withheld, "whole": published(book), "edition": published(book, [6])}


def traces(site, chapter):
    """The files that have this chapter's solution, its key, or a way to either."""
    id, word = SOLVED[chapter]
    key = json.loads(ANSWERS.read_bytes())[id]
    signs = [word, f"solutions/{chapter}", f"sol-{id}", json.dumps(key["answer"]), *key["mistakes"]]
    signs = [sign.encode() for sign in signs if len(sign) > 7]
    return {name for name, content in site.items() if any(sign in content for sign in signs)}


def soup(site, name):
    return BeautifulSoup(site[name], "html.parser")


def test_only_released_solutions_are_published(sites):
    for site, chapter in (("whole", SIX), ("whole", NINE), ("edition", SIX)):
        found = traces(sites[site], chapter)
        assert {"searchindex.js", f"book/solutions/{SOLVED[chapter][0]}.js"} <= found
        assert {f"book/chapters/{chapter}.html", f"_images/{SOLVED[chapter][0]}.svg"} <= found
        assert f"notebooks.zip/multiple-linear-regression/solutions/{chapter}.ipynb" in found
        assert sum(name.endswith("answers.json") for name in found) == 2
    for site, chapter in (("edition", NINE), ("withheld", SIX), ("withheld", NINE)):
        assert traces(sites[site], chapter) == set()
        assert [name for name in sites[site] if f"solutions/{chapter}" in name] == []
        assert b'"answer"' not in sites[site][f"book/chapters/{chapter}.html"]
        assert soup(sites[site], f"book/chapters/{chapter}.html").select(".exercise-work")


def test_a_pdf_that_may_have_answers_goes_only_with_the_whole_book(sites):
    assert [name for name, site in sites.items() if PDF in site] == ["withheld", "whole"]


def test_a_released_solution_is_linked_both_ways(sites):
    site = sites["edition"]
    assert f"solutions/{SIX}.html#sol-two".encode() in site[f"book/chapters/{SIX}.html"]
    assert f"chapters/{SIX}.html#ex-two".encode() in site[f"book/solutions/{SIX}.html"]


def test_the_wheel_checks_released_chapters_only(sites, tmp_path):
    [wheel] = (name for name in sites["edition"] if name.endswith(".whl") and "/" not in name)
    zipfile.ZipFile(io.BytesIO(sites["edition"][wheel])).extractall(tmp_path)
    script = """
import mlr_helpers as m
print(m.check('two-fields-by-hand', 100).status, m.check('four-means', 1), m.hint('four-means'))"""
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert printed.startswith("wrong The answers to Chapter 9 were not released")
    assert "Hint 1" in printed


def test_the_site_opens_on_the_schedule(sites):
    page = soup(sites["edition"], "index.html")
    first, pause, last = page.select(".schedule tbody tr")
    days = [each.text for each in page.select(".schedule time")]
    assert days == ["2 September 2030", "9 September 2030", "16 September 2030"]
    assert [link["href"] for link in first.select("a:not(.schedule-exercise)")] == [
        f"book/chapters/{SIX}.html",
        f"book/chapters/{SIX}.html#reading-06",
        f"slides/{SIX}.html",
        f"slides/{SIX}-2.html",
        "book/labs/06-a.html",
        f"book/solutions/{SIX}.html",
    ]
    assert [link.text for link in last.select("a")] == ["9. Taught", "9.2", "9.3", "9.4", "9.9"]
    assert page.select_one('.schedule a[href="book/index.html"]')
    typed = [page.title, page.select_one(".schedule h1"), page.select_one(".course-link span")]
    assert {each.text for each in (*typed, pause.p)} == {MARKUP}


@pytest.mark.parametrize("name", ["index", "book/index", f"book/chapters/{TEN}"])
def test_the_menu_gives_the_weeks(sites, name):
    page = soup(sites["edition"], f"{name}.html")
    assert [each.text for each in page.select(".course-week")] == ["Week 1", "Week 3", "Not taught"]


def test_the_whole_book_keeps_nothing_of_an_edition(sites):
    assert b"R&amp;D" in sites["withheld"]["index.html"]
    assert b"url=book/index.html" in sites["whole"]["index.html"]
    assert [name for name, content in sites["whole"].items() if b"R&amp;D" in content] == []


def test_a_mistake_stops_the_build_without_a_traceback(tmp_path):
    write_book(tmp_path)
    command = [JUPYTER_BOOK, "build", ".", "-W", "-n", "-q"]
    environment = os.environ | write_course(tmp_path, [99])
    result = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert result.returncode == 1
    assert result.stderr.startswith("course.toml, line 4: No chapter 99.")
    assert "Traceback" not in result.stderr + result.stdout
    assert not (tmp_path / "_build/html/book").exists()
