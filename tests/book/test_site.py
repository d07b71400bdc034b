"""The built site in Chromium, with every outside request blocked. Run `make book` first."""

import gzip
import re
from functools import cache
from html import unescape
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from playwright.sync_api import expect

from tests.book.accessibility import Audit
from tests.book.browsing import (
    DESKTOP,
    PHONE,
    SITE,
    SMALL_PHONE,
    visit,
    wait_for_maths,
    without_maths,
)
from tools.notebooks import ROOT

FIRST_LOAD_BYTES = 1_500_000
# MathJax shows a syntax error as merror, and an unknown command as red text.
FAULTS = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const isCut = (box) => box.scrollWidth > box.clientWidth + 1;
    const found = {
        "Bad TeX": all("mjx-assistive-mml :is(merror, mtext[mathcolor=red])"),
        "Maths not set": all("article p").filter((line) => line.textContent.includes("$$")),
        "No alt text": all("article img:not([alt]), article img[alt*='_images/']"),
        "Formula in the tab order": all("span.math [tabindex='0']"),
        "Equation cut": all("div.math[id] mjx-container").filter(isCut),
    };
    return Object.entries(found).flatMap(([fault, nodes]) =>
        nodes.map((node) => `${fault}: ${node.textContent || node.outerHTML}`));
}"""
COMES_TO_REST = """async () => {
    for (let frame = 0, still = 0, height; frame < 30; frame++) {
        await new Promise(requestAnimationFrame);
        still = height === document.body.offsetHeight ? still + 1 : 0;
        height = document.body.offsetHeight;
        if (still === 2) return true;
    }
}"""

PAGES = sorted(
    path.relative_to(ROOT).with_suffix("").as_posix()
    for path in (ROOT / "book").rglob("*")
    if path.suffix in (".ipynb", ".md") and not {".ipynb_checkpoints", "slides"} & set(path.parts)
)


@cache
def compressed_size(path):
    return len(gzip.compress(path.read_bytes()))


@pytest.fixture(scope="module")
def audit():
    return Audit()


@pytest.mark.parametrize("name", PAGES)
def test_a_page_at_both_widths_in_both_themes(used_tab, audit, name):
    used_tab.evaluate("document.documentElement.style.display = 'none'")  # the last test's page
    used_tab.set_viewport_size(SMALL_PHONE)
    used_tab.emulate_media(color_scheme="light")
    files = visit(used_tab, name)
    assert sum(map(compressed_size, files)) < FIRST_LOAD_BYTES
    assert used_tab.evaluate(COMES_TO_REST)
    assert used_tab.evaluate(FAULTS) == []
    assert audit.findings(used_tab, (SMALL_PHONE, "light"), (DESKTOP, "dark")) == []


@pytest.mark.parametrize("name", ["book/index", "book/api", "book/chapters/06-frisch-waugh"])
def test_the_menus_that_only_a_wide_page_shows_in_the_light_theme(tab, audit, name):
    tab.set_viewport_size(DESKTOP)
    without_maths(tab)
    tab.goto(f"/{name}.html")
    assert audit.findings(tab, (DESKTOP, "light")) == []


def test_axe_finds_faults_in_a_page_like_one_that_it_has_passed(tab):
    audit, views = Audit(), [(SMALL_PHONE, "light"), (SMALL_PHONE, "dark")]
    tab.goto("/book/manual/slides.html")
    assert audit.findings(tab, *views) == []
    tab.reload()
    tab.evaluate("""() => {
        const last = (selector) => [...document.querySelectorAll(selector)].at(-1);
        last("article section > p").style.color = "#333";
        last("article p a").replaceChildren();
        last("article section").append(document.createElement("input"));
    }""")
    found = {finding.partition(",")[0] for finding in audit.findings(tab, *views)}
    assert found >= {"dark: color-contrast", "light: link-name", "light: label"}
    assert "light: color-contrast" not in found


@cache
def anchors(path):
    return set(re.findall(r'\sid="([^"]+)"', path.read_text(encoding="utf-8")))


def test_every_link_within_the_site_leads_somewhere(site):
    broken, links = [], set()
    for page in [*SITE.glob("book/**/*.html"), *SITE.glob("slides/*.html")]:
        for href in re.findall(r'<a\s[^>]*?href="([^"]*)"', page.read_text(encoding="utf-8")):
            links.add((page.parent, f"{page.name}{href}" if href[:1] in "#" else unescape(href)))
    for folder, href in links:
        scheme, _, address, _, anchor = map(unquote, urlsplit(href))
        target = (folder / address).resolve()
        if not scheme and (not target.is_file() or (anchor and anchor not in anchors(target))):
            broken.append(f"{folder.name}: {href}")
    assert len(links) > 1000
    assert broken == []


def test_the_menu_leads_to_a_chapter_on_a_phone(tab):
    visit(tab, "book/index")
    link = tab.locator("nav.bd-links a[href*='chapters/06-frisch-waugh']")
    expect(link).not_to_be_in_viewport()

    tab.locator("button.primary-toggle:visible").click()
    link.click()

    expect(tab).to_have_url(re.compile("06-frisch-waugh"))
    wait_for_maths(tab)
    expect(tab.locator("article mjx-container").first).to_be_visible()


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_the_menu_shows_the_current_page(tab, viewport):
    tab.set_viewport_size(viewport)
    without_maths(tab)
    tab.goto("/book/self-test.html")
    tab.goto("/book/index-of-terms.html")
    if viewport == PHONE:
        tab.locator("button.primary-toggle:visible").click()
    expect(tab.locator("nav.bd-links a.current")).to_be_in_viewport(ratio=1)


def test_the_download_button_gives_the_notebook(tab):
    name = "book/chapters/06-frisch-waugh"
    tab.set_viewport_size(DESKTOP)
    without_maths(tab)
    tab.goto(f"/{name}.html")

    tab.locator(".dropdown-download-buttons button").first.click()
    with tab.expect_download() as download:
        tab.locator("a.btn-download-source-button").click()

    assert download.value.suggested_filename == "06-frisch-waugh.ipynb"
    cells = nbformat.read(download.value.path(), 4).cells
    assert cells[0].id == "install"
    assert any("**added-variable plot**" in cell.source for cell in cells)


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_the_landing_page_offers_run_on_its_first_screen_and_then_three_ways_in(tab, viewport):
    tab.set_viewport_size(viewport)
    visit(tab, "book/index")
    expect(tab.get_by_role("button", name="Run", exact=True).first).to_be_in_viewport(ratio=1)
    expect(tab.locator("article .sd-card")).to_have_count(3)
