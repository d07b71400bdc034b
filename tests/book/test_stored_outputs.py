"""Every cell gives its stored output, and refreshing stores it without touching anything else."""

import base64
import io
import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from nbformat import v4
from PIL import Image, ImageDraw

from tools.notebook_cache import cached, current_folder, execute_missing
from tools.notebook_text import lines
from tools.notebooks import ROOT, book_notebooks
from tools.reader_notebooks import name_of
from tools.refresh import INLINE_PICTURE, main, refresh, same_but_for_noise, without_script

CHAPTER = ROOT / "book/chapters/06-frisch-waugh.ipynb"


def run_module(*arguments):
    command = [sys.executable, "-m", *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


def without_pixels(path):
    """Figures are drawn a little differently by each machine's fonts and libraries."""
    pixels = r'("image/png": "|data:image/png;base64,)[A-Za-z0-9+/=]+'
    return re.sub(pixels, "", path.read_text(encoding="utf-8"))


@pytest.fixture
def chapter(tmp_path):
    return shutil.copy(CHAPTER, tmp_path / CHAPTER.name)


def comparable(cell):
    """As nbval compares: all but pictures, and a live figure by its data and not by its script."""
    printed, shown = "", []
    for output in cell.get("outputs", []):
        if output.output_type == "stream":
            printed += output.text if output.name == "stdout" else f"stderr: {output.text}"
        for kind, value in sorted(output.get("data", {}).items()):
            text = "" if kind == "image/png" else str(value)
            shown.append((kind, INLINE_PICTURE.sub("", without_script(text))))
    return printed, shown


def outputs(notebook):
    return {cell.id: comparable(cell) for cell in notebook.cells}


@pytest.fixture(scope="module")
def run_of():
    """A notebook as the build executed it. One that the build has not is executed now."""
    folder = current_folder(ROOT)

    def run_of(path):
        assert execute_missing([path], folder) == {}
        return cached(path, folder)

    return run_of


@pytest.mark.parametrize("path", book_notebooks(), ids=name_of)
def test_every_cell_gives_its_stored_output(path, run_of):
    assert outputs(run_of(path)) == outputs(nbformat.read(path, as_version=4))


@pytest.mark.parametrize(
    "pattern",
    [
        r'"text": \[\s*"[^"]*\.\d',
        r'"text/plain": \[\s*"[^"]*\d',
        r"<td[^>]*>\d",
        r"<mlr-live-[a-f]*\d",
    ],
)
def test_one_changed_digit_is_noticed(chapter, run_of, pattern):
    def change(found):
        return found[0][:-1] + str(9 - int(found[0][-1]))

    text = chapter.read_text(encoding="utf-8")
    chapter.write_text(re.sub(pattern, change, text, count=1), encoding="utf-8")
    stored, run = outputs(nbformat.read(chapter, as_version=4)), outputs(run_of(chapter))
    assert sum(stored[id] != run[id] for id in stored) == 1


def test_nbval_notices_a_digit_and_a_live_figures_data_but_not_its_script(tmp_path):
    setup = "import mlr_helpers as mlr\nfrom mlr_helpers import explore\nrows = 11"
    figure = 'explore.leverage(mlr.lm("y1 ~ x1", mlr.load_data("anscombe")[:rows]))'
    cells = [v4.new_code_cell(source) for source in (setup, figure, "pass", figure, "0.25")]
    nbformat.write(v4.new_notebook(cells=cells), path := tmp_path / "live.ipynb")
    refresh(path)
    notebook = nbformat.read(path, as_version=4)
    notebook.cells[0].source += "\nexplore.base.live._compact = lambda path: 'other scripts'"
    notebook.cells[2].source = "rows = 10"
    notebook.cells[4].source = "0.35"
    nbformat.write(notebook, path)

    result = run_module("pytest", "-c", "pyproject.toml", "-p", "no:cacheprovider", "-rf", path)

    assert re.findall(r"FAILED .*Cell (\d)", result.stdout) == ["3", "4"]
    assert "2 failed, 3 passed" in result.stdout


def picture(text, grey=0, label="<Figure>"):
    image, file = Image.new("L", (600, 400), 255), io.BytesIO()
    ImageDraw.Draw(image).text((10, 10), text, fill=grey)
    image.save(file, "png")
    return {"image/png": base64.b64encode(file.getvalue()).decode(), "text/plain": label}


def test_noise_is_told_from_a_changed_digit_in_a_picture():
    assert same_but_for_noise(picture("0.38"), picture("0.38", grey=2))
    assert not same_but_for_noise(picture("0.38"), picture("0.33"))
    assert not same_but_for_noise(picture("0.38"), picture("0.38", label="<Another>"))


def test_a_diff_shows_sources_and_printed_text_and_no_base64():
    text = "\n".join(lines(CHAPTER.read_text(encoding="utf-8")))
    for cell in nbformat.read(CHAPTER, as_version=4).cells:
        assert cell.source in text
        assert all(output.get("text", "") in text for output in cell.get("outputs", []))
    assert "[picture " in text
    assert not re.search(r"[A-Za-z0-9+/]{100}", text)


def test_refresh_leaves_an_unchanged_chapter_as_it_was(chapter):
    refresh(chapter)
    assert without_pixels(chapter) == without_pixels(CHAPTER)
    with_this_machines_figures = chapter.read_bytes()
    assert not refresh(chapter)
    assert chapter.read_bytes() == with_this_machines_figures


def test_refresh_stores_outputs_and_nothing_about_the_run(tmp_path):
    path = tmp_path / "new.ipynb"
    cell = v4.new_code_cell("print(1, flush=True)\nprint(2)", id="kept")
    nbformat.write(v4.new_notebook(cells=[cell]), path)

    assert refresh(path)

    notebook = nbformat.read(path, as_version=4)
    [cell] = notebook.cells
    assert (cell.id, cell.metadata, [out.text for out in cell.outputs]) == ("kept", {}, ["1\n2\n"])
    assert "version" not in notebook.metadata.language_info


def test_a_failing_cell_is_reported_and_the_file_is_kept(tmp_path, monkeypatch, capsys):
    path = tmp_path / "broken.ipynb"
    nbformat.write(v4.new_notebook(cells=[v4.new_code_cell("1 / 0")]), path)
    before = path.read_bytes()
    monkeypatch.setattr(sys, "argv", ["refresh", str(path)])

    assert main() == 1
    assert "ZeroDivisionError" in capsys.readouterr().err
    assert path.read_bytes() == before
