// Everything that the page shows follows from a view. The address holds it, with ids for what the browser stores.

import { Tree } from "./tree.js";

/** @import { LineAddress } from "../api/types.js" */

/**
 * @typedef {object} Settings
 * @property {number} ply How many moves of `play` are on the board.
 * @property {Tree} tree The lines that have been played, `play` among them.
 * @property {string} game The id of the open game, if any.
 * @property {string} from The work that the open game has set aside, as a query.
 * @property {string} anchor The position that the list was about when a game was opened from it, as a query.
 * @property {string} notes The id of the typed comments and glyphs, if any.
 * @property {boolean} hasAllOrders
 * @property {boolean} isFlipped
 * @property {string} tab Empty for the moves.
 * @property {string} match What the listed games share with the position; empty for everything.
 * @property {string} pattern
 * @property {boolean} isEitherColor
 * @property {string} sort Empty for the rating.
 * @property {boolean} isReversed
 * @property {number} page Which page of a list is shown, from 1.
 * @property {Record<string, string>} filters
 *
 * @typedef {LineAddress & Settings} View
 */

const TABS = ["games", "patterns", "report", "repertoire"];
const FILTERS = [
  ...["player", "opponent", "color", "exact", "outcome", "result", "since", "until"],
  ...["rating", "maxRating", "speeds", "event", "site", "eco", "tag", "opening", "withoutEvent"],
  ...["opponentRating", "maxOpponentRating", "minPlies", "maxPlies", "playerOnly", "opponentOnly"],
];

/** @type {(query: string) => View} */
export function fromQuery(query) {
  const parameters = new URLSearchParams(query);
  const get = (/** @type {string} */ name) => parameters.get(name) ?? "";
  const number = (/** @type {string} */ name) => (/^\d{1,9}$/.test(get(name)) ? Number(get(name)) : undefined);
  const play = get("play").split(",").filter(Boolean);
  return {
    variant: get("variant"),
    fen: get("fen"),
    play,
    ply: Math.min(number("ply") ?? Infinity, play.length),
    tree: Tree.fromText(get("lines")).with(play),
    game: get("game"),
    from: get("from"),
    anchor: get("anchor"),
    notes: get("notes"),
    hasAllOrders: get("orders") === "1",
    isFlipped: get("side") === "black",
    tab: TABS.includes(get("tab")) ? get("tab") : "",
    match: get("match"),
    pattern: get("pattern"),
    isEitherColor: get("either") === "1",
    sort: get("sort"),
    isReversed: get("reverse") === "1",
    page: number("page") || 1,
    filters: Object.fromEntries(FILTERS.map((name) => [name, get(name)])),
  };
}

/** @param {View} view */
export function toQuery(view) {
  return encode({
    ...treeParameters(view),
    game: view.game,
    from: view.from,
    anchor: view.anchor,
    notes: view.notes,
    orders: view.hasAllOrders ? "1" : "",
    side: view.isFlipped ? "black" : "",
    tab: view.tab,
    match: view.match,
    pattern: view.pattern,
    either: view.isEitherColor ? "1" : "",
    sort: view.sort,
    reverse: view.isReversed ? "1" : "",
    page: view.page > 1 ? String(view.page) : "",
    ...view.filters,
  });
}

/**
 * All the lines, and the place in them.
 * @param {View} view
 */
export function treeParameters({ variant, fen, play, ply, tree }) {
  const { lines } = tree;
  return {
    variant,
    fen,
    play: play.join(","),
    ply: ply < play.length ? String(ply) : "",
    lines: lines.length > 1 || lines[0]?.length > play.length ? tree.toText() : "",
  };
}

/**
 * Only the moves that lead to the board.
 * @param {View} view
 */
export function positionParameters({ variant, fen, play, ply }) {
  return { variant, fen, play: play.slice(0, ply).join(",") };
}

/**
 * The position that the list of games is about. It stays while a game from that list is stepped through.
 * @param {View} view
 */
export const listedPosition = (view) => positionParameters(view.anchor ? fromQuery(view.anchor) : view);

/** @param {View} view */
export const isChess = ({ variant }) => ["", "chess960"].includes(variant);

/** @type {(one: LineAddress, other: LineAddress) => boolean} */
export const haveSameStart = (one, other) => one.variant === other.variant && one.fen === other.fen;

/** @type {(one: View, other: View) => boolean} */
export const haveSameBoard = (one, other) => encode(positionParameters(one)) === encode(positionParameters(other));

/**
 * Leaves out empty values, and keeps lines and FENs readable.
 * @param {Record<string, string>} parameters
 */
export function encode(parameters) {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value));
  return String(query).replaceAll("%2C", ",").replaceAll("%2F", "/");
}
