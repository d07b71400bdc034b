"""The built site, served from this machine, and a tab that may ask for nothing else."""

import re

import pytest

from tests.book.browsing import PHONE, SITE, serve
from tests.skipping import give_up


@pytest.fixture(scope="session")
def site():
    """The address of the built site, served from this machine."""
    if not SITE.exists():
        give_up("The site is not built; run make book")
    with serve(SITE) as address:
        yield address


@pytest.fixture(scope="session")
def profile(browser, site):
    """One for all the tabs, so that the site's files are fetched and compiled once."""
    context = browser.new_context(
        viewport=PHONE, base_url=site, has_touch=True, reduced_motion="reduce"
    )
    context.set_default_timeout(120_000)
    yield context
    context.close()


def watch(page, site):
    """A list that gains the page's script errors, missing files and outside requests."""
    problems, outside = [], re.compile(f"(?!{re.escape(site)}/)https?:")
    page.on("request", lambda asked: outside.match(asked.url) and problems.append(asked.url))
    page.on("response", lambda reply: reply.status < 400 or problems.append(f"no {reply.url}"))
    page.on("pageerror", lambda error: problems.append(f"script error: {error}"))
    return problems


@pytest.fixture
def tab(profile, site):
    """A phone-sized tab, with nothing stored."""
    others, page = profile.pages, profile.new_page()
    problems = watch(page, site)
    session = profile.new_cdp_session(page)
    for origin in (site, "file://"):
        session.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})
    yield page
    for opened in set(profile.pages) - set(others):
        opened.close()
    profile.set_offline(False)
    assert problems == []


@pytest.fixture(scope="module")
def kept_tab(browser, site):
    page = browser.new_page(base_url=site, has_touch=True, reduced_motion="reduce")
    page.set_default_timeout(120_000)
    yield page, watch(page, site)
    page.close()


@pytest.fixture
def used_tab(kept_tab):
    """For tests that store nothing. It opens a page sooner than a new tab."""
    page, problems = kept_tab
    problems.clear()
    yield page
    assert problems == []
