// The moves on show as one tree: the open game's, and those that have been played besides.

/** @import { Step } from "./api.js" */

/**
 * @typedef {object} Node
 * @property {Step} step
 * @property {Node | undefined} parent
 * @property {Node[]} children The main move first.
 * @property {boolean} isFromGame
 */

export class Tree {
  /** @type {Node[]} */
  firstMoves = [];

  /**
   * @param {Step[]} ofGame
   * @param {Step[]} played
   */
  constructor(ofGame, played) {
    this.#add(ofGame, true);
    this.#add(played, false);
  }

  /** @type {(steps: Step[], isFromGame: boolean) => void} */
  #add(steps, isFromGame) {
    /** @type {Node[]} */
    const path = [];
    for (const step of steps) {
      const parent = path[step.ply - 2];
      const siblings = this.after(parent);
      const twin = siblings.find((node) => node.step.uci === step.uci);
      const node = twin ?? { step, parent, children: [], isFromGame };
      // A variation may begin with the very move that it replaces.
      if (twin) {
        const comments = [twin.step.comments, step.preface, step.comments].flatMap((some) => some ?? []);
        twin.step = { ...twin.step, comments };
      } else {
        siblings.push(node);
      }
      path[step.ply - 1] = node;
    }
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
      node = this.after(node).find(({ step }) => step.uci === uci);
      if (!node) break;
    }
    return node;
  }
}

/**
 * The moves that lead to a node, and the main ones from there on.
 * @param {Node} node
 */
export function lineOf(node) {
  let last = node;
  while (last.children.length > 0) last = last.children[0];
  const moves = [];
  for (let at = /** @type {Node | undefined} */ (last); at; at = at.parent) moves.push(at.step.uci);
  return moves.reverse();
}
