"""Write the search index and the previews, from the pages as they were built.

Both are scripts, since a page opened from a folder may load a script and nothing else.
"""

import json
import re
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import npm
from bs4 import BeautifulSoup, Tag
from pages.built import article_html
from sphinx.application import Sphinx
from sphinx.search.en import SearchEnglish

from lookup.passages import passages, words
from lookup.previews import previews
from lookup.term_index import OTHER_NAMES

LEFT_OUT = ".exercise-work, .run-links, .run-bar, script, style, template, [hidden]"
CODE = re.compile(r"<pre>.*?</pre>", re.DOTALL)
COLOUR = re.compile(r"</?span[^>]*>")


def read_article(page: Path) -> Tag:
    # The colours of code are most of a page's tags, and slow to parse.
    html = CODE.sub(lambda code: COLOUR.sub("", code[0]), article_html(page))
    article = BeautifulSoup(html, "html.parser")
    for tag in article.select(LEFT_OUT):
        tag.extract()
    return article


def write_script(path: Path, target: str, data: object, before: str = "") -> None:
    payload = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"{before}{target} = {payload};\n", encoding="utf-8")


def write_lookups(site: Path, pages: Iterable[str]) -> None:
    if (folder := site / "_previews").exists():
        shutil.rmtree(folder)
    index = []
    for page in sorted(pages):
        address = f"{page}.html"
        article = read_article(site / address)
        target = f"Book.previews[{json.dumps(address)}]"
        write_script(folder / f"{address}.js", target, previews(article))
        title = words(article.h1).removesuffix("#")
        index.append(
            {"address": address, "title": title, "passages": passages(article)}
        )
    stemmer = SearchEnglish.js_stemmer_code
    before = f"{stemmer}Book.otherNames = {json.dumps(OTHER_NAMES)};\n"
    write_script(site / "searchindex.js", "Book.pages", index, before=before)


def write_minisearch(site: Path) -> None:
    package = npm.files("minisearch")
    (site / "_static/minisearch.js").write_bytes(package["dist/umd/index.js"])
    (site / "_static/minisearch-licence.txt").write_bytes(package["LICENSE.txt"])


def replace_sphinx_search(app: Sphinx) -> None:
    """Sphinx's own index knows pages only, and every page would load it."""
    app.builder.search = False  # type: ignore[attr-defined]


def add_search_page(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    yield "search", {}, "search.html"


def finish(app: Sphinx, error: Exception | None) -> None:
    if app.builder.format == "html" and not error:
        write_lookups(Path(app.outdir), app.env.found_docs)
        write_minisearch(Path(app.outdir))


def setup(app: Sphinx) -> dict[str, bool]:
    for name in ("search", "previews"):
        app.add_css_file(f"{name}.css", priority=800)
        app.add_js_file(f"{name}.js", defer="defer")
    app.connect("builder-inited", replace_sphinx_search)
    app.connect("html-collect-pages", add_search_page)
    app.connect("build-finished", finish)
    return {"parallel_read_safe": True}
