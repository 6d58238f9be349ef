import { integer, options, shown, text, variantName } from "./arguments.js";
import { play } from "./move.js";
import { rules as ask, standard, variants } from "./rules.js";
import { PositionView, setWords, wordsOf } from "./view.js";

/** @import { Words } from "./bridge.js" */
/** @import { AnyMove } from "./move.js" */
/** @import { Variant } from "./names.js" */

/**
 * @typedef {object} Rules
 * @property {Variant | "standard" | null} [variant]
 * @property {boolean} [chess960] A full starting array, or rights written as files, get it anyway where they need it.
 * @property {(message: string) => void} [onWarning] Hears of lost castling rights, in place of `console.warn`.
 */

/** Deeper than any count could finish, and shallow enough for the stack. */
const DEEPEST_PERFT = 64;

/** Takes the place of a FEN to make an object whose position is then set. @type {any} */
export const UNSET = Symbol("unset");

/** @param {string | PositionView | undefined} start @param {Rules} given @returns {Words} */
export function wordsFrom(start, given) {
  const { variant, chess960, onWarning = console.warn } = options(given, "variant", "chess960", "onWarning");
  if (typeof onWarning !== "function") throw new TypeError(`onWarning must be a function, not ${shown(onWarning)}`);
  if (start instanceof PositionView) {
    if (variant === undefined && chess960 === undefined) return wordsOf(start);
    return wordsFrom(start.fen(), { variant: start.variant, chess960: start.chess960, ...given });
  }
  const fen = start === undefined ? [false] : [true, text("a FEN", start)];
  const [isNamed, name] = variantName(variant);
  const [words, warning] = isNamed
    ? variants("read_fen", [Boolean(chess960), ...fen, name])
    : standard("read_fen", [Boolean(chess960), ...fen]);
  if (warning !== null) onWarning(warning);
  return words;
}

/** @param {Words} words */
export function positionOf(words) {
  const position = new Position(UNSET);
  setWords(position, words);
  return position;
}

/** A legal position, which never changes. */
export class Position extends PositionView {
  /**
   * Throws an InvalidPositionError for a FEN that is unreadable or illegal.
   * @param {string | PositionView} [fen] The default is the start position.
   * @param {Rules} [rules]
   */
  constructor(fen, rules = {}) {
    super();
    if (fen !== UNSET) setWords(this, wordsFrom(fen, rules));
  }

  /** The Chess960 start position with this number, from 0 to 959. @param {number} number */
  static chess960Start(number) {
    return positionOf(standard("chess960_start", [integer("a Chess960 number", number, 959)]));
  }

  /** The position after a move. @param {AnyMove} move */
  play(move) {
    return positionOf(play(wordsOf(this), move));
  }

  /** Whether the two have the same FEN and the same rules. @param {PositionView} other @returns {boolean} */
  equals(other) {
    return this.repeats(other) && ask("equals", [wordsOf(this), wordsOf(other)]);
  }

  toJSON() {
    return this.fen();
  }
}

/**
 * Counts the lines of so many plies.
 * @param {string | PositionView | undefined} fen
 * @param {number} depth
 * @param {Rules} [rules]
 * @returns {number}
 */
export function perft(fen, depth, rules = {}) {
  return ask("perft", [wordsFrom(fen, rules), integer("depth", depth, DEEPEST_PERFT)]);
}
