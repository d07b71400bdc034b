import { scale } from "../base/axes.js";
import { decimals, fixed } from "../base/numbers.js";

export function build(figure, { names, penalties, start, slopes, covariances }) {
  const logs = penalties.map(Math.log10);
  const format = (i) => fixed(penalties[i], decimals(penalties[i], 2));
  const stop = figure.slider("Penalty λ", [0, penalties.length - 1], { value: start, format });
  const followed = figure.choice("Follow", names, { value: "hdl" });
  function colourOf(j) {
    if (names[j] === followed.value) return "orange";
    return slopes[stop.value][j] ? "blue" : "grey";
  }

  function drawPaths(pen, box) {
    const marks = [0.1, 1, 10].map((penalty) => [Math.log10(penalty), String(penalty)]);
    const across = ["Penalty λ", [logs[0], logs.at(-1)], marks];
    const plot = pen.axes(box, across, ["Slope (points per sd)", [-40, 40]]);
    plot.vline(logs[stop.value], { colour: "grey", width: 12, opacity: 0.18 });
    for (const [j, name] of names.entries()) {
      const points = slopes.map((row, i) => plot.at(logs[i], row[j]));
      const width = name === followed.value ? 3 : 1.2;
      pen.answer(() => pen.line(points, { colour: colourOf(j), width }));
      if (slopes[stop.value][j]) pen.dot(points[stop.value], { colour: colourOf(j) });
    }
  }

  function drawPulls(pen, [left, top, width, height]) {
    const across = scale([-1, 1], [left + 44, left + width - 14]);
    const down = scale([-0.5, names.length - 0.5], [top + 26, top + height - 26]);
    pen.text([left, top + 9], "Covariance with the residuals", { anchor: "start" });
    for (const [i, label] of ["−λ", "0", "λ"].entries()) {
      const ends = [-0.5, names.length - 0.5].map(down);
      pen.vline(across(i - 1), ends, {
        colour: "grey",
        width: 1,
        dash: i === 1 ? undefined : "4 3",
      });
      pen.text([across(i - 1), top + height - 13], label);
    }
    for (const [j, name] of names.entries()) {
      const bar = [0, covariances[stop.value][j]].map(across);
      pen.hline(down(j), bar, { colour: colourOf(j), width: 11 });
      pen.text([left + 34, down(j)], name, { anchor: "end", bold: slopes[stop.value][j] !== 0 });
    }
  }

  return (pen, width) => {
    const [stacked, split] = [width <= 560, 0.6 * width];
    drawPaths(pen, stacked ? [0, 0, width, 240] : [0, 0, split, 330]);
    drawPulls(pen, stacked ? [0, 245, width, 215] : [split + 16, 0, width - split - 16, 316]);
    const [row, j] = [slopes[stop.value], names.indexOf(followed.value)];
    const covariance = covariances[stop.value][j];
    const active = names.filter((_, k) => row[k]);
    return {
      height: stacked ? 460 : 330,
      values: {
        active: { label: "Slopes not zero", value: active.length, places: 0, colour: "blue" },
        slope: { label: `Slope of ${names[j]}`, value: row[j], places: 2, colour: "orange" },
        covariance: { label: "Its covariance ÷ λ", value: covariance, colour: "orange" },
      },
      note: active.length
        ? `Active, with a covariance at the limit: ${active.join(", ")}.`
        : "No covariance reaches the limit, so every slope is zero.",
    };
  };
}
