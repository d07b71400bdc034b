import { panels, RULE } from "../base/axes.js";
import { lm } from "../base/fit.js";
import { clamp, commas, decimals, extent, fixed, signed } from "../base/numbers.js";

const LEVEL_COLOURS = ["blue", "green", "orange"];
const showGap = (value, places) => commas(signed(value, places));

// Fits the columns 1, x − a, the dummies and their products, and reads each level's line off them.
function recode({ x, y, level, levels }, a, reference) {
  const others = [...levels.keys()].filter((k) => k !== reference);
  const shifted = x.map((value) => value - a);
  const dummies = others.map((k) => level.map((own) => Number(own === k)));
  const products = dummies.map((dummy) => dummy.map((d, i) => d * shifted[i]));
  const { coef, rss } = lm([shifted, ...dummies, ...products], y);
  const lines = levels.map((_, k) => {
    const j = others.indexOf(k);
    const [gap, extra] = j < 0 ? [0, 0] : [coef[2 + j], coef[2 + others.length + j]];
    return { gap, slope: coef[1] + extra, at: (u) => coef[0] + gap + (coef[1] + extra) * (u - a) };
  });
  return { coef, others, lines, s: Math.sqrt(rss / (y.length - coef.length)) };
}

export function build(figure, data) {
  const { x, y, level, levels, xName, xLabel, yLabel } = data;
  const domain = extent([0, ...x], 0);
  const step = 10 ** Math.floor(Math.log10((domain[1] - domain[0]) / 50));
  const showX = (value) => fixed(value, decimals(step, 1));
  const first = recode(data, 0, 0);
  const places = decimals(first.s);
  const heights = (ends) => extent([...y, ...first.lines.flatMap((line) => ends.map(line.at))]);
  const whole = { x: extent(domain, 0.04), y: heights(extent(domain, 0.04)) };
  const near = { x: extent(x), y: heights(extent(x)) };

  const shift = { step, value: 0, colour: "ink" };
  const centre = figure.slider(`Subtract from ${xName}: a`, domain, shift);
  const base = figure.choice("Reference", levels);

  return (pen, width) => {
    const [a, reference] = [centre.value, levels.indexOf(base.value)];
    const { coef, others, lines, s } = recode(data, a, reference);

    const within = (view) => view.x[0] <= a && a <= view.x[1];

    function panel(box, view, heading, r) {
      const plot = pen.axes(box, [xLabel, view.x], [heading, view.y]);
      for (const [i, k] of level.entries()) {
        pen.dot(plot.at(x[i], y[i]), { colour: LEVEL_COLOURS[k], r, opacity: 0.4 });
      }
      for (const [k, line] of lines.entries()) {
        const style = { colour: LEVEL_COLOURS[k], width: k === reference ? 3.5 : 1.8 };
        plot.abline(line.at(0), line.slope, style);
      }
      if (!within(view)) return plot;
      const [u, v] = plot.at(a, coef[0]);
      pen.vline(u, [plot.top, plot.bottom], { width: 1, dash: "4 3" });
      const side = u > (plot.left + plot.right) / 2 ? -1 : 1;
      const [anchor, height] = side < 0 ? ["end", plot.bottom - 11] : ["start", plot.top + 7];
      pen.text([u + 6 * side, height], `a = ${showX(a)}`, { anchor });
      const outwards = others.toSorted((j, k) => Math.abs(lines[j].gap) - Math.abs(lines[k].gap));
      const taken = { [-1]: 0, 1: 0 };
      for (const [j, k] of outwards.entries()) {
        const [colour, tip] = [LEVEL_COLOURS[k], plot.y(lines[k].at(a))];
        pen.arrow([u + 6 * j - 3, v], [u + 6 * j - 3, tip], { colour, width: 2.5 });
        if (view === whole && within(near)) continue;
        // A label goes beyond the tip of its arrow, on the side that the lines lean away from.
        const down = lines[k].gap > 0 ? -1 : 1;
        taken[down] = Math.max(taken[down] + 17, Math.abs(tip - v) + 10);
        const lean = u - plot.left < 60 ? 1 : down * (coef[1] > 0 ? 1 : -1);
        const spot = [u + 10 * lean, clamp(v + down * taken[down], plot.top, plot.bottom - 9)];
        const style = { colour, anchor: lean < 0 ? "end" : "start", bold: true, size: 15 };
        pen.text(spot, showGap(lines[k].gap, places), style);
      }
      pen.dot([u, v], { colour: LEVEL_COLOURS[reference], r: 5.5 });
      return plot;
    }

    const [farBox, nearBox, height] = panels(width, 340, [215, 3, 232]);
    const far = panel(farBox, whole, yLabel, 2);
    const corners = [0, 1, 3, 2, 0].map((k) => far.at(near.x[k & 1], near.y[k >> 1]));
    pen.line(corners, RULE);
    panel(nearBox, near, "The box, close up", 3);

    const gaps = others.map((k, j) => [
      `gap${j}`,
      { label: levels[k], value: lines[k].gap, places, format: showGap, colour: LEVEL_COLOURS[k] },
    ]);
    const format = (value) => commas(fixed(value, places));
    const colour = LEVEL_COLOURS[reference];
    return {
      height,
      values: {
        intercept: { label: "Intercept", value: coef[0], places, format, colour },
        ...Object.fromEntries(gaps),
        s: { label: "Residual s", value: s, places: places + 1 },
      },
      note:
        `The intercept is the height of the ${base.value} line at ${xName} = ${showX(a)}. ` +
        "Each dummy's coefficient is a gap from that point.",
    };
  };
}
