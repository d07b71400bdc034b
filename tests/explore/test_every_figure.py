"""What holds for every live figure. Each is made by the example in its docstring."""

import doctest
import functools
import inspect
import os
import re
import subprocess
import sys
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from mlr_helpers import explore
from tests.book.browsing import TWO_FRAMES
from tools.notebooks import ROOT

NAMES = [name for name, _ in inspect.getmembers(explore, inspect.isfunction)]
CONTROLS = "input, .controls button, .handle"


@functools.cache
def example(name):
    function = getattr(explore, name)
    *setup, call = doctest.DocTestParser().get_examples(function.__doc__)
    scope = {name: function}
    exec("".join(line.source for line in setup), scope)
    return eval(call.source, scope)


def tag(figure):
    """The element's name, which is a digest of its script and data."""
    return re.match(r"<([\w-]+)", figure.html)[1]


@pytest.fixture(params=NAMES)
def figure(request):
    return example(request.param)


def test_every_script_is_a_figure():
    assert sorted(path.stem for path in ROOT.glob("mlr_helpers/explore/figures/*.js")) == NAMES


def test_it_is_small_and_has_a_picture_for_print(figure):
    assert len(figure._repr_html_().encode()) < 50_000
    assert figure._repr_png_().startswith(b"\x89PNG")
    assert len(repr(figure)) < 88


def test_another_blas_kernel_gives_the_same_output():
    script = """from tests.explore.test_every_figure import *
blank = example("power").png
explore.base.live._draw = lambda still: blank  # a picture is no part of the tag
print(*(tag(example(name)) for name in NAMES))"""
    environment = {**os.environ, "OPENBLAS_CORETYPE": "Nehalem"}
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env=environment)
    assert printed.decode().split() == [tag(example(name)) for name in NAMES]


def test_without_scripts_the_picture_stands_in(show):
    every = SimpleNamespace(html="".join(example(name).html for name in NAMES))
    pictures = show(every, java_script_enabled=False).page.get_by_role("img").all()
    for name, picture in zip(NAMES, pictures, strict=True):
        assert picture.bounding_box()["width"] > 400, name
        assert len(picture.get_attribute("alt")) > 30, name


def test_it_is_labelled_legible_and_themed_on_a_phone(show, figure):
    page = show(figure, "touch").page
    assert not page.locator("img").is_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert re.search(r"\d", page.locator("[aria-live=polite]").inner_text())
    labels = page.locator(CONTROLS).evaluate_all(
        "nodes => nodes.map(n => n.ariaLabel ?? (n.labels[0] ?? n).textContent)"
    )
    assert labels and all(label.strip() for label in labels)
    assert (
        page.locator(".stage svg").evaluate("""svg => {
            const frame = svg.getBoundingClientRect();
            return [...svg.querySelectorAll("text")].filter(text => {
                const box = text.getBoundingClientRect();
                return parseFloat(getComputedStyle(text).fontSize) < 12
                    || box.left < frame.left - 2 || box.right > frame.right + 2
                    || box.top < frame.top - 3 || box.bottom > frame.bottom + 3;
            }).map(text => text.textContent);
        }""")
        == []
    )

    def paper():
        return page.locator(".card").evaluate("card => getComputedStyle(card).backgroundColor")

    light = paper()
    for tag_name, theme in [("html", "data-theme=dark"), ("body", "data-jp-theme-light=false")]:
        page.locator(tag_name).evaluate("(n, pair) => n.setAttribute(...pair)", theme.split("="))
        assert paper() != light
        page.locator(tag_name).evaluate("(n, pair) => n.removeAttribute(pair[0])", theme.split("="))

    # No number of the readout breaks or runs into the next, even on the smallest phone.
    page.set_viewport_size({"width": 320, "height": 700})
    fits = page.locator("[data-key]").evaluate_all(
        "numbers => numbers.map(n => n.scrollWidth <= n.clientWidth && n.offsetHeight < 40)"
    )
    assert fits and all(fits)


def test_a_finger_on_the_picture_still_scrolls_the_page(show, figure):
    reader = show(figure, "touch", viewport={"width": 390, "height": 300})
    x, y, _, _ = reader.page.locator(".stage").bounding_box().values()
    reader.stroke((x + 20, y + 170), (x + 20, y + 20))
    reader.page.wait_for_function("scrollY > 50")


def test_every_control_goes_to_its_ends_and_no_nan_is_drawn(show, figure):
    reader = show(figure)
    page, drawings = reader.page, {reader.drawing()}
    sliders, moving = page.get_by_role("slider").all(), set()
    for choice in [None, *page.locator("input:not([type=range]), .controls button").all()]:
        if choice:
            choice.press("Space")
        for key in ("Home", "End"):
            for place, slider in enumerate(sliders):
                before = reader.drawing() if place not in moving else None
                slider.press(key)
                if before is not None and reader.drawing() != before:
                    moving.add(place)
        drawings.add(reader.drawing())
        reader.readout()
    assert moving == set(range(len(sliders)))
    for handle in page.locator(".handle").all():
        corners = set()
        for dx, dy in [(-900, -900), (900, -900), (900, 900), (-900, 900)]:
            reader.drag(handle, dx, dy)
            corners.add(reader.drawing())
        assert len(corners) > 1
        drawings |= corners
    assert moving or len(drawings) > 1


def test_two_copies_move_apart(show, figure):
    page = show(figure, copies=2).page
    first, second = page.locator(".card").all()
    before = second.inner_html()
    assert first.inner_html() == before
    drawings = {first.locator(".stage svg").first.inner_html()}
    for control in first.locator(CONTROLS).all():
        control.focus()
        # A slider may start at either end.
        for key in ("ArrowLeft", "ArrowRight", "Space"):
            page.keyboard.press(key)
            if len(drawings) == 1:
                drawings.add(first.locator(".stage svg").first.inner_html())
    assert len(drawings) > 1
    assert second.inner_html() == before


def test_it_fills_the_screen_with_type_to_match(show, figure):
    screen = {"width": 1920, "height": 1080}
    page = show(figure, viewport=screen).page
    label, card = page.locator(".stage svg text").first, page.locator(".card")
    before = card.bounding_box()

    page.get_by_role("button", name="Full screen").click()

    page.wait_for_function(
        "card => card.getBoundingClientRect().width > 1800", arg=card.element_handle()
    )
    expect(card).to_be_in_viewport(ratio=0.99)
    assert label.evaluate("t => parseFloat(t.style.fontSize) * t.getScreenCTM().a") > 20
    page.get_by_role("button", name="Leave full screen").click()
    expect(card).to_have_css("scale", "none")
    page.evaluate(TWO_FRAMES)  # one to notice the new width, and one to draw at it
    assert card.bounding_box() == before
