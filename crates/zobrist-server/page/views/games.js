// Lists of games: those that share something with the position, and those that match a pattern.

import * as api from "../api/client.js";
import { withGame } from "../state/changes.js";
import { current, go, goKeepingPage } from "../state/store.js";
import { onSingleClick } from "./clicks.js";
import { byId, element, formById, listItem, showError, span } from "./dom.js";
import { showList } from "./list.js";
import { bar, count, explained } from "./results.js";
import { counted, score } from "./text.js";

/** @import { GameList, ListedGame, RatedPlayer } from "../api/types.js" */
/** @import { View } from "../state/view.js" */

/** @type {Record<string, string | undefined>} */
const NOTHING = {
  "": "No game reaches this position.",
  pawns: "No game reaches this pawn structure.",
  material: "No game reaches this material.",
  any: "The collection has no games.",
  pattern: "No game matches this pattern.",
};

const controls = formById("list-controls");
controls.onchange = () =>
  go({ match: controls.match.value, sort: controls.sort.value, isReversed: controls.reverse.checked });

/** @param {View} view */
export function showListControls({ tab, match, sort, isReversed, pattern }) {
  controls.hidden = tab === "repertoire" || (tab === "patterns" && !pattern);
  controls.match.hidden = tab !== "games";
  [controls.match.value, controls.sort.value, controls.reverse.checked] = [match, sort, isReversed];
}

/** @type {(view: View, found: GameList) => void} */
export function showGames(view, found) {
  const [kind, total] = [view.tab === "patterns" ? "pattern" : view.match, count(found)];
  const reason = found.explanation.withoutFilters ? "None of these games passes the filters." : NOTHING[kind];
  const save = element("a", { className: "link", href: api.listAsPgn(view), download: "games.pgn" }, "Save all as PGN");
  showList(view, {
    summary: total > 0 ? [element("strong", {}, counted(total)), bar(found), save] : [],
    notes: [...(total > 0 ? [] : [element("p", {}, reason ?? "")]), ...explained(found.explanation)],
    items: found.games.map((game) => gameItem(view, game, kind ? "first" : "last")),
    total,
  });
}

/** @type {(view: View, game: ListedGame, visit: "first" | "last") => Node} */
export function gameItem(view, game, visit) {
  const player = (/** @type {RatedPlayer} */ { name, rating }) => [
    name,
    rating ? element("small", {}, `\u00a0${rating}`) : "",
  ];
  const speed = game.event?.toLowerCase().includes(`${game.speed}`.toLowerCase()) ? "" : game.speed;
  const facts = [game.date, game.event, speed].filter(Boolean).join(" · ");
  return listItem(
    game.id === view.game,
    onSingleClick(() => open(view, game, visit)),
    span("grow", span("players", ...player(game.white), " – ", ...player(game.black)), span("facts", facts)),
    span("cell quiet", game.san ?? ""),
    span("cell result", score(game.result)),
  );
}

/** @type {(view: View, game: ListedGame, visit: "first" | "last") => Promise<void>} */
async function open(view, game, visit) {
  const before = current();
  try {
    const opened = await api.gameAt(view, game, visit);
    if (current() !== before) return;
    goKeepingPage(withGame(before, game.id, opened));
    byId("record").scrollIntoView({ block: "nearest" });
  } catch (error) {
    showError(/** @type {Error} */ (error).message);
  }
}
