import { dot, extent, mix, sum } from "../base/numbers.js";

export function build(figure, { means, sizes, start }) {
  const share = figure.slider("Intraclass correlation", [0, 1], { step: 0.01, value: start });
  const rowsGroupSize = dot(sizes, sizes) / sum(sizes);

  return (pen, width) => {
    const rho = share.value;
    const weights = sizes.map((m) => m / (1 + (m - 1) * rho));
    const centre = dot(weights, means) / sum(weights);
    const kept = weights.map((w) => rho * w);

    const step = Math.ceil((26 * sizes.length) / width);
    const marks = sizes.map((m, g) => [g, String(m)]).filter(([g]) => g % step === 0);
    const across = ["Rows in the group", [-1, sizes.length], marks];
    const plot = pen.axes([0, 0, width, 300], across, ["Mean", extent(means)]);
    plot.abline(centre, 0, { colour: "grey", dash: "5 4" });
    for (const [g, value] of means.entries()) {
      const [own, shrunk] = [value, mix(centre, value, kept[g])].map((y) => plot.at(g, y));
      pen.answer(() => pen.line([own, shrunk], { colour: "grey" }));
      pen.dot(own, { colour: "orange", r: 3.5 });
      pen.answer(() => pen.dot(shrunk, { colour: "blue", r: 5 }));
    }
    pen.text([plot.right - 65, 9], "Own mean", { colour: "orange", anchor: "end" });
    pen.text([plot.right, 9], "Shrunk", { colour: "blue", anchor: "end" });
    return {
      height: 300,
      values: {
        centre: { label: "Centre", value: centre },
        smallest: { label: "Smallest group keeps", value: kept[0] },
        largest: { label: "Largest group keeps", value: kept.at(-1) },
        design: { label: "Design effect", value: 1 + (rowsGroupSize - 1) * rho },
      },
      note: "At 0, every group is given the centre. At 1, each keeps the whole of its own mean.",
    };
  };
}
