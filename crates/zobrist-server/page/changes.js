// The ways in which one view leads to the next. None loses a line, unless that is its purpose.

import { fromText, lineThrough, withLine, withoutMove } from "./lines.js";
import { encode, fromQuery, haveSameStart, treeParameters } from "./view.js";

/** @import { Game, ReadText } from "./api.js" */
/** @import { Line, View } from "./view.js" */

/**
 * Puts so many plies of a line on the board. The line joins the others.
 * @type {(view: View, line: string[], ply: number) => View}
 */
export function visiting(view, line, ply) {
  const lines = withLine(view.lines, line);
  return { ...view, lines, play: lineThrough(lines, line), ply };
}

/**
 * Shows the end of a line from elsewhere. It joins the others if it has their start.
 * @type {(view: View, line: Line) => View}
 */
export function following(view, line) {
  const own = withoutGame(view);
  const joined = haveSameStart(own, line) ? own : { ...own, ...line, lines: [] };
  return visiting(joined, line.play, line.play.length);
}

/** @type {(view: View, read: ReadText) => View} */
export function withText(view, { variant, fen, play, lines, isContinuation }) {
  const shown = isContinuation ? visiting(view, play, play.length) : following(view, { variant, fen, play });
  return { ...shown, lines: fromText(lines).reduce(withLine, shown.lines) };
}

/**
 * Opens a game, and sets the lines aside until it is closed.
 * @type {(view: View, id: string, game: Game) => View}
 */
export function withGame(view, id, { line, ply }) {
  const from = view.game ? view.from : encode({ ...treeParameters(view), page: view.page > 1 ? `${view.page}` : "" });
  return { ...view, ...line, ply, lines: withLine([], line.play), game: id, from };
}

/** @type {(view: View) => View} */
export function withoutGame(view) {
  if (!view.game) return view;
  const { variant, fen, play, ply, lines } = fromQuery(view.from);
  return { ...view, variant, fen, play, ply, lines, game: "", from: "" };
}

/** @type {(view: View) => View} */
export function withoutLastMove(view) {
  const moves = view.play.slice(0, view.ply);
  return visiting({ ...view, lines: withoutMove(view.lines, moves) }, moves.slice(0, -1), view.ply - 1);
}

/** @type {(view: View, variant: string) => View} */
export function afresh(view, variant) {
  return { ...view, variant, fen: "", play: [], ply: 0, lines: [], game: "", from: "" };
}

/**
 * A view from the browser's history, with the lines that have been played since.
 * @type {(view: View, restored: View) => View}
 */
export function returningTo(view, restored) {
  if (!haveSameStart(view, restored) || view.game !== restored.game) return restored;
  return visiting({ ...restored, lines: view.lines.reduce(withLine, restored.lines) }, restored.play, restored.ply);
}
