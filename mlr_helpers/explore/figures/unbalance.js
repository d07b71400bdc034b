import { between, decimals, extent, fixed, mean, percent, signed, sum } from "../base/numbers.js";

const TYPES = ["I", "II", "III"];
const SIDES = [1, -1];
const HUES = ["orange", "blue"];

// Each type's sum of squares for the first factor is that of one contrast among the cells.
function threeTypes(cells, counts) {
  const overlap = counts[0].map((n, j) => (n * counts[1][j]) / (n + counts[1][j]));
  const equal = overlap.map(() => 1);
  return [counts, [overlap, overlap], [equal, equal]].map((weights) => {
    const c = weights.map((row, i) => row.map((w) => (SIDES[i] * w) / sum(row)));
    const total = (term) => sum(c.flatMap((row, i) => row.map((w, j) => term(w, i, j))));
    const gap = total((w, i, j) => w * cells[i][j]);
    return { gap, ss: gap ** 2 / total((w, i, j) => w ** 2 / counts[i][j]) };
  });
}

export function build(figure, { means, names, rows, columns, perCell }) {
  const last = columns.length - 1;
  const lead = mean(means[0]) - mean(means[1]);
  const additive = SIDES.map((side) => means[0].map((m, j) => (m + means[1][j] + side * lead) / 2));
  const countsAt = (moved) =>
    SIDES.map((side) => columns.map((_, j) => perCell + side * moved * ((j === last) - (j === 0))));
  const extremes = [means, additive].flatMap((cells) =>
    [1 - perCell, 0, perCell - 1].flatMap((moved) => threeTypes(cells, countsAt(moved))),
  );
  const largest = Math.max(...extremes.map((type) => type.ss)) || 1;
  const places = decimals(Math.max(...extremes.map((type) => Math.abs(type.gap))), 4);

  const label = `Rows of ${rows[0]} moved to ${names[1]} ${columns[last]}`;
  const format = (count) => signed(count, 0);
  const moved = figure.slider(label, [1 - perCell, perCell - 1], { value: 0, format });
  const kept = figure.slider("Interaction kept", [0, 1], { step: 0.05, value: 1, format: percent });

  function drawCells(pen, width, cells, counts) {
    const across = [names[1], [-0.4, last + 0.4], [...columns.entries()]];
    const up = ["Cell mean", extent([means, additive].flat(2), 0.22)];
    const plot = pen.axes([0, 0, width, 270], across, up);
    for (const [i, colour] of HUES.entries()) {
      const points = cells[i].map((value, j) => plot.at(j, value));
      pen.line(points, { colour, width: 2 });
      for (const [j, [u, v]] of points.entries()) {
        const r = 2.6 * Math.sqrt(counts[i][j]);
        pen.dot([u, v], { colour, r, opacity: 0.75 });
        pen.text([u, v - SIDES[i] * 21], `${counts[i][j]} ${rows[i]}`, { colour, size: 12 });
      }
    }
  }

  function drawSums(pen, [left, top, width], types) {
    const style = { anchor: "start" };
    pen.text([left, top + 10], `Sum of squares for ${names[0]}`, { ...style, bold: true });
    for (const [k, { ss }] of types.entries()) {
      const v = top + 38 + 44 * k;
      pen.text([left, v], `Type ${TYPES[k]}: ${fixed(ss, decimals(largest, 5))}`, style);
      const bar = [0, ss / largest].map((share) => [left + 6 + share * (width - 16), v + 18]);
      pen.line(bar, { colour: "green", width: 10 });
    }
  }

  return (pen, width) => {
    const counts = countsAt(moved.value);
    const cells = means.map((row, i) => between(additive[i], row, kept.value));
    const types = threeTypes(cells, counts);
    const stacked = width <= 560;
    drawCells(pen, stacked ? width : 0.58 * width, cells, counts);
    drawSums(pen, stacked ? [4, 280, width - 4] : [0.62 * width, 30, 0.38 * width], types);
    const readouts = types.map(({ gap }, k) => [
      TYPES[k],
      { label: `Type ${TYPES[k]} gap`, value: gap, places, format: signed },
    ]);
    return {
      height: stacked ? 440 : 270,
      values: Object.fromEntries(readouts),
      note:
        moved.value === 0
          ? `Balanced: all three types measure the same gap, ${rows[0]} minus ${rows[1]}.`
          : `Type I ignores ${names[1]}. Type II favours its evenly split levels, and type III weights them equally.`,
    };
  };
}
