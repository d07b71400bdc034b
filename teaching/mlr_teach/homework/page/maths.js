// Settings for MathJax. No TeX that is loaded can link, fetch, or change another student's answer.
const PACKAGES = "base ams boldsymbol cancel color configmacros mathtools noerrors noundefined";
const DISABLED = `mmlToken definecolor mathtoolsset DeclareMathOperator
  DeclarePairedDelimiter DeclarePairedDelimiterX DeclarePairedDelimiterXPP
  DeclarePairedDelimiters DeclarePairedDelimitersX DeclarePairedDelimitersXPP`;
const macros = Object.fromEntries(DISABLED.split(/\s+/).map((name) => [name, ""]));
Object.assign(macros, { bm: ["\\boldsymbol{#1}", 1], label: ["", 1] });
window.MathJax = {
  tex: { packages: PACKAGES.split(" "), macros },
  options: { enableMenu: false },
  startup: { typeset: false },
};

window.typeset = async (root) => {
  const { MathJax } = window;
  await MathJax.startup.promise;
  for (const span of root.querySelectorAll(".maths:not(:has(*))")) {
    const formula = MathJax.tex2svg(span.textContent, { display: span.matches(".display") });
    // TeX with a slip in it is easier to read as it was typed.
    if (!formula.querySelector("[data-mml-node=merror]")) span.replaceChildren(formula);
  }
  MathJax.startup.document.addStyleSheet();
};
