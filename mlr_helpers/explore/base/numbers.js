export const sum = (v) => v.reduce((total, value) => total + value, 0);
export const mean = (v) => sum(v) / v.length;
export const dot = (u, v) => u.reduce((total, value, i) => total + value * v[i], 0);
export const norm = (v) => Math.sqrt(dot(v, v));
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
export const mix = (from, to, t) => from * (1 - t) + to * t;

// The vector u + kv.
export const plus = (u, v, k = 1) => u.map((value, i) => value + k * v[i]);
export const between = (u, v, t) => u.map((value, i) => mix(value, v[i], t));

// The ends of so many equal steps through a range.
export const sweep = ([from, to], steps) =>
  Array.from({ length: steps + 1 }, (_, i) => mix(from, to, i / steps));

// How many values fall in each of so many equal bins. Those outside the range are left out.
export function histogram(values, [low, high], bins) {
  const counts = Array(bins).fill(0);
  for (const value of values) {
    if (low <= value && value < high) counts[Math.floor((bins * (value - low)) / (high - low))]++;
  }
  return counts;
}

export function centred(v) {
  const centre = mean(v);
  return v.map((value) => value - centre);
}

// The smallest and largest value, moved apart by a share of the distance between them.
export function extent(v, margin = 0.06) {
  const [low, high] = [Math.min(...v), Math.max(...v)];
  const pad = high > low ? margin * (high - low) : 1;
  return [low - pad, high + pad];
}

// How many decimals show a number of this size to so many significant digits.
export const decimals = (size, digits = 3) =>
  size ? clamp(digits - 1 - Math.floor(Math.log10(Math.abs(size))), 0, 20) : digits;

// With a true minus sign, never "−0.00", and a dash for what is no number.
export function fixed(value, places, positive = "") {
  if (!Number.isFinite(value)) return "–";
  const digits = Math.abs(value).toFixed(places);
  return (Number(digits) === 0 ? "" : value < 0 ? "−" : positive) + digits;
}

export const signed = (value, places) => fixed(value, places, "+");
export const percent = (share, places = 0) => `${fixed(100 * share, places)}%`;

// A written number with commas between its thousands, as the book's prose has it.
export const commas = (written) =>
  written.replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
