import { clamp, decimals, fixed, mix, sweep } from "./numbers.js";

export const RULE = { colour: "grey", width: 1 };
export const SMALL = { colour: "faint", size: 12 };

// Two boxes, and the height that they take: side by side, or stacked in a narrow figure.
export function panels(width, height, [upper, gap, lower], split = width / 2 - 8, space = 16) {
  const rest = split + space;
  if (width > 560) return [[0, 0, split, height], [rest, 0, width - rest, height], height];
  return [[0, 0, width, upper], [0, upper + gap, width, lower], upper + gap + lower];
}

// A function from data to pixels, whose `invert` goes back.
export function scale([low, high], [from, to]) {
  const toPixel = (value) => mix(from, to, (value - low) / (high - low));
  toPixel.invert = (pixel) => mix(low, high, (pixel - from) / (to - from));
  return toPixel;
}

// About `count` round values in a range, each with its label.
export function ticks([low, high], count) {
  const rough = (high - low) / Math.max(count, 2);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((k) => 1.45 * k * power >= rough);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => {
    const value = (first + i) * step;
    return [value, fixed(value, decimals(step, 1))];
  });
}

// A pair of axes whose labels stay inside box = [left, top, width, height]. Each is [label, range].
export function axes(pen, [x0, y0, width, height], [xLabel, x, xTicks], [yLabel, y]) {
  const yTicks = ticks(y, height / 65);
  const left = x0 + 10 + 7.5 * Math.max(4, ...yTicks.map(([, label]) => label.length));
  const [right, top, bottom] = [x0 + width - 6, y0 + 26, y0 + height - 40];
  const [sx, sy] = [scale(x, [left, right]), scale(y, [bottom, top])];
  const rule = (...points) => pen.line(points, RULE);
  rule([left, top], [left, bottom], [right, bottom]);
  for (const [value, label] of xTicks ?? ticks(x, width / 80)) {
    rule([sx(value), bottom], [sx(value), bottom + 4]);
    pen.text([sx(value), bottom + 13], label, SMALL);
  }
  for (const [value, label] of yTicks) {
    rule([left - 4, sy(value)], [left, sy(value)]);
    pen.text([left - 7, sy(value)], label, { ...SMALL, anchor: "end" });
  }
  pen.text([(left + right) / 2, bottom + 31], xLabel);
  pen.text([x0, y0 + 9], yLabel, { anchor: "start" });

  const at = (u, v) => [sx(u), sy(v)];
  // Draws the part of a straight line that is in view, and returns its two ends.
  function abline(intercept, slope, style) {
    const exits = slope ? y.map((v) => (v - intercept) / slope).sort((a, b) => a - b) : x;
    const ends = exits.map((u) => clamp(u, ...x)).map((u) => at(u, intercept + slope * u));
    pen.line(ends, style);
    return ends;
  }
  const vline = (u, style) => pen.vline(sx(u), [bottom, top], style);
  const dots = (us, vs, style) => us.map((u, i) => pen.dot(at(u, vs[i]), style));
  const invert = ([u, v]) => [sx.invert(u), sy.invert(v)];
  // Bars of these heights, which share the whole width between them.
  function bars(heights, colourAt) {
    const edges = sweep(x, heights.length);
    for (const [i, v] of heights.entries()) {
      const [low, high] = edges.slice(i);
      const colour = colourAt((low + high) / 2);
      pen.area([at(low, 0), at(low, v), at(high, v), at(high, 0)], { colour, opacity: 0.7 });
    }
  }
  return { x: sx, y: sy, at, invert, abline, vline, dots, bars, left, right, top, bottom };
}
