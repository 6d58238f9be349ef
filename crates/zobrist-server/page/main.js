// Draws the view: asks the server what each part of the page needs, and hands it the answer.

import "./views/entry.js";
import "./views/keys.js";

import * as api from "./api/client.js";
import { afresh, visiting } from "./state/changes.js";
import { notesOf } from "./state/notes.js";
import { isPasted, pastedGames } from "./state/storage.js";
import { current, go, onChange, step } from "./state/store.js";
import { Tree, beginsWith } from "./state/tree.js";
import { haveSameStart } from "./state/view.js";
import { clickEnded } from "./views/clicks.js";
import { byId, element } from "./views/dom.js";
import { showEngine } from "./views/engine.js";
import { showFilterFault, showFilters } from "./views/filters.js";
import { showGames, showListControls } from "./views/games.js";
import { showHeader, showSize } from "./views/header.js";
import { showList } from "./views/list.js";
import { showError, showNotice } from "./views/messages.js";
import { showMoves, showNoMoves } from "./views/moves.js";
import { showPattern } from "./views/patterns.js";
import { board, showRecord } from "./views/record.js";
import { showGaps } from "./views/repertoire.js";
import { showNoReport, showReport } from "./views/report.js";
import { capitalised } from "./views/text.js";

/** @import { View } from "./state/view.js" */

/**
 * Asks for what one part needs, and gives the function that draws it.
 * @typedef {(view: View) => Promise<() => void>} Part
 */

const RETRY_MILLISECONDS = 500;

const tabs = [...byId("tabs").querySelectorAll("button")];
let drawings = 0;
let wasAway = false;

/** Draws each answer as it comes. A newer view silences those still awaited. */
async function draw() {
  const [view, number] = [current(), ++drawings];
  let isAway = false;
  /** @type {(part: Part, fail: (error: Error, view: View) => void, ...ids: string[]) => Promise<void>} */
  const drawPart = async (part, fail, ...ids) => {
    for (const id of ids) byId(id).ariaBusy = "true";
    const show = await part(view).catch((error) => () => {
      isAway ||= error instanceof api.NoServerError;
      fail(error, view);
    });
    await clickEnded();
    if (number !== drawings) return;
    show();
    for (const id of ids) byId(id).ariaBusy = "false";
  };
  document.body.ariaBusy = "true";
  if (!wasAway) showError();
  showEngine(view);
  await Promise.all([
    drawPart(controls, showError),
    drawPart(header, showError),
    drawPart(record, recordFailed),
    drawPart(statistics, statisticsFailed, "statistics"),
    drawPart(list, listFailed, "list"),
  ]);
  if (number !== drawings) return;
  if (wasAway && !isAway) showError();
  if ((wasAway = isAway)) setTimeout(() => number === drawings && draw(), RETRY_MILLISECONDS);
  document.body.ariaBusy = "false";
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
  const position = await api.position(view).catch((error) => {
    if (!(error instanceof api.HttpError)) throw error;
    return error;
  });
  if (position instanceof api.HttpError) return repair(view, position);
  const [game, notes, chapters] = await Promise.all([openGame(view), notesOf(view), pastedGames(view.game)]);
  if (view.game && !game) {
    const place = isPasted(view.game) ? "This browser does not have the pasted game" : `The collection no longer has this game as number ${view.game}`;
    return mending({ game: "", from: "", anchor: "" }, `${place}. Its moves are still here.`);
  }
  if (!notes) return mending({ notes: "" }, "This browser does not have the notes to these moves.");
  return () => showRecord(view, position, notes, game, chapters);
}

/** @type {(change: Partial<View>, notice: string) => () => void} */
const mending = (change, notice) => () => {
  step(change);
  showNotice(notice);
};

/**
 * An address with a bad line keeps all that can be played.
 * @type {(view: View, fault: Error) => Promise<() => void>}
 */
async function repair(view, fault) {
  const part = await api.legalPart(view).catch((error) => {
    if (!(error instanceof api.HttpError)) throw error;
  });
  const kept = part && visiting({ ...view, tree: Tree.fromText(part.lines) }, part.line.play, Math.min(view.ply, part.line.play.length));
  const isMended = kept && kept.tree.toText() !== view.tree.toText();
  const notice = `The address is faulty: ${fault.message}.`;
  return isMended ? mending(kept, `${notice} The moves before that are here.`) : mending(afresh(view, ""), notice);
}

/**
 * In an address that was saved over other games, the id may belong to another game, or to none.
 * @param {View} view
 */
async function openGame(view) {
  if (!view.game) return undefined;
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
    showFilterFault("statistics", {});
    showSize(found.collectionSize);
    showMoves(view, found);
  };
}

/** @type {Part} */
async function list(view) {
  const show = await listOf(view);
  return () => {
    showFilterFault("list", {});
    show();
  };
}

/** @type {Part} */
async function listOf(view) {
  if (view.tab === "repertoire") return showGaps.bind(null, view, await api.gaps(view));
  if (view.tab === "report" && view.filters.player) return showReport.bind(null, view, await api.report(view));
  if (view.tab === "games" || (view.tab === "patterns" && view.pattern)) return showGames.bind(null, view, await api.games(view));
  api.forget("list");
  return () => (view.tab === "report" ? showNoReport(view) : showList(view, {}));
}

/** @param {Error} error */
function recordFailed(error) {
  board.forgetEarlyMoves();
  showError(error);
}

/** @param {Error} error */
const statisticsFailed = (error) => showNoMoves(reason("statistics", error));

/** @type {(error: Error, view: View) => void} */
const listFailed = (error, view) => showList(view, { notes: reason("list", error) });

/**
 * A filter's fault is shown once, by the filters.
 * @type {(part: string, error: Error & Partial<api.HttpError>) => Node[]}
 */
function reason(part, error) {
  if (showFilterFault(part, error)) return [];
  const excerpt = error.excerpt ? element("pre", {}, error.excerpt) : "";
  return [element("div", { className: "error", role: "alert" }, capitalised(error.message), excerpt)];
}

for (const tab of tabs) tab.onclick = () => go({ tab: tab.value });

// Games, evaluations or the repertoire may have changed while the window was in the background.
window.onfocus = () => {
  if (document.body.ariaBusy === "true" || byId("error").textContent) return;
  api.forget("collection", "statistics", "game", ...(current().tab === "patterns" ? [] : ["list"]));
  void draw();
};

onChange(draw);
if (location.search) {
  void draw();
} else {
  const { variant, repertoire } = await api.collection().catch(() => ({ variant: "", repertoire: null }));
  step({ variant, isFlipped: repertoire === "black" });
}
