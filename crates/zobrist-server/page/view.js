// Everything that the page shows follows from a view, and a view is kept whole in the address.

/**
 * @typedef {object} Line
 * @property {string} variant
 * @property {string} fen Where it starts; empty for the usual position.
 * @property {string[]} play Its moves in UCI.
 *
 * @typedef {object} Settings
 * @property {number} ply How many moves of the line are on the board.
 * @property {string} game The id of the game that the line is from, if any.
 * @property {boolean} isFlipped
 * @property {string} sort Which games are listed.
 * @property {Record<string, string>} filters
 *
 * @typedef {Line & Settings} View
 */

const FILTERS = ["player", "color", "since", "until", "rating", "speeds"];

/**
 * @param {string} query
 * @returns {View}
 */
export function fromQuery(query) {
  const parameters = new URLSearchParams(query);
  const get = (/** @type {string} */ name) => parameters.get(name) ?? "";
  const play = get("play").split(",").filter(Boolean);
  return {
    variant: get("variant"),
    fen: get("fen"),
    play,
    ply: /^\d+$/.test(get("ply")) ? Math.min(Number(get("ply")), play.length) : play.length,
    game: get("game"),
    isFlipped: get("side") === "black",
    sort: get("sort"),
    filters: Object.fromEntries(FILTERS.map((name) => [name, get(name)])),
  };
}

/** @param {View} view */
export function toQuery(view) {
  return encode({
    ...lineParameters(view, view.play.length),
    ply: view.ply < view.play.length ? String(view.ply) : "",
    game: view.game,
    side: view.isFlipped ? "black" : "",
    sort: view.sort,
    ...view.filters,
  });
}

/**
 * @param {Line} line
 * @param {number} plies
 */
export function lineParameters({ variant, fen, play }, plies) {
  return { variant, fen, play: play.slice(0, plies).join(",") };
}

/**
 * Leaves out empty values, and keeps lines and FENs readable.
 * @param {Record<string, string>} parameters
 */
export function encode(parameters) {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value));
  return String(query).replaceAll("%2C", ",").replaceAll("%2F", "/");
}

/**
 * The change that a move makes. The line's own next move keeps the rest of it.
 * @param {View} view
 * @param {string} uci
 * @returns {Partial<View>}
 */
export function afterMove({ variant, fen, play, ply, game }, uci) {
  const line = play[ply] === uci ? { play, game } : { play: [...play.slice(0, ply), uci], game: "" };
  return { variant, fen, ...line, ply: ply + 1 };
}

/**
 * The change that shows the end of another line.
 * @param {Line} line
 * @returns {Partial<View>}
 */
export function atEndOf(line) {
  return { ...line, ply: line.play.length, game: "" };
}
