import { panels } from "../base/axes.js";
import { leastSquares } from "../base/fit.js";
import { decimals, extent, sum, sweep } from "../base/numbers.js";

const LAST_STEP = 10;
const chance = (logOdds) => 1 / (1 + Math.exp(-logOdds));
const logOddsAt = ([intercept, slope], u) => intercept + slope * u;

// Every step from log odds of zero. A row's sign is 1 where its response is 1, and otherwise -1.
function reweightedSteps(rows) {
  let coef = [0, 0];
  return Array.from({ length: LAST_STEP }, () => {
    const working = rows.map(({ u, sign }) => {
      const eta = logOddsAt(coef, u);
      const root = Math.sqrt(chance(eta) * chance(-eta));
      return { u, root, z: eta + sign / chance(sign * eta) };
    });
    const weighted = (pick) => working.map((row) => row.root * pick(row));
    const columns = [weighted(() => 1), weighted((row) => row.u)];
    const response = weighted((row) => row.z);
    coef = leastSquares(columns, response).coef;
    const logs = rows.map(({ u, sign }) => Math.log(chance(sign * logOddsAt(coef, u))));
    return { rows, working, coef, deviance: -2 * sum(logs) };
  });
}

export function build(figure, { x, y, name }) {
  const everyRow = x.map((u, i) => ({ u, sign: 2 * y[i] - 1 }));
  const whole = reweightedSteps(everyRow);
  const isRight = ({ u, sign }) => sign * logOddsAt(whole.at(-1).coef, u) >= 0;
  const separated = reweightedSteps(everyRow.filter(isRight));
  const across = extent(x);

  const step = figure.slider("Step", [1, LAST_STEP]);
  const remove = figure.toggles("Remove", ["misclassified rows"]);

  function drawLine(pen, box, { working, coef }) {
    const view = extent([-5, 5, ...working.map((row) => row.z)]);
    const plot = pen.axes(box, [name, across], ["Working response", view]);
    plot.abline(...coef, { colour: "orange", width: 2 });
    for (const { u, z, root } of working) {
      pen.dot(plot.at(u, z), { colour: "blue", r: Math.max(1, 13 * root) });
    }
  }

  function drawCurve(pen, box, { rows, coef }) {
    const plot = pen.axes(box, [name, across], ["Probability", extent([0, 1])]);
    const curve = sweep(across, 200).map((u) => plot.at(u, chance(logOddsAt(coef, u))));
    pen.line(curve, { colour: "orange", width: 2 });
    for (const { u, sign } of rows) pen.dot(plot.at(u, (sign + 1) / 2), { colour: "blue" });
  }

  return (pen, width) => {
    const steps = remove.value[0] ? separated : whole;
    const now = steps[step.value - 1];
    const before = steps[step.value - 2]?.coef ?? [0, 0];
    const moves = x.map((u) => Math.abs(logOddsAt(now.coef, u) - logOddsAt(before, u)));
    const [first, second, height] = panels(width, 280, [220, 10, 220]);
    drawLine(pen, first, now);
    drawCurve(pen, second, now);
    const places = decimals(whole[0].coef[1], 4);
    return {
      height,
      values: {
        slope: { label: "Slope", value: now.coef[1], places, colour: "orange" },
        deviance: { label: "Deviance", value: now.deviance, places: 3 },
      },
      note: Math.max(...moves) < 0.01 ? "The steps have settled." : "The line is still moving.",
    };
  };
}
