import { panels } from "../base/axes.js";
import { handle } from "../base/drag.js";
import { clamp, fixed, histogram } from "../base/numbers.js";

const warned = (forecasts, cut) => forecasts.filter((p) => p > cut).length;

export function build(figure, { events, others, bins, start }) {
  const rates = (cut) => [others, events].map((group) => warned(group, cut) / group.length);
  const curve = [-1, ...new Set([...events, ...others])].sort((a, b) => a - b).map(rates);
  const belowOne = (p) => Math.min(p, 1 - 1e-9); // so that it is in the last bin
  const binned = (group) => histogram(group.map(belowOne), [0, 1], bins);
  const groups = [
    { counts: binned(others), colour: "orange", name: "Outcome 0" },
    { counts: binned(events), colour: "blue", name: "Outcome 1" },
  ];
  const tallest = 1.25 * Math.max(...groups.flatMap((group) => group.counts));
  let [cut, plot] = [start, null];

  const grip = handle(figure, {
    label: "The threshold",
    colour: "ink",
    move([px]) {
      cut = Math.round(100 * clamp(plot.x.invert(px), 0, 1)) / 100;
    },
  });
  const price = figure.slider("Cost of a false negative", [1, 9], { value: 3 });

  function drawForecasts(pen, box) {
    plot = pen.axes(box, ["Forecast probability", [0, 1]], ["Rows", [0, tallest]]);
    for (const [k, { counts, colour, name }] of groups.entries()) {
      const steps = counts.flatMap((count, i) => [i, i + 1].map((j) => plot.at(j / bins, count)));
      pen.area([plot.at(0, 0), ...steps, plot.at(1, 0)], { colour, opacity: 0.55 });
      pen.text([plot.right - 85 * (1 - k), box[1] + 9], name, { colour, anchor: "end" });
    }
    plot.vline(1 / (1 + price.value), { colour: "green", dash: "5 4" });
    plot.vline(cut, { width: 2 });
    grip.at = plot.at(cut, 0.9 * tallest);
  }

  function drawCurve(pen, box) {
    const square = pen.axes(box, ["False positive rate", [0, 1]], ["True positive rate", [0, 1]]);
    square.abline(0, 1, { colour: "grey", dash: "5 4" });
    const points = curve.map((point) => square.at(...point));
    pen.line(points, { colour: "blue", width: 2 });
    pen.dot(square.at(...rates(cut)), { colour: "ink", r: 6 });
  }

  return (pen, width) => {
    const [first, second, height] = panels(width, 290, [230, 10, 230]);
    drawForecasts(pen, first);
    drawCurve(pen, second);
    const [alarms, misses] = [warned(others, cut), events.length - warned(events, cut)];
    return {
      height,
      values: {
        threshold: { label: "Threshold", value: cut, places: 2 },
        alarms: { label: "False positives", value: alarms, places: 0, colour: "orange" },
        misses: { label: "False negatives", value: misses, places: 0, colour: "blue" },
        cost: { label: "Total cost", value: alarms + price.value * misses, places: 0 },
      },
      note:
        "A false positive costs 1. For calibrated forecasts, the expected cost is least " +
        `at the dashed line, ${fixed(1 / (1 + price.value), 2)}.`,
    };
  };
}
