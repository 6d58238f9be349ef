// Lists of games: those that share something with the position, and those that match a pattern.

import * as api from "../api/client.js";
import { withGame } from "../state/changes.js";
import { current, go } from "../state/store.js";
import { onSingleClick } from "./clicks.js";
import { byId, download, element, formById, link, listItem, span } from "./dom.js";
import { showList } from "./list.js";
import { showError } from "./messages.js";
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
  controls.hidden = !(tab === "games" || (tab === "patterns" && pattern));
  controls.match.hidden = tab !== "games";
  [controls.match.value, controls.sort.value, controls.reverse.checked] = [match, sort, isReversed];
}

/** @type {(view: View, found: GameList) => void} */
export function showGames(view, found) {
  const [kind, total] = [view.tab === "patterns" ? "pattern" : view.match, count(found)];
  const reason = found.explanation.withoutFilters ? "None of these games passes the filters." : NOTHING[kind];
  const behind = element("small", {}, "Of the position where you opened the game. ", link("Use the board", () => go({ anchor: "" })));
  showList(view, {
    summary: total > 0 ? [element("strong", {}, counted(total)), bar(found), link("Save all as PGN", saveList)] : [],
    canBeSaved: total > 0,
    notes: [...(view.anchor && kind !== "any" ? [behind] : []), ...(total > 0 ? [] : [element("p", {}, reason ?? "")]), ...explained(found.explanation)],
    items: found.games.map((game) => gameItem(view, game, kind ? "first" : "last")),
    total,
  });
}

/** It takes the view as it is now, since the press that brought the click may just have changed a filter. */
function saveList() {
  const given = new FormData(formById("export"));
  const options = Object.fromEntries([...given.keys()].map((name) => [name, `${given.getAll(name)}`]));
  api.listAsPgn(current(), options).then((url) => download(url, "games.pgn"), showError);
}

formById("export").onsubmit = (event) => event.preventDefault();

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
    go(withGame(before, game.id, opened));
    byId("record").scrollIntoView({ block: "nearest" });
  } catch (error) {
    showError(error);
  }
}
