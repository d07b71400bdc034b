import { html, paint } from "./dom.js";
import { decimals, fixed } from "./numbers.js";

// Its stops are the multiples of `step`, so zero is exact. Code may set `value` to anything.
export function slider(figure, label, [min, max], options) {
  const format = (value) => fixed(value, decimals(control.step, 1));
  const control = { label, min, max, step: 1, value: min, colour: "blue", format, ...options };
  const input = html("input", { type: "range" });
  const [name, shown] = [html("span"), html("b", { "aria-hidden": true })];
  const style = `--colour:${paint(control.colour)}`;
  figure.controls.append(html("label", { class: "slider", style }, name, shown, input));
  input.oninput = () => {
    control.value = input.value * control.step;
    figure.changed(control.change);
  };
  figure.afterDraw.push(() => {
    for (const key of ["min", "max", "value"]) input[key] = Math.round(control[key] / control.step);
    name.textContent = control.label;
    const longest = Math.max(
      ...[control.min, control.max].map((end) => control.format(end).length),
    );
    shown.style.setProperty("--widest", `${longest + 1}ch`);
    shown.textContent = control.format(control.value);
    input.setAttribute("aria-valuetext", shown.textContent);
  });
  return control;
}

function chips(figure, type, control, read, isOn) {
  const inputs = control.names.map(() => html("input", { type, name: control.label }));
  const labels = inputs.map((input, i) => html("label", {}, input, control.names[i]));
  const group = html("fieldset", {}, html("legend", {}, control.label), ...labels);
  figure.controls.append(group);
  group.oninput = () => {
    control.value = read(inputs.map((input) => input.checked));
    figure.changed(control.change);
  };
  figure.afterDraw.push(() => {
    for (const [i, input] of inputs.entries()) input.checked = isOn(i);
  });
  return control;
}

// Any of `names`: `value` has a boolean for each.
export function toggles(figure, label, names, options) {
  const control = { label, names, value: names.map(() => false), ...options };
  return chips(figure, "checkbox", control, Array.from, (i) => control.value[i]);
}

// One of `names`: `value` is that name.
export function choice(figure, label, names, options) {
  const control = { label, names, value: names[0], ...options };
  const read = (checked) => names[checked.indexOf(true)];
  return chips(figure, "radio", control, read, (i) => names[i] === control.value);
}

export function button(figure, label, action) {
  const node = figure.controls.appendChild(html("button", { type: "button" }, label));
  node.onclick = () => figure.changed(action);
  return node;
}
