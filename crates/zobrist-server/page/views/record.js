// The board with what belongs to it: the steps, the open game, its moves, and the tools for them.

import * as api from "../api/client.js";
import { afresh, withoutGame, withoutLastMove } from "../state/changes.js";
import { isPasted } from "../state/storage.js";
import { play, stepTo, walkIn } from "../state/navigation.js";
import { applyNotes } from "../state/notes.js";
import { current, go, isOnBoard, noteTriedMoves, step } from "../state/store.js";
import { Tree } from "../state/tree.js";
import { showNoteForm } from "./annotating.js";
import { Board } from "./board.js";
import { onSingleClick } from "./clicks.js";
import { byId, download } from "./dom.js";
import { showGraph } from "./graph.js";
import { showError } from "./messages.js";
import { readings, showNotation } from "./notation.js";
import { showGame } from "./open-game.js";

/** @import { BoardState, Notes, OpenGame, PastedGame } from "../api/types.js" */
/** @import { View } from "../state/view.js" */

export const board = new Board(byId("board"), byId("pockets"));

export const STEPS = {
  first: () => stepTo(0),
  back: () => stepTo(current().ply - 1),
  forward: () => stepTo(current().ply + 1),
  last: () => stepTo(Infinity),
  flip: () => step({ isFlipped: !current().isFlipped }),
};
for (const [id, action] of Object.entries(STEPS)) byId(id).onclick = action;

const TOOLS = {
  promote: () => go({ tree: current().tree.withMainLine(current().play) }),
  delete: () => current().ply > 0 && go(withoutLastMove(current())),
  clear: () => go(afresh(current(), current().variant === "chess960" ? "" : current().variant)),
  close: () => go(withoutGame(current())),
  save() {
    const view = current();
    const name = !view.game ? "lines.pgn" : isPasted(view.game) ? "game.pgn" : `game-${view.game}.pgn`;
    api.linesAsPgn(view).then((pgn) => download(pgn, name), showError);
  },
};
for (const [id, action] of Object.entries(TOOLS)) byId(id).onclick = onSingleClick(action);

/** @type {(view: View, position: BoardState, notes: Notes, game: OpenGame | undefined, pasted: PastedGame[]) => void} */
export function showRecord(view, position, notes, game, pasted) {
  const tree = Tree.fromSteps(game?.steps ?? [], position.steps);
  const shown = tree.find(view.play.slice(0, view.ply));
  const comments = applyNotes(notes, tree, game);
  walkIn(view, tree, comments);
  noteTriedMoves(view.tree.lines.some((line) => !tree.find(line)?.isFromGame));
  showGame(view, game, pasted);
  showGraph(game, tree, shown);
  showNotation(tree, shown, comments);
  showNoteForm(view, notes, shown?.step ?? { glyphs: [], comments });

  byId("key").textContent = position.key;
  byId("fen").textContent = position.fen;
  const checks = position.checksGiven ? [`checks ${position.checksGiven.join("–")}`] : [];
  byId("status").textContent = [position.status, ...checks, ...readings(shown)].join(" · ");
  for (const id of ["first", "back"]) byId(id).ariaDisabled = String(view.ply === 0);
  for (const id of ["forward", "last"]) byId(id).ariaDisabled = String(view.ply === view.play.length);

  const { lines } = view.tree;
  const isEmpty = lines.length === 0 && !view.fen && !view.notes && !game;
  byId("promote").hidden = Boolean(game) || lines.length < 2 || `${lines[0]}` === `${view.play}`;
  byId("delete").hidden = !shown || Boolean(shown.isFromGame);
  byId("clear").hidden = isEmpty || Boolean(game);
  byId("close").hidden = !game;
  byId("save").hidden = isEmpty;
  // This comes last, since the board may at once play a move that was made while it waited.
  board.show(position, view.isFlipped, (uci) => play(view, uci), () => isOnBoard(view));
}
