import { SMALL, ticks } from "../base/axes.js";
import { handle, swipe } from "../base/drag.js";
import { lm } from "../base/fit.js";
import { labeller } from "../base/labels.js";
import {
  between,
  centred,
  clamp,
  commas,
  decimals,
  dot,
  extent,
  fixed,
  mean,
  mix,
  norm,
  plus,
  sweep,
} from "../base/numbers.js";

const radians = (degrees) => (degrees * Math.PI) / 180;
const circle = (radius) =>
  Array.from({ length: 73 }, (_, k) => [Math.cos, Math.sin].map((f) => radius * f(radians(5 * k))));

// Y and the two columns span three dimensions, so every length and angle here is the true one.
// Ŷ is at (0, 0, 0); the axes run along the ones, along the centred regressor and along e.
export function build(figure, { x, y, xName, yName }) {
  const best = lm([x], y);
  const [rootN, xBar, spread] = [Math.sqrt(x.length), mean(x), norm(centred(x))];
  const along = ([d0, d1]) => [rootN * (d0 + d1 * xBar), spread * d1];
  const address = ([u, v]) => plus(best.coef, [u / rootN - (xBar * v) / spread, v / spread]);
  const meanSpot = along(plus([mean(y), 0], best.coef, -1));
  const lift = Math.sqrt(best.rss);
  const radius = Math.max(1.35 * lift, 1.2 * norm(meanSpot));
  const places = decimals(best.rss, 4);
  const written = (b) => [rootN, spread].map((size, j) => fixed(b[j], decimals(radius / size)));
  let spot = [-0.25 * radius, 0.88 * radius];
  let toFloor;

  const format = (degrees) => `${fixed(degrees, 0)}°`;
  const turn = figure.slider("Turn the plane", [-180, 180], { value: -105, format });
  const tilt = figure.slider("Tilt it", [10, 90], { value: 26, format });
  swipe(figure, () => {
    const from = turn.value;
    return (dx) => {
      turn.value = ((((Math.round(from + dx / 2) + 180) % 360) + 360) % 360) - 180;
    };
  });
  const candidate = handle(figure, {
    label: "The candidate Xb",
    colour: "purple",
    move(pixel) {
      const asked = toFloor(pixel);
      spot = asked.map((value) => value * Math.min(1, radius / norm(asked)));
    },
  });
  const travelTo = (target) => figure.glide(900, spot, target, (now) => (spot = now));
  figure.button("Go to the mean", () => travelTo(meanSpot));
  figure.button("Go to the best fit", () => travelTo([0, 0]));
  // The circle goes wherever Xb does, so no hand could keep to it.
  figure.button("Follow the circle", () => {
    const [away, from] = [norm(spot), Math.atan2(spot[1], spot[0])];
    // At the best fit the circle is a point, so Xb first steps out to one that can be seen.
    const size = away < 0.05 * radius ? 0.6 * radius : away;
    figure.animate(1800, (t) => {
      const out = mix(away, size, Math.min(1, 4 * t));
      spot = [Math.cos, Math.sin].map((f) => out * f(from + radians(120 * t)));
    });
  });

  // The lines of the floor on which b₀, or b₁, has a round value.
  function drawGrid(pen, at) {
    for (const j of [0, 1]) {
      const gradient = j ? [0, 1 / spread] : [1 / rootN, -xBar / spread];
      const [a, b] = gradient.map((value) => value / norm(gradient));
      const halfWidth = radius * norm(gradient);
      for (const [value] of ticks([best.coef[j] - halfWidth, best.coef[j] + halfWidth], 7)) {
        const d = (value - best.coef[j]) / norm(gradient);
        const half = Math.sqrt(Math.max(0, radius ** 2 - d ** 2));
        const ends = [half, -half].map((s) => at([a * d - b * s, b * d + a * s]));
        pen.line(ends, { colour: "grey", width: 1, opacity: 0.35 });
      }
    }
  }

  function drawSpace(pen, width, height) {
    const [cos, sin] = [Math.cos(radians(turn.value)), Math.sin(radians(turn.value))];
    const [rise, depth] = [Math.cos(radians(tilt.value)), Math.sin(radians(tilt.value))];
    const [above, below] = [Math.max(lift * rise, radius * depth), radius * depth];
    const zoom = Math.min((width / 2 - 14) / radius, (height - 56) / (above + below));
    const [cx, cy] = [width / 2, height / 2 + 4 + (zoom * (above - below)) / 2];
    const at = ([u, v, w = 0]) => [
      cx + zoom * (u * cos - v * sin),
      cy - zoom * ((u * sin + v * cos) * depth + w * rise),
    ];
    toFloor = ([px, py]) => {
      const [across, back] = [(px - cx) / zoom, (cy - py) / zoom / depth];
      return [across * cos + back * sin, back * cos - across * sin];
    };
    const labels = labeller(pen, width, height);

    pen.area(circle(radius).map(at), { colour: "grey", opacity: 0.16 });
    drawGrid(pen, at);
    const corner = [-0.25 * radius, -0.88 * radius];
    const columnTips = Object.entries({ 1: [1, 0], "X₁": [0, 1] }).map(([name, step]) => {
      const onAxis = (share) => at(plus(corner, along(step), (share * radius) / norm(along(step))));
      pen.arrow(at(corner), onAxis(0.36), { colour: "faint", width: 1.5 });
      for (let k = 0; k <= 6; k++) labels.avoid(onAxis(0.06 * k), 1);
      const [dx, dy] = plus(onAxis(1), onAxis(0), -1);
      return [name, onAxis(0.32), Math.atan2(dy, dx) / radians(1)];
    });
    const caption = [cx, cy + zoom * below + 12];
    pen.text(caption, "col(X): every possible fit", { colour: "faint" });
    labels.avoid(caption, 85, 8);
    const [foot, top, here, centre] = [[0, 0], [0, 0, lift], spot, meanSpot].map(at);
    pen.dot(centre, { colour: "faint", r: 3.5 });

    const away = norm(spot);
    pen.line(circle(away).map(at), { colour: "purple", width: 1, dash: "3 4", opacity: 0.8 });
    pen.area([foot, top, here], { colour: "purple", opacity: 0.1 });
    const side = 0.11 * lift;
    if (away > side) {
      const [u, v] = spot.map((value) => (value * side) / away);
      pen.line([at([u, v]), at([u, v, side]), at([0, 0, side])], { width: 1.2 });
    }
    const sides = { purple: [top, here], green: [foot, here], blue: [foot, top] };
    for (const [colour, ends] of Object.entries(sides)) pen.line(ends, { colour, width: 3 });
    pen.dot(foot, { colour: "orange", r: 5.5 });
    pen.dot(top, { colour: "ink", r: 6 });

    for (const ends of Object.values(sides)) {
      for (const t of sweep([0, 1], 24)) labels.avoid(between(...ends, t), 2);
    }
    for (const point of [top, foot]) labels.avoid(point, 7);
    labels.avoid(here, 15);
    labels.avoid(centre, 4);
    const strong = (colour) => ({ colour, bold: true, size: 16 });
    labels.put(top, -90, "Y", strong("ink"));
    labels.put(foot, 135, "Ŷ", strong("orange"));
    labels.put(here, 60, "Xb", strong("purple"));
    if (foot[1] - top[1] > 36) labels.put(between(foot, top, 0.5), 180, "e", strong("blue"));
    labels.put(centre, 90, "mean", SMALL);
    // From overhead the long side lies on the green one, and its name would mislead.
    if (foot[1] - top[1] > 36 && Math.abs(here[0] - foot[0]) > 30) {
      const outwards = here[0] > foot[0] ? -45 : -135;
      labels.put(between(top, here, 0.45), outwards, "Y − Xb", { colour: "purple", bold: true });
    }
    for (const [name, tip, bearing] of columnTips)
      labels.put(tip, bearing, name, { colour: "faint", bold: true });
    candidate.at = here;
  }

  function drawRows(pen, box, b, fits) {
    const plot = pen.axes(box, [xName, extent(x)], [yName, extent(y, 0.2)]);
    for (const [i, value] of x.entries()) {
      const end = [plot.x(value), clamp(plot.y(fits[i]), plot.top, plot.bottom)];
      pen.line([plot.at(value, y[i]), end], { colour: "purple", width: 1, opacity: 0.5 });
    }
    plot.abline(...best.coef, { colour: "orange", width: 2 });
    plot.abline(...b, { colour: "purple", width: 2.5 });
    plot.dots(x, y, { colour: "ink", r: 3 });
    const style = { colour: "purple", bold: true, anchor: "end" };
    pen.text([plot.right, box[1] + 9], `b = (${written(b).join(", ")})`, style);
  }

  return (pen, width) => {
    const wide = width > 560;
    const [spaceWidth, spaceHeight] = wide ? [0.6 * width, 320] : [width, 250];
    const b = address(spot);
    const fits = x.map((value) => b[0] + b[1] * value);
    const misses = plus(y, fits, -1);
    drawSpace(pen, spaceWidth, spaceHeight);
    const box = wide ? [spaceWidth + 12, 14, width - spaceWidth - 12, 296] : [0, 256, width, 190];
    drawRows(pen, box, b, fits);

    const extra = dot(spot, spot);
    let note =
      "Drag Xb about the plane. Its squared distance from Y is the score of the pink line.";
    if (extra === 0) note = "Xb is at Ŷ, straight below Y. No point of the plane is nearer.";
    else if (norm(plus(spot, meanSpot, -1)) === 0) {
      note = "At the mean the line is flat, and Pythagoras reads TSS = RSS + ESS.";
    }
    const amount = (value) => commas(fixed(value, places));
    const square = (label, value, colour) => ({ label, value, colour, format: amount });
    return {
      height: wide ? spaceHeight : 446,
      values: {
        score: square("‖Y − Xb‖²", dot(misses, misses), "purple"),
        rss: square("= ‖e‖²", best.rss, "blue"),
        extra: square("+ ‖Ŷ − Xb‖²", extra, "green"),
      },
      note: `${note} Intercept ${written(b)[0]}, slope ${written(b)[1]}.`,
    };
  };
}
