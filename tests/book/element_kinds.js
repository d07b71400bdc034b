// Describes each element by all that axe's verdict on it depends on, so that one can stand for
// every other of its kind. An element is of two kinds: one by its markup, and one by its colours.

window.kinds = (() => {
  const IGNORED = /^(id|class|style|start|download|data-.*|ctxtmenu_counter)$/;
  // Of these attributes axe asks only whether they are blank.
  const WORDS = /^(href|src|alt|title|name|value|aria-label|aria-valuetext)$/;
  const REFERENCE = /^(for|headers|aria-(labelledby|describedby|controls|owns))$/;
  const CONTROLS = "a, button, summary, input, textarea, select, [role=button], [role=link]";
  const FOCUSABLE = "a[href], button, input, [tabindex='0']";
  const STRUCTURES = "ul, ol, dl, table, [role]:not(main)";
  // These give a meaning to whatever lies within them.
  const ENCLOSING = "a, button, summary, label, dialog, svg, [role], [aria-hidden], [inert]";
  // These can be taken from the page without changing the verdict on what is left.
  const PARTS = ":is(article, section, dd, .admonition, .term-index) > *, li, pre > span";
  const kept = new Set();
  const standsFor = new Map();
  const keptFor = (node) => standsFor.get(node) ?? [];
  let firsts;

  const hasText = (node) => /\S/.test(node.textContent);
  const isShown = (node) => node.checkVisibility({ visibilityProperty: true });
  const mayScroll = (style) => /auto|scroll/.test(style.overflow);

  // A formula becomes one box of its size, named by its words.
  function flattenFormulas() {
    const formulas = [...document.querySelectorAll("mjx-math:has(*)")];
    const boxes = formulas.map((formula) => formula.getBoundingClientRect());
    formulas.forEach((formula, i) => {
      const [{ width, height }, container] = [boxes[i], formula.parentNode];
      Object.assign(container, { role: "img", ariaLabel: container.textContent });
      container.replaceChildren(formula);
      formula.replaceChildren();
      formula.style.cssText = `display: inline-block; width: ${width}px; height: ${height}px`;
    });
  }

  function markupOf(node) {
    const withId = (id) => [...node.getRootNode().querySelectorAll(`#${CSS.escape(id)}`)];
    const attributes = node.getAttributeNames().flatMap((name) => {
      const value = node.getAttribute(name);
      const isGeometry = node instanceof SVGElement && !/^(role|aria-|tabindex)/.test(name);
      if (value.includes("!important")) return [name, value];
      if (isGeometry || IGNORED.test(name)) return [];
      if (REFERENCE.test(name))
        return [name, value.match(/\S+/g)?.map((id) => withId(id).map(hasText))];
      return [name, WORDS.test(name) ? /\S/.test(value) : value];
    });
    // A live figure's tag ends in a digest.
    return JSON.stringify([node.tagName.split("-")[0], ...attributes]);
  }

  // All that a control's name can come from. A name that is given must hold the words shown.
  function nameOf(control) {
    const parts = [control, ...(control.labels ?? [])].flatMap((node) => [
      node,
      ...node.querySelectorAll("*"),
    ]);
    const words = control.ariaLabel && hasText(control) && [control.ariaLabel, control.textContent];
    return [words, ...parts.map((part) => [markupOf(part), hasText(part), isShown(part)])];
  }

  function scrollingOf(node, style) {
    if (!mayScroll(style)) return false;
    const { scrollWidth, clientWidth, scrollHeight, clientHeight } = node;
    // axe lets 13 pixels pass.
    if (Math.max(scrollWidth - clientWidth, scrollHeight - clientHeight) <= 13) return false;
    return node.matches(FOCUSABLE) || Boolean(node.querySelector(FOCUSABLE)) || node.innerHTML;
  }

  function contentsOf(node) {
    if (node.matches(CONTROLS)) return nameOf(node);
    if (node.matches(STRUCTURES))
      return [...new Set([...node.children].map((child) => child.role ?? child.tagName))];
    return [];
  }

  // The ground is made of the backgrounds on the way down, and a positioned box may draw its own.
  function layerOf(node, { backgroundColor, backgroundImage, opacity, position }) {
    const isClear = backgroundColor === "rgba(0, 0, 0, 0)" && backgroundImage === "none";
    if (isClear && opacity === "1" && position === "static") return "";
    return `${node.classList[0]} ${backgroundColor} ${backgroundImage} ${opacity};`;
  }

  // A link amid text must stand out from it.
  function linkOf(node, style) {
    const line = node.closest("p, li, td, dd, div");
    const isAmidText = line.textContent.length > 2 * node.textContent.length;
    return [style.color, style.textDecorationLine, getComputedStyle(line).color, isAmidText];
  }

  function note(node, ...description) {
    const kind = JSON.stringify(description);
    if (!firsts.has(kind)) firsts.set(kind, node);
  }

  function noteColours(node, style, layers, ownText) {
    // axe does not judge the colour of a lone letter, or of punctuation.
    const length = [/\S/, /\w.*\w/].filter((pattern) => pattern.test(ownText)).length;
    if (length || node.matches("input, textarea, select")) {
      const isExempt = Boolean(node.closest("svg, [aria-disabled=true], :disabled"));
      note(node, layers, style.color, style.fontSize, style.fontWeight, length, isExempt);
    }
    if (node.matches("a[href]")) note(node, layers, linkOf(node, style));
  }

  function walk(node, enclosing, ground) {
    const [markup, shown, style] = [markupOf(node), isShown(node), getComputedStyle(node)];
    const texts = [...node.childNodes].filter((child) => child instanceof Text);
    const ownText = texts.map((text) => text.data).join("");
    const contents = [/\S/.test(ownText), shown && scrollingOf(node, style), contentsOf(node)];
    note(node, enclosing, node.parentNode.tagName?.split("-")[0], markup, shown, contents);
    const layers = shown ? ground + layerOf(node, style) : ground;
    if (shown) noteColours(node, style, layers, ownText);
    if (node.matches("mjx-container")) return;
    const within = node.matches(ENCLOSING) ? enclosing + markup : enclosing;
    for (const child of childrenOf(node)) walk(child, within, layers);
  }

  // Of a listing's words, the first stands for those with the same markup.
  function childrenOf(node) {
    if (!node.matches("pre")) return [...node.children, ...(node.shadowRoot?.children ?? [])];
    const isLong = (word) => /\w.*\w/.test(word.textContent);
    const key = (word) => isLong(word) + word.outerHTML.replace(/>[^<]+<(?=\/span>$)/, "");
    return new Map([...node.children].reverse().map((word) => [key(word), word])).values();
  }

  // Returns the kinds that the page has as it is now shown, one to a line.
  function list() {
    firsts = new Map();
    walk(document.documentElement, "", "");
    return [...firsts.keys()].join("\n");
  }

  // The first element of each of these kinds, with what it lies within.
  function keep(lines) {
    for (const kind of lines.split("\n")) {
      const first = firsts.get(kind);
      standsFor.set(first, [...keptFor(first), kind]);
      for (let node = first; node; node = node.parentNode ?? node.host) kept.add(node);
      // A box that was emptied would no longer scroll.
      if (!mayScroll(getComputedStyle(first))) continue;
      for (const part of first.querySelectorAll(PARTS)) kept.add(part);
    }
  }

  function removeTheRest() {
    for (const part of document.querySelectorAll(PARTS)) {
      if (!kept.has(part)) part.replaceWith(part.matches("pre > *") ? part.textContent : "");
    }
    flattenFormulas();
  }

  return { flattenFormulas, list, keep, keptFor, removeTheRest };
})();
