import { histogram, percent, sweep } from "../base/numbers.js";
import { uniforms } from "../base/random.js";

const [LIMIT, BINS, THRESHOLD] = [5.88, 48, 1.96];
const [VIEW, BIN, TOP] = [[-LIMIT, LIMIT], (2 * LIMIT) / BINS, 0.56];

// Each sample's three t statistics.
function tStatistics(samples, n, growing) {
  const uniform = uniforms(17);
  const exponential = () => -Math.log(uniform());
  const [x, y] = [new Float64Array(n), new Float64Array(n)];
  return Array.from({ length: samples }, () => {
    let [xBar, yBar, sxx, sxy, rss, hc0, hc3] = [0, 0, 0, 0, 0, 0, 0];
    for (let i = 0; i < n; i++) {
      x[i] = exponential();
      y[i] = (exponential() - 1) * (growing ? x[i] : 1);
      xBar += x[i] / n;
      yBar += y[i] / n;
    }
    for (let i = 0; i < n; i++) {
      x[i] -= xBar;
      sxx += x[i] * x[i];
      sxy += x[i] * y[i];
    }
    for (let i = 0; i < n; i++) {
      const e = y[i] - yBar - (sxy / sxx) * x[i];
      rss += e * e;
      hc0 += (x[i] * e) ** 2;
      hc3 += ((x[i] * e) / (1 - 1 / n - (x[i] * x[i]) / sxx)) ** 2;
    }
    const classical = sxy / Math.sqrt((sxx * rss) / (n - 2));
    return { classical, HC0: sxy / Math.sqrt(hc0), HC3: sxy / Math.sqrt(hc3) };
  });
}

export function build(figure, { samples, sizes }) {
  const size = figure.slider("Rows", [0, sizes.length - 1], { format: (i) => String(sizes[i]) });
  const spread = figure.choice("Spread of the errors", ["equal", "grows with x"]);
  const kind = figure.choice("Standard error", ["classical", "HC0", "HC3"]);
  const drawn = {};

  return (pen, width) => {
    const [n, height] = [sizes[size.value], 300];
    const key = `${n} ${spread.value}`;
    drawn[key] ??= tStatistics(samples, n, spread.value !== "equal");
    const ts = drawn[key].map((sample) => sample[kind.value]);
    const share = (isIn) => ts.filter(isIn).length / samples;
    const up = [`Density, in ${samples} samples`, [0, TOP]];
    const plot = pen.axes([0, 0, width, height], ["t statistic for the true slope", VIEW], up);
    const densities = histogram(ts, VIEW, BINS).map((count) =>
      Math.min(count / samples / BIN, TOP),
    );
    plot.bars(densities, (t) => (Math.abs(t) > THRESHOLD ? "orange" : "blue"));
    const middles = sweep([BIN / 2 - LIMIT, LIMIT - BIN / 2], BINS - 1);
    const curve = middles.map((t) => plot.at(t, Math.exp(-(t ** 2) / 2) / Math.sqrt(2 * Math.PI)));
    pen.line(curve, { width: 2 });

    const tail = (label, value) => ({ label, value, places: 1, format: percent, colour: "orange" });
    const [below, above] = [share((t) => t < -THRESHOLD), share((t) => t > THRESHOLD)];
    const outside = share((t) => Math.abs(t) > LIMIT);
    return {
      height,
      values: { below: tail("Left tail", below), above: tail("Right tail", above) },
      note:
        "The curve is the standard normal, with 2.5% in each tail. " +
        `${percent(outside, 1)} of the samples fall outside the picture.`,
    };
  };
}
