"""The search leads first to the place that defines the thing, and shows clean excerpts."""

import re

import pytest
from lookup.term_index import OTHER_NAMES, comparable
from playwright.sync_api import expect

from tests.book.accessibility import serious_findings
from tests.book.browsing import DESKTOP, PHONE, SITE, visit, wait_for_maths

FIRST_RESULTS = {
    "hat matrix": "02-normal-equations.html#term-hat-matrix",
    "normal equations": "02-normal-equations.html#term-normal-equations",
    "R squared": "02-normal-equations.html#term-r2",
    "R^2": "02-normal-equations.html#term-r2",
    "Gauss-Markov": "04-sampling-properties.html#thm-gauss-markov",
    "gauss markov theorem": "04-sampling-properties.html#thm-gauss-markov",
    "BLUE": "04-sampling-properties.html#term-best-linear-unbiased-estimator",
    "prediction interval": "05-inference.html#term-prediction-interval",
    "p value": "05-inference.html#term-p-value",
    "adjusted R²": "05-inference.html#term-adjusted-r2",
    "F test": "05-inference.html#thm-f-test",
    "Frisch-Waugh": "06-frisch-waugh.html#thm-frisch-waugh",
    "Theorem 6.1": "06-frisch-waugh.html#thm-frisch-waugh",
    "equation 6.2": "06-frisch-waugh.html#equation-eq-frisch-waugh",
    "omitted variable bias": "07-confounding.html#thm-omitted-bias",
    "collider": "07-confounding.html#term-collider",
    "multicollinearity": "08-collinearity.html#term-multicollinearity",
    "VIF": "08-collinearity.html#term-variance-inflation-factor",
    "dummy variable": "09-categories.html#term-dummies",
    "what is leverage?": "10-diagnostics.html#term-leverage",
    "rigde regression": "13-prediction.html#term-ridge-regression",
    "levrage": "10-diagnostics.html#term-leverage",
    "studentized residuals": "10-diagnostics.html#term-studentised-residual",
    "cooks distance": "10-diagnostics.html#term-cooks-distance",
    "heteroscedasticity": "11-unequal-variances.html#term-heteroskedastic",
    "generalized least squares": "11-unequal-variances.html#term-generalised-least-squares",
    "QR": "12-computing.html#thm-qr",
    "crossvalidation": "13-prediction.html#term-cross-validation",
    "Cauchy-Schwarz": "linear-algebra.html#cauchyschwarz",
    "SVD": "linear-algebra.html#the-singular-value-decomposition",
    "OLS": "02-normal-equations.html#term-least-squares",
    "homoscedastic": "01-matrix-form.html#term-variance-assumption",
    "what is a t-test?": "05-inference.html#term-t-test",
    "reference category": "09-categories.html#term-reference-level",
    "White's standard errors": "11-unequal-variances.html#term-robust-standard-errors",
    "ANOVA": "15-experiments.html#term-analysis-of-variance",
    "autocorrelation": "17-large-samples.html#term-autocorrelation",
    "how do I install it?": "getting-started.html#open-the-notebooks",
    "logit": "20-generalised.html#term-logit",
    "logit model": "20-generalised.html#term-logistic-regression",
    "HAC": "17-large-samples.html#term-hac",
    "time series": "17-large-samples.html#term-time-series",
    "ancova": "15-experiments.html#term-analysis-of-covariance",
    "IV": "19-instruments.html#term-instruments",
    "diff-in-diff": "19-instruments.html#term-difference-in-differences",
    "DiD": "19-instruments.html#term-difference-in-differences",
    "LRT": "16-likelihood.html#term-likelihood-ratio-statistic",
    "RCT": "14-case-study.html#why-the-experiment-is-the-benchmark",
    "qsec": "datasets.html#mtcars-qsec",
    "mtcars": "datasets.html#mtcars",
    "r_squared": "api.html#mlr_helpers.Fit.r_squared",
    "lm": "api.html#mlr_helpers.lm",
    "mlr.anova": "api.html#mlr_helpers.anova",
}
CHAPTERS_OF_LONGER_QUERIES = {
    "how many lags for HAC errors": "17",
    "weak IV": "19",
    "when should I use ANCOVA": "15",
    "DiD parallel trends assumption": "19",
    "regression with time series data": "17",
    "LRT for nested models": "16",
    "interpreting logit coefficients": "20",
    "why is an RCT unbiased": "14",
    "choosing the L2 penalty": "13",
}
FIRST_LINKS = """async (queries) => {
    const [page, links] = [document.querySelector(".search-page"), []];
    const field = [...document.querySelectorAll("[type=search]")].find(f => f.checkVisibility());
    for (const query of queries) {
        field.value = query;
        field.dispatchEvent(new Event("input", {bubbles: true}));
        await new Promise(setTimeout);
        links.push(page.querySelector("li a")?.getAttribute("href").split("/").at(-1));
    }
    return links;
}"""
FURNITURE_OR_TEX = r"\\[a-zA-Z(\[]|[_^]\{|Hide the code|Link to this|#$"


def search(tab, query):
    tab.locator("input[type=search]:visible").fill(query)
    return tab.locator(".search-results:visible li a")


@pytest.fixture
def search_page(used_tab):
    """Opened once, since it takes a second to index the book."""
    if "search.html" not in used_tab.url:
        used_tab.goto("/search.html?q=collider")
        used_tab.locator(".search-results li").first.wait_for()
    return used_tab


def test_the_first_result_defines_the_thing(search_page):
    queries = [*FIRST_RESULTS, *CHAPTERS_OF_LONGER_QUERIES]
    found = dict(zip(queries, search_page.evaluate(FIRST_LINKS, queries), strict=True))
    found |= {query: found[query][:2] for query in CHAPTERS_OF_LONGER_QUERIES}
    assert found == FIRST_RESULTS | CHAPTERS_OF_LONGER_QUERIES


def test_every_other_name_leads_to_the_books_name_or_its_own_definition(search_page):
    astray = """Object.entries(Book.otherNames).flatMap(([name, others]) => {
        const key = text => Book.words.keysOf(text).join("");
        return others.filter(other => {
            const {kind, names} = Book.search(other).passages[0];
            const wanted = kind === "term" ? [name, other] : [name];
            return !wanted.some(each => names.map(key).includes(key(each)));
        });
    })"""
    assert search_page.evaluate(astray) == []


def test_no_passage_holds_tex_or_page_furniture(search_page):
    texts = search_page.evaluate(
        "Book.pages.flatMap(p => p.passages.flatMap(s => [s.title, s.text]))"
    )
    assert len(texts) > 1000
    assert [text for text in texts if re.search(FURNITURE_OR_TEX, text, re.MULTILINE)] == []


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_result_opens_at_its_place(tab, viewport):
    tab.set_viewport_size(viewport)
    visit(tab, "book/index")
    tab.locator("button.search-button__button:visible").first.click()
    first = search(tab, "hat matrix").first
    expect(first).to_contain_text("since it puts the hat on Y", timeout=60_000)
    icon, field = (tab.locator(f"dialog[open] form > {part}") for part in ("i", "input"))
    assert icon.bounding_box()["x"] + icon.bounding_box()["width"] <= field.bounding_box()["x"]
    assert serious_findings(tab, "dialog[open]") == []

    tab.keyboard.press("ArrowDown")
    tab.keyboard.press("Enter")

    tab.wait_for_url("**/*#term-hat-matrix")
    wait_for_maths(tab)
    expect(tab.locator("#term-hat-matrix")).to_be_in_viewport()


def test_enter_leads_to_the_search_page(tab):
    visit(tab, "book/datasets")
    tab.locator("button.search-button__button:visible").first.click()
    search(tab, "qsec")
    tab.keyboard.press("Enter")
    expect(tab).to_have_url(re.compile(r"/search.html\?q=qsec$"))
    tab.locator(".search-page li a").first.click()
    expect(tab.locator("tr", has_text="qsec")).to_be_in_viewport()


def test_it_works_from_a_folder_and_a_query_stays_text(tab):
    tab.goto(f"{(SITE / 'search.html').as_uri()}?q=<img src=x>+zzzz")
    expect(tab.locator(".search-page [role=status]")).to_contain_text("Nothing", timeout=60_000)
    assert tab.locator(".search-page img").count() == 0
    expect(search(tab, "collider").first).to_contain_text("Definition")


def test_the_index_lists_named_results(tab):
    visit(tab, "book/index-of-terms")
    lines = tab.locator(".term-index p").all_inner_texts()
    for line in ("Gauss–Markov Theorem 4.5", "Frisch–Waugh Theorem 6.1", "R² Chapter 2"):
        assert line in lines
    assert "omitted-variable bias theorem 7.2" in map(str.lower, lines)
    assert "ANCOVA see analysis of covariance, Chapter 15" in lines
    listed = {comparable(name) for name in tab.locator(".term-index a").all_inner_texts()}
    others = {comparable(other) for others in OTHER_NAMES.values() for other in others}
    assert others - listed == {"install", "installation"}

    tab.locator(".term-letters").get_by_role("link", name="V", exact=True).click()
    expect(tab.locator("#letter-v .rubric")).to_be_in_viewport()
