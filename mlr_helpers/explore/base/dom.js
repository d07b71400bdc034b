// Strings among the children become text nodes, so a column's name is never read as markup.
function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// A name from themes.css, or any CSS colour that is written as a function.
export const paint = (colour) => (colour.includes("(") ? colour : `var(--${colour})`);

const canMix = CSS.supports("color", "color-mix(in srgb,red,red)");

// A share of one colour in another. Safari before 16.2 cannot mix, and gets the greater part.
export function blend(space, colour, share, other) {
  const mixed = `color-mix(in ${space},${paint(colour)} ${Math.round(100 * share)}%,${paint(other)})`;
  return canMix ? mixed : paint(share > 0.5 ? colour : other);
}

// From blue at 0 to gold at 1.
export const shade = (t) => blend("oklab", "gold", t, "blue");
