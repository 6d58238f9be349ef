// The tree of moves. The view holds one of bare moves, and the notation draws one that has their steps.

/** @import { Step } from "../api/types.js" */

/**
 * @typedef {object} Node
 * @property {string} uci
 * @property {Node | undefined} parent
 * @property {Node[]} children The main move comes first.
 * @property {Step} [step] Its notation and notes, once the server has given them.
 * @property {boolean} [isFromGame]
 */

/** @type {(one: string[], other: string[]) => number} */
function sharedPlies(one, other) {
  const parting = one.findIndex((move, ply) => move !== other[ply]);
  return parting < 0 ? one.length : parting;
}

/** @type {(line: string[], moves: string[]) => boolean} */
export const beginsWith = (line, moves) => sharedPlies(moves, line) === moves.length;

/** A tree is not changed once it is made, so views may share it. */
export class Tree {
  /** @type {Node[]} */
  firstMoves = [];

  /** @param {string[][]} lines */
  constructor(lines = []) {
    for (const line of lines) {
      let node;
      for (const uci of line) node = this.#child(node, uci);
    }
  }

  /**
   * A number starts a line with so many plies of the one before: `e2e4,e7e5,1,c7c5`.
   * @param {string} text
   */
  static fromText(text) {
    /** @type {string[][]} */
    const lines = [[]];
    for (const word of text.split(",").filter(Boolean)) {
      const last = lines[lines.length - 1];
      // `0000` is the null move.
      if (/^(0|[1-9]\d*)$/.test(word)) lines.push(last.slice(0, Number(word)));
      else last.push(word);
    }
    return new Tree(lines);
  }

  /**
   * The moves of the open game, and those that have been played besides.
   * @type {(ofGame: Step[], played: Step[]) => Tree}
   */
  static fromSteps(ofGame, played) {
    const tree = new Tree();
    /** @type {Node[]} */
    const path = [];
    for (const [index, step] of [...ofGame, ...played].entries()) {
      const node = (path[step.ply - 1] = tree.#child(path[step.ply - 2], step.uci));
      node.isFromGame ??= index < ofGame.length;
      // A variation may begin with the very move that it replaces.
      const known = node.step;
      node.step = known ? { ...known, comments: [...known.comments, ...step.preface, ...step.comments] } : step;
    }
    return tree;
  }

  /** @type {(parent: Node | undefined, uci: string) => Node} */
  #child(parent, uci) {
    const siblings = this.after(parent);
    const known = siblings.find((node) => node.uci === uci);
    return known ?? siblings[siblings.push({ uci, parent, children: [] }) - 1];
  }

  /** The moves from the start to each leaf, the main line first. */
  get lines() {
    const lines = [];
    const waiting = this.firstMoves.toReversed();
    for (let node = waiting.pop(); node; node = waiting.pop()) {
      if (node.children.length === 0) lines.push(movesTo(node));
      waiting.push(...node.children.toReversed());
    }
    return lines;
  }

  toText() {
    const words = this.lines.flatMap((line, index, lines) => {
      const kept = index > 0 ? sharedPlies(line, lines[index - 1]) : 0;
      return index > 0 ? [kept, ...line.slice(kept)] : line;
    });
    return words.join(",");
  }

  /** @param {string[][]} lines */
  with(...lines) {
    return new Tree([...this.lines, ...lines]);
  }

  /** @param {string[]} main */
  withMainLine(main) {
    return new Tree([main, ...this.lines]);
  }

  /**
   * Drops the last of some moves, and all that follows it.
   * @param {string[]} moves
   */
  without(moves) {
    return new Tree(this.lines.map((line) => (beginsWith(line, moves) ? moves.slice(0, -1) : line)));
  }

  /** @param {Node | undefined} node */
  after(node) {
    return node?.children ?? this.firstMoves;
  }

  /**
   * The last of some moves, if the tree has them all.
   * @param {string[]} moves
   */
  find(moves) {
    /** @type {Node | undefined} */
    let node;
    for (const uci of moves) {
      node = this.after(node).find((child) => child.uci === uci);
      if (!node) break;
    }
    return node;
  }

  /**
   * Some moves, and the main ones from there on.
   * @param {string[]} moves
   */
  lineThrough(moves) {
    return this.lines.find((line) => beginsWith(line, moves)) ?? moves;
  }
}

/** @param {Node} node */
export function movesTo(node) {
  const moves = [];
  for (let at = /** @type {Node | undefined} */ (node); at; at = at.parent) moves.push(at.uci);
  return moves.reverse();
}
