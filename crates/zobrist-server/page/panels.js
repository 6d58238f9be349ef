// Drawing the server's answers around the board.

import { byId, element, fill } from "./dom.js";

/** @import * as api from "./api.js" */
/** @import { Line, View } from "./view.js" */

/**
 * @typedef {object} Actions
 * @property {(uci: string) => void} play
 * @property {(line: Line) => void} follow
 * @property {(game: api.FoundGame) => void} open
 */

const grouped = new Intl.NumberFormat("en").format;
const percent = new Intl.NumberFormat("en", { style: "percent" }).format;
/** @param {api.Results} results */
const count = ({ white, draws, black, unfinished }) => white + draws + black + unfinished;
/** @param {number} games */
const counted = (games) => `${grouped(games)} ${games === 1 ? "game" : "games"}`;
/** @type {(className: string, ...children: (Node | string)[]) => HTMLElement} */
const span = (className, ...children) => element("span", { className }, ...children);
/** @param {string} result */
const score = (result) => result.replaceAll("1/2", "½").replace("-", "–");

/**
 * @param {View} view
 * @param {api.Position} position
 * @param {(ply: number) => void} goTo
 */
export function showPosition(view, { key, fen, status, steps }, goTo) {
  byId("key").textContent = key;
  byId("fen").textContent = fen;
  byId("status").textContent = status;
  for (const id of ["first", "back"]) byId(id).ariaDisabled = String(view.ply === 0);
  for (const id of ["forward", "last"]) byId(id).ariaDisabled = String(view.ply === steps.length);

  const buttons = steps.map(({ san, number, isWhite }, index) => {
    const isCurrent = index + 1 === view.ply;
    const label = isWhite || index === 0 ? span("", `${number}${isWhite ? "." : "…"} `) : "";
    const state = { ariaCurrent: String(isCurrent), tabIndex: isCurrent ? 0 : -1 };
    return element("button", { ...state, onclick: () => goTo(index + 1) }, label, san);
  });
  fill("line", buttons);
  byId("line").scrollTop = (buttons[view.ply - 1]?.offsetTop ?? 0) - byId("line").clientHeight / 3;
}

/**
 * @param {string} id
 * @param {api.Game | undefined} game
 */
export function showGame(id, game) {
  if (!game) return fill("game", []);
  const { White = "?", Black = "?", Event, Site, Date } = game.tags;
  const facts = [score(game.result), Event, Site, Date?.replaceAll(".??", "")];
  const known = facts.filter((fact) => fact && !fact.startsWith("?"));
  const href = `masters/pgn/${encodeURIComponent(id)}`;
  const download = element("a", { href, download: `game-${id}.pgn` }, "PGN");
  fill("game", [
    element("p", {}, element("strong", {}, `${White} – ${Black}`)),
    element("p", { className: "quiet" }, `${known.join(" · ")} · `, download),
  ]);
}

/**
 * @param {View} view
 * @param {api.Statistics} found
 * @param {Actions} actions
 */
export function showStatistics(view, found, actions) {
  const games = view.sort === "recent" ? found.recentGames : found.topGames;
  const orders = found.moveOrders.filter((order) => order.text);
  byId("collection").textContent = counted(found.collectionSize);
  showHeading(found.opening?.eco ?? "", found.opening?.name || found.description);
  fill("moves", found.moves.map((move) => moveRow(move, count(found), actions)));
  fill("total", [resultsRow("All", found, count(found), null)]);
  fill("orders", orders.map((order) => orderItem(view, order, actions)));
  fill("games", games.map((game) => gameItem(view, game, actions)));
  byId("note").textContent = note(view, found);
  byId("moves-table").hidden = count(found) === 0;
  byId("orders-card").hidden = orders.length === 0;
  byId("games-card").hidden = games.length === 0;
}

/**
 * Takes the last answer away, as it would pass for this one.
 * @param {Error} cause
 */
export function showNoStatistics(cause) {
  showHeading("", "No answer");
  for (const id of ["moves-table", "orders-card", "games-card"]) byId(id).hidden = true;
  byId("note").textContent = cause.message;
}

/** @type {(eco: string, name: string) => void} */
function showHeading(eco, name) {
  fill("opening", eco ? [span("", eco), ` ${name}`] : [name]);
  document.title = `${byId("opening").textContent} · zobrist`;
}

/** @type {(view: View, found: api.Statistics) => string} */
function note(view, found) {
  const which = Object.values(view.filters).some(Boolean) ? " that passes the filters" : "";
  if (count(found) === 0) return `No game${which} reaches this position.`;
  if (found.unfinished === 0) return "";
  return `The bars leave out ${counted(found.unfinished)} without a result.`;
}

/** @type {(move: api.Move & api.Results, total: number, actions: Actions) => Node} */
function moveRow(move, total, actions) {
  const row = resultsRow(element("button", {}, move.san), move, total, move.averageRating);
  row.title = move.opening ? `${move.opening.eco} ${move.opening.name}` : "";
  row.onclick = () => actions.play(move.uci);
  return row;
}

/**
 * @param {Node | string} name
 * @param {api.Results} results
 * @param {number} total
 * @param {number | null} rating
 */
function resultsRow(name, results, total, rating) {
  const share = count(results) / total;
  return element(
    "tr",
    {},
    element("th", { scope: "row" }, name),
    element("td", { className: "number" }, grouped(count(results))),
    element("td", { className: "number optional" }, share < 0.005 ? "<1%" : percent(share)),
    element("td", { className: "number optional" }, String(rating ?? "")),
    element("td", {}, bar(results)),
  );
}

/** @param {api.Results} results */
function bar({ white, draws, black }) {
  const parts = Object.entries({ white, draws, black }).map(([name, games]) => {
    const part = span(name, games ? span("label", percent(games / (white + draws + black))) : "");
    part.style.flexGrow = String(games);
    return part;
  });
  const title = `White won ${grouped(white)}, drawn ${grouped(draws)}, Black won ${grouped(black)}`;
  return element("div", { className: "bar", role: "img", title }, ...parts);
}

/** @type {(isCurrent: boolean, onclick: () => void, ...cells: Node[]) => Node} */
function item(isCurrent, onclick, ...cells) {
  const button = element("button", { ariaCurrent: String(isCurrent), onclick }, ...cells);
  return element("li", {}, button);
}

/** @type {(view: View, order: api.MoveOrder, actions: Actions) => Node} */
function orderItem(view, { line, text, games }, actions) {
  const isPlayed = line.fen === view.fen && `${line.play}` === `${view.play.slice(0, view.ply)}`;
  const moves = span("grow", text.replaceAll(". ", ".\u00a0"));
  if (line.fen) moves.append(element("small", { title: line.fen }, " from a set-up position"));
  return item(isPlayed, () => actions.follow(line), moves, span("quiet", grouped(games)));
}

/** @type {(view: View, game: api.FoundGame, actions: Actions) => Node} */
function gameItem(view, game, actions) {
  const player = (/** @type {api.Player} */ { name, rating }) =>
    span("player", name, rating ? element("small", {}, `\u00a0${rating}`) : "");
  return item(
    game.id === view.game,
    () => actions.open(game),
    span("grow players", player(game.white), " ", player(game.black)),
    span("cell optional quiet", game.san ?? ""),
    span("cell", score(game.result)),
    span("cell quiet", String(game.year ?? "")),
  );
}
