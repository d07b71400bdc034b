import { panels, RULE, SMALL, scale, ticks } from "../base/axes.js";
import { leastSquares } from "../base/fit.js";
import {
  centred,
  clamp,
  decimals,
  dot,
  extent,
  fixed,
  histogram,
  mean,
  norm,
  percent,
  sweep,
} from "../base/numbers.js";
import { normals } from "../base/random.js";

const [FIRST, MOST, BINS] = [40, 3000, 45];
// In units of σ: the errors of the rows that the rival keeps, and of those that it ignores.
const SPREADS = { equal: [1, 1], unequal: [0.375, 2.5] };

// The rows arrive in order of x.
export function build(figure, { x, others, name, truth, sigma, fewest, start }) {
  const [n, normal] = [x.length, normals(20_000_004)];
  const noise = Array.from({ length: MOST }, () => x.map(normal));
  const atEnds = (k) => x.map((_, i) => i < k || i >= n - k);
  // The row of A, or of B, that makes this slope: zero for every row that is not used.
  function weightsFor(used) {
    const only = (v) => v.map((value, i) => (used[i] ? value : 0));
    const { resid, rss } = leastSquares(others.map(only), only(x));
    return resid.map((value) => value / rss);
  }
  const halfWidth = 3.6 * sigma * norm(weightsFor(atEnds(start)));
  const [range, places] = [[-halfWidth, halfWidth], decimals(halfWidth)];
  let count = FIRST;

  const setCount = (samples) => (count = Math.min(Math.round(samples), MOST));
  figure.button("Redraw the errors", () => setCount(count + 1));
  figure.button("500 times", () =>
    figure.glide(2000, [count], [count + 500], ([now]) => setCount(now)),
  );
  figure.button("Clear", () => setCount(1));
  const track = { value: start, colour: "orange", format: (k) => `${Math.min(2 * k, n)} of ${n}` };
  const ends = figure.slider("Rival's rows", [fewest, Math.ceil(n / 2)], track);
  const errors = figure.choice("Variances", Object.keys(SPREADS));

  function drawSample(pen, box, sds, rules) {
    const edge = 3.2 * Math.max(sigma, ...sds);
    const plot = pen.axes(box, [name, extent(x)], [`Errors of sample ${count}`, [-edge, edge]]);
    const epsilon = noise[count - 1].map((value, i) => value * sds[i]);
    plot.abline(0, 0, { width: 1, dash: "5 4" });
    for (const { used, misses, colour } of rules.toReversed()) {
      const [u, v] = [x, epsilon].map((values) => mean(values.filter((_, i) => used[i])));
      plot.abline(v - misses.at(-1) * u, misses.at(-1), { colour, width: 2.5 });
    }
    for (const [i, value] of epsilon.entries()) {
      const colour = rules[1].used[i] ? "orange" : "grey";
      pen.dot(plot.at(x[i], clamp(value, -edge, edge)), { colour });
    }
  }

  function drawPiles(pen, [left, top, width, height], rules) {
    const view = [truth - halfWidth, truth + halfWidth];
    const across = scale(range, [left + 6, left + width - 6]);
    const [each, bin] = [(height - 56) / 2, (2 * halfWidth) / BINS];
    const narrowest = Math.min(...rules.map((rule) => rule.sd));
    // Pixels for a unit of density. A pile grows into its curve over the first 150 samples.
    const tall = 0.78 * each * narrowest * Math.sqrt(2 * Math.PI);
    for (const [r, { label, colour, misses, sd }] of rules.entries()) {
      const floor = top + 16 + (r + 1) * each;
      for (const [k, found] of histogram(misses, range, BINS).entries()) {
        const bar = Math.min(each - 2, (tall * found) / Math.max(count, 150) / bin);
        const u = across((k + 0.5) * bin - halfWidth);
        pen.vline(u, [floor, floor - bar], { colour, width: width / BINS - 1.2, opacity: 0.6 });
      }
      const curve = sweep(range, 180).map((miss) => {
        const density = Math.exp(-0.5 * (miss / sd) ** 2) / (sd * Math.sqrt(2 * Math.PI));
        return [across(miss), floor - tall * density];
      });
      pen.hline(floor, range.map(across), RULE);
      pen.line(curve, { colour });
      pen.dot([across(clamp(misses.at(-1), -halfWidth, halfWidth)), floor], { colour, r: 6 });
      pen.text([left + 6, floor - each + 24], label, { colour, bold: true, anchor: "start" });
      const formula = `true sd ${fixed(sd, places)}`;
      pen.text([left + 6, floor - each + 41], formula, { colour, size: 12, anchor: "start" });
    }
    const bottom = top + height - 40;
    pen.vline(across(0), [top + 18, bottom], { width: 1, dash: "5 4" });
    pen.text([across(0), top + 9], "truth");
    for (const [value, label] of ticks(view, width / 70)) {
      pen.text([across(value - truth), bottom + 15], label, SMALL);
    }
    pen.text([across(0), bottom + 31], `Estimated slope of ${name}`);
  }

  return (pen, width) => {
    const kept = atEnds(ends.value);
    const sds = kept.map((isKept) => sigma * SPREADS[errors.value][isKept ? 0 : 1]);
    const rules = [
      { label: "Least squares", colour: "blue", used: atEnds(n) },
      { label: "Rival", colour: "orange", used: kept },
    ].map((rule) => {
      const weights = weightsFor(rule.used).map((value, i) => value * sds[i]);
      const misses = noise.slice(0, count).map((draw) => dot(weights, draw));
      return { ...rule, misses, sd: norm(weights) };
    });
    const [sample, piles, height] = panels(width, 310, [175, 5, 230], 0.44 * width, 0.03 * width);
    drawSample(pen, sample, sds, rules);
    pen.answer(() => drawPiles(pen, piles, rules));

    const values = {};
    for (const [r, { misses, colour }] of rules.entries()) {
      const sd = norm(centred(misses)) / Math.sqrt(count - 1);
      const [key, label] = r ? ["rival", "Rival"] : ["best", "LS"];
      const centre = truth + mean(misses);
      values[`${key}Mean`] = { label: `${label} mean`, value: centre, colour, places };
      values[`${key}Sd`] = { label: `${label} sd`, value: sd, colour, places };
    }
    const ratio = (rules[1].sd / rules[0].sd) ** 2;
    // However narrow the defeat, it must not be rounded to a draw.
    const times = fixed(ratio, clamp(decimals(ratio - 1, 1), 2, 6));
    let lesson = `Both are unbiased, but the rival has ${times} times the variance.`;
    if (ratio < 1) lesson = "Its rows now have the smaller errors, so the rival wins.";
    const wins = rules[1].misses.filter((miss, i) => Math.abs(miss) < Math.abs(rules[0].misses[i]));
    lesson += ` It came closer in ${percent(wins.length / count)} of these samples.`;
    if (!kept.includes(false)) lesson = "Given every row, the rival is least squares.";
    const tally = `${count} sample${count > 1 ? "s" : ""}${count === MOST ? ", the limit" : ""}`;
    return {
      height,
      values,
      note: `${tally}. ${lesson} Each line's slope is its rule's latest miss.`,
    };
  };
}
