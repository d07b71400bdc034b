import { RULE, SMALL, scale, ticks } from "../base/axes.js";
import {
  clamp,
  commas,
  decimals,
  dot,
  extent,
  histogram,
  plus,
  signed,
  sum,
  sweep,
} from "../base/numbers.js";

const BINS = 44;
const amount = (value, places) => commas(signed(value, places));

// Frisch–Waugh for every subset. Bit j of a position in the result says if control j is in.
function everyEstimate(d, y, controls) {
  if (!controls.length) return [dot(d, y) / dot(d, d)];
  const [rest, z] = [controls.slice(0, -1), controls.at(-1)];
  const out = (v) => plus(v, z, -dot(z, v) / dot(z, z));
  return [...everyEstimate(d, y, rest), ...everyEstimate(out(d), out(y), rest.map(out))];
}

export function build(figure, { d, y, controls, names, term, experiment }) {
  const estimates = everyEstimate(d, y, controls);
  const [target, lower, upper] = experiment;
  const modelOf = (ticked) => sum(ticked.map((on, j) => on * 2 ** j));
  const containing = (model) => estimates.filter((_, other) => (other & model) === model);
  const neighbours = (model) => names.map((_, j) => estimates[model ^ (2 ** j)]);
  const viewOf = (model) =>
    extent([0, lower, upper, ...containing(model), ...neighbours(model)], 0.03);
  let view = viewOf(0);
  const places = decimals(view[1] - view[0], 4);

  const chosen = figure.toggles("Controls", names, {
    change: () => figure.glide(600, view, viewOf(modelOf(chosen.value)), (now) => (view = now)),
  });

  return (pen, width) => {
    const model = modelOf(chosen.value);
    const estimate = estimates[model];
    const reachable = containing(model);
    const left = Math.min(0.3 * width, 28 + 7.5 * Math.max(...names.map((name) => name.length)));
    const along = scale(view, [left, width - 4]);
    const [top, shelf, pitch] = [40, width <= 560 ? 116 : 140, 17];
    const floor = shelf + 30 + pitch * names.length;
    const upright = (value, from) => [from, floor].map((v) => [along(value), v]);
    const pinned = (value) => clamp(value, ...view);
    const level = (v) => view.map((end) => [along(end), v]);

    const band = [...upright(lower, top - 22), ...upright(upper, top - 22).reverse()];
    pen.area(band, { colour: "green", opacity: 0.13 });
    pen.line(upright(0, top), RULE);
    const edges = sweep(view, BINS);
    const all = histogram(estimates, view, BINS);
    const rise = scale([0, Math.max(...all)], [shelf, top]);
    for (const [counts, style] of [
      [all, { colour: "grey", opacity: 0.3 }],
      [histogram(reachable, view, BINS), { colour: "blue", opacity: 0.8 }],
    ]) {
      const steps = counts.flatMap((count, bin) => {
        // A lone model must still be seen.
        const v = Math.min(rise(count), shelf - 2 * Math.sign(count));
        return [bin, bin + 1].map((edge) => [along(edges[edge]), v]);
      });
      pen.area([...steps, ...level(shelf).reverse()], style);
    }
    pen.text([0, shelf - 9], "models", { colour: "faint", anchor: "start", size: 12 });
    pen.line(upright(target, top - 22), { colour: "green", width: 2 });
    pen.text([along(target), 8], `experiment ${amount(target, places)}`, {
      colour: "green",
      bold: true,
    });

    const u = along(pinned(estimate));
    pen.line(upright(pinned(estimate), top - 2), { colour: "orange", width: 2.5 });
    pen.text([u, top - 12], amount(estimate, places), { colour: "orange", bold: true, size: 15 });
    for (const [j, name] of names.entries()) {
      const [v, on] = [shelf + 34 + pitch * j, chosen.value[j]];
      const [colour, to] = [on ? "blue" : "faint", along(pinned(neighbours(model)[j]))];
      pen.line(level(v), { colour: "grey", width: 1, opacity: 0.15 });
      pen.arrow([u, v], [to, v], { colour, width: 2 });
      pen.text([0, v], `${on ? "−" : "+"} ${name}`, { colour, anchor: "start", bold: on });
    }
    // A blank strip, so that no upright line runs through the hint.
    pen.line(level(shelf + 13), { colour: "paper", width: 24 });
    const hint = { colour: "faint", anchor: "start", size: 12 };
    pen.text([0, shelf + 14], "Where one more tick, or one fewer, would take it", hint);
    pen.line(level(floor), RULE);
    for (const [value, label] of ticks(view, width / 90)) {
      pen.text([along(value), floor + 13], commas(label), SMALL);
    }
    pen.text([(left + width) / 2, floor + 31], `Coefficient of ${term}`);

    const number = { places, format: amount };
    const [least, most] = [Math.min(...reachable), Math.max(...reachable)];
    return {
      height: floor + 40,
      values: {
        estimate: { ...number, label: "Your model", value: estimate, colour: "orange" },
        least: { ...number, label: "Lowest blue", value: least, colour: "blue" },
        most: { ...number, label: "Highest blue", value: most, colour: "blue" },
      },
      note:
        `Of ${commas(`${estimates.length}`)} models, those with every control that you have ticked are blue: ` +
        `${commas(`${reachable.length}`)} in all. The green band is the experiment's 95% interval.`,
    };
  };
}
