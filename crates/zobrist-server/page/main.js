// Holds the view, and joins the board, the panels, the keys and the address to it.

import * as api from "./api.js";
import { Board } from "./board.js";
import { byId } from "./dom.js";
import { showGame, showNoStatistics, showPosition, showStatistics } from "./panels.js";
import { afterMove, atEndOf, fromQuery, toQuery } from "./view.js";

/** @import { View } from "./view.js" */

const board = new Board(byId("board"));
const filterForm = /** @type {HTMLFormElement} */ (byId("filters"));
const entry = /** @type {HTMLInputElement} */ (byId("text"));
const sort = /** @type {HTMLSelectElement} */ (byId("sort"));

let view = fromQuery(location.search);
let loading = new AbortController();

/**
 * @param {Partial<View>} change
 * @param {"pushState" | "replaceState"} record A jump is pushed, so that the browser's Back undoes it.
 */
function update(change, record = "replaceState") {
  view = { ...view, ...change };
  void render();
  const query = toQuery(view);
  history[record](null, "", query ? `?${query}` : location.pathname);
}

/** Draws each answer as it comes. A newer view silences those still awaited. */
async function render() {
  loading.abort();
  const { signal } = (loading = new AbortController());
  /** @type {(report: (error: Error) => void) => (error: Error) => unknown} */
  const unlessStale = (report) => (error) => signal.aborted || report(error);
  byId("error").textContent = byId("entry-error").textContent = "";
  byId("filter-count").textContent = `${Object.values(view.filters).filter(Boolean).length || ""}`;
  byId("statistics").ariaBusy = "true";
  await Promise.all([
    renderPosition(view, signal).catch(unlessStale(showError)),
    renderGame(view, signal).catch(unlessStale(showError)),
    renderStatistics(view, signal).catch(unlessStale(showNoStatistics)),
  ]);
  if (!signal.aborted) byId("statistics").ariaBusy = "false";
}

/** @type {(shown: View, signal: AbortSignal) => Promise<void>} */
async function renderPosition(shown, signal) {
  const position = await api.position(shown, signal);
  board.show(position, shown.isFlipped, (uci) => update(afterMove(shown, uci)));
  showPosition(shown, position, goTo);
}

/** @type {(shown: View, signal: AbortSignal) => Promise<void>} */
async function renderGame(shown, signal) {
  const game = shown.game ? await api.game(shown.game, signal) : undefined;
  // In an address that was saved over other games, the id may belong to another one.
  showGame(shown.game, `${game?.line.play}` === `${shown.play}` ? game : undefined);
}

/** @type {(shown: View, signal: AbortSignal) => Promise<void>} */
async function renderStatistics(shown, signal) {
  showStatistics(shown, await api.statistics(shown, signal), {
    play: (uci) => update(afterMove(shown, uci)),
    follow: (line) => jump(atEndOf(line)),
    open: ({ id, ply }) =>
      api.game(id).then(({ line }) => jump({ ...line, ply, game: id }), showError),
  });
}

/**
 * On a phone the board may have scrolled away.
 * @param {Partial<View>} change
 */
function jump(change) {
  update(change, "pushState");
  byId("board").scrollIntoView({ block: "nearest" });
}

/** @param {Error} error */
function showError({ message }, id = "error") {
  byId(id).textContent = message;
  byId(id).scrollIntoView({ block: "nearest" });
}

/** @param {number} ply */
function goTo(ply) {
  const within = Math.max(0, Math.min(view.play.length, ply));
  if (within !== view.ply) update({ ply: within });
}

/** @param {number} step */
function focusMove(step) {
  const buttons = [...byId("moves").querySelectorAll("button")];
  const current = buttons.findIndex((button) => button === document.activeElement);
  buttons[Math.max(0, current + step)]?.focus();
}

function restore() {
  view = fromQuery(location.search);
  for (const [name, value] of Object.entries(view.filters)) filterForm[name].value = value;
  sort.value = view.sort;
  return render();
}

const BUTTONS = {
  first: () => goTo(0),
  back: () => goTo(view.ply - 1),
  forward: () => goTo(view.ply + 1),
  last: () => goTo(Infinity),
  flip: () => update({ isFlipped: !view.isFlipped }),
};
for (const [id, action] of Object.entries(BUTTONS)) byId(id).onclick = action;

/** @type {Record<string, (() => void) | undefined>} */
const KEYS = {
  Home: BUTTONS.first,
  ArrowLeft: BUTTONS.back,
  ArrowRight: BUTTONS.forward,
  End: BUTTONS.last,
  f: BUTTONS.flip,
  ArrowDown: () => focusMove(1),
  ArrowUp: () => focusMove(-1),
  "/": () => entry.focus(),
};

document.onkeydown = (event) => {
  const { target, key, altKey, ctrlKey, metaKey, defaultPrevented } = event;
  if (target instanceof HTMLInputElement || target instanceof HTMLSelectElement) {
    if (key === "Escape") target.blur();
    return;
  }
  const action = KEYS[key] ?? KEYS[key.toLowerCase()];
  if (!action || altKey || ctrlKey || metaKey || defaultPrevented) return;
  event.preventDefault();
  action();
};

byId("entry").onsubmit = (event) => {
  event.preventDefault();
  api.read(view, entry.value).then((line) => {
    entry.value = "";
    entry.blur();
    jump(atEndOf(line));
  }, (error) => showError(error, "entry-error"));
};

filterForm.onchange = () => {
  const values = Object.keys(view.filters).map((name) => [name, filterForm[name].value.trim()]);
  update({ filters: Object.fromEntries(values) });
};
filterForm.onreset = () => update({ filters: fromQuery("").filters });
sort.onchange = () => update({ sort: sort.value });
window.onpopstate = restore;

await restore();
// An address with a bad line still gets a board, beside the reason.
if (!byId("key").textContent) {
  const message = byId("error").textContent ?? "";
  update(atEndOf(fromQuery("")));
  showError(new Error(message));
}
