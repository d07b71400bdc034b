import { button, choice, slider, toggles } from "./controls.js";
import { html, paint, svg } from "./dom.js";
import { fullScreenButton } from "./lecture.js";
import { between, fixed } from "./numbers.js";
import { penFor } from "./pen.js";

function showReadout(node, values, note) {
  const entries = Object.entries(values).map(([key, entry]) => {
    const { label, value, places = 2, format = fixed, colour = "ink" } = entry;
    const exact = Number.isFinite(value) ? value : undefined;
    const attributes = { "data-key": key, "data-value": exact, style: `color:${paint(colour)}` };
    return html("div", {}, `${label} `, html("b", attributes, format(value, places)), " ");
  });
  const fresh = html("div", {}, html("div", { class: "values" }, ...entries), html("p", {}, note));
  // A screen reader repeats whatever is replaced, changed or not.
  if (!fresh.isEqualNode(node.firstChild)) node.replaceChildren(fresh);
}

function startFigure(host, build, { title, alt, css, data }) {
  const canvas = svg("svg", { role: "img", "aria-label": alt });
  const stage = html("div", { class: "stage" }, canvas);
  const controls = html("div", { class: "controls" });
  const readout = html("div", { class: "readout", "aria-live": "polite", "aria-atomic": true });
  const card = html("div", { class: "card", role: "group", "aria-label": title });
  const header = html("header", {}, html("b", {}, title), fullScreenButton(host, card));
  card.append(header, stage, controls, readout);
  let [frame, drawnWidth] = [0, 0];

  const figure = {
    canvas,
    stage,
    controls,
    afterDraw: [],
    redraw() {
      drawnWidth = stage.clientWidth;
      if (!drawnWidth) return;
      const layer = svg("g");
      const { height, values, note = "" } = draw(penFor(layer, drawnWidth), drawnWidth);
      // The marks ignore the pointer, so that a touch outlives the mark that it began on.
      layer.setAttribute("pointer-events", "none");
      canvas.replaceChildren(layer);
      canvas.setAttribute("height", height);
      // Printing changes the width with no chance to redraw, so the drawing must be able to scale.
      canvas.setAttribute("viewBox", `0 0 ${drawnWidth} ${height}`);
      stage.style.setProperty("--drawn", `${drawnWidth}px`);
      showReadout(readout, values, note);
      for (const update of figure.afterDraw) update();
    },
    // The reader did something, which overrules any animation.
    changed(action) {
      cancelAnimationFrame(frame);
      readout.ariaBusy = false;
      action?.();
      figure.redraw();
    },
    // Calls `show` with the vectors on the way between these two.
    glide: (milliseconds, from, to, show) =>
      figure.animate(milliseconds, (t) => show(between(from, to, t))),
    // Calls `step` with t from 0 to 1, or with 1 alone for a reader who wants less motion.
    animate(milliseconds, step) {
      const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
      const began = performance.now();
      (function tick() {
        const t = still ? 1 : Math.min(1, (performance.now() - began) / milliseconds);
        figure.changed(() => step(t * t * (3 - 2 * t)));
        readout.ariaBusy = t < 1;
        if (t < 1) frame = requestAnimationFrame(tick);
      })();
    },
  };
  for (const make of [button, choice, slider, toggles]) figure[make.name] = make.bind(null, figure);
  const draw = build(figure, data);

  // Otherwise JupyterLab takes the arrow keys for itself.
  host.setAttribute("data-lm-suppress-shortcuts", "true");
  // A shadow root hides the static picture, and keeps the page's styles and MathJax out.
  host.attachShadow({ mode: "open" }).append(html("style", {}, css), card);
  figure.redraw();
  host.redraw = figure.redraw;
  document.fonts.addEventListener("loadingdone", figure.redraw);
  new ResizeObserver(() => {
    if (stage.clientWidth !== drawnWidth) requestAnimationFrame(figure.redraw);
  }).observe(stage);
}

// As a custom element, each copy of a figure starts by itself whenever it joins the page.
export function mount(tag, build, options) {
  if (customElements.get(tag)) return;
  class Live extends HTMLElement {
    connectedCallback() {
      if (!this.shadowRoot) startFigure(this, build, options);
    }
  }
  customElements.define(tag, Live);
}
