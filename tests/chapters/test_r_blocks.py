"""Each chapter's R block runs to its end, or to the first package that is not installed."""

import ast
import re
import shutil
import subprocess
from contextlib import chdir
from pathlib import Path

import nbformat
import numpy as np
import pytest

import mlr_helpers as mlr
from tools.notebooks import ROOT, chapter_pages

pytestmark = pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")

BLOCK = re.compile(r"(?s)```r\n(.*?)```")
# In this order, since the last two would run on what the first leaves behind.
EXAMPLES = {
    "sound": "library(splines)\nfit <- lm(dist ~ bs(speed), cars)",
    "no-data": "summary(fit)",
    "no-library": "bs(cars$speed)",
}


def write_block(page, folder):
    """The block, beside the frames that the chapter tells its reader to save for it."""
    cells = nbformat.read(ROOT / f"{page}.ipynb", as_version=4).cells
    [place] = [place for place, cell in enumerate(cells) if BLOCK.search(cell.source)]
    text, code = cells[place].source, [c.source for c in cells[:place] if c.cell_type == "code"]
    variables = {"mlr": mlr, "np": np}
    for saving, frame in re.findall(r"`((\w+)\.to_csv\(.*?\))`", text):
        for statement in map(ast.unparse, ast.parse("\n".join(code)).body):
            if re.match(rf"{frame}(\[.*?\])? = ", statement):
                exec(statement, variables)
        with chdir(folder):
            exec(saving, variables)
    (folder / "block.R").write_text("\n".join(BLOCK.findall(text)), encoding="utf-8")


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folders = {name: tmp_path_factory.mktemp("r") for name in (*chapter_pages(), *EXAMPLES)}
    for chapter, page in chapter_pages().items():
        write_block(page, folders[chapter])
    for name, code in EXAMPLES.items():
        (folders[name] / "block.R").write_text(code)
    blocks = [folder / "block.R" for folder in folders.values()]
    script = Path(__file__).with_name("run_r_blocks.R")
    subprocess.run(["Rscript", "--vanilla", script, *blocks], check=True)
    return folders


def error_in(folder):
    return "".join(path.read_text(encoding="utf-8") for path in folder.glob("*.error"))


@pytest.mark.parametrize("chapter", chapter_pages())
def test_the_block_runs(results, chapter):
    assert error_in(results[chapter]) == ""
    for lacking in results[chapter].glob("*.lacks"):
        pytest.skip(f"R lacks the package {lacking.read_text().strip()}")


def test_a_block_that_needs_what_another_loaded_is_caught(results):
    assert [name for name in EXAMPLES if error_in(results[name])] == ["no-data", "no-library"]
