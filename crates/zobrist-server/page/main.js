// Draws the view: asks the server what each part of the page needs, and hands it the answer.

import "./views/entry.js";
import "./views/keys.js";

import * as api from "./api/client.js";
import { afresh } from "./state/changes.js";
import { current, go, onChange, step } from "./state/store.js";
import { beginsWith } from "./state/tree.js";
import { haveSameStart } from "./state/view.js";
import { clickEnded } from "./views/clicks.js";
import { byId, element, showError } from "./views/dom.js";
import { showFilterFault, showFilters } from "./views/filters.js";
import { showGames, showListControls } from "./views/games.js";
import { showHeader, showSize } from "./views/header.js";
import { showList } from "./views/list.js";
import { showMoves, showNoMoves } from "./views/moves.js";
import { showPattern } from "./views/patterns.js";
import { showRecord } from "./views/record.js";
import { showGaps } from "./views/repertoire.js";
import { capitalised } from "./views/text.js";

/** @import { View } from "./state/view.js" */

/**
 * Asks for what one part needs, and gives the function that draws it.
 * @typedef {(view: View) => Promise<() => void>} Part
 */

const tabs = [...byId("tabs").querySelectorAll("button")];
let drawings = 0;

/** Draws each answer as it comes. A newer view silences those still awaited. */
async function draw() {
  const [view, number] = [current(), ++drawings];
  /** @type {(part: Part, fail: (error: Error, view: View) => void, ...ids: string[]) => Promise<void>} */
  const drawPart = async (part, fail, ...ids) => {
    for (const id of ids) byId(id).ariaBusy = "true";
    const show = await part(view).catch((error) => () => fail(error, view));
    await clickEnded();
    if (number !== drawings) return;
    show();
    for (const id of ids) byId(id).ariaBusy = "false";
  };
  document.body.ariaBusy = "true";
  showError("");
  await Promise.all([
    drawPart(controls, reportError),
    drawPart(header, reportError),
    drawPart(record, recordFailed),
    drawPart(statistics, statisticsFailed, "statistics"),
    drawPart(list, listFailed, "list"),
  ]);
  if (number === drawings) document.body.ariaBusy = "false";
}

/** @type {Part} */
const controls = async (view) => () => {
  for (const tab of tabs) tab.ariaCurrent = String(tab.value === view.tab);
  byId("statistics").hidden = view.tab !== "";
  byId("list").hidden = view.tab === "";
  if (byId("list").dataset.tab !== view.tab) showList(view, {});
  showFilters(view.filters);
  showPattern(view);
  showListControls(view);
};

/** @type {Part} */
async function header(view) {
  const collection = await api.collection();
  return () => showHeader(view, collection);
}

/** @type {Part} */
async function record(view) {
  const [position, game] = await Promise.all([api.position(view), view.game ? openGame(view) : undefined]);
  if (game || !view.game) return () => showRecord(view, position, game);
  return () => {
    step({ game: "", from: "" });
    showError(`The collection no longer has this game as number ${view.game}. Its moves are still here.`);
  };
}

/**
 * In an address that was saved over other games, the id may belong to another game, or to none.
 * @param {View} view
 */
async function openGame(view) {
  const game = await api.game(view).catch((error) => {
    if (!(error instanceof api.HttpError)) throw error;
  });
  if (!game || !haveSameStart(game.line, view)) return undefined;
  return [view.play, ...view.tree.lines].some((line) => beginsWith(line, game.line.play)) ? game : undefined;
}

/** @type {Part} */
async function statistics(view) {
  const found = await api.statistics(view);
  return () => {
    showFilterFault({});
    showSize(found.collectionSize);
    showMoves(view, found);
  };
}

/** @type {Part} */
async function list(view) {
  if (view.tab === "repertoire") return showGaps.bind(null, view, await api.gaps(view));
  if (view.tab === "games" || (view.tab && view.pattern)) return showGames.bind(null, view, await api.games(view));
  api.forget("list");
  return () => showList(view, {});
}

/** @param {Error} error */
const reportError = (error) => showError(error.message);

/** @type {(error: Error) => void} */
function recordFailed(error) {
  // An address with a bad line still gets a board, beside the reason.
  if (error instanceof api.HttpError && (current().tree.firstMoves.length > 0 || current().fen || current().variant)) {
    step(afresh(current(), ""));
    showError(`The address is faulty: ${error.message}`);
  } else {
    showError(error.message);
  }
}

/** @param {Error} error */
const statisticsFailed = (error) => showNoMoves(reason(error));

/** @type {(error: Error, view: View) => void} */
const listFailed = (error, view) => showList(view, { notes: reason(error) });

/**
 * A filter's fault is shown once, by the filters.
 * @param {Error & Partial<api.HttpError>} error
 */
function reason(error) {
  if (error.parameter && showFilterFault(error)) return [];
  const excerpt = error.excerpt ? element("pre", {}, error.excerpt) : "";
  return [element("div", { className: "error", role: "alert" }, capitalised(error.message), excerpt)];
}

for (const tab of tabs) tab.onclick = () => go({ tab: tab.value });

// Games may have been added while the window was in the background.
window.onfocus = () => {
  if (document.body.ariaBusy === "true" || byId("error").textContent) return;
  api.forget("collection", "statistics", ...(current().tab === "patterns" ? [] : ["list"]));
  void draw();
};

onChange(draw);
if (location.search) {
  void draw();
} else {
  const { variant, repertoire } = await api.collection().catch(() => ({ variant: "", repertoire: null }));
  step({ variant, isFlipped: repertoire === "black" });
}
