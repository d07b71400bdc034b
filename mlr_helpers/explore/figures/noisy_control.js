import { panels } from "../base/axes.js";
import { lm } from "../base/fit.js";
import { centred, decimals, extent, mix, norm, plus, sweep } from "../base/numbers.js";
import { normals } from "../base/random.js";

export function build(figure, { x, z, y, name, most }) {
  const normal = normals(22);
  const spread = norm(centred(z)) / Math.sqrt(z.length - 1);
  const drawErrors = () => z.map(() => spread * normal());
  let errors = drawErrors();
  const [adjusted, raw] = [lm([x, z], y).coef[1], lm([x], y).coef[1]];
  const unshared = lm([x], z).rss / lm([], z).rss;
  const reliability = (level) => unshared / (unshared + level ** 2);
  const expected = (level) => mix(raw, adjusted, reliability(level));

  const noise = figure.slider("Noise", [0, most], { step: 0.05 });
  figure.button("New noise", () => {
    errors = drawErrors();
  });

  function drawAddedVariable(pen, box, measured, slope) {
    const [u, v] = [x, y].map((column) => lm([measured], column).resid);
    const across = [`Residual of ${name}`, extent([...centred(x), ...u])];
    const plot = pen.axes(box, across, ["Residual of the response", extent([...centred(y), ...v])]);
    plot.dots(u, v, { r: 3, opacity: 0.6 });
    plot.abline(0, slope, { width: 2 });
  }

  function drawPath(pen, box, slope) {
    const up = ["Coefficient", extent([raw, adjusted, slope], 0.15)];
    const plot = pen.axes(box, ["Noise, in sd of the control", [0, most]], up);
    for (const [value, words, colour] of [
      [adjusted, "exact control", "grey"],
      [raw, "no control", "orange"],
    ]) {
      plot.abline(value, 0, { colour, dash: "5 4" });
      const outward = value === Math.max(raw, adjusted) ? -10 : 10;
      pen.text([plot.right, plot.y(value) + outward], words, { colour, anchor: "end" });
    }
    const path = sweep([0, most], 100).map((level) => plot.at(level, expected(level)));
    pen.answer(() => pen.line(path, { colour: "blue", width: 2 }));
    pen.dot(plot.at(noise.value, slope), { colour: "ink", r: 6 });
  }

  return (pen, width) => {
    const measured = plus(z, errors, noise.value);
    const slope = lm([x, measured], y).coef[1];
    const [first, second, height] = panels(width, 290, [230, 10, 230]);
    drawAddedVariable(pen, first, measured, slope);
    drawPath(pen, second, slope);
    const places = decimals(Math.max(Math.abs(raw), Math.abs(adjusted)));
    return {
      height,
      values: {
        slope: { label: "Coefficient", value: slope, places },
        expected: { label: "By the theorem", value: expected(noise.value), places, colour: "blue" },
        reliability: { label: "Partial reliability", value: reliability(noise.value), places: 2 },
      },
      note: "The dot is this draw of the noise, and the curve is what the theorem predicts.",
    };
  };
}
