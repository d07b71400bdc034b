import { SMALL } from "../base/axes.js";
import { handle } from "../base/drag.js";
import { clamp, decimals, extent, fixed, plus } from "../base/numbers.js";

// For whole degrees of freedom, the area between −t and t is a finite sum of powers of a cosine.
function twoTails(t, df) {
  const angle = Math.atan(Math.abs(t) / Math.sqrt(df));
  const [cos, odd] = [Math.cos(angle), df % 2];
  let [term, total] = [odd ? cos : 1, 0];
  for (let power = odd; power < df - 1; power += 2) {
    total += term;
    term *= (cos * cos * (power + 1)) / (power + 2);
  }
  const series = Math.sin(angle) * total;
  return Math.max(0, 1 - (odd ? ((angle + series) * 2) / Math.PI : series));
}

function verdict(names, [first, second, joint]) {
  const rejecting = names.filter((_, j) => [first, second][j]);
  if (!rejecting.length) {
    return joint
      ? "Inside both intervals but outside the ellipse: only the F test rejects."
      : "Inside both intervals and the ellipse: no test rejects.";
  }
  const tests =
    rejecting.length > 1 ? "Both t tests reject" : `The t test of ${rejecting[0]} rejects`;
  return joint
    ? `${tests}, and so does the F test.`
    : `${tests}, yet d is inside the ellipse, so the F test does not.`;
}

export function build(figure, { names, estimate, se, rho, tStar, radius, df, footer }) {
  const away = (steps) => estimate.map((value, j) => value + se[j] * steps[j]);
  const corner = (size) => away([size, size]);
  const views = [0, 1].map((j) => extent([0, corner(-radius)[j], corner(radius)[j]], 0.2));
  const places = se.map((value) => decimals(value, 2));
  const [low, high] = [corner(-tStar), corner(tStar)];
  const ellipse = Array.from({ length: 121 }, (_, k) =>
    away([0, Math.acos(rho)].map((lag) => radius * Math.cos((k * Math.PI) / 60 - lag))),
  );
  const titles = names.map((name) => `Coefficient of ${name}`);
  let asked = [0, 0];
  let plot;

  const point = handle(figure, {
    label: "The hypothesis d",
    colour: "ink",
    move: (pixel) => (asked = plot.invert(pixel).map((value, j) => clamp(value, ...views[j]))),
  });
  const stops = {
    "Both zero": [0, 0],
    "The estimate": estimate,
    "A corner": away([-0.92 * tStar, (rho < 0 ? -0.92 : 0.92) * tStar]),
  };
  for (const [label, target] of Object.entries(stops)) {
    figure.button(label, () => figure.glide(900, asked, target, (now) => (asked = now)));
  }

  return (pen, width) => {
    const height = clamp(0.6 * width, 340, 410);
    // The tests are of d as it is printed.
    const d = asked.map((value, j) => Number(value.toFixed(places[j])));
    const [t1, t2] = d.map((value, j) => (estimate[j] - value) / se[j]);
    const F = (t1 ** 2 - 2 * rho * t1 * t2 + t2 ** 2) / (2 * (1 - rho ** 2));
    const p = [twoTails(t1, df), twoTails(t2, df), (1 + (2 * F) / df) ** (-df / 2)];
    const rejects = p.map((value) => value < 0.05);
    const colours = rejects.map((rejected, k) => (rejected ? "orange" : k < 2 ? "green" : "blue"));

    plot = pen.axes([0, 0, width, height], ...views.map((view, j) => [titles[j], view]));
    pen.text([(plot.left + plot.right) / 2, height + 9], footer, SMALL);
    const at = (pair) => plot.at(...pair);
    const box = [low, [high[0], low[1]], high, [low[0], high[1]], low].map(at);
    pen.area(box, { colour: "green", opacity: 0.1 });
    pen.line(box, { colour: "green" });
    const said = (k) => (rejects[k] ? "rejects" : "does not reject");
    pen.answer(() => {
      pen.area(ellipse.map(at), { colour: "blue", opacity: rejects[2] ? 0.05 : 0.16 });
      pen.line(ellipse.map(at), { colour: colours[2], width: 2.5 });
      const crown = [plot.x(estimate[0]), plot.y(corner(radius)[1]) - 14];
      pen.text(crown, `F test ${said(2)}`, { colour: colours[2], bold: true });
    });
    pen.dot(at(estimate), { r: 4 });
    pen.text(plus(at(estimate), [0, 14]), "estimate", { colour: "blue", size: 12 });

    // Each interval lies along its own axis, and d casts a shadow on it.
    const here = at(d);
    const onAxis = [
      (pair) => [plot.x(pair[0]), plot.bottom - 7],
      (pair) => [plot.left + 7, plot.y(pair[1])],
    ];
    for (const [j, shadow] of onAxis.entries()) {
      const style = { colour: colours[j], bold: true, up: j === 1 };
      pen.line([low, high].map(shadow), { colour: colours[j], width: 6 });
      pen.line([here, shadow(d)], { width: 1, dash: "3 3", opacity: 0.7 });
      // The guide passes behind the verdict.
      const [words, middle] = [`t test ${said(j)}`, plus(shadow(estimate), j ? [15, 0] : [0, -15])];
      const strip = [-4, 4].map((k) => plus(middle, j ? [0, 1] : [1, 0], k * words.length));
      pen.line(strip, { colour: "paper", width: 18 });
      pen.text(middle, words, style);
      pen.dot(shadow(d), { colour: "ink", r: 5 });
    }
    pen.text(plus(here, [0, here[1] < plot.top + 24 ? 31 : -31]), "d", { bold: true, size: 16 });
    point.at = here;

    const entries = [`p, ${names[0]}`, `p, ${names[1]}`, "p, both"].map((label, k) => [
      ["first", "second", "both"][k],
      { label, value: p[k], colour: colours[k], places: clamp(decimals(p[k], 1), 3, 7) },
    ]);
    const written = d.map((value, j) => fixed(value, places[j])).join(", ");
    return {
      height: height + (footer ? 18 : 0),
      values: Object.fromEntries(entries),
      note: `Drag the hypothesis d = (${written}). ${verdict(names, rejects)}`,
    };
  };
}
