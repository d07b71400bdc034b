"""Run, edit, Stop and Reset, and what goes wrong. One page and one Python serve most tests."""

import json
import shutil
import string

import pytest
from playwright.sync_api import expect

from tests.book.accessibility import serious_findings
from tests.book.browsing import SITE
from tests.running.cells import PATIENCE, button, cell_of, opened, result, run, type_in

CHAPTER = "chapters/06-frisch-waugh"
EXERCISE = "detrend-or-add-a-trend"


@pytest.fixture(scope="module")
def page(new_reader):
    page = opened(new_reader(), "index")
    yield page
    page.close()


@pytest.fixture
def cell(page):
    return cell_of(page, "first-run")


# First in the file, so that the browser has no bytecode of its own yet.
@pytest.mark.skipif(not shutil.which("node"), reason="The build needs Node.js for bytecode")
def test_a_first_visit_starts_from_the_bytecode_that_the_build_made(cell):
    code = """import pandas
from in_page import bytecode
print(pandas.__file__ in bytecode._stored, pandas.__file__ in bytecode._new)"""
    assert run(cell, code).split()[1:] == ["True", "False"]


def test_the_first_cell_runs_and_loads_no_library_that_it_does_not_need(cell):
    said = run(cell, "import sys, mlr_helpers as mlr\nprint('matplotlib' in sys.modules)")
    assert said.split() == ["Done.", "False"]
    expect(cell).to_contain_text("Edited")
    button(cell, "Reset").click()
    expect(cell.locator(".cell_output")).to_contain_text("Residual standard error")
    stored = cell.locator(".cell_output").inner_text()
    assert run(cell).split() == ["Done.", *stored.split()]
    expect(cell.locator(".run-output .mlr-summary table")).to_have_count(2)
    assert serious_findings(cell.page) == []


def test_every_character_can_be_typed_key_by_key(cell):
    typed = string.punctuation + string.ascii_letters + string.digits
    type_in(cell, "# ")
    cell.page.keyboard.type(typed)
    expect(cell.locator(".cm-content")).to_have_text(f"# {typed}")


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("for _ in range(10**5): print('x' * 99)", "cut"),
        ("import numpy\nnumpy.ones((10**5, 10**5))", "too little memory"),
        ("bytearray(2**31 - 1), bytearray(2**31 - 1)", "too little memory"),
        ("input('Name? ')", "input() cannot ask in the page"),
        ("import torch", "This needs torch"),
        ("def f(): f()\nf()", "RecursionError"),
        ("%pip install torch", "works in the lab"),
        ("raise SystemExit", "SystemExit"),
        ("import warnings\nwarnings.warn('Careful')", "UserWarning: Careful"),
    ],
)
def test_bad_code_gets_a_plain_message(cell, code, message):
    said = run(cell, code)
    assert message in said
    assert len(said) < 21_000


def test_a_package_that_was_put_off_is_whole_when_it_is_used(cell):
    code = """import sys, numpy as np, mlr_helpers, scipy.linalg
print("scipy.sparse" in sys.modules, "unittest" in sys.modules)
print(scipy.linalg.inv([[4]])[0, 0], "Polynomial" in dir(np.polynomial))
from numpy.testing import *
assert_allclose(1, 1)"""
    assert run(cell, code).split() == ["Done.", "False", "False", "0.25", "True"]


def test_a_traceback_has_only_her_lines(cell):
    said = run(cell, "import mlr_helpers as mlr\nmlr.load_data('carz')")
    assert "Line 2: mlr.load_data('carz')" in said
    assert ".py" not in said


def test_what_her_code_shows_cannot_run_or_load(cell):
    html = "<img src=x onerror=window.ran=1><script>window.ran=1</script><b>bold</b>"
    said = run(cell, f"print({html!r})\ntype('T', (), dict(_repr_html_=lambda _: {html!r}))()")
    assert html in said
    assert cell.locator(".run-output :is(img, script)").count() == 0
    assert cell.locator(".run-output b").count() == 1
    assert cell.page.evaluate("window.ran") is None


def test_a_cell_runs_what_it_needs_from_above_and_its_figure_is_live(page, cell):
    if button(cell, "Reset").is_visible():
        button(cell, "Reset").click()
    figure = page.locator(".cell.tag_hide-input")
    figure.locator("summary").click()
    assert run(figure).startswith("Done.")
    expect(figure.locator(".run-output .mlr-live .stage > svg")).to_be_visible()
    shown = run(cell, "import matplotlib.pyplot as plt\nplt.plot([1, 2]);")
    assert shown.removesuffix("Enlarge").strip() == "Done."  # the button comes once it has loaded
    expect(cell.locator(".run-output img")).to_be_visible()


def test_stop_ends_an_endless_loop_and_keeps_the_edit(cell):
    type_in(cell, "print('began')\nwhile True: pass")
    button(cell, "Run").click()
    expect(cell.locator(".run-output")).to_have_text("began", timeout=PATIENCE)
    button(cell, "Stop").click()
    assert result(cell).startswith("Stopped.")
    expect(cell.locator(".cm-content")).to_contain_text("while True")


@pytest.mark.parametrize("file", ["pyodide.asm.wasm", "scipy-*.whl"])
def test_a_cut_off_download_says_so(reader, file):
    reader.route(f"**/{file}", lambda route: route.fulfill(body=b"\0asm"))
    assert "could not be downloaded" in run(cell_of(opened(reader, "index"), "first-run"))


def test_edits_reach_another_tab_outlive_reset_and_never_run_by_themselves(reader):
    asked = []
    reader.on("request", lambda request: asked.append(request.url))
    first = cell_of(opened(reader, "index"), "first-run")
    ours = [url for url in asked if "/running/" in url or "_runtime" in url]
    files = [SITE / url.split("/", 3)[3].partition("?")[0] for url in ours]
    assert 0 < sum(file.stat().st_size for file in files) < 6000

    type_in(first, "mine = 1")
    second = cell_of(opened(reader, "index"), "first-run")
    expect(second.locator(".cm-content")).to_have_text("mine = 1")
    button(second, "Reset").click()
    expect(first.locator(".cm-content")).to_contain_text("mlr.lm")
    button(first, "Undo reset").click()
    expect(second.locator(".cm-content")).to_have_text("mine = 1")
    assert not [url for url in asked if "pyodide" in url]


def test_an_edited_cell_prints_whole_and_says_that_it_is_edited(reader):
    cell = cell_of(opened(reader, "index"), "first-run")
    type_in(cell, f"long = {list(range(60))}")
    cell.page.emulate_media(media="print")
    expect(cell.locator(".run-edited")).to_be_visible()
    expect(cell.get_by_role("button")).to_have_count(0)
    assert cell.locator(".cm-scroller").evaluate("box => box.scrollWidth <= box.clientWidth")


def test_with_storage_full_her_edits_still_leave_as_a_notebook(reader):
    page = opened(reader, CHAPTER)
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    box = cell_of(page, EXERCISE)
    type_in(box, "answer = 7")
    expect(page.locator(".work-warning")).to_be_in_viewport()
    with page.expect_download() as download:
        button(page, "Download with my edits").click()
    cells = json.loads(download.value.path().read_bytes())["cells"]
    (source,) = (cell["source"] for cell in cells if cell["id"] == f"starter-{EXERCISE}")
    assert "load_data" in source and "answer = 7" in source


@pytest.mark.whole
def test_run_all_runs_every_cell(reader):
    page = opened(reader, CHAPTER)
    button(page, "Run all").click()
    expect(page.locator(".run-page")).to_contain_text("cells have run", timeout=PATIENCE)
    expect(page.locator(".run-output #fig-two-slopes .enlarge")).to_be_visible()
    assert page.locator(".cell > .cell_output:not(.run-output)").count() == 0


def test_from_a_folder_run_names_the_command_that_serves_the_site(reader):
    page = reader.new_page()
    page.goto((SITE / "book/index.html").as_uri())
    assert f'http.server --bind 127.0.0.1 --directory "{SITE}/"' in run(cell_of(page, "first-run"))
