// The words for squares, colours and pieces, which cross to WebAssembly as their places in these lists.

/** @typedef {"white" | "black"} Color */
/** @typedef {"pawn" | "knight" | "bishop" | "rook" | "queen" | "king"} Role */
/** @typedef {`${"a" | "b" | "c" | "d" | "e" | "f" | "g" | "h"}${1 | 2 | 3 | 4 | 5 | 6 | 7 | 8}`} Square */
/** @typedef {{ color: Color, role: Role }} Piece */
/** @typedef {"1-0" | "0-1" | "1/2-1/2" | "*"} Result */
/** @typedef {"crazyhouse" | "antichess" | "atomic" | "horde" | "kingofthehill" | "racingkings" | "threecheck"} Variant */

/** @type {readonly Color[]} */
export const COLORS = ["white", "black"];

/** @type {readonly Role[]} */
export const ROLES = ["pawn", "knight", "bishop", "rook", "queen", "king"];

/** The 64 squares, from a1 and b1 to h8. */
export const SQUARES = Object.freeze(
  [..."12345678"].flatMap((rank) => [..."abcdefgh"].map((file) => /** @type {Square} */ (file + rank))),
);
