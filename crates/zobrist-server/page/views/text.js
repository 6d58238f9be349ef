// Writing numbers and results for people.

export const grouped = new Intl.NumberFormat("en").format;
export const percent = new Intl.NumberFormat("en", { style: "percent" }).format;
export const finePercent = new Intl.NumberFormat("en", { style: "percent", minimumFractionDigits: 1 }).format;

/** @type {(count: number, noun?: string) => string} */
export const counted = (count, noun = "game") => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} result */
export const score = (result) => result.replaceAll("1/2", "½").replace("-", "–");

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * No line may end between a move and its number.
 * @param {string} movetext
 */
export const unbroken = (movetext) => movetext.replaceAll(". ", ".\u00a0");
