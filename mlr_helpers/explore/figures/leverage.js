import { handle } from "../base/drag.js";
import { lm } from "../base/fit.js";
import {
  centred,
  clamp,
  decimals,
  extent,
  fixed,
  mean,
  mix,
  norm,
  percent,
  signed,
  sweep,
} from "../base/numbers.js";

const LARGE_COOKS = 0.5;

export function build(figure, { x, y, start, xName, yName }) {
  const others = lm([x], y);
  const expected = (u) => others.coef[0] + others.coef[1] * u;
  const [xBar, xLength] = [mean(x), norm(centred(x))];
  const [low, high] = extent([...x, start[0]], 0);
  const xView = [mix(low, high, -0.4), mix(low, high, 2.2)];
  const yView = extent([...y, start[1], ...xView.map(expected)], 0.3);
  const views = [xView, yView];
  const [xPlaces, yPlaces] = views.map(([from, to]) => decimals(to - from, 4));
  let [point, plot] = [start, null];

  // What k copies of a row at u do, when they lie d from the line of the others.
  function pull(u, k) {
    const g = 1 / x.length + ((u - xBar) / xLength) ** 2;
    const [h, left, df] = [g / (1 + k * g), 1 / (1 + k * g), x.length + k - 2];
    // Cook's distance is a ratio of two linear functions of d², so it can be solved for d.
    const gain = (df * h * left ** 2) / (1 - h) ** 2 - 2 * LARGE_COOKS * k * left;
    return { h, df, alarming: Math.sqrt((2 * LARGE_COOKS * others.rss) / Math.max(gain, 0)) };
  }

  const grip = handle(figure, {
    label: "The point",
    move(pixel) {
      const [u, v] = plot.invert(pixel).map((at, k) => clamp(at, ...extent(views[k], -0.03)));
      point = [Number(u.toFixed(xPlaces)), Number(v.toFixed(yPlaces))];
    },
  });
  const copies = figure.slider("Copies of the point", [1, 5], { colour: "orange" });

  function shadeAlarms(pen, k) {
    const grid = sweep(xView, 240);
    const gaps = grid.map((u) => pull(u, k).alarming);
    for (const side of [-1, 1]) {
      const edge = side < 0 ? plot.bottom : plot.top;
      const rim = grid.map((u, i) => plot.at(u, clamp(expected(u) + side * gaps[i], ...yView)));
      pen.area([[plot.left, edge], ...rim, [plot.right, edge]], { colour: "gold", opacity: 0.17 });
    }
  }

  return (pen, width) => {
    const [[u, v], k] = [point, copies.value];
    const height = clamp(0.58 * width, 340, 410);
    plot = pen.axes([0, 0, width, height - 22], [xName, xView], [yName, yView]);
    const fit = lm([[...x, ...Array(k).fill(u)]], [...y, ...Array(k).fill(v)]);
    const [e, { h, df }] = [fit.resid.at(-1), pull(u, k)];
    const t = e / Math.sqrt(((fit.rss - e ** 2 / (1 - h)) / (df - 1)) * (1 - h));
    const cooks = (e ** 2 * h * df) / (2 * fit.rss * (1 - h) ** 2);

    pen.answer(() => shadeAlarms(pen, k));
    plot.abline(...fit.coef, { colour: "orange", width: 4 });
    // On top, since the two lines are almost one until the point is moved.
    plot.abline(...others.coef, { dash: "5 4" });
    plot.dots(x, y, { r: 5 });
    grip.at = plot.at(u, v);
    pen.line([grip.at, plot.at(u, v - e)], { colour: "ink", width: 2 });
    const above =
      grip.at[1] > plot.bottom - 40 || ((e > 0 || point === start) && grip.at[1] > plot.top + 30);
    const tag = k > 1 ? `× ${k}` : point === start ? "drag me" : "";
    pen.text([grip.at[0], grip.at[1] + (above ? -31 : 31)], tag, { colour: "orange", bold: true });

    const [key, row] = [{ size: 12, colour: "faint", anchor: "start" }, height - 8];
    const swatch = (from) => [from, from + 20].map((along) => [width / 2 + along, row]);
    pen.line(swatch(-156), { dash: "5 4" });
    pen.text([width / 2 - 130, row], "fit to the blue points", key);
    pen.answer(() => {
      pen.line(swatch(20), { colour: "gold", width: 12, opacity: 0.3 });
      pen.text([width / 2 + 46, row], `D above ${LARGE_COOKS}`, key);
    });

    const [was, now] = [others, fit].map(({ coef }) =>
      signed(coef[1], decimals(others.coef[1], 2)),
    );
    return {
      height,
      values: {
        hat: { label: "Leverage", value: h },
        resid: { label: "Residual", value: e, places: yPlaces, format: signed },
        rstudent: { label: "Outlier t", value: t, format: signed },
        cooks: { label: "Cook's D", value: cooks, colour: cooks > LARGE_COOKS ? "orange" : "ink" },
      },
      note:
        `With ${k > 1 ? "the copies" : "the point"} at (${fixed(u, xPlaces)}, ${fixed(v, yPlaces)}) ` +
        `the slope is ${now}; without, ${was}. ` +
        `The line follows for ${percent(k * h)} of any move up or down.`,
    };
  };
}
