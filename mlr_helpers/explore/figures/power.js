import { panels, RULE } from "../base/axes.js";
import { lm } from "../base/fit.js";
import { extent, mean, sum } from "../base/numbers.js";

const POWERS = Array.from({ length: 251 }, (_, i) => (i - 100) / 100);

export function build(figure, { columns, y, cut }) {
  const [n, logs] = [y.length, y.map(Math.log)];

  function fitAt(power) {
    const raised = (log) => (Math.abs(power) < 1e-9 ? log : Math.expm1(power * log) / power);
    const fit = lm(columns, logs.map(raised));
    const bare = (-n / 2) * (Math.log((2 * Math.PI * fit.rss) / n) + 1);
    return { ...fit, power, bare, whole: bare + (power - 1) * sum(logs) };
  }
  const fits = POWERS.map(fitAt);
  const peak = (score) => fits.reduce((best, fit) => (fit[score] > best[score] ? fit : best));

  const chosen = figure.slider("Power λ", extent(POWERS, 0), { step: 0.01, value: 1 });
  const allow = figure.toggles("Include", ["Jacobian"], { value: [true] });
  const score = () => (allow.value[0] ? "whole" : "bare");
  figure.button("Best power", () => {
    chosen.value = peak(score()).power;
  });

  function drawProfile(pen, box, fit) {
    const best = peak(score())[score()];
    const height = (each) => each[score()] - best;
    const up = ["Log-likelihood minus its peak", extent(fits.map(height))];
    const plot = pen.axes(box, ["Power λ", extent(POWERS, 0.03)], up);
    plot.abline(-cut, 0, { colour: "grey", width: 1, dash: "4 3" });
    const curve = fits.map((each) => plot.at(each.power, height(each)));
    pen.line(curve, { colour: "blue", width: 2 });
    pen.dot(plot.at(fit.power, height(fit)), { colour: "orange", r: 6 });
    return -2 * height(fit);
  }

  // Both axes are standardised, so that only the pattern changes with the power.
  function drawResiduals(pen, box, { fitted, resid, rss }) {
    const centre = mean(fitted);
    const spread = Math.sqrt(mean(fitted.map((value) => (value - centre) ** 2))) || 1;
    const u = fitted.map((value) => (value - centre) / spread);
    const v = resid.map((value) => value / Math.sqrt(rss / n));
    const up = ["Residual, over its root mean square", extent([-3.3, 3.3, ...v])];
    const plot = pen.axes(box, ["Fitted value, standardised", extent([-2, 2, ...u])], up);
    plot.abline(0, 0, RULE);
    plot.dots(u, v, { colour: "orange" });
  }

  return (pen, width) => {
    const fit = fitAt(chosen.value);
    const [first, second, height] = panels(width, 290, [230, 10, 230]);
    const ratio = drawProfile(pen, first, fit);
    drawResiduals(pen, second, fit);
    const side = ratio < 2 * cut ? "inside" : "outside";
    return {
      height,
      values: {
        loglik: { label: "Log-likelihood", value: fit[score()], places: 1 },
        ratio: { label: "LR against the best power", value: ratio, places: 1, colour: "orange" },
      },
      note: allow.value[0]
        ? `This power is ${side} the 95% interval.`
        : "Each power is now scored in its own units, so these heights cannot be compared.",
    };
  };
}
