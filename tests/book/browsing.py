"""What the tests of the built site share."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

from tests.skipping import give_up
from tools.notebooks import ROOT

SITE = ROOT / "_build/html"
PHONE = {"width": 390, "height": 844}
SMALL_PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 800}
TWO_FRAMES = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@contextmanager
def serve(folder):
    """The address at which this machine serves a folder."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def wait_for_maths(tab):
    # Playwright's own selectors are scripts, and slow among a chapter's thousands of elements.
    tab.wait_for_load_state()
    tab.wait_for_function("!document.querySelector('article .math:not(:has(mjx-container))')")
    tab.evaluate("document.fonts.ready.then(() => null)")


def visit(tab, name):
    """Open a page, wait for its maths, and return the files that it asked for."""
    if not (SITE / f"{name}.html").exists() and name.startswith("book/solutions/"):
        give_up("The site was built without solutions")
    files = set()

    def record(request):
        files.add(SITE / unquote(urlsplit(request.url).path[1:]))

    tab.on("request", record)
    tab.goto(f"/{name}.html")
    wait_for_maths(tab)
    tab.remove_listener("request", record)
    return files


def without_maths(page):
    """Setting the maths is most of the cost of opening a chapter."""
    # Unlike a route, this leaves the browser's cache on.
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.setBlockedURLs", {"urls": ["*/mathjax/*"]})
