import { dot, fixed, histogram, mean, percent, plus } from "../base/numbers.js";
import { normals } from "../base/random.js";

const [LIMIT, BINS] = [2, 50];
const VIEW = [-LIMIT, LIMIT];

// Each sample's two columns of noise.
function normalNoise(samples, rows) {
  const normal = normals(19);
  const column = () => Array.from({ length: rows }, normal);
  return Array.from({ length: samples }, () => [column(), column()]);
}

// The true effect is zero, so the response is the error and an estimate is its own miss.
function estimates(z, x, y, critical) {
  const [zx, zy, n] = [dot(z, x), dot(z, y), z.length];
  const e = plus(y, x, -zy / zx);
  const anderson = zy / Math.sqrt((n * dot(y, y) - zy ** 2) / (n - 1));
  return {
    twoStage: zy / zx,
    plain: dot(x, y) / dot(x, x),
    // Every z is 1 or -1, which makes this the HC0 interval.
    usual: Math.abs(zy) < 1.96 * Math.sqrt(dot(e, e)),
    anderson: Math.abs(anderson) < critical,
  };
}

export function build(figure, { samples, rows, strength, confounding, critical }) {
  const format = (value) => fixed(value, 2);
  const mu = figure.slider("Strength μ", [0, strength], { step: 0.25, value: strength, format });
  const rho = figure.slider("Confounding ρ", [0, 0.95], { step: 0.05, value: confounding });
  const z = Array.from({ length: rows }, (_, i) => (i % 2 ? -1 : 1));
  const noise = normalNoise(samples, rows);

  return (pen, width) => {
    const fits = noise.map(([v, w]) => {
      const y = v.map((shared, i) => rho.value * shared + Math.sqrt(1 - rho.value ** 2) * w[i]);
      return estimates(z, plus(v, z, mu.value / Math.sqrt(rows)), y, critical);
    });
    const share = (isIn) => fits.filter(isIn).length / samples;
    const median = (key) => {
      const sorted = fits.map((fit) => fit[key]).sort((a, b) => a - b);
      return mean(sorted.slice(samples / 2 - 1, samples / 2 + 1));
    };
    const [height, top, plain] = [300, 30, median("plain")];
    const up = [`Per cent of ${samples} samples`, [0, top]];
    const plot = pen.axes([0, 0, width, height], ["Error of the two-stage estimate", VIEW], up);
    const errors = fits.map((fit) => fit.twoStage);
    const heights = histogram(errors, VIEW, BINS).map((count) => (100 * count) / samples);
    plot.bars(heights, () => "blue");
    plot.vline(0);
    pen.text(plot.at(-0.06, top - 1), "truth", { anchor: "end" });
    pen.line([plot.at(plain, 0), plot.at(plain, top - 3)], { colour: "orange", dash: "5 4" });
    const style = { colour: "orange", anchor: "start" };
    pen.text(plot.at(plain + 0.06, top - 1), "least squares", style);

    const error = (label, value, colour) => ({ label, value, colour });
    const rate = { places: 1, format: percent };
    const covers = (label, key) => ({ ...rate, label, value: share((fit) => fit[key]) });
    const outside = share((fit) => Math.abs(fit.twoStage) > LIMIT);
    return {
      height,
      values: {
        twoStage: error("Median error, two stages", median("twoStage"), "blue"),
        plain: error("Median error, least squares", plain, "orange"),
        usual: covers("Usual interval covers", "usual"),
        anderson: covers("Anderson–Rubin covers", "anderson"),
      },
      note:
        `The mean first-stage F is about ${fixed(mu.value ** 2 + 1, 0)}, and ` +
        `${percent(outside, 1)} of the estimates fall outside the picture.`,
    };
  };
}
