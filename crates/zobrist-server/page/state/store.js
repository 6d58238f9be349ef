// Holds the page's one view, and keeps the address and the browser's history in step with it.

import { showError } from "../views/dom.js";
import { returningTo } from "./changes.js";
import { fromQuery, haveSameBoard, toQuery } from "./view.js";

/** @import { View } from "./view.js" */

/**
 * The server takes 32 KiB for an address and its headers, and 1,000 lines.
 * @param {View} next
 */
const fits = (next) => toQuery(next).length <= 28_000 && next.tree.lines.length <= 1000;

let view = fromQuery(location.search);
let listener = () => {};

export const current = () => view;

/** @param {() => void} draw */
export function onChange(draw) {
  listener = draw;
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
 * As `go`, but shows the page that the view names, even of another list.
 * @param {View} next
 */
export const goKeepingPage = (next) => set(next, "pushState");

/**
 * Whether what was drawn for a view is still about the position on the board.
 * @param {View} drawn
 */
export const isOnBoard = (drawn) => haveSameBoard(drawn, view);

/**
 * Only a list about the position is another one after a move.
 * @param {Partial<View>} change
 */
function turned(change) {
  const next = { ...view, ...change };
  const question = (/** @type {View} */ { tab, match, pattern, isEitherColor, sort, isReversed, filters }) =>
    JSON.stringify([tab, match, pattern, isEitherColor, sort, isReversed, filters]);
  const followsBoard = next.tab === "games" && next.match !== "any";
  const isSameList = question(next) === question(view) && (!followsBoard || haveSameBoard(next, view));
  return isSameList ? next : { ...next, page: 1 };
}

/** @type {(next: View, record: "pushState" | "replaceState") => void} */
function set(next, record) {
  const query = toQuery(next);
  if (!fits(next) && query.length > toQuery(view).length) {
    return showError("The address has no room for more moves. Save these lines, and clear them.");
  }
  const isNew = query !== toQuery(view);
  view = next;
  listener();
  history[isNew ? record : "replaceState"](null, "", query ? `?${query}` : location.pathname);
}

window.onpopstate = () => {
  const restored = fromQuery(location.search);
  const joined = returningTo(view, restored);
  set(fits(joined) ? joined : restored, "replaceState");
};
