import re
from pathlib import Path

import pandas as pd
import pytest
from bs4 import BeautifulSoup

import mlr_helpers as mlr
from mlr_teach.exercises import read_book
from mlr_teach.papers.preparing import versions_of

THREE = "two-fields-by-hand which-regressions-agree centring-is-residualising"


def page(path):
    soup = BeautifulSoup(Path(path).read_bytes(), "html.parser")
    for script in soup.select("body > script"):
        script.extract()
    return soup


def test_each_key_answers_its_own_paper_and_the_paper_tells_nothing(mlr_command):
    assert "Points: 7" in mlr_command(f"exam mid --versions 3 --exercises {THREE}")
    answers = set()
    for version in "ABC":
        paper, key = page(f"mid/version-{version}.html"), page(f"mid/private/key-{version}.html")
        rows = [[float(cell.text) for cell in row.select("td")] for row in paper.select("tr")[1:]]
        slope = mlr.lm("y ~ x + z", pd.DataFrame(rows, columns=list("zxy"))).coef["x"]
        number, letters = (each.text.split(": ")[1].strip() for each in key.select(".answer"))
        assert float(number.replace("−", "-")) == pytest.approx(slope, abs=5e-4)
        right = [each.text[0] for each in paper.select("li") if not each.text.endswith(r"on \(x\)")]
        assert letters == ", ".join(right)
        assert "residual maker" in key.text
        assert [each.text for each in key.select("h3")].count("Solution") == 3
        assert not re.search("residual maker|mistake|Rubric|Hint", paper.text)
        answers.add(number)
    assert len(answers) == 3


def test_versions_differ_by_more_than_rounding():
    found = versions_of(read_book()["two-fields-by-hand"], 26)
    assert len({round(each.key.answer, 6) for each in found}) == len(found) > 10


def test_what_needs_a_computer_is_refused(mlr_command):
    printed = mlr_command("exam mid --exercises corrected-mileage variance-under-a-drift", 1)
    assert "corrected-mileage: its frame mtcars has 32 rows" in printed
    assert "variance-under-a-drift: it needs a computer" in printed
    assert not Path("mid").exists()


def test_a_key_that_its_solution_contradicts_is_refused(mlr_command):
    text = Path("awkward.md").read_text()
    Path("awkward.md").write_text(f"{text}\n## Solution\n\n```python\nanswer = [0, 0]\n```\n")
    assert "where its worked solution gives" in mlr_command(
        "exam mid --exercises awkward", status=1
    )


@pytest.mark.slow
def test_every_exercise_for_paper_is_typeset_offline_within_the_margins(mlr_command, browser):
    ids = [id for id, each in read_book().items() if each.kind == "hand" or not each.data]
    ids = [id for id in ids if read_book()[id].kind != "code"]
    mlr_command(f"exam all --exercises awkward {' '.join(ids)}")
    tab = browser.new_page(viewport={"width": 680, "height": 900}, offline=True)
    tab.goto(Path("all/version-A.html").resolve().as_uri())
    tab.evaluate("MathJax.startup.promise.then(() => null)")
    assert tab.locator(".math:not(:has(svg)), [data-mjx-error], h2 b").count() == 0
    assert "It rose $500, or 5%; the mean is $10,000. <script>" in tab.inner_text("body")
    assert tab.evaluate("document.documentElement.scrollWidth") == 680
    tab.close()


def test_the_heading_is_printed_as_typed(mlr_command):
    printed = mlr_command("exam mid --exercises awkward --course <b>S&1 --date 12/3 --time 2h")
    assert "heading" not in printed
    for name in ("version-A", "private/key-A"):
        sheet = page(f"mid/{name}.html")
        assert sheet.h1.text == "<b>S&1: mid"
        assert "12/3 · Time allowed: 2h" in sheet.text
        assert "Part marks. An answer of several numbers" in sheet.text
    printed = mlr_command("exam end --exercises awkward --date 1/6 --part-marks None.")
    assert "no --course, --time." in printed
    assert "Part marks. None." in page("end/version-A.html").text


def test_a_paper_cites_no_number_of_the_books(mlr_command):
    Path("awkward.md").write_text(Path("awkward.md").read_text() + "\nUse Lemma 2.1.\n")
    printed = mlr_command("exam mid --exercises partial-correlation-from-t awkward")
    assert "which the book will call" in page("mid/version-A.html").text
    assert re.findall(r"\S+ cites \S+ \S+", printed) == ["awkward cites Lemma 2.1."]
