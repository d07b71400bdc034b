import { RULE, SMALL, scale } from "../base/axes.js";
import { shade } from "../base/dom.js";
import { lm } from "../base/fit.js";
import {
  between,
  centred,
  clamp,
  decimals,
  extent,
  mean,
  norm,
  plus,
  signed,
} from "../base/numbers.js";

// Each graph's arrows as [from, to], listed so that a variable is finished before it is used.
const GRAPHS = {
  confounder: { a: ["z", "x"], c: ["z", "y"], τ: ["x", "y"] },
  mediator: { a: ["x", "z"], c: ["z", "y"], τ: ["x", "y"] },
  collider: { τ: ["x", "y"], a: ["x", "z"], c: ["y", "z"] },
};
const VERDICTS = {
  confounder: "Leaving out a confounder biases the short slope, unless a or c is zero.",
  mediator: "The effect is τ + ac. Controlling for a mediator hides the part ac.",
  collider: "The short slope is the effect. Controlling for a collider is what brings bias.",
};

export function build(figure, { columns, names }) {
  const real = Object.fromEntries(Object.entries(columns).map(([k, v]) => [k, centred(v)]));
  const [xBar, yBar] = [mean(columns.x), mean(columns.y)];
  const unit = ([from, to]) => norm(real[to]) / norm(real[from]);
  const places = decimals(unit(["x", "y"]));
  let noise;

  const role = figure.choice(`Suppose that ${names.z} is a`, Object.keys(GRAPHS), {
    change: reset,
  });
  const arrowSlider = (colour) => figure.slider("", [0, 0], { colour });
  const strength = { a: arrowSlider("purple"), c: arrowSlider("purple"), τ: arrowSlider("green") };
  figure.button("Real data", reset);

  // Regressing each variable on its causes gives the arrows and noises that remake the real data.
  function reset() {
    noise = {};
    for (const variable of ["x", "y", "z"]) {
      const inputs = Object.entries(GRAPHS[role.value]).filter(([, [, to]]) => to === variable);
      const causes = inputs.map(([, [from]]) => real[from]);
      const { coef, resid } = lm(causes, real[variable]);
      noise[variable] = resid;
      for (const [j, [symbol, arrow]] of inputs.entries()) {
        const [start, rough] = [coef[j + 1], unit(arrow) / 20];
        // The slider can stop both at zero and at the real value.
        const stops = Math.round(Math.abs(start) / rough);
        const step = stops ? Math.abs(start) / stops : rough;
        const max = step * Math.max(24, Math.ceil(1.25 * stops));
        const label = `${symbol}: ${names[arrow[0]]} → ${names[arrow[1]]}`;
        const format = (value) => signed(value, decimals(unit(arrow)));
        const track = { step, min: -max, max, start, value: start };
        Object.assign(strength[symbol], { label, format, ...track });
      }
    }
  }
  reset();

  function drawGraph(pen, [left, top, width, height]) {
    const halfWidth = Math.min(width / 2 - 50, 120);
    const [middle, floor] = [left + width / 2, top + height - 40];
    const nodes = {
      x: [middle - halfWidth, floor],
      y: [middle + halfWidth, floor],
      z: [middle, top + 38],
    };
    for (const [symbol, arrow] of Object.entries(GRAPHS[role.value])) {
      const { value, colour, format } = strength[symbol];
      const [from, to] = arrow.map((variable) => nodes[variable]);
      const gap = 22 / norm(plus(to, from, -1));
      const part = (t) => between(from, to, t);
      const thickness = 1 + 5 * Math.min(1.5, Math.abs(value) / unit(arrow));
      const style = value
        ? { colour, width: thickness }
        : { colour: "grey", width: 1, dash: "3 4" };
      pen.arrow(part(gap), part(1 - gap), style);
      const [dx, dy, anchor] = { a: [-10, -8, "end"], c: [10, -8, "start"], τ: [0, 18] }[symbol];
      const words = `${symbol} = ${format(value)}`;
      pen.text(plus(part(0.5), [dx, dy]), words, { colour, anchor, bold: true });
    }
    for (const [variable, [cx, cy]] of Object.entries(nodes)) {
      pen.ring([cx, cy], 17);
      pen.text([cx, cy - 1], variable, { size: 17 });
      pen.text([cx, cy + (variable === "z" ? -28 : 29)], names[variable], { bold: true });
    }
  }

  function drawRows(pen, box, now, short, long) {
    const view = (k, centre) => extent([...real[k], ...now[k]]).map((edge) => edge + centre);
    const plot = pen.axes(box, [names.x, view("x", xBar)], [names.y, view("y", yBar)]);
    const [low, high] = extent(now.z, 0);
    for (const [i, z] of now.z.entries()) {
      const colour = shade((z - low) / (high - low));
      pen.dot(plot.at(xBar + now.x[i], yBar + now.y[i]), { colour });
    }
    for (const [name, slope, above, colour] of [
      ["long", long, long >= short, "ink"],
      ["short", short, long < short, "orange"],
    ]) {
      const [, end] = plot.abline(yBar - slope * xBar, slope, { colour, width: 2.5 });
      const y = clamp(end[1] + (above ? -12 : 13), plot.top - 2, plot.bottom - 8);
      pen.text([end[0], y], name, { colour, anchor: "end", bold: true });
    }
    const key = { colour: "faint", size: 12, anchor: "end" };
    pen.text([plot.right, box[1] + 9], "high", key);
    for (const k of [0, 1, 2])
      pen.dot([plot.right - 58 + 11 * k, box[1] + 9], { colour: shade(k / 2) });
    pen.text([plot.right - 66, box[1] + 9], `${names.z}: low`, key);
  }

  // Each slope is joined to the effect by a bar, whose length is the bias.
  function drawBias(pen, top, width, effect, slopes) {
    const halfWidth = Math.max(unit(["x", "y"]), ...[effect, ...slopes].map(Math.abs));
    const at = scale([-halfWidth, halfWidth], [50, width - 90]);
    const upright = (value, style) => pen.vline(at(value), [top + 18, top + 66], style);
    upright(0, RULE);
    pen.text([at(0), top + 74], "slope 0", SMALL);
    upright(effect, { colour: "green", width: 2.5 });
    pen.text([at(effect), top + 8], "effect", { colour: "green", bold: true });
    for (const [k, slope] of slopes.entries()) {
      const [y, colour] = [top + 30 + 24 * k, k ? "ink" : "orange"];
      pen.hline(y, [44, width - 84], { colour: "rule", width: 1 });
      pen.hline(y, [effect, slope].map(at), { colour, width: 8, opacity: 0.35 });
      pen.dot([at(slope), y], { colour, r: 6 });
      pen.text([0, y], k ? "long" : "short", { colour, anchor: "start", bold: true });
      pen.text([width, y], `bias ${signed(slope - effect, places)}`, { colour, anchor: "end" });
    }
  }

  return (pen, width) => {
    const now = { ...noise };
    for (const [symbol, [from, to]] of Object.entries(GRAPHS[role.value])) {
      now[to] = plus(now[to], now[from], strength[symbol].value);
    }
    const [short, long] = [[now.x], [now.x, now.z]].map((X) => lm(X, now.y).coef[1]);
    const { a, c, τ } = strength;
    const effect = τ.value + (role.value === "mediator" ? a.value * c.value : 0);

    const wide = width > 560;
    const split = 0.46 * width;
    drawGraph(pen, wide ? [0, 20, split, 220] : [0, 0, width, 156]);
    const box = wide ? [split + 10, 0, width - split - 10, 270] : [0, 164, width, 195];
    drawRows(pen, box, now, short, long);
    const top = box[1] + box[3] + 4;
    drawBias(pen, top, width, effect, [short, long]);

    const isReal = [a, c, τ].every(
      ({ value, start, step }) => Math.abs(value - start) < step / 1e6,
    );
    const number = (label, value, colour) => ({ label, value, colour, places, format: signed });
    const [misled, slope] = role.value === "confounder" ? ["short", short] : ["long", long];
    return {
      height: top + 82,
      values: {
        effect: number("Effect in this graph", effect, "green"),
        short: number(`Short: no\u00a0${names.z}`, short, "orange"),
        long: number(`Long: with ${names.z}`, long, "ink"),
        bias: number(`Bias of the ${misled}`, slope - effect, "faint"),
      },
      note: `${isReal ? "These are the real data." : "These data are remade from your arrows."} ${VERDICTS[role.value]}`,
    };
  };
}
