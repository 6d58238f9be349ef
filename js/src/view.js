import { indexIn, shown } from "./arguments.js";
import { bitsOf, findBits, moveOf, targetsOf } from "./move.js";
import { COLORS, ROLES, SQUARES } from "./names.js";
import { isVariant, rules } from "./rules.js";

/** @import { Words } from "./bridge.js" */
/** @import { AnyMove, Move } from "./move.js" */
/** @import { Color, Piece, Result, Role, Square, Variant } from "./names.js" */

/**
 * @typedef {object} Outcome How a game has ended.
 * @property {"checkmate" | "stalemate" | "insufficient_material" | "seventyfive_moves" | "fivefold_repetition" | "variant_win" | "variant_draw"} termination
 * @property {Color | null} winner
 * @property {Result} result
 * @property {string} description As in "checkmate, White wins".
 */

/** @type {(view: PositionView) => Words} */
export let wordsOf;
/** @type {(view: PositionView, words: Words) => void} */
export let setWords;

/** @param {[Outcome["termination"], number | null, string] | null} answer @returns {Outcome | null} */
export function outcomeOf(answer) {
  if (!answer) return null;
  const [termination, side, description] = answer;
  const winner = side === null ? null : COLORS[side];
  return { termination, winner, result: side === null ? "1/2-1/2" : side ? "0-1" : "1-0", description };
}

/**
 * What Position and Game have in common: all that can be asked of the position on the board.
 * A method that takes a move throws a MoveError if it cannot be played, except isLegal.
 */
export class PositionView {
  /** @type {Words} */
  #words = [];

  static {
    wordsOf = (view) => {
      if (typeof view === "object" && view !== null && #words in view && view.#words.length > 0) return view.#words;
      throw new TypeError(`expected a Position or a Game, not ${shown(view)}`);
    };
    setWords = (view, words) => void (view.#words = words);
  }

  /** The 64-bit Zobrist key in 16 hex digits. It is equal for positions that repeat each other. @returns {string} */
  get key() {
    return rules("key", [this.#words]);
  }

  /** The key in Polyglot books. A variant has none, nor the next two. @returns {string | null} */
  get polyglotKey() {
    return isVariant(this.#words) ? null : rules("polyglot_key", [this.#words]);
  }

  /** The key of the pawn structure. @returns {string | null} */
  get pawnKey() {
    return isVariant(this.#words) ? null : rules("pawn_key", [this.#words]);
  }

  /** The key of how many pieces of each kind each side has. @returns {string | null} */
  get materialKey() {
    return isVariant(this.#words) ? null : rules("material_key", [this.#words]);
  }

  /** It is null for standard chess and Chess960. @returns {Variant | null} */
  get variant() {
    return isVariant(this.#words) ? rules("variant", [this.#words]) : null;
  }

  /** Whether castling follows Chess960. @returns {boolean} */
  get chess960() {
    return this.#words[1] === 1;
  }

  /** The side to move. @returns {Color} */
  get turn() {
    return COLORS[rules("turn", [this.#words])];
  }

  /** The plies since the last capture or pawn move. @returns {number} */
  get halfmoveClock() {
    return rules("halfmove_clock", [this.#words]);
  }

  /** The move number, from 1. @returns {number} */
  get fullmoveNumber() {
    return rules("fullmove_number", [this.#words]);
  }

  /** Where a pawn would land by capturing en passant, if that is legal. @returns {Square | null} */
  get enPassant() {
    return SQUARES[rules("en_passant", [this.#words])] ?? null;
  }

  /** The rooks that may still castle. @returns {Square[]} */
  get castlingRooks() {
    return rules("castling_rooks", [this.#words]).map((/** @type {number} */ square) => SQUARES[square]);
  }

  /** The FEN, with an en passant square only if the capture is legal. @returns {string} */
  fen() {
    return rules("fen", [this.#words]);
  }

  /** @param {Square} square @returns {Piece | null} */
  pieceAt(square) {
    const piece = rules("piece_at", [this.#words, indexIn("square", square, SQUARES)]);
    return piece && { color: COLORS[piece[0]], role: ROLES[piece[1]] };
  }

  /** The piece on each square that has one. @returns {Map<Square, Piece>} */
  pieces() {
    const all = new Map();
    for (const square of SQUARES) {
      const piece = this.pieceAt(square);
      if (piece) all.set(square, piece);
    }
    return all;
  }

  /** What a side can drop in crazyhouse. @param {Color} color @returns {Record<Exclude<Role, "king">, number>} */
  pocket(color) {
    const side = indexIn("colour", color, COLORS);
    const counts = isVariant(this.#words) ? rules("pocket", [this.#words, side]) : [0, 0, 0, 0, 0];
    const [pawn, knight, bishop, rook, queen] = counts;
    return { pawn, knight, bishop, rook, queen };
  }

  /** The checks that a side has given in three-check. @param {Color} color @returns {number} */
  checksGiven(color) {
    const side = indexIn("colour", color, COLORS);
    return isVariant(this.#words) ? rules("checks_given", [this.#words, side]) : 0;
  }

  /** @returns {Move[]} */
  legalMoves() {
    const words = this.#words;
    return rules("legal_moves", [words]).map((/** @type {number} */ bits) => moveOf(words, bits));
  }

  /** Where each piece may go, as chessground's `movable.dests` takes it. @returns {Map<Square, Square[]>} */
  dests() {
    const all = new Map();
    for (const move of this.legalMoves()) {
      if (move.from) all.set(move.from, [...new Set([...(all.get(move.from) ?? []), ...targetsOf(move)])]);
    }
    return all;
  }

  /** The null move is not legal, though it can be played. @param {AnyMove} move @returns {boolean} */
  isLegal(move) {
    const bits = findBits(this.#words, move);
    return bits !== null && rules("is_legal", [this.#words, bits]);
  }

  /** @param {AnyMove} move @returns {Move} */
  parseMove(move) {
    return moveOf(this.#words, bitsOf(this.#words, move));
  }

  /** A move in Standard Algebraic Notation. @param {AnyMove} move @returns {string} */
  san(move) {
    return rules("san", [this.#words, bitsOf(this.#words, move)]);
  }

  /** @param {AnyMove} move @returns {boolean} */
  isCapture(move) {
    return rules("is_capture", [this.#words, bitsOf(this.#words, move)]);
  }

  /** @returns {boolean} */
  isCheck() {
    return rules("is_check", [this.#words]);
  }

  /** @returns {boolean} */
  isCheckmate() {
    return rules("is_checkmate", [this.#words]);
  }

  /** @returns {boolean} */
  isStalemate() {
    return rules("is_stalemate", [this.#words]);
  }

  /** Whether a side cannot win, even with the other's help. @param {Color} color @returns {boolean} */
  hasInsufficientMaterial(color) {
    return rules("has_insufficient_material", [this.#words, indexIn("colour", color, COLORS)]);
  }

  /** How the rules have ended the game, if they have. Only a Game sees repetition. @returns {Outcome | null} */
  outcome() {
    return outcomeOf(rules("outcome", [this.#words]));
  }

  /** Whether the repetition rule counts the two as one position. @param {PositionView} other @returns {boolean} */
  repeats(other) {
    return isVariant(this.#words) === isVariant(wordsOf(other)) && rules("repeats", [this.#words, wordsOf(other)]);
  }

  toString() {
    return this.fen();
  }
}
