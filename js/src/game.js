import { moveOf, play, playedBits } from "./move.js";
import { UNSET, positionOf, wordsFrom } from "./position.js";
import { playBits, rules as ask } from "./rules.js";
import { PositionView, outcomeOf, setWords, wordsOf } from "./view.js";

/** @import { Words } from "./bridge.js" */
/** @import { AnyMove, Move } from "./move.js" */
/** @import { Rules } from "./position.js" */

/** @type {(start: Words, moves: number[], end: Words) => Game} */
export let gameOf;

/** A start position and the moves played from it. Moves may go on after the rules have ended the game. */
export class Game extends PositionView {
  /** @type {number[]} */
  #moves = [];
  /** @type {Words[]} The start, and the positions after it. A game that was read gets those when it needs them. */
  #positions = [];

  static {
    gameOf = (start, moves, end) => {
      const game = new Game(UNSET);
      game.#positions = [start];
      game.#moves = moves;
      setWords(game, end);
      return game;
    };
  }

  /**
   * @param {string | PositionView} [start] A FEN or a position. The default is the start position.
   * @param {Rules} [rules]
   */
  constructor(start, rules = {}) {
    super();
    if (start === UNSET) return;
    this.#positions.push(wordsFrom(start, rules));
    setWords(this, this.#positions[0]);
  }

  #allPositions() {
    const positions = this.#positions;
    for (let ply = positions.length - 1; ply < this.#moves.length; ply++) {
      positions.push(/** @type {Words} */ (playBits(positions[ply], this.#moves[ply])));
    }
    return positions;
  }

  /** The current position, which later moves leave as it is. */
  get position() {
    return positionOf(wordsOf(this));
  }

  /** The position before the first move. */
  get start() {
    return positionOf(this.#positions[0]);
  }

  /** The number of moves that have been played. */
  get plies() {
    return this.#moves.length;
  }

  /** The moves that have been played. */
  moves() {
    return this.#moves.map((bits) => moveOf(this.#positions[0], bits));
  }

  /** The same in SAN. @returns {string[]} */
  sans() {
    const positions = this.#allPositions();
    return this.#moves.map((bits, ply) => ask("san", [positions[ply], bits]));
  }

  /** The start, and the position after each move. */
  positions() {
    return this.#allPositions().map(positionOf);
  }

  /** Plays a move and returns it, or throws a MoveError and changes nothing. @param {AnyMove} move @returns {Move} */
  push(move) {
    const after = play(wordsOf(this), move);
    const bits = playedBits;
    this.#allPositions().push(after);
    this.#moves.push(bits);
    setWords(this, after);
    return moveOf(after, bits);
  }

  /** Takes back the last move and returns it, if there is one. @returns {Move | undefined} */
  pop() {
    const positions = this.#allPositions();
    const bits = this.#moves.pop();
    if (bits === undefined) return undefined;
    positions.pop();
    setWords(this, positions[positions.length - 1]);
    return moveOf(positions[0], bits);
  }

  /** An independent game with the same moves. */
  clone() {
    return gameOf(this.#positions[0], [...this.#moves], wordsOf(this));
  }

  /** How often the current position has occurred, this time included. @returns {number} */
  repetitions() {
    return ask("repetitions", [this.#positions[0], this.#moves]);
  }

  /** The draw that the position on the board lets a player claim. @returns {"threefold_repetition" | "fifty_moves" | null} */
  drawClaim() {
    return ask("draw_claim", [this.#positions[0], this.#moves]);
  }

  /** How the rules have ended the game without a claim, if they have. */
  outcome() {
    return outcomeOf(ask("game_outcome", [this.#positions[0], this.#moves]));
  }

  /** Whether outcome() has an answer. */
  isGameOver() {
    return this.outcome() !== null;
  }

  toJSON() {
    const moves = this.moves().map((move) => move.uci);
    return { start: this.start.fen(), variant: this.variant, chess960: this.chess960, moves };
  }
}
