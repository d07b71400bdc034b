"""Working a cell as a reader does."""

import re

from playwright.sync_api import expect

from tests.book.browsing import without_maths

PATIENCE = 300_000


def opened(reader, name):
    page = reader.new_page()
    without_maths(page)
    page.goto(f"/book/{name}.html")
    return page


def cell_of(page, id):
    return page.locator(f'.cell:has([data-cell="{id}"])')


def button(cell, name):
    return cell.get_by_role("button", name=name, exact=True)


def type_in(cell, code):
    if button(cell, "Edit").is_visible():
        button(cell, "Edit").click()
    cell.locator(".cm-content").press("ControlOrMeta+a")
    cell.page.keyboard.insert_text(code)


def run(cell, code=None, press="Run"):
    """What the cell then says and shows."""
    if code:
        type_in(cell, code)
    button(cell, press).click()
    return result(cell)


def result(cell):
    expect(cell.locator(".run-status")).to_have_text(re.compile(r"[^…]$"), timeout=PATIENCE)
    return "\n".join(cell.locator(".run-status, .cell_output").all_inner_texts())
