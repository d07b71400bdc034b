import { panels, RULE } from "../base/axes.js";
import { svg } from "../base/dom.js";
import { leastSquares } from "../base/fit.js";
import { dot, fixed, mean, plus } from "../base/numbers.js";

const MOST = 20;
const VERDICTS = ["Too stiff", "The best size on average", "Overfitted"];

// The first Legendre polynomials at u. They span the powers of u, and are better conditioned.
function legendre(u) {
  const values = [1, u];
  for (let k = 2; k < MOST; k++) {
    values.push(((2 * k - 1) * u * values[k - 1] - (k - 1) * values[k - 2]) / k);
  }
  return values;
}

const meanSquare = (u, v) => mean(plus(u, v, -1).map((miss) => miss ** 2));

export function build(figure, { x, mu, grid, wave, sigma, old, fresh }) {
  const [rows, gridRows] = [x, grid].map((points) => points.map(legendre));
  const columns = rows[0].map((_, j) => rows.map((row) => row[j]));
  const sizes = columns.map((_, j) => j + 1);
  const fitAll = (y) => sizes.map((p) => leastSquares(columns.slice(0, p), y));
  const fits = old.map(fitAll);
  const bias = fitAll(mu).map((fit) => fit.rss / x.length);
  const expected = (side) =>
    sizes.map((p, j) => bias[j] + sigma ** 2 * (1 + (side * p) / x.length));
  const theory = { train: expected(-1), test: expected(1) };
  const best = 1 + theory.test.indexOf(Math.min(...theory.test));

  let sample = 0;
  const size = figure.slider("Coefficients p", [1, MOST], { value: 2 });
  figure.button("New sample", () => {
    sample = (sample + 1) % old.length;
  });

  function drawFits(pen, box, p) {
    const up = [`Y, sample ${sample + 1} of ${old.length}`, [-2.6, 2.6]];
    const plot = pen.axes(box, ["x", [-1.05, 1.05]], up);
    const frame = { x: 0, y: plot.top, width: plot.right, height: plot.bottom - plot.top };
    pen.add("clipPath", { id: "frame" }, svg("rect", frame));
    function curve(heights, style) {
      const points = grid.map((u, i) => plot.at(u, heights[i]));
      pen.line(points, style).setAttribute("clip-path", "url(#frame)");
    }
    const heightsOf = (k) => gridRows.map((row) => dot(fits[k][p - 1].coef, row));
    for (const k of old.keys()) curve(heightsOf(k), { colour: "grey", width: 1, opacity: 0.4 });
    curve(wave, { width: 1.5, dash: "2 3" });
    curve(heightsOf(sample), { colour: "blue", width: 3 });
    for (const [i, u] of x.entries()) {
      pen.ring(plot.at(u, fresh[sample][i]), 3, "orange");
      pen.dot(plot.at(u, old[sample][i]));
    }
    pen.text([plot.right - 92, box[1] + 9], "● today", { colour: "blue", anchor: "end" });
    pen.text([plot.right, box[1] + 9], "○ tomorrow", { colour: "orange", anchor: "end" });
  }

  function drawErrors(pen, box, p, errors) {
    const top = Math.max(1, ...errors.train, ...errors.test);
    const up = ["Mean squared error (dashed: expected)", [0, top]];
    const plot = pen.axes(box, ["Coefficients p", [0, MOST + 0.5]], up);
    plot.vline(p, { colour: "grey", width: 12, opacity: 0.18 });
    const [start] = plot.abline(sigma ** 2, 0, RULE);
    pen.text([start[0] + 4, start[1] + 10], "σ²", { colour: "faint", anchor: "start" });
    for (const [kind, colour] of Object.entries({ train: "blue", test: "orange" })) {
      const [seen, due] = [errors, theory].map((of) => of[kind].map((v, j) => plot.at(j + 1, v)));
      pen.answer(() => {
        pen.line(due, { colour, width: 1.2, dash: "4 3" });
        pen.line(seen, { colour, width: 2.5 });
      });
      pen.dot(seen[p - 1], { colour, r: 6 });
      const highest = Math.min(...[...seen.slice(-4), due.at(-1)].map(([, v]) => v));
      const spot = { train: [plot.x(13), plot.bottom - 8], test: [plot.right, highest - 13] };
      pen.answer(() => pen.text(spot[kind], kind, { colour, anchor: "end", bold: true }));
    }
  }

  return (pen, width) => {
    const p = size.value;
    const against = (y) => fits[sample].map((fit) => meanSquare(y, fit.fitted));
    const errors = { train: against(old[sample]), test: against(fresh[sample]) };
    const [first, second, height] = panels(width, 330, [245, 0, 215], 0.54 * width);
    drawFits(pen, first, p);
    drawErrors(pen, second, p, errors);

    const verdict = VERDICTS[1 + Math.sign(p - best)];
    const luckiest = 1 + errors.test.indexOf(Math.min(...errors.test));
    const terms = [theory.test[p - 1], bias[p - 1], (sigma ** 2 * p) / x.length];
    // Rounded parts can miss the rounded total, so they get the fewest places at which they do not.
    const [total, squaredBias, variance] = [3, 4, 5, 6, 7, 8]
      .map((places) => terms.map((term) => fixed(term, places)))
      .find(([all, b, v]) => Math.abs(all - b - v - sigma ** 2) < 1e-10);
    return {
      height,
      values: {
        train: { label: "Training error", value: errors.train[p - 1], places: 3, colour: "blue" },
        test: { label: "Test error", value: errors.test[p - 1], places: 3, colour: "orange" },
        expected: { label: "Expected test", value: theory.test[p - 1], places: 3 },
      },
      note:
        `${verdict}: expect noise ${sigma ** 2} + squared bias ${squaredBias} + ` +
        `variance ${variance} = ${total}. In this sample the test error is least at p = ${luckiest}. ` +
        "The grey curves are fits to other samples.",
    };
  };
}
