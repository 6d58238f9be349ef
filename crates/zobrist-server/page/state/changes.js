// The ways in which one view leads to the next. The store offers to undo any that loses work.

import { isPasted } from "./storage.js";
import { Tree } from "./tree.js";
import { encode, fromQuery, haveSameStart, listedPosition, treeParameters } from "./view.js";

/** @import { LineAddress, OpenGame, ReadMoves } from "../api/types.js" */
/** @import { View } from "./view.js" */

/**
 * Puts so many plies of a line on the board. The line joins the others.
 * @type {(view: View, line: string[], ply: number) => View}
 */
export function visiting(view, line, ply) {
  const tree = view.tree.with(line);
  return { ...view, tree, play: tree.lineThrough(line), ply };
}

/**
 * Shows the end of a line from elsewhere. It joins the others if it has their start.
 * @type {(view: View, line: LineAddress) => View}
 */
export function following(view, line) {
  const own = withoutGame(view);
  const joined = haveSameStart(own, line) ? own : { ...own, ...line, tree: new Tree(), notes: "" };
  return visiting(joined, line.play, line.play.length);
}

/** @type {(view: View, read: ReadMoves) => View} */
export function withText(view, { variant, fen, play, lines, isContinuation }) {
  const shown = isContinuation ? visiting(view, play, play.length) : following(view, { variant, fen, play });
  return { ...shown, tree: shown.tree.with(...Tree.fromText(lines).lines) };
}

/**
 * Opens a game, and sets the lines aside until it is closed.
 * @type {(view: View, id: string, game: OpenGame) => View}
 */
export function withGame(view, id, { line, ply }) {
  const from = view.game ? view.from : encode({ ...treeParameters(view), notes: view.notes });
  const anchor = view.tab === "games" && !isPasted(id) ? encode({ ...listedPosition(view), tab: "games" }) : "";
  return { ...view, ...line, ply, tree: new Tree([line.play]), game: id, from, anchor, notes: "" };
}

/** @type {(view: View) => View} */
export function withoutGame(view) {
  if (!view.game) return view;
  const { variant, fen, play, ply, tree, notes } = fromQuery(view.from);
  return { ...view, variant, fen, play, ply, tree, notes, game: "", from: "", anchor: "" };
}

/** @type {(view: View) => View} */
export function withoutLastMove(view) {
  const moves = view.play.slice(0, view.ply);
  return visiting({ ...view, tree: view.tree.without(moves) }, moves.slice(0, -1), view.ply - 1);
}

/** @type {(view: View, variant: string) => View} */
export function afresh(view, variant) {
  return { ...view, variant, fen: "", play: [], ply: 0, tree: new Tree(), notes: "", game: "", from: "", anchor: "" };
}

/**
 * A view from the browser's history, with the lines and the notes that have been added since.
 * @type {(view: View, restored: View) => View}
 */
export function returningTo(view, restored) {
  if (!haveSameStart(view, restored) || view.game !== restored.game) return restored;
  const [tree, notes] = [restored.tree.with(...view.tree.lines), view.notes || restored.notes];
  return visiting({ ...restored, tree, notes }, restored.play, restored.ply);
}
