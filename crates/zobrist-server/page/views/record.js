// The board with what belongs to it: the steps, the open game, its moves, and the tools for them.

import * as api from "../api/client.js";
import { afresh, withoutGame, withoutLastMove } from "../state/changes.js";
import { play, stepTo, walkIn } from "../state/navigation.js";
import { current, go, goKeepingPage, step } from "../state/store.js";
import { Tree } from "../state/tree.js";
import { fromQuery } from "../state/view.js";
import { Board } from "./board.js";
import { onSingleClick } from "./clicks.js";
import { byId, element, fill } from "./dom.js";
import { readings, showNotation } from "./notation.js";
import { score } from "./text.js";

/** @import { BoardState, OpenGame } from "../api/types.js" */
/** @import { View } from "../state/view.js" */

const board = new Board(byId("board"), byId("pockets"));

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
  close: () => goKeepingPage({ ...withoutGame(current()), page: fromQuery(current().from).page }),
};
for (const [id, action] of Object.entries(TOOLS)) byId(id).onclick = onSingleClick(action);

/** @type {(view: View, position: BoardState, game: OpenGame | undefined) => void} */
export function showRecord(view, position, game) {
  const tree = Tree.fromSteps(game?.steps ?? [], position.steps);
  const shown = tree.find(view.play.slice(0, view.ply));
  walkIn(view, tree);
  board.show(position, view.isFlipped, (uci) => play(view, uci));
  showGame(game);
  showNotation(tree, shown, game?.comments ?? []);

  byId("key").textContent = position.key;
  byId("fen").textContent = position.fen;
  const checks = position.checksGiven ? [`checks ${position.checksGiven.join("–")}`] : [];
  byId("status").textContent = [position.status, ...checks, ...readings(shown)].join(" · ");
  for (const id of ["first", "back"]) byId(id).ariaDisabled = String(view.ply === 0);
  for (const id of ["forward", "last"]) byId(id).ariaDisabled = String(view.ply === view.play.length);

  const { lines } = view.tree;
  const isEmpty = lines.length === 0 && !view.fen && !game;
  byId("promote").hidden = Boolean(game) || lines.length < 2 || `${lines[0]}` === `${view.play}`;
  byId("delete").hidden = !shown || Boolean(shown.isFromGame);
  byId("clear").hidden = isEmpty || Boolean(game);
  byId("close").hidden = !game;
  const download = game ? `game-${view.game}.pgn` : "lines.pgn";
  Object.assign(byId("save"), { hidden: isEmpty, href: api.linesAsPgn(view), download });
}

/** @param {OpenGame | undefined} game */
function showGame(game) {
  byId("record").classList.toggle("with-game", Boolean(game));
  if (!game) return fill("game", []);
  const { White = "?", Black = "?", WhiteElo, BlackElo, Event, Site, Round, Date, UTCDate } = game.tags;
  const isKnown = (/** @type {string | undefined} */ fact) => Boolean(fact && !/^[?-]/.test(fact));
  /** @type {(name: string, rating: string | undefined) => (Node | string)[]} */
  const player = (name, rating) => [element("strong", {}, name), isKnown(rating) ? `\u00a0${rating}` : ""];
  const date = [Date, UTCDate].find(isKnown)?.replaceAll(".??", "").replaceAll(".", "-");
  const facts = [score(game.result), Event, Site, isKnown(Round) ? `round ${Round}` : "", date].filter(isKnown);
  fill("game", [
    element("p", {}, ...player(White, WhiteElo), " – ", ...player(Black, BlackElo)),
    element("p", { className: "quiet" }, facts.join(" · ")),
  ]);
}
