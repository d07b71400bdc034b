import { SMALL } from "../base/axes.js";
import { shade } from "../base/dom.js";
import { hover } from "../base/drag.js";
import { lm } from "../base/fit.js";
import {
  centred,
  clamp,
  decimals,
  extent,
  mean,
  norm,
  percent,
  plus,
  signed,
} from "../base/numbers.js";

function axisLabel(name, share) {
  if (share === 0) return name;
  return `${name} − ${share === 1 ? "" : `${percent(share)} of `}its prediction`;
}

function stageNote(outOfX, outOfY, { xName, yName }) {
  if (outOfX === 1 && outOfY === 1) {
    return "The added-variable plot: its slope and its residuals are the multiple regression's.";
  }
  if (outOfX === 1) {
    return `The slope is now the coefficient. Taking the controls out of ${yName} cannot change it.`;
  }
  if (outOfX === 0 && outOfY === 1) {
    return `The wrong shortcut: with the controls left in ${xName}, the slope is shrunk towards zero.`;
  }
  if (outOfX === 0 && outOfY === 0) return "The raw data. Slide the controls out, or press Play.";
  return "Each point moves by what the controls predict for it, and the line is fitted afresh.";
}

export function build(figure, data) {
  const { x, y, xName, yName, rows, controls } = data;
  const fitWith = (chosen) => {
    const columns = controls.filter((_, j) => chosen[j]).flatMap((control) => control.columns);
    const [xHat, yHat] = [x, y].map((v) => lm(columns, v).fitted);
    return { xHat, yHat, coefficient: lm([x, ...columns], y).coef[1] };
  };
  const all = controls.map(() => true);
  const full = fitWith(all);
  const alone = lm([x], y).coef[1];
  const places = decimals(Math.max(Math.abs(alone), Math.abs(full.coefficient)));
  const [xMean, xSpread] = [mean(x), norm(centred(x)) / Math.sqrt(x.length)];
  let model = full;
  const surprise = plus(x, full.xHat, -1).map(Math.abs);
  let followed = surprise.indexOf(Math.max(...surprise));
  let points = [];

  const share = { step: 0.02, format: percent };
  const outOfX = figure.slider(`Controls out of ${xName}`, [0, 1], share);
  const outOfY = figure.slider(`Controls out of ${yName}`, [0, 1], share);
  figure.button("Play", () =>
    figure.animate(4500, (t) => {
      outOfX.value = clamp(t / 0.45, 0, 1);
      outOfY.value = t === 1 ? 1 : clamp((t - 0.6) / 0.4, 0, 1);
    }),
  );
  const names = controls.map((control) => control.name);
  const change = () => (model = fitWith(chosen.value));
  const chosen = figure.toggles("Controls", names, { value: all, change });
  hover(figure, ([u, v]) => {
    const distances = points.map((point) => Math.hypot(point[0] - u, point[1] - v));
    if (Math.min(...distances) < 20) followed = distances.indexOf(Math.min(...distances));
  });

  // The view keeps its size and travels with the mean, so the cloud is seen to narrow in place.
  const view = (v, now, ...predictions) =>
    extent([v, ...predictions.map((hat) => plus(v, hat, -1))].flatMap(centred)).map(
      (edge) => edge + mean(now),
    );

  return (pen, width) => {
    const height = clamp(0.6 * width, 330, 410);
    const [xNow, yNow] = [plus(x, model.xHat, -outOfX.value), plus(y, model.yHat, -outOfY.value)];
    const line = lm([xNow], yNow);
    const [xBar, yBar] = [mean(xNow), mean(yNow)];
    const across = [axisLabel(xName, outOfX.value), view(x, xNow, full.xHat, model.xHat)];
    const up = [axisLabel(yName, outOfY.value), view(y, yNow, full.yHat, model.yHat)];
    const plot = pen.axes([0, 0, width, height - 26], across, up);
    points = xNow.map((value, i) => plot.at(value, yNow[i]));

    const moved = outOfX.value + outOfY.value > 0;
    if (moved) {
      const [end] = plot.abline(yBar - alone * xBar, alone, { colour: "grey", dash: "5 4" });
      pen.text([end[0] + 6, end[1] + 14], "alone", { colour: "faint", anchor: "start" });
    }
    const fade = 0.45 * clamp(5 * Math.min(outOfX.value, outOfY.value) - 4, 0, 1);
    for (const [i, point] of points.entries()) {
      const foot = plot.at(xNow[i], line.fitted[i]);
      pen.line([point, foot], { colour: "orange", width: 1, opacity: fade });
    }
    plot.abline(...line.coef, { colour: "orange", width: 3 });
    for (const [i, point] of points.entries()) {
      const colour = shade(clamp(0.5 + (model.xHat[i] - xMean) / (2 * xSpread), 0, 1));
      pen.dot(point, { colour, r: width < 500 ? 4.5 : 5.5 });
    }

    const [u, v] = points[followed];
    const home = plot.at(x[followed] - xMean + xBar, y[followed] - mean(y) + yBar);
    pen.line([home, [u, home[1]], [u, v]], { width: 1, dash: "2 3" });
    pen.dot(home, { colour: "grey", r: moved ? 3 : 0 });
    pen.ring([u, v], 7.5, "ink", 1);
    pen.text([Math.max(u, plot.left + 3.6 * rows[followed].length), v - 17], rows[followed]);
    const slopeLabel = `slope ${signed(line.coef[1], places)}`;
    const corner = [plot.right, plot.bottom - 14];
    pen.text(corner, slopeLabel, { colour: "orange", anchor: "end", bold: true, size: 15 });

    const keyLeft = Math.min(width / 2 + 50, width - 112);
    pen.text([keyLeft - 8, height - 9], `Predicted ${xName}:  low`, { ...SMALL, anchor: "end" });
    for (const k of [0, 1, 2, 3, 4]) {
      pen.dot([keyLeft + 2 + 12 * k, height - 9], { colour: shade(k / 4), r: 5 });
    }
    pen.text([keyLeft + 60, height - 9], "high", { ...SMALL, anchor: "start" });

    const number = { places, format: signed };
    return {
      height,
      values: {
        alone: { ...number, label: "Slope alone", value: alone, colour: "faint" },
        slope: { ...number, label: "Slope of this line", value: line.coef[1], colour: "orange" },
        coefficient: { ...number, label: "Coefficient with controls", value: model.coefficient },
      },
      note: chosen.value.includes(true)
        ? stageNote(outOfX.value, outOfY.value, data)
        : "With no control but the intercept, only the means come out, and the slope stays.",
    };
  };
}
