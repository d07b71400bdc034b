import { SMALL } from "../base/axes.js";
import { paint } from "../base/dom.js";
import { leastSquares } from "../base/fit.js";
import { decimals, fixed, mix, sum } from "../base/numbers.js";

const COLOURS = ["grey", "blue", "orange", "green", "purple", "gold"];
const LINE = 18;
const CAPTION = { ...SMALL, anchor: "start" };
const tape = document.createElement("canvas").getContext("2d");
tape.font = "600 14px system-ui,sans-serif";
const subscript = (k) => String(k).replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉"[digit]);
const brief = (value) => String(Number(value.toPrecision(4))).replace("-", "−");
const excerpt = (v, format) => [...v.slice(0, 3).map(format), "⋮", format(v.at(-1))];

function drawCells(pen, [left, top, width], cells, colour, opacity = 1) {
  const box = { x: left + 1, y: top, width: Math.max(width - 2, 0), height: LINE * cells.length };
  pen.add("rect", { ...box, rx: 3, style: `fill:${paint(colour)}`, opacity: 0.24 * opacity });
  for (const [i, cell] of cells.entries()) {
    const text = pen.text([left + width / 2, top + LINE * (i + 0.5)], cell, { size: 12 });
    Object.assign(text.style, { stroke: "none", opacity });
  }
}

function drawRibbon(pen, [a, y0, aWidth], [b, y1, bWidth], colour, opacity) {
  const y = (y0 + y1) / 2;
  const [c, d] = [a + aWidth - 1, b + bWidth - 1];
  pen.add("path", {
    d: `M${a + 1} ${y0}C${a} ${y} ${b} ${y} ${b + 1} ${y1}H${d}C${d} ${y} ${c} ${y} ${c} ${y0}`,
    style: `fill:${paint(colour)}`,
    opacity: 0.14 * opacity,
  });
}

// Sets coloured pieces of an equation side by side, and breaks the line when it is full.
function drawWrapped(pen, top, width, pieces) {
  let [x, y] = [0, top];
  for (const [words, colour] of pieces) {
    const { width: length } = tape.measureText(words);
    if (x + length > width - 2) [x, y] = [14, y + 20];
    pen.text([x, y], words, { colour, anchor: "start", size: 14, bold: true });
    x += length + 5;
  }
}

export function build(figure, { columns, names, y, yName, rows }) {
  const [all, n] = [[y.map(() => 1), ...columns], y.length];
  const cells = all.map((column) => excerpt(column, brief));
  const yCells = excerpt(y, brief);
  const letters = (entries) => Math.max(...entries.map((entry) => entry.length));
  let present = all.map((_, j) => Number(j < 2));
  const terms = figure.toggles("Terms", ["Intercept", ...names], {
    value: present.map(Boolean),
    change: () => figure.glide(350, present, terms.value.map(Number), (now) => (present = now)),
  });

  // Returns the foot of each column, the response's first.
  function drawTable(pen, width, top) {
    const margin = width > 560 ? 100 : 0;
    const each = (width - margin) / all.length;
    for (const [i, row] of margin ? excerpt(rows, String).entries() : []) {
      pen.text([0, top + LINE * (i + 0.5)], row.slice(0, 14), CAPTION);
    }
    return [yName, ...names].map((name, j) => {
      const [left, share] = [margin + j * each, j ? present[j] : 1];
      const raised = each < 90 && j % 2 ? 15 : 0;
      const colour = share < 0.5 ? "faint" : j ? COLOURS[j] : "ink";
      pen.text([left + each / 2, top - 10 - raised], name, { colour, size: 12 });
      const ground = share < 0.5 ? "paper" : COLOURS[j];
      drawCells(pen, [left, top, each], j ? cells[j] : yCells, ground, mix(0.65, 1, share));
      return [left, top + 5 * LINE, each];
    });
  }

  function drawMatrices(pen, width, top, feet, kept, beta) {
    const [pad, gap] = width > 560 ? [26, 40] : [5, 23];
    const [yWidth, small] = [7 * letters(yCells) + pad, 21 + pad];
    const widths = cells.map(
      (entries, j) => present[j] * (7 * Math.max(2, letters(entries)) + pad),
    );
    const xWidth = Math.max(sum(widths), 10);
    const yLeft = (width - yWidth - xWidth - 2 * small - 2.5 * gap) / 2;
    const xLeft = yLeft + yWidth + gap;
    const betaLeft = xLeft + xWidth + gap / 2;
    const errorLeft = betaLeft + small + gap;
    const [middle, p] = [top + 2.5 * LINE, kept.length];
    const betaTop = middle - (LINE * p) / 2;

    drawRibbon(pen, feet[0], [yLeft, top, yWidth], "grey", 1);
    drawCells(pen, [yLeft, top, yWidth], yCells, "grey");
    for (const [j, share] of present.entries()) {
      if (!share) continue;
      const box = [xLeft + sum(widths.slice(0, j)), top, widths[j]];
      if (j) drawRibbon(pen, feet[j], box, COLOURS[j], share);
      drawCells(pen, box, cells[j], COLOURS[j], share ** 2);
    }
    for (const [k, j] of kept.entries()) {
      drawCells(pen, [betaLeft, betaTop + k * LINE, small], [beta[k]], COLOURS[j]);
    }
    const errors = excerpt([...y.keys()], (i) => `ε${subscript(i + 1)}`);
    drawCells(pen, [errorLeft, top, small], errors, "paper");
    pen.text([xLeft - gap / 2, middle], "=", { size: 14 });
    pen.text([errorLeft - gap / 2, middle], "+", { size: 14 });
    for (const [name, shape, box, lines] of [
      ["Y", `${n}×1`, [yLeft, top, yWidth], 5],
      ["X", `${n}×${p}`, [xLeft, top, xWidth], 5],
      ["β", `${p}×1`, [betaLeft, betaTop, small], p],
      ["ε", `${n}×1`, [errorLeft, top, small], 5],
    ]) {
      pen.brackets([box[0] - 2, box[0] + box[2] + 2], [box[1] - 2, box[1] + lines * LINE + 2]);
      pen.text([box[0] + box[2] / 2, top + 114], name, { bold: true, size: 16 });
      pen.text([box[0] + box[2] / 2, top + 132], shape, SMALL);
    }
  }

  return (pen, width) => {
    const kept = all.map((_, j) => j).filter((j) => terms.value[j]);
    const [intercept, p] = [terms.value[0], kept.length];
    const beta = kept.map((_, k) => `β${subscript(intercept ? k : k + 1)}`);
    const X = kept.map((j) => all[j]);
    const fit = leastSquares(X, y);
    const [top, extra] = [width > 640 ? 22 : 36, Number(width <= 640)];
    drawMatrices(pen, width, top + 138, drawTable(pen, width, top), kept, beta);

    const [first, second] = [top + 296, top + 342 + 20 * extra];
    pen.text([0, first], `The first of the ${n} equations: ${rows[0]}`, CAPTION);
    drawWrapped(pen, first + 19, width, [
      [`${yCells[0]} =`, "ink"],
      ...kept.map((j, k) => [`${beta[k]}×${cells[j][0]} +`, j ? COLOURS[j] : "ink"]),
      ["ε₁", "ink"],
    ]);
    pen.text([0, second], "With the estimates in place of β, its fitted value", CAPTION);
    drawWrapped(pen, second + 19, width, [
      [`${fixed(fit.fitted[0], decimals(y[0]))}${p ? " =" : ""}`, "ink"],
      ...kept.map((j, k) => {
        const b = fit.coef[k];
        const sign = b < 0 ? "− " : k ? "+ " : "";
        return [`${sign}${fixed(Math.abs(b), decimals(b))}×${cells[j][0]}`, j ? COLOURS[j] : "ink"];
      }),
    ]);

    const right = [...(intercept ? [] : ["0"]), ...kept.filter(Boolean).map((j) => names[j - 1])];
    let lesson = "Each term is one column of X and one entry of β.";
    if (!intercept) lesson = "With no ones, the mean is zero when every regressor is.";
    if (!p) lesson = "With no columns at all, the model says that Y is pure error.";
    return {
      height: second + 32 + 40 * extra,
      values: {
        n: { label: "Rows, n", value: n, places: 0 },
        p: { label: "Columns, p", value: p, places: 0 },
        fitted: { label: "Fitted value", value: fit.fitted[0], places: decimals(y[0]) },
      },
      note: `Formula: ${yName} ~ ${right.join(" + ") || 1}. ${lesson}`,
    };
  };
}
