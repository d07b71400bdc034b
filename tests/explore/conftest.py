"""A page that holds nothing but a live figure, and a reader's three ways of moving it."""

import itertools
import re
from contextlib import ExitStack, contextmanager

import pytest

WAYS = ("mouse", "touch", "keyboard")
SHOWINGS = itertools.count()


class Reader:
    def __init__(self, page, way):
        self.page, self.way = page, way

    def readout(self):
        """The readout's numbers in full, once their text is known to be a rounding of them."""
        shown = self.page.locator("[data-key]").evaluate_all(
            "nodes => nodes.map(n => [n.dataset.key, n.dataset.value ?? null, n.textContent])"
        )
        for _, exact, text in shown:
            if exact is not None:
                number = re.search(r"-?\d+(?:\.(\d+))?", text.replace("−", "-").replace(",", ""))
                half_a_digit = 0.5001 * 10 ** -len(number[1] or "")
                size = float(exact) * (100 if "%" in text else 1)
                assert float(number[0]) == pytest.approx(size, abs=half_a_digit)
        return {key: None if exact is None else float(exact) for key, exact, _ in shown}

    def note(self):
        return self.page.locator(".readout p").inner_text()

    def drawing(self):
        return self.page.locator(".stage svg").first.inner_html()

    def find(self, target, *roles):
        """A locator, or the one control whose label holds this text."""
        if not isinstance(target, str):
            return target
        first, *others = (self.page.get_by_role(role, name=target) for role in roles)
        for other in others:
            first = first.or_(other)
        return first

    def press(self, target):
        """Press a button, a checkbox or a radio button."""
        control = self.find(target, "button", "checkbox", "radio")
        if self.way == "keyboard":
            control.press("Space")
        else:
            control.tap() if self.way == "touch" else control.click()

    def slide(self, target, share):
        """Move a slider about this share of the way along; return the stop it reached."""
        slider = self.find(target, "slider")
        low, high, now = slider.evaluate("s => [+s.min, +s.max, +s.value]")
        if self.way != "keyboard":
            x, y, width, height = self.box(slider)
            start = x + 10 + (width - 20) * (now - low) / (high - low)
            self.stroke((start, y + height / 2), (x + width * share, y + height / 2))
        elif share in (0, 1):
            slider.press("End" if share else "Home")
        else:
            goal, leap = round(low + share * (high - low)), (high - low) / 10
            slider.focus()
            for _ in range(int(abs(goal - now) / leap) if leap > 2 else 0):
                self.page.keyboard.press("PageUp" if goal > now else "PageDown")
            steps = round(goal - int(slider.input_value()))
            for _ in range(abs(steps)):
                self.page.keyboard.press("ArrowRight" if steps > 0 else "ArrowLeft")
        return int(slider.input_value())

    def drag(self, target, dx, dy):
        """Move a handle by so many pixels; the keyboard goes in steps of six."""
        handle = self.find(target, "application")
        if self.way == "keyboard":
            handle.focus()
            for pixels, keys in [(dx, ("Left", "Right")), (dy, ("Up", "Down"))]:
                self.repeat(handle, f"Arrow{keys[pixels > 0]}", abs(round(pixels / 6)))
        else:
            x, y, width, height = self.box(handle)
            x, y = x + width / 2, y + height / 2
            self.stroke((x, y), (x + dx, y + dy))

    def repeat(self, handle, key, times):
        """Press a key so many times, or until the handle is at the edge and moves no more."""
        place = None
        for count in range(1, times + 1):
            self.page.keyboard.press(key)
            if count % 10 == 0 and place == (place := handle.get_attribute("style")):
                break

    def box(self, locator):
        locator.scroll_into_view_if_needed()
        box = locator.bounding_box()
        return [box[key] for key in ("x", "y", "width", "height")]

    def stroke(self, start, end):
        path = [[a + (b - a) * k / 3 for a, b in zip(start, end, strict=True)] for k in range(4)]
        if self.way == "touch":
            session = self.page.context.new_cdp_session(self.page)
            kinds = ["touchStart", *["touchMove"] * 3, "touchEnd"]
            for kind, points in zip(kinds, [*([point] for point in path), []], strict=True):
                touches = [{"x": x, "y": y} for x, y in points]
                if kind == "touchEnd":
                    # Lifted at speed, the stroke is a fling, and the next tap only stops it.
                    self.page.wait_for_timeout(120)
                session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
            self.page.evaluate("new Promise(requestAnimationFrame)")
        else:
            self.page.mouse.move(*start)
            self.page.mouse.down()
            self.page.mouse.move(*end, steps=3)
            self.page.mouse.up()


@pytest.fixture(params=WAYS)
def way(request):
    return request.param


class Pages:
    """Starting a page costs more than most tests do, so a mouse's and a finger's are used again."""

    def __init__(self, browser):
        self.browser, self.problems, self.idle = browser, [], {}

    def new(self, **options):
        # No test looks at the pixels, so they are few, and clear.
        defaults = {"reduced_motion": "reduce", "device_scale_factor": 0.25}
        page = self.browser.new_page(**defaults | options)
        page.route("**/*", lambda route: (self.problems.append(route.request.url), route.abort()))
        page.on("pageerror", lambda error: self.problems.append(str(error)))
        page.on("console", lambda message: self.problems.append(message.text))
        page.set_content("<!doctype html><body style='margin:16px;opacity:0'>")
        return page

    @contextmanager
    def borrow(self, has_touch, **options):
        if options or has_touch not in self.idle:
            page = self.new(has_touch=has_touch, **options)
        else:
            page = self.idle.pop(has_touch)
        yield page
        if options or has_touch in self.idle or page.evaluate("!!document.fullscreenElement"):
            page.close()
        else:
            self.idle[has_touch] = page


@pytest.fixture(scope="session")
def pages(browser):
    return Pages(browser)


@pytest.fixture
def show(pages):
    """Open a figure. A request, a script error or a NaN drawn at any moment fails the test."""
    pages.problems.clear()

    def show(figure, way="mouse", *, copies=1, viewport=None, **options):
        page = borrowed.enter_context(pages.borrow(way == "touch", **options))
        page.set_viewport_size(viewport or {"width": 390 if way == "touch" else 760, "height": 900})
        if options.get("java_script_enabled", True):
            # Under a new name, since the page may have defined this figure's element before.
            html = figure.html.replace("mlr-live-", f"mlr-live-{next(SHOWINGS)}-")
            page.evaluate(SHOW_AND_WATCH_FOR_NAN, html * copies)
        else:
            page.set_content(figure.html)
        return Reader(page, way)

    with ExitStack() as borrowed:
        yield show
    assert pages.problems == []


SHOW_AND_WATCH_FOR_NAN = """async (html) => {
    document.body.replaceChildren();
    scrollTo(0, 0);
    document.body.append(document.createRange().createContextualFragment(html));
    const drawn = () => document.querySelector(".mlr-live").shadowRoot?.querySelector("svg text");
    for (let frame = 0; frame < 300 && !drawn(); frame++) await new Promise(requestAnimationFrame);
    const card = drawn().closest(".card");
    const look = () => {
        const found = card.innerHTML.match(/NaN|Infinity|undefined|null/);
        if (found) console.error(found.input.substring(found.index - 60, found.index + 20));
    };
    look();
    new MutationObserver(look).observe(card, {subtree: true, childList: true, attributes: true});
}"""
