import { RULE, scale } from "../base/axes.js";
import { clamp, decimals, dot, extent, fixed, plus, signed } from "../base/numbers.js";

export function build(figure, { columns, y, names, yName, shown, betaHat, v, last, limit }) {
  const rows = y.map((_, i) => columns.map((column) => column[i]));
  const fittedBy = (b) => rows.map((row) => dot(b, row));
  const best = fittedBy(betaHat);
  const moving = shown.filter((j) => v[j]);
  const step = 2 * 10 ** -decimals(limit);
  const end = step * Math.round(limit / step);
  const extremes = [-end, end].flatMap((t) => shown.map((j) => betaHat[j] + t * v[j]));
  const range = extent([0, ...extremes], 0.02);
  const places = decimals(range[1] - range[0], 4);
  const directions = {
    "v, with Xv = 0": v,
    [`${names[last]} alone`]: v.map((_, j) => Number(j === last)),
  };
  const [alongV] = Object.keys(directions);

  const track = { step, value: 0, colour: "orange", format: (t) => signed(t, decimals(limit, 4)) };
  const t = figure.slider("Move the coefficients by t", [-end, end], track);
  // A step that is harmless along v would throw every point off the plot.
  const change = () => (t.value = 0);
  const direction = figure.choice("Along", Object.keys(directions), { change });
  for (const j of moving) {
    figure.button(`${names[j]} last`, () => {
      direction.value = alongV;
      figure.glide(800, [t.value], [-betaHat[j] / v[j]], ([now]) => (t.value = now));
    });
  }

  function drawBars(pen, width, height, b, heading) {
    const each = (height - 26) / shown.length;
    const across = scale(range, [112, width - 56]);
    pen.text([0, 9], "Coefficients b", { anchor: "start" });
    for (const [k, j] of shown.entries()) {
      const level = 24 + each * (k + 0.5);
      const colour = heading[j] ? "orange" : "blue";
      const bar = (value) => [0, value].map((u) => [across(u), level]);
      pen.line(bar(betaHat[j]), { colour: "grey", width: 0.66 * each, opacity: 0.25 });
      pen.line(bar(clamp(b[j], ...range)), { colour, width: 0.44 * each });
      pen.text([0, level], names[j], { anchor: "start", colour: heading[j] ? colour : "ink" });
      pen.text([width, level], fixed(b[j], places), { anchor: "end", colour, bold: true });
    }
    pen.vline(across(0), [22, height], RULE);
  }

  function drawFit(pen, box, fitted) {
    const view = extent([...y, ...best], 0.25);
    const plot = pen.axes(box, [yName, extent(y)], ["Fitted values Xb", view]);
    plot.abline(0, 1, { colour: "grey", width: 1, dash: "5 4" });
    for (const [i, value] of fitted.entries()) {
      const inView = clamp(value, ...view);
      const point = plot.at(y[i], inView);
      pen.line([plot.at(y[i], best[i]), point], { colour: "orange", width: 1, opacity: 0.4 });
      if (inView === value) pen.dot(point);
    }
  }

  return (pen, width) => {
    const heading = directions[direction.value];
    const b = plus(betaHat, heading, t.value);
    const fitted = fittedBy(b);
    const misses = plus(y, fitted, -1);
    const rss = dot(misses, misses);
    const wide = width > 560;
    const barsHeight = wide ? 270 : 26 + 24 * shown.length;
    drawBars(pen, wide ? 0.54 * width : width, barsHeight, b, heading);
    const box = wide ? [0.58 * width, 0, 0.42 * width, 290] : [0, barsHeight + 10, width, 190];
    drawFit(pen, box, fitted);

    const [first] = moving;
    const weight = Math.abs(v[first]) === 1 ? "" : `${Number(Math.abs(v[first]).toPrecision(3))} `;
    const combination = `${names[first]} ${v[first] < 0 ? "+" : "−"} ${weight}${names[last]}`;
    const zero = moving.find((j) => Math.abs(b[j]) < 1e-9 * end * Math.abs(v[j]));
    let note =
      "The orange coefficients move and no fitted value does: each b is a least-squares solution.";
    if (zero !== undefined) {
      note = `${names[zero]} is at zero: put it last, and lm reports this b, with NA for the zero. Slide t, and watch the points.`;
    }
    if (heading !== v)
      note = "This direction changes Xb, so the data can tell: RSS is least at t = 0.";
    return {
      height: wide ? 290 : barsHeight + 200,
      values: {
        single: { label: names[first], value: b[first], places, colour: "orange" },
        estimable: { label: combination, value: b[first] - v[first] * b[last], places },
        rss: { label: "RSS", value: rss, places: Math.min(decimals(rss, 6), 4), colour: "blue" },
      },
      note,
    };
  };
}
