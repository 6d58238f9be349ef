// Moving about in the tree that was last drawn.

import { visiting } from "./changes.js";
import { current, go, isOnBoard, step } from "./store.js";
import { Tree, movesTo } from "./tree.js";
import { haveSameStart } from "./view.js";

/** @import { Node } from "./tree.js" */
/** @import { View } from "./view.js" */

let drawn = { view: current(), tree: new Tree(), comments: /** @type {string[]} */ ([]) };

/** @type {(view: View, tree: Tree, comments: string[]) => void} */
export function walkIn(view, tree, comments) {
  drawn = { view, tree, comments };
}

/** @param {View} view */
const isTreeOf = (view) => haveSameStart(view, drawn.view) && view.game === drawn.view.game;

/**
 * The notes that are on show after some moves of a view.
 * @type {(view: View, moves: string[]) => { glyphs?: number[], comments: string[] } | undefined}
 */
export function notesShown(view, moves) {
  if (!isTreeOf(view)) return undefined;
  const shown = drawn.tree.find(moves)?.step;
  return moves.length === 0 ? { comments: drawn.comments } : shown && { glyphs: shown.glyphs, comments: shown.comments };
}

/**
 * Plays a move that was offered for a view, unless the board has changed since.
 * @type {(offeredFor: View, uci: string) => void}
 */
export function play(offeredFor, uci) {
  if (!isOnBoard(offeredFor)) return;
  const view = current();
  const moves = [...view.play.slice(0, view.ply), uci];
  if (view.play[view.ply] === uci) go({ ply: moves.length });
  else go(visiting(view, isTreeOf(view) ? drawn.tree.lineThrough(moves) : moves, moves.length));
}

/** @param {number} ply */
export function stepTo(ply) {
  const within = Math.max(0, Math.min(current().play.length, ply));
  if (within !== current().ply) step({ ply: within });
}

/** @param {Node} node */
export function visit(node) {
  const moves = movesTo(node);
  if (isTreeOf(current())) go(visiting(current(), drawn.tree.lineThrough(moves), moves.length));
}

/**
 * Goes to the next or the previous alternative to the last move, or else to the nearest move
 * before it that has any.
 * @param {1 | -1} direction
 */
export function switchLine(direction) {
  const { play: moves, ply } = current();
  let node = drawn.tree.find(moves.slice(0, ply));
  while (node && drawn.tree.after(node.parent).length < 2) node = node.parent;
  if (!node) return;
  const siblings = drawn.tree.after(node.parent);
  visit(siblings[(siblings.indexOf(node) + direction + siblings.length) % siblings.length]);
}
