import { handle } from "../base/drag.js";
import { labeller } from "../base/labels.js";
import { centred, clamp, decimals, dot, fixed, sweep } from "../base/numbers.js";

const LARGEST = 1.5;
const COLUMN_COLOURS = ["green", "purple"];
const transpose = (M) => [0, 1].map((j) => M.map((row) => row[j]));
const times = (M, v) => M.map((row) => dot(row, v));
const combination = ([a, b]) =>
  `${fixed(a, 1)} Z₁ ${b < 0 ? "−" : "+"} ${fixed(Math.abs(b), 1)} Z₂`;

// The circle of radius 2, sent through a square root of the covariance matrix.
function ellipseOf([[a, b], [, c]]) {
  const root = [
    [Math.sqrt(a), 0],
    [b / Math.sqrt(a), Math.sqrt(Math.max(0, c - (b * b) / a))],
  ];
  return sweep([0, 2 * Math.PI], 72).map((t) => times(root, [2 * Math.cos(t), 2 * Math.sin(t)]));
}

function drawMatrix(pen, [x, y], cell, name, M, places, colourAt) {
  pen.text([x, y - 34], name, { colour: "faint" });
  pen.brackets([x - cell - 1, x + cell + 1], [y - 22, y + 22], { width: 1.2 });
  for (const [i, row] of M.entries()) {
    for (const [j, value] of row.entries()) {
      const style = { colour: colourAt(i, j), bold: true, size: cell > 50 ? 16 : 13 };
      pen.text([x + (j - 0.5) * 0.96 * cell, y + 21 * (i - 0.5)], fixed(value, places), style);
    }
  }
}

// The three factors go in a row beside the cloud, in a column beside it, or in a row below it.
function layout(width) {
  const cell = Math.min(46, width / 6.6);
  const row = (x, y) => [-2.2, 0, 2.2].map((step) => [x + step * cell, y]);
  if (width > 560) {
    const side = Math.min(width - 310, 390);
    const x = (side + width + 10) / 2;
    return { side, cell, factors: row(x, 130), product: [x, 226] };
  }
  if (width > 480) {
    const x = width - 80;
    const factors = [56, 130, 204].map((y) => [x, y]);
    return { side: width - 170, cell, factors, product: [x, 290] };
  }
  const side = Math.min(width, 380);
  return { side, cell, factors: row(width / 2, side + 70), product: [width / 2, side + 144] };
}

export function build(figure, { columns, names, maps }) {
  const Z = columns.map(centred);
  const Sigma = Z.map((u) => Z.map((v) => dot(u, v) / (u.length - 1)));
  const largest = Math.max(Sigma[0][0], Sigma[1][1]);
  const [halfWidth, places] = [4.3 * Math.sqrt(largest), decimals(largest)];
  // A column is drawn a round number of times its length, to stand clear of the cloud.
  const unit = 10 ** Math.floor(Math.log10(0.61 * halfWidth));
  const arrowLength = Number((unit * Math.floor((0.61 * halfWidth) / unit)).toPrecision(1));
  const outline = ellipseOf(Sigma);
  // The handles move freely, and A is their position to one decimal: what is printed is exact.
  let tips = transpose(maps.Identity);
  let plot;

  const handles = COLUMN_COLOURS.map((colour, j) =>
    handle(figure, {
      label: `Column ${j + 1} of A`,
      colour,
      move(pixel) {
        const tip = plot.invert(pixel).map((at) => clamp(at / arrowLength, -LARGEST, LARGEST));
        tips = tips.with(j, tip);
      },
    }),
  );
  for (const [name, map] of Object.entries(maps)) {
    const show = (entries) => (tips = [entries.slice(0, 2), entries.slice(2)]);
    figure.button(name, () => figure.glide(700, tips.flat(), transpose(map).flat(), show));
  }

  function drawCloud(pen, side, A, cov) {
    const view = [-halfWidth, halfWidth];
    // The margins of the axes are 46 pixels across and 66 down, so this plot is square.
    plot = pen.axes([0, 0, side, side + 20], ...A.map((row) => [combination(row), view]));
    const at = (point) => plot.at(...point);
    const mapped = outline.map((point) => at(times(A, point)));
    pen.line(outline.map(at), { colour: "grey", width: 1, dash: "3 3" });
    pen.area(mapped, { colour: "orange", opacity: 0.1 });
    const [across, up] = [0, 1].map((i) => 2 * Math.sqrt(Math.max(0, cov[i][i])));
    const shadow = { colour: "orange", width: 5, opacity: 0.6 };
    pen.hline(plot.bottom - 3, [-across, across].map(plot.x), shadow);
    pen.vline(plot.left + 3, [-up, up].map(plot.y), shadow);
    const labels = labeller(pen, side, plot.bottom);
    labels.avoid([0, 0], side, plot.top - 6);
    labels.avoid([0, 0], plot.left, side);
    for (const [j, colour] of COLUMN_COLOURS.entries()) {
      const tip = at(tips[j].map((value) => value * arrowLength));
      pen.line([at([0, 0]), tip], { colour, width: 2 });
      labels.avoid(tip, 19);
      handles[j].at = tip;
    }
    for (const z of Z[0].map((value, i) => times(A, [value, Z[1][i]]))) {
      if (z.every((value) => Math.abs(value) < halfWidth)) pen.dot(at(z), { r: 2.8, opacity: 0.8 });
    }
    pen.line(mapped, { colour: "orange", width: 2.5 });
    for (const [j, colour] of COLUMN_COLOURS.entries()) {
      const words = `${arrowLength} × column ${j + 1}`;
      labels.put(handles[j].at, tips[j][1] > 0 ? -90 : 90, words, { colour, size: 12 });
    }
  }

  return (pen, width) => {
    const { side, cell, factors, product } = layout(width);
    const A = transpose(tips).map((row) => row.map((value) => Math.round(10 * value) / 10));
    const cov = A.map((a) => A.map((b) => dot(a, times(Sigma, b))));
    drawCloud(pen, side, A, cov);

    drawMatrix(pen, factors[0], cell, "A", A, 1, (_, j) => COLUMN_COLOURS[j]);
    drawMatrix(pen, factors[1], cell, "Σ̂", Sigma, places, () => "ink");
    drawMatrix(pen, factors[2], cell, "A′", transpose(A), 1, (i) => COLUMN_COLOURS[i]);
    pen.text([product[0] - 80, product[1]], "=", { size: 18 });
    drawMatrix(pen, product, 68, "covariance matrix of AZ", cov, places, () => "orange");

    const spreads = [0, 1].map((i) => Math.sqrt(Math.max(0, cov[i][i])));
    const singular = Math.abs(A[0][0] * A[1][1] - A[0][1] * A[1][0]) < 1e-9;
    const lesson = singular
      ? "A is singular: the cloud is flat, and its covariance matrix is singular too."
      : "Drag either column of A. The ellipse comes from the formula, not from the moved points.";
    return {
      height: Math.max(side + 20, product[1] + 26),
      values: {
        across: { label: "sd across", value: spreads[0], places: decimals(Math.sqrt(largest)) },
        up: { label: "sd up", value: spreads[1], places: decimals(Math.sqrt(largest)) },
        correlation: { label: "Correlation", value: cov[0][1] / (spreads[0] * spreads[1]) },
      },
      note: `${lesson} Z₁ is ${names[0]} and Z₂ is ${names[1]}, each minus its mean.`,
    };
  };
}
