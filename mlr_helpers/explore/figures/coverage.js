import { RULE, SMALL, scale, ticks } from "../base/axes.js";
import { centred, clamp, dot, extent, fixed, mean, norm, percent, sweep } from "../base/numbers.js";
import { normals } from "../base/random.js";

const SAMPLES = 4000;
const POWERS = [-1, 1.5];

export function build(figure, { x, truth, s, multiplier, shown, xName, yName }) {
  const [n, ex] = [x.length, centred(x)];
  const sxx = dot(ex, ex);
  const weights = ex.map((value) => value / sxx);
  const weightsHC3 = ex.map((value, i) => weights[i] / (1 - 1 / n - value ** 2 / sxx));
  const draws = new Float64Array(SAMPLES * n).map(normals(11));

  // The errors' standard deviation as a function of x. Its mean square is s² for every k.
  function spread(k) {
    const size = s / Math.sqrt(mean(x.map((u) => u ** (2 * k))));
    return (u) => size * u ** k;
  }

  // One sample's error in the slope, and its three standard errors. Plain loops keep it quick.
  function fitSample(sample, sd) {
    let [total, miss, rss, hc0, hc3] = [0, 0, 0, 0, 0];
    for (let i = 0; i < n; i++) {
      const error = sd[i] * draws[sample * n + i];
      total += error;
      miss += weights[i] * error;
    }
    const level = total / n;
    for (let i = 0; i < n; i++) {
      const e = sd[i] * draws[sample * n + i] - level - miss * ex[i];
      rss += e * e;
      hc0 += weights[i] * weights[i] * e * e;
      hc3 += weightsHC3[i] * weightsHC3[i] * e * e;
    }
    const classical = Math.sqrt(rss / (n - 2) / sxx);
    return { level, miss, classical, HC0: Math.sqrt(hc0), HC3: Math.sqrt(hc3) };
  }
  const covers = (fit, kind) => Math.abs(fit.miss) <= multiplier * fit[kind];

  const extremes = [0, ...POWERS].map(spread);
  const halfWidth =
    2.6 * Math.max(...extremes.map((sd) => norm(x.map((u, i) => weights[i] * sd(u)))));
  const slopes = [truth - halfWidth, truth + halfWidth];
  const widest = 1.4 * Math.max(...extremes.flatMap((sd) => x.map(sd)));
  const view = [-widest, widest];

  let first = 0;
  const power = figure.slider(`Error sd ∝ ${xName}ᵏ: k`, POWERS, { step: 0.05, value: 0 });
  figure.button("New samples", () => {
    first = (first + shown) % SAMPLES;
  });

  function drawSample(pen, box, sd, fit) {
    const plot = pen.axes(box, [xName, extent(x)], [`Errors in ${yName}, one sample`, view]);
    const place = (u, z) => plot.at(u, clamp(z * sd(u), ...view));
    const grid = sweep(extent(x, 0), 40);
    const band = [...grid.map((u) => place(u, 2)), ...grid.toReversed().map((u) => place(u, -2))];
    pen.area(band, { colour: "grey", opacity: 0.2 });
    for (const [i, u] of x.entries()) {
      const z = draws[first * n + i];
      const [px, py] = place(u, z);
      if (Math.abs(z * sd(u)) < widest) pen.dot([px, py], { r: 3, opacity: 0.75 });
      else pen.arrow([px, py + 14 * Math.sign(z)], [px, py], { colour: "blue" });
    }
    plot.abline(0, 0, { width: 1.2 });
    const colour = covers(fit, "classical") ? "blue" : "orange";
    plot.abline(fit.level - fit.miss * mean(x), fit.miss, { colour, width: 2 });
  }

  function drawIntervals(pen, [left, top, width, height], fits, kind) {
    const along = scale(slopes, [left + 4, left + width - 4]);
    const across = (slope) => along(clamp(slope, ...slopes));
    const floor = top + height - 40;
    const row = scale([-1, shown], [top + 22, floor]);
    const misses = fits.filter((fit) => !covers(fit, kind)).length;
    pen.text([left + width / 2, top + 9], `${kind}: ${misses} of ${shown} miss`, { bold: true });
    for (const [i, fit] of fits.entries()) {
      const ends = [-1, 1].map((side) => truth + fit.miss + side * multiplier * fit[kind]);
      const style = covers(fit, kind) ? { colour: "blue", opacity: 0.6 } : { colour: "orange" };
      pen.hline(row(i), ends.map(across), { ...style, width: 0.65 * (row(1) - row(0)) });
    }
    pen.vline(along(truth), [top + 22, floor], { width: 1.2 });
    pen.hline(floor, slopes.map(along), RULE);
    for (const [slope, label] of ticks(slopes, 3)) {
      pen.text([along(slope), floor + 13], label, SMALL);
    }
    pen.text([left + width / 2, floor + 31], "95% intervals for slope");
  }

  return (pen, width) => {
    const sd = spread(power.value);
    const sds = x.map(sd);
    const fits = Array.from({ length: SAMPLES }, (_, sample) => fitSample(sample, sds));
    const stacked = width <= 560;
    const [left, top] = stacked ? [0, 208] : [0.42 * width + 12, 0];
    const [each, height] = [(width - left - 12) / 2, stacked ? 450 : 340];
    drawSample(pen, stacked ? [0, 0, width, 200] : [0, 0, left - 12, height], sd, fits[first]);
    for (const [j, kind] of ["classical", "HC3"].entries()) {
      const box = [left + j * (each + 12), top, each, height - top];
      drawIntervals(pen, box, fits.slice(first, first + shown), kind);
    }

    const share = (kind) => {
      const value = fits.filter((fit) => covers(fit, kind)).length / SAMPLES;
      return {
        label: kind,
        value,
        places: 0,
        format: percent,
        colour: value < 0.9 ? "orange" : "blue",
      };
    };
    const effectiveSd = Math.sqrt(sxx) * norm(sds.map((value, i) => weights[i] * value));
    return {
      height,
      values: { classical: share("classical"), HC0: share("HC0"), HC3: share("HC3") },
      note:
        `These are the shares of ${SAMPLES} intervals that cover. The error sd that the slope feels is ` +
        `${fixed(effectiveSd / s, 1)} times the root mean square over all rows.`,
    };
  };
}
