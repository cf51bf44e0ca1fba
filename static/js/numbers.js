// Numbers as a reader wants them: exact where they are short, and otherwise known to be rounded.

/** The value without its rounding error. @param {number} value */
export function tidy(value) {
  return Number(value.toPrecision(12)) + 0
}

/** @param {number} value */
export function rounded(value) {
  const clean = tidy(value)
  const size = Math.abs(clean)
  if (size >= 1e6) return Number(clean.toPrecision(3))
  if (Number(clean.toFixed(4)) === clean && Number(clean.toPrecision(6)) === clean) return clean
  if (size >= 100) return Number(clean.toFixed(size >= 1e4 ? 0 : 1))
  return Number(size >= 0.01 ? clean.toFixed(3) : clean.toPrecision(2))
}

/** Whether it is printed exactly. @param {number} value */
export function isShort(value) {
  return rounded(value) === tidy(value)
}

/** As a number field takes it. @param {number} value */
export function typed(value) {
  const size = Math.abs(value)
  return size >= 1e6 || (size > 0 && size < 1e-4) ? value.toExponential().replace("+", "") : String(value)
}

/** With a true minus sign. @param {number} value */
export function printed(value) {
  return typed(value).replaceAll("-", "−")
}

/** @param {number} value */
export function short(value) {
  return printed(rounded(value))
}

/** For a table's cell: after ≈ if it is rounded. @param {number} value */
export function marked(value) {
  return `${isShort(value) ? "" : "≈"}${short(value)}`
}

/** In brackets if negative, for use after a sign. @param {number} value */
export function factor(value) {
  return rounded(value) < 0 ? `(${short(value)})` : short(value)
}

/** The sign that is honest for a line that prints these values. @param {number[]} values */
export function equals(...values) {
  return values.every(isShort) ? "=" : "≈"
}

/** Such as "b = 0.2", or "b ≈ 0.333". @param {string} symbol @param {number} value */
export function stated(symbol, value) {
  return `${symbol} ${equals(value)} ${short(value)}`
}

/** @param {number | null} value @param {number} digits */
export function fixed(value, digits) {
  if (value === null || !Number.isFinite(value)) return "undefined"
  return Math.abs(value) >= 1e5
    ? short(value)
    : value
        .toFixed(digits)
        .replace(/^-(?=[0.]+$)/, "")
        .replace("-", "−")
}

/** Never 100% or 0% unless it is. @param {number} part @param {number} whole */
export function percent(part, whole) {
  if (!whole) return "undefined"
  const share = Math.round((100 * part) / whole)
  return `${part > 0 && part < whole ? Math.min(99, Math.max(1, share)) : share}%`
}

/** With commas between the thousands. Intl would delay the first picture. @param {number} count a whole number */
export function grouped(count) {
  return count < 1e21 ? String(count).replace(/\B(?=(\d{3})+$)/g, ",") : count.toLocaleString("en")
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`
}

/** The first of 1, 2, 5, 10, 20… times a power of ten that is at least `value`. @param {number} value */
export function niceAbove(value) {
  const power = 10 ** Math.floor(Math.log10(value))
  return tidy(power * ([1, 2, 5].find((step) => power * step >= value * (1 - 1e-9)) ?? 10))
}

/** To the place of the `digits`th digit of `size`. @param {number} value @param {number} size @param {number} digits */
export function roundedLike(value, size, digits) {
  const step = 10 ** (Math.floor(Math.log10(size || 1)) + 1 - digits)
  return tidy(Math.round(value / step) * step)
}

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.min(high, Math.max(low, value))
}

/** The largest absolute value, or 0 of none. @param {Iterable<number>} values */
export function largestSize(values) {
  let largest = 0
  for (const value of values) if (Math.abs(value) > largest) largest = Math.abs(value)
  return largest
}

/** At most `most` evenly spaced places among `count`. @param {number} count @param {number} most */
export function evenly(count, most) {
  const kept = Math.min(count, most)
  return Array.from({ length: kept }, (_, at) => Math.floor((at * count) / kept))
}

/** A user's name for something, cut to fit. @param {string} name */
export function clipped(name, most = 40) {
  return [...name].length > most ? `${[...name].slice(0, most - 1).join("")}…` : name
}

/** @param {number} power a whole number */
export const superscript = (power) => String(power).replace(/./g, (sign) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(sign)] ?? "⁻")
