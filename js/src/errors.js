/** The base of this package's errors. An argument of the wrong type or range throws JavaScript's own. */
export class ZobristError extends Error {
  name = "ZobristError";
}

/** A FEN is unreadable, or breaks the rules. */
export class InvalidPositionError extends ZobristError {
  name = "InvalidPositionError";
}

/** The base of the errors about a move. */
export class MoveError extends ZobristError {
  name = "MoveError";
  /** @type {string[]} Legal moves that come close, in SAN. */
  suggestions = [];
}

/** A text is not a move in any notation. */
export class InvalidMoveError extends MoveError {
  name = "InvalidMoveError";
}

/** A move cannot be played in the position. */
export class IllegalMoveError extends MoveError {
  name = "IllegalMoveError";
}

/** A text fits more than one legal move. */
export class AmbiguousMoveError extends MoveError {
  name = "AmbiguousMoveError";
}

/** A text is not PGN, or holds a bad game. */
export class PgnError extends ZobristError {
  name = "PgnError";
  /** @type {number | null} The line of a bad game's fault, from 1. */
  line = null;
  /** @type {number | null} A bad game's place among all the games, from 1. */
  number = null;
  /** @type {import("./names.js").Variant | null} The variant, if that is all that is wrong with a game. */
  variant = null;
}

/** A text is not a query in the pattern language. */
export class PatternError extends ZobristError {
  name = "PatternError";
}

/** A book is damaged, or is something else altogether. */
export class DamagedFileError extends ZobristError {
  name = "DamagedFileError";
}
