"""What axe finds wrong with a page, or with a part of one."""

from pathlib import Path

from tests.book.browsing import TWO_FRAMES
from tests.skipping import give_up
from tools.notebooks import ROOT

AXE = ROOT / "node_modules/axe-core/axe.min.js"
KINDS = Path(__file__).with_name("element_kinds.js")
THEME = "document.documentElement.dataset.theme"
SERIOUS_FINDINGS = """async (within) => {
    const runOnly = axe._audit.rules
        .filter(rule => rule.enabled && !rule.tags.includes("experimental"))
        .filter(rule => ["serious", "critical"].includes(rule.impact))
        .map(rule => rule.id);
    const resultTypes = ["violations", "incomplete"];
    const options = {runOnly, resultTypes, elementRef: true, selectors: false, preload: false};
    const {violations, incomplete} = await axe.run(within ?? document, options);
    window.obscured = incomplete.flatMap(rule => rule.nodes)
        .filter(node => node.any.some(check => /Obscur|Overlap/.test(check.data?.messageKey)))
        .map(node => node.element);
    return violations
        .map(each => `${each.id}, ${each.nodes.length} times: ${each.nodes[0].html.slice(0, 150)}`);
}"""


def serious_findings(tab, within=None):
    if not AXE.exists():
        give_up("axe-core is not installed; run npm ci")
    if not tab.evaluate("'axe' in window"):
        tab.add_script_tag(path=AXE)
    return tab.evaluate(SERIOUS_FINDINGS, within)


def view(tab, viewport, theme):
    if (tab.viewport_size, tab.evaluate(THEME)) != (viewport, theme):
        # Hidden meanwhile, the page is laid out once and not after each change.
        tab.evaluate("kinds.flattenFormulas(); document.body.style.display = 'none'")
        tab.emulate_media(color_scheme=theme)
        tab.set_viewport_size(viewport)
        tab.evaluate(f"{TWO_FRAMES}.then(() => document.body.style.display = '')")
        tab.evaluate(TWO_FRAMES)
        assert tab.evaluate(THEME) == theme


class Audit:
    """Page after page, less the parts whose every element is of a kind that axe has passed.

    axe's time goes by the number of elements, and the site has few kinds of them.
    """

    def __init__(self):
        self.passed = set()

    def findings(self, tab, *views):
        """The faults in each (viewport, theme). The page is of no use afterwards."""
        tab.add_script_tag(path=KINDS)
        findings, unchecked = [], []
        for viewport, theme in views:
            view(tab, viewport, theme)
            if tab.evaluate("document.documentElement.scrollWidth") > viewport["width"]:
                findings.append(f"The page is wider than {viewport['width']} pixels")
            if kinds := set(tab.evaluate("kinds.list()").split("\n")) - self.passed:
                tab.evaluate("lines => kinds.keep(lines)", "\n".join(kinds))
                unchecked.append((viewport, theme, kinds))
        if unchecked:
            tab.evaluate("kinds.removeTheRest()")
        for viewport, theme, kinds in reversed(unchecked):
            if kinds <= self.passed:  # in the view just tried
                continue
            view(tab, viewport, theme)
            findings += [f"{theme}: {finding}" for finding in serious_findings(tab)]
            if not findings:
                # axe gives no verdict on what is out of sight, so another page's must be tried.
                self.passed |= kinds - set(tab.evaluate("obscured.flatMap(kinds.keptFor)"))
        return findings
