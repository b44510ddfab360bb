// A slider's position as text, and back.

import { clamp, nearestIn } from "./dom.js";

export function spell({ labels, start, step, base, percent, decimals }, position) {
  if (labels) return labels[position];
  const number = start + position * step;
  if (base) {
    const value = Number((base ** number).toPrecision(3));
    return value < 1e-4 || value >= 1e6 ? value.toExponential() : String(value);
  }
  const text = (percent ? 100 * number : number).toFixed(decimals).replace(/^-(?=[0.]*$)/, "");
  return percent ? `${text}%` : text;
}

/** Takes 0,5 and 1,000, a typographic minus and full-width digits. NaN if it is no number. */
function numberIn(text) {
  const plain = text
    .normalize("NFKC")
    .replace("−", "-")
    .replace(/[\s%°]/g, "");
  const grouped = /^-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(plain);
  return plain ? Number(grouped ? plain.replaceAll(",", "") : plain.replace(",", ".")) : Number.NaN;
}

/** The position nearest to what was typed, or null if that means nothing here. */
export function parse({ labels, start, step, count, base, percent }, text) {
  const named = labels?.findIndex((label) => label.toLowerCase() === text.trim().toLowerCase());
  if (named >= 0) return named;
  let number = numberIn(text);
  if (Number.isNaN(number)) return null;
  if (percent && (/[%％]/.test(text) || Math.abs(number) >= 1)) number /= 100;
  if (labels) {
    const numbers = labels.map((label) => numberIn(label) / (percent ? 100 : 1));
    return numbers.every(Number.isNaN) ? null : nearestIn(numbers, number);
  }
  if (base) number = Math.log(Math.max(number, 0)) / Math.log(base);
  return clamp(Math.round((number - start) / step), 0, count - 1);
}
