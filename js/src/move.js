// Moves as plain objects. In WebAssembly a move is 16 bits, and each value of those has one object.

import { shown } from "./arguments.js";
import { ROLES, SQUARES } from "./names.js";
import { playBits, rules } from "./rules.js";

/** @import { Words } from "./bridge.js" */
/** @import { Role, Square } from "./names.js" */

/**
 * @typedef {object} Move A frozen object.
 * @property {string} uci
 * @property {Square | null} from A drop and the null move have none.
 * @property {Square | null} to The null move has none. In Chess960, castling goes to the rook's square.
 * @property {Role | null} role The piece that moves or is dropped.
 * @property {Role | null} promotion
 * @property {"normal" | "castling" | "en_passant" | "drop" | "null"} kind
 */

/**
 * @typedef {string | { uci: string } | { from: string, to: string, promotion?: string | null }} AnyMove
 * A Move, a text in SAN, UCI or as people otherwise write it, or two squares. A promotion is a role or its letter.
 */

const CODE = Symbol("code");
/** @typedef {Move & { [CODE]: { table: number, bits: number, target: Square } }} KnownMove */

/** @type {KnownMove[][]} The same bits may mean other things in a variant, and in Chess960. */
const TABLES = [];

/** @param {Words} words */
const tableOf = (words) => 2 * words[0] + words[1];

/** @param {Words} words @param {number} bits @returns {Move} */
export function moveOf(words, bits) {
  return (TABLES[tableOf(words)] ??= new Array(1 << 16))[bits] ?? describe(words, bits);
}

/** @param {Words} words @param {number} bits */
function describe(words, bits) {
  const [kind, uci, role, promotion, from, target] = rules("describe_move", [words, bits]);
  const isNull = kind === "null";
  const move = {
    uci,
    from: isNull || kind === "drop" ? null : SQUARES[from],
    to: isNull ? null : uci.slice(2, 4),
    role: isNull ? null : ROLES[role],
    promotion: ROLES[promotion] ?? null,
    kind,
  };
  const value = { table: tableOf(words), bits, target: SQUARES[target] };
  const known = /** @type {KnownMove} */ (Object.freeze(Object.defineProperty(move, CODE, { value })));
  TABLES[value.table][bits] = known;
  return known;
}

/** Where a piece may be let go to make a move: for castling, also on the rook. @param {Move} move */
export function targetsOf(move) {
  return new Set([/** @type {Square} */ (move.to), /** @type {KnownMove} */ (move)[CODE].target]);
}

/** The bits that a Move was made from, if it was for a position of this kind. @param {Words} words @param {any} move */
export function knownBits(words, move) {
  const code = move?.[CODE];
  return code?.table === tableOf(words) ? /** @type {number} */ (code.bits) : null;
}

/** @param {any} move */
function textOf(move) {
  if (typeof move === "string") return move;
  if (typeof move?.from === "string" && typeof move.to === "string") {
    const promotion = move.promotion ?? "";
    return move.from + move.to + (promotion === "knight" ? "n" : ROLES.includes(promotion) ? promotion[0] : promotion);
  }
  if (typeof move?.uci === "string") return move.uci;
  throw new TypeError(`a move must be a string, a Move or { from, to }, not ${shown(move)}`);
}

/** @param {Words} words @param {AnyMove} move @returns {number | null} */
export function findBits(words, move) {
  const bits = knownBits(words, move);
  return bits !== null && rules("is_legal", [words, bits]) ? bits : rules("parse_move", [words, textOf(move)]);
}

/** As findBits, but it throws the reason. @param {Words} words @param {AnyMove} move @returns {number} */
export function bitsOf(words, move) {
  return findBits(words, move) ?? rules("explain_move", [words, textOf(move)]);
}

/** The bits that play() has last played. Returning a pair would cost a third of its time. */
export let playedBits = 0;

/** @param {Words} words @param {AnyMove} move @returns {Words} The position after a move. */
export function play(words, move) {
  const known = knownBits(words, move);
  const after = known === null ? null : playBits(words, known);
  playedBits = known !== null && after ? known : bitsOf(words, move);
  return after ?? /** @type {Words} */ (playBits(words, playedBits));
}
