import { bytes, integer, options, text } from "./arguments.js";
import { connect, lazyModule } from "./bridge.js";
import { moveOf } from "./move.js";
import { isVariant } from "./rules.js";
import { wordsOf } from "./view.js";
import code from "./wasm/book.js";

/** @import { Move } from "./move.js" */
/** @import { PositionView } from "./view.js" */

/**
 * @typedef {object} BookEntry
 * @property {Move} move
 * @property {number} weight How often to play it, relative to the position's other moves.
 * @property {number} learn
 */

const module = lazyModule(code);

/** A Polyglot opening book. It gives legal moves only, whatever the bytes hold, and none in a variant. */
export class Book {
  #ask;

  /**
   * Throws a DamagedFileError if the bytes are not a book.
   * @param {Uint8Array | ArrayBuffer} content
   * @param {{ name?: string }} [settings] The name is for errors.
   */
  constructor(content, settings = {}) {
    const name = text("name", options(settings, "name").name ?? "the book");
    const entries = bytes("a book", content);
    // Each book has an instance to itself, whose memory the garbage collector frees with it.
    this.#ask = connect(module, (call) => call("open_book", [name, entries]));
    /** @readonly @type {number} The number of entries. */
    this.size = this.#ask("size", []);
  }

  /** The entries for a position, heaviest first. @param {PositionView} position @returns {BookEntry[]} */
  moves(position) {
    const words = wordsOf(position);
    if (isVariant(words)) return [];
    const found = /** @type {number[][]} */ (this.#ask("book_moves", [words]));
    return found.map(([bits, weight, learn]) => ({ move: moveOf(words, bits), weight, learn }));
  }

  /** The heaviest move. @param {PositionView} position */
  bestMove(position) {
    return this.#move("best_move", position);
  }

  /**
   * A move chosen in proportion to its weight. With a seed, the choice is that of the other languages.
   * @param {PositionView} position
   * @param {{ seed?: number }} [settings]
   */
  randomMove(position, settings = {}) {
    const given = options(settings, "seed").seed ?? Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);
    const seed = integer("seed", given, Number.MAX_SAFE_INTEGER);
    return this.#move("random_move", position, Math.floor(seed / 2 ** 32), seed >>> 0);
  }

  /** @param {string} question @param {PositionView} position @param {number[]} more @returns {Move | null} */
  #move(question, position, ...more) {
    const bits = isVariant(wordsOf(position)) ? null : this.#ask(question, [wordsOf(position), ...more]);
    return bits === null ? null : moveOf(wordsOf(position), bits);
  }
}
