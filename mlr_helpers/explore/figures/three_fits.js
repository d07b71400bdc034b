import { handle } from "../base/drag.js";
import { leastSquares, lm } from "../base/fit.js";
import { clamp, fixed, norm, plus, signed, sum } from "../base/numbers.js";

const residualsOf = ([a, b], x, y) => y.map((value, i) => value - a - b * x[i]);

function huberLine(x, y, threshold) {
  let line = lm([x], y).coef;
  for (let step = 0, change = 1; step < 500 && change > 1e-12; step++) {
    const roots = residualsOf(line, x, y).map((e) => Math.min(1, threshold / Math.abs(e)) ** 0.5);
    const scaled = (column) => column.map((value, i) => value * roots[i]);
    const { coef } = leastSquares([roots, scaled(x)], scaled(y));
    [line, change] = [coef, norm(plus(coef, line, -1))];
  }
  return line;
}

// Some best line passes through two of the points, so we try every pair.
function medianLine(x, y) {
  const loss = (line) => sum(residualsOf(line, x, y).map(Math.abs));
  const lines = x.flatMap((_, i) =>
    x.map((__, j) => (y[j] - y[i]) / (x[j] - x[i])).map((b) => [y[i] - b * x[i], b]),
  );
  return lines
    .filter(([, b]) => Number.isFinite(b))
    .reduce((best, line) => (loss(line) < loss(best) ? line : best));
}

export function build(figure, { x, y, threshold }) {
  const start = [13, 12];
  let [point, plot] = [start, null];
  const grip = handle(figure, {
    label: "The point",
    move([px, py]) {
      const place = [clamp(plot.x.invert(px), 1, 48), clamp(plot.y.invert(py), -10, 28)];
      point = place.map((value) => Number(value.toFixed(1)));
    },
  });

  return (pen, width) => {
    const height = clamp(0.58 * width, 340, 410);
    plot = pen.axes([0, 0, width, height], ["x", [0, 50]], ["y", [-12, 30]]);
    const [xs, ys] = [x, y].map((values, k) => [...values, point[k]]);
    const fits = {
      squares: ["Least squares", lm([xs], ys).coef, { colour: "orange", width: 4 }],
      huber: ["Huber (dashes)", huberLine(xs, ys, threshold), { colour: "green", dash: "9 5" }],
      median: ["Median (dots)", medianLine(xs, ys), { colour: "ink", dash: "2 4" }],
    };
    const values = {};
    for (const [name, [label, line, style]] of Object.entries(fits)) {
      plot.abline(...line, { width: 2.5, ...style });
      values[name] = { label, value: line[1], places: 2, format: signed, colour: style.colour };
    }
    plot.dots(x, y);
    grip.at = plot.at(...point);
    if (point === start) {
      pen.text([grip.at[0], grip.at[1] - 31], "drag me", { colour: "orange", bold: true });
    }
    const e = residualsOf(fits.huber[1], xs, ys).at(-1);
    const weight = Math.min(1, threshold / Math.abs(e));
    return {
      height,
      values,
      note:
        `The numbers are the three slopes. At (${fixed(point[0], 1)}, ${fixed(point[1], 1)}), ` +
        `the point has a weight of ${fixed(weight, 2)} in Huber's fit.`,
    };
  };
}
