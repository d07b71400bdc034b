import { axes } from "./axes.js";
import { blend, paint, svg } from "./dom.js";
import { clamp } from "./numbers.js";

const ruler = document.createElement("canvas").getContext("2d");

// Draws in pixels. A point is [x, y], with y running down the page.
export function penFor(parent, width) {
  const add = (...description) => parent.appendChild(svg(...description));
  const pen = {
    add,
    axes: (...description) => axes(pen, ...description),
    // What `draw` adds gives the figure's answer away, and a slide hides it while the class guesses.
    answer(draw) {
      const before = parent.children.length;
      const result = draw();
      for (const mark of [...parent.children].slice(before)) mark.classList.add("answer");
      return result;
    },
    line: (points, { colour = "ink", width = 1.5, dash, opacity } = {}) =>
      add("polyline", {
        points: points.join(" "),
        style: `fill:none;stroke:${paint(colour)};stroke-linejoin:round`,
        "stroke-width": width,
        "stroke-dasharray": dash,
        opacity,
      }),
    hline: (y, ends, style) =>
      pen.line(
        ends.map((x) => [x, y]),
        style,
      ),
    vline: (x, ends, style) =>
      pen.line(
        ends.map((y) => [x, y]),
        style,
      ),
    brackets(sides, [top, bottom], style) {
      for (const [k, x] of sides.entries()) {
        const lip = x + (k ? -5 : 5);
        pen.line(
          [
            [lip, top],
            [x, top],
            [x, bottom],
            [lip, bottom],
          ],
          style,
        );
      }
    },
    ring: ([cx, cy], r, colour = "ink", width = 1.5) =>
      add("circle", {
        cx,
        cy,
        r,
        style: `fill:none;stroke:${paint(colour)};stroke-width:${width}`,
      }),
    area: (points, { colour = "ink", opacity } = {}) =>
      add("polygon", { points: points.join(" "), style: `fill:${paint(colour)}`, opacity }),
    dot: ([cx, cy], { colour = "blue", r = 4, opacity } = {}) =>
      add("circle", { cx, cy, r, style: `fill:${paint(colour)};stroke:var(--paper)`, opacity }),
    arrow(from, to, { width = 2, ...style } = {}) {
      const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
      if (length < 1) return;
      const head = Math.min(length, 6 + 1.8 * width);
      const [u, v] = [0, 1].map((k) => ((to[k] - from[k]) * head) / length);
      const neck = (side) => [to[0] - u - side * v, to[1] - v + side * u];
      pen.line([from, neck(0)], { width, ...style });
      pen.area([to, neck(0.45), neck(-0.45)], style);
    },
    // Centred on y, and moved sideways if it would leave the figure. `up` turns it upright.
    text([x, y], words, { colour = "ink", anchor = "middle", size = 13, bold, up } = {}) {
      const font = `${bold ? 600 : 400} ${size}px "Book Sans",system-ui,sans-serif`;
      ruler.font = font;
      const length = ruler.measureText(words).width;
      const left = x - length * { start: 0, middle: 0.5, end: 1 }[anchor];
      const attributes = {
        x: up ? left : clamp(left, 1, width - length - 1),
        y: y + 0.35 * size,
        transform: up ? `rotate(-90 ${x} ${y})` : undefined,
        // Coloured words lean towards the ink, for contrast.
        style: `font:${font};fill:${blend("srgb", colour, 0.82, "ink")}`,
      };
      return add("text", attributes, words);
    },
  };
  return pen;
}
