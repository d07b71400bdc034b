"""The site shows what the code produces today, and executes no notebook without need."""

import nbformat
import yaml
from nbformat import v4

from tests.book.small_book import build_book, built, start_book
from tools.refresh import KERNELSPEC

LOG_THE_RUN_AND_PRINT = """
with open("../runs.log", "a") as log:
    log.write("run ")
print(open("../mlr_helpers/answer.txt").read())
"""


def test_outputs_come_from_execution_and_follow_the_package(tmp_path):
    start_book(tmp_path, "execution")
    (tmp_path / "_toc.yml").write_text("format: jb-book\nroot: book/page\n")
    stored = v4.new_output("stream", text="stored-answer")
    cells = [v4.new_markdown_cell("# A"), v4.new_code_cell(LOG_THE_RUN_AND_PRINT, outputs=[stored])]
    notebook = v4.new_notebook(cells=cells, metadata={"kernelspec": KERNELSPEC})
    nbformat.write(notebook, tmp_path / "book/page.ipynb")
    (tmp_path / "mlr_helpers").mkdir()

    def build(answer, *options):
        (tmp_path / "mlr_helpers/answer.txt").write_text(answer)
        page = (built(tmp_path, *options) / "book/page.html").read_text(encoding="utf-8")
        assert answer in page
        assert "stored-answer" not in page
        return (tmp_path / "runs.log").read_text().count("run")

    assert build("first-answer") == 1
    assert build("first-answer", "--all") == 1
    assert build("second-answer") == 2

    (tmp_path / "mlr_helpers/answer.txt").unlink()
    failed = build_book(tmp_path)
    assert failed.exit_code and "page.ipynb failed" in failed.stderr
    assert "FileNotFoundError" in failed.stderr


def test_appendices_keep_their_letters_in_a_second_build(tmp_path):
    start_book(tmp_path, "pages.numbering", execute=False)
    parts = [
        {"caption": "Core", "numbered": True, "chapters": [{"file": "book/chapter"}]},
        {"caption": "Appendices", "chapters": [{"file": "book/appendices/linear-algebra"}]},
    ]
    contents = {"format": "jb-book", "root": "book/page", "parts": parts}
    (tmp_path / "_toc.yml").write_text(yaml.dump(contents))
    (tmp_path / "book/appendices").mkdir()
    for name in ("page", "chapter", "appendices/linear-algebra"):
        (tmp_path / f"book/{name}.md").write_text("# A title")

    for _ in range(2):
        built(tmp_path)

    page = tmp_path / "_build/html/book/appendices/linear-algebra.html"
    assert "A. </span>A title" in page.read_text(encoding="utf-8")
