// Holds the page's one view, and keeps the address and the browser's history in step with it.
// Every change passes through here, so none can take the user's work without saying so.

import { showError, showNotice } from "../views/messages.js";
import { returningTo } from "./changes.js";
import { loss } from "./losses.js";
import { fromQuery, haveSameBoard, isChess, listedPosition, toQuery } from "./view.js";

/** @import { View } from "./view.js" */

/**
 * The server takes 32 KiB for an address and its headers, and 1,000 lines.
 * @param {View} next
 */
const fits = (next) => toQuery(next).length <= 28_000 && next.tree.lines.length <= 1000;

let view = withFittingTab(fromQuery(location.search));
let listener = () => {};
let hasTriedMoves = false;

export const current = () => view;

/** @param {() => void} draw */
export function onChange(draw) {
  listener = draw;
}

/**
 * Tells whether the open game has been given moves that it lacks.
 * @param {boolean} has
 */
export function noteTriedMoves(has) {
  hasTriedMoves = has;
}

/**
 * Makes a change that the browser's Back undoes. Another list starts at its first page.
 * @param {Partial<View>} change
 */
export const go = (change) => set(turned(change), "pushState");

/**
 * Makes a change too small for the history, such as a step along a line.
 * @param {Partial<View>} change
 */
export const step = (change) => set(turned(change), "replaceState");

/**
 * Whether what was drawn for a view is still about the position on the board.
 * @param {View} drawn
 */
export const isOnBoard = (drawn) => haveSameBoard(drawn, view);

/** @param {View} next */
function withFittingTab(next) {
  return !isChess(next) && ["patterns", "repertoire"].includes(next.tab) ? { ...next, tab: "" } : next;
}

/** @param {View} shown */
function question(shown) {
  const { variant, tab, match, pattern, isEitherColor, sort, isReversed, filters } = shown;
  const position = tab === "games" && match !== "any" && listedPosition(shown);
  return JSON.stringify([variant, tab, match, pattern, isEitherColor, sort, isReversed, filters, position]);
}

/** @param {Partial<View>} change */
function turned(change) {
  const next = withFittingTab({ ...view, ...change });
  if (next.tab !== "games") next.anchor = "";
  if (!haveSameBoard(next, view)) next.hasAllOrders = false;
  return question(next) === question(view) ? next : { ...next, page: 1 };
}

/** @type {(next: View, record: "pushState" | "replaceState") => void} */
function set(next, record) {
  const [before, query] = [view, toQuery(next)];
  if (!fits(next) && query.length > toQuery(before).length) {
    return showError(new Error("The address has no room for more moves. Save these lines, and clear them."));
  }
  const lost = loss(before, next, hasTriedMoves);
  if (lost) showNotice(lost, () => set(before, "pushState"));
  hasTriedMoves &&= next.game === before.game;
  view = next;
  listener();
  history[query === toQuery(before) ? "replaceState" : record](null, "", query ? `?${query}` : location.pathname);
}

window.onpopstate = () => {
  const restored = withFittingTab(fromQuery(location.search));
  const joined = returningTo(view, restored);
  set(fits(joined) ? joined : restored, "replaceState");
};
