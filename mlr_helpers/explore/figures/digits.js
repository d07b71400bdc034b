import { clamp } from "../base/numbers.js";

const PLACES = 16;
const METHOD_COLOURS = ["purple", "blue", "green"];

const kept = (answer) => clamp(-Math.log10(Math.abs(Number(answer) - 1)), 0, PLACES);

// One character to a cell, so that the three numbers line up in any font.
function drawNumber(pen, [left, top, width], answer, colour) {
  const characters = [...Number(answer).toFixed(PLACES)].slice(0, PLACES + 2);
  const cell = width / characters.length;
  const right = kept(answer) < 1 ? 0 : 2 + Math.floor(kept(answer));
  const style = `fill:var(--${colour})`;
  pen.add("rect", { x: left, y: top, width: right * cell, height: 30, rx: 4, style });
  for (const [i, character] of characters.entries()) {
    const options = { size: 20, bold: i < right, colour: "faint" };
    const node = pen.text([left + (i + 0.5) * cell, top + 15], character, options);
    if (i < right) Object.assign(node.style, { fill: "var(--paper)", stroke: "none" });
  }
}

export function build(figure, { answers, methods, logKappa }) {
  const most = logKappa.length;
  const degree = figure.slider("Degree m", [1, most], { value: 5 });
  const residuals = figure.choice("Residuals", Object.keys(answers));

  return (pen, width) => {
    const [m, rows] = [degree.value, answers[residuals.value]];
    const stacked = width <= 560;
    const [wide, pitch, height] = stacked ? [width, 58, 430] : [0.46 * width, 80, 310];
    const heading = "The coefficient of xᵐ, with its right digits marked";
    pen.text([0, 9], heading, { anchor: "start", colour: "faint" });
    for (const [j, name] of methods.entries()) {
      const [top, colour] = [(stacked ? 44 : 62) + j * pitch, METHOD_COLOURS[j]];
      pen.text([0, top - 11], name, { anchor: "start", bold: true, colour });
      drawNumber(pen, [0, top, wide], rows[m - 1][j], colour);
    }

    const box = stacked ? [0, 202, width, height - 202] : [wide + 24, 0, width - wide - 24, height];
    const plot = pen.axes(box, ["Degree m", [0.5, most + 0.5]], ["Digits kept", [0, 17]]);
    const path = (heights) => heights.map((value, i) => plot.at(i + 1, value));
    plot.vline(m, { colour: "grey", width: 16, opacity: 0.18 });
    for (const [k, label] of ["uκ", "uκ²"].entries()) {
      const guide = path(logKappa.map((lost) => Math.max(0, PLACES - (k + 1) * lost)));
      pen.line(guide, { colour: "grey", width: 1, dash: "4 3" });
      const [u, v] = guide.at(-2);
      pen.text([u - 10, v + 7], label, { colour: "faint", anchor: "end" });
    }
    for (const [j, colour] of METHOD_COLOURS.entries()) {
      const points = path(rows.map((row) => kept(row[j])));
      pen.line(points, { colour, width: 2.2 });
      pen.dot(points[m - 1], { colour, r: 6 });
    }

    const right = rows[m - 1].map(kept);
    const count = (label, j) => ({ label, value: right[j], places: 1, colour: METHOD_COLOURS[j] });
    return {
      height,
      values: {
        logKappa: { label: "log₁₀ κ", value: logKappa[m - 1], places: 1 },
        normal: count("Normal", 0),
        qr: count("QR", 1),
        refined: count("Refined", 2),
      },
      note:
        residuals.value === "none"
          ? "Digits kept, of 16. QR risks about log₁₀ κ of them, and the normal equations twice that."
          : "Digits kept, of 16. Large residuals bring κ² into the problem itself, so QR suffers too.",
    };
  };
}
