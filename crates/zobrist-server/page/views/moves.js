// What was played from the position: its moves, the orders that lead to it, and its best games.

import { following } from "../state/changes.js";
import { play } from "../state/navigation.js";
import { current, go } from "../state/store.js";
import { haveSameStart } from "../state/view.js";
import { onSingleClick } from "./clicks.js";
import { byId, element, fill, listItem, span } from "./dom.js";
import { gameItem } from "./games.js";
import { ENDINGS, bar, count, explained } from "./results.js";
import { counted, grouped, percent, unbroken } from "./text.js";

/** @import { ListedMove, ListedOrder, Results, Statistics } from "../api/types.js" */
/** @import * as api from "../api/client.js" */
/** @import { View } from "../state/view.js" */

const MARKS = {
  prepared: { textContent: "★", title: "In the repertoire" },
  gap: { textContent: "gap", title: "The repertoire has no answer to this" },
};

byId("all-games").onclick = () => go({ tab: "games", match: "" });

/** @type {(view: View, found: Statistics) => void} */
export function showMoves(view, found) {
  const total = count(found);
  const games = view.sort === "date" ? found.recentGames : found.topGames;
  const orders = found.moveOrders.some((order) => order.text) ? found.moveOrders : [];
  const others = total - orders.reduce((sum, order) => sum + order.games, 0);
  const showAll = () => go({ hasAllOrders: !view.hasAllOrders });
  const label = view.hasAllOrders ? "Rarer move orders" : "Other move orders…";
  const rest = others > 0 ? [listItem(false, showAll, span("grow link", label), span("quiet", grouped(others)))] : [];
  const ended = { ...found };
  for (const move of found.moves) for (const [ending] of ENDINGS) ended[ending] -= move[ending];

  showHeading(found.opening?.eco ?? "", found.opening?.name || found.description);
  fill("moves", found.moves.map((move) => moveRow(view, move, total)));
  const endedRows = count(ended) > 0 ? [resultsRow(["Ends here"], ended, total)] : [];
  fill("total", total > 0 ? [...endedRows, resultsRow(["All"], found, total)] : []);
  fill("note", [...[...summary(view, found), ...found.faults].map((text) => element("p", {}, text)), ...explained(found.explanation)]);
  fill("orders", [...orders.map((order) => orderItem(view, order)), ...rest]);
  byId("moves-table").classList.toggle("evaluated", found.moves.some((move) => move.evaluation));
  fill("top-games", games.map((game) => gameItem(view, game, "last")));
  byId("top-title").textContent = view.sort === "date" ? "Latest games" : "Highest-rated games";
  byId("all-games").textContent = `List ${counted(total)}`;
  byId("moves-table").hidden = total === 0 && found.moves.length === 0;
  byId("orders-part").hidden = orders.length === 0;
  byId("top-part").hidden = games.length === 0;
}

/**
 * Takes the last answer away, as it would pass for this one.
 * @param {Node[]} reason
 */
export function showNoMoves(reason) {
  showHeading("", "No answer");
  for (const id of ["moves-table", "orders-part", "top-part"]) byId(id).hidden = true;
  fill("moves", []);
  fill("note", reason);
}

/** @type {(eco: string, name: string) => void} */
function showHeading(eco, name) {
  fill("opening", eco ? [span("", eco), ` ${name}`] : [name]);
  byId("opening").title = name;
  document.title = `${byId("opening").textContent} · zobrist`;
}

/** @type {(view: View, found: Statistics) => string[]} */
function summary(view, found) {
  if (found.collectionSize === 0) return ["The collection has no games."];
  if (found.explanation.withoutFilters) return ["Games reach this position, but none passes the filters."];
  if (count(found) === 0) return [`No game reaches this position${view.ply > 0 ? ", by any move order" : ""}.`];
  return found.unfinished > 0 ? [`The hatching stands for ${counted(found.unfinished)} without a result.`] : [];
}

/** @type {(view: View, move: ListedMove & Results, total: number) => Node} */
function moveRow(view, move, total) {
  const mark = move.repertoire && element("span", { className: `mark ${move.repertoire}`, ...MARKS[move.repertoire] });
  const row = resultsRow([element("button", {}, move.san), mark ?? ""], move, total, move);
  row.title = move.opening ? `${move.opening.eco} ${move.opening.name}` : "";
  row.onclick = onSingleClick(() => play(view, move.uci));
  return row;
}

/** @type {(name: (Node | string)[], results: Results, total: number, move?: ListedMove) => HTMLElement} */
function resultsRow(name, results, total, move) {
  const games = count(results);
  const share = games / total < 0.005 ? "<1%" : percent(games / total);
  return element(
    "tr",
    {},
    element("th", { scope: "row" }, ...name),
    element("td", { className: "number evaluation" }, move?.evaluation ?? ""),
    element("td", { className: "number games" }, grouped(games)),
    element("td", { className: "number optional" }, games > 0 ? share : ""),
    element("td", { className: "number optional" }, String(move?.averageRating ?? "")),
    element("td", {}, games > 0 ? bar(results) : ""),
  );
}

/** @type {(view: View, order: ListedOrder) => Node} */
function orderItem(view, { line, text, games }) {
  const isPlayed = haveSameStart(line, view) && `${line.play}` === `${view.play.slice(0, view.ply)}`;
  const moves = span("grow", text ? unbroken(text) : "The game starts here");
  if (line.fen && text) moves.append(element("small", { title: line.fen }, " from a set-up position"));
  const follow = onSingleClick(() => go(following(current(), line)));
  return listItem(isPlayed, follow, moves, span("quiet", grouped(games)));
}
