// Checks of what callers pass, so that WebAssembly is only ever given the types that it expects.

/** @param {unknown} value */
export function shown(value) {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value === "object" && value !== null) return `an object of class ${value.constructor?.name ?? "null"}`;
  return typeof value === "function" ? "a function" : String(value);
}

/** @param {string} name @param {unknown} value */
export function text(name, value) {
  if (typeof value === "string") return value;
  throw new TypeError(`${name} must be a string, not ${shown(value)}`);
}

/** @param {string} name @param {unknown} value @param {number} most */
export function integer(name, value, most) {
  if (typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= most) return value;
  const Kind = typeof value === "number" ? RangeError : TypeError;
  throw new Kind(`${name} must be a whole number from 0 to ${most}, not ${shown(value)}`);
}

/** @param {string} name @param {unknown} value @param {readonly unknown[]} words */
export function indexIn(name, value, words) {
  const index = words.indexOf(value);
  if (index < 0) throw new RangeError(`${shown(value)} is not a ${name}, such as "${words[0]}"`);
  return index;
}

/** @param {string} name @param {unknown} value */
export function bytes(name, value) {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  throw new TypeError(`${name} must be a Uint8Array or an ArrayBuffer, not ${shown(value)}`);
}

/**
 * A misspelt option would otherwise do nothing, and say nothing.
 * @template {object} T
 * @param {T} given
 * @param {(keyof T & string)[]} names
 */
export function options(given, ...names) {
  if (typeof given !== "object" || given === null) throw new TypeError(`expected options, not ${shown(given)}`);
  const unknown = Object.keys(given).find((name) => !names.some((known) => known === name));
  if (unknown === undefined) return given;
  throw new TypeError(`unknown option ${shown(unknown)}; the options are ${names.join(", ")}`);
}

/** A variant's name as it crosses: a flag, and the name unless it is standard chess. @param {unknown} name */
export function variantName(name) {
  return name === undefined || name === null || name === "standard" ? [false] : [true, text("variant", name)];
}
