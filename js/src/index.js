// The rules. "zobrist/pgn" and "zobrist/book" have the rest, so that a page downloads only what it needs.

export * from "./errors.js";
export { Game } from "./game.js";
export { SQUARES } from "./names.js";
export { Position, perft } from "./position.js";
export { PositionView } from "./view.js";

/** @typedef {import("./move.js").AnyMove} AnyMove */
/** @typedef {import("./move.js").Move} Move */
/** @typedef {import("./names.js").Color} Color */
/** @typedef {import("./names.js").Piece} Piece */
/** @typedef {import("./names.js").Result} Result */
/** @typedef {import("./names.js").Role} Role */
/** @typedef {import("./names.js").Square} Square */
/** @typedef {import("./names.js").Variant} Variant */
/** @typedef {import("./position.js").Rules} Rules */
/** @typedef {import("./view.js").Outcome} Outcome */
