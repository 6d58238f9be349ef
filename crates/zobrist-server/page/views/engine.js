// Live analysis of the board. A search ends when the board changes, and while the page is out of sight.

import * as api from "../api/client.js";
import { play } from "../state/navigation.js";
import { current } from "../state/store.js";
import { encode, isChess, positionParameters } from "../state/view.js";
import { clickEnded, onSingleClick } from "./clicks.js";
import { byId, fill, listItem, span } from "./dom.js";
import { capitalised, unbroken } from "./text.js";

/** @import { View } from "../state/view.js" */

let isOn = false;
let search = { position: "", asking: new AbortController() };

export function toggleEngine() {
  isOn = !isOn;
  showEngine(current());
}

byId("analyse").onclick = toggleEngine;
document.onvisibilitychange = () => showEngine(current());

/** @param {View} view */
export function showEngine(view) {
  const isShown = isOn && isChess(view);
  Object.assign(byId("analyse"), { hidden: !isChess(view), ariaPressed: String(isOn) });
  byId("engine").hidden = !isShown;
  const position = isShown && !document.hidden ? `?${encode(positionParameters(view))}` : "";
  if (position === search.position) return;
  search.asking.abort();
  search = { position, asking: new AbortController() };
  if (position) void analyse(view, search.asking.signal);
}

/** @type {(view: View, signal: AbortSignal) => Promise<void>} */
async function analyse(view, signal) {
  fill("engine-name", ["Thinking…"]);
  fill("engine-lines", []);
  try {
    for await (const { engine, depth, lines } of api.analysis(view, signal)) {
      await clickEnded();
      if (signal.aborted) return;
      const items = lines.map(({ evaluation, uci, text }) =>
        listItem(false, onSingleClick(() => play(view, uci)), span("cell score", evaluation), span("grow", unbroken(text))),
      );
      fill("engine-name", [lines.length > 0 ? `${engine} · depth ${depth}` : "The game is over."]);
      fill("engine-lines", items);
    }
  } catch (error) {
    if (signal.aborted) return;
    fill("engine-name", [capitalised(/** @type {Error} */ (error).message)]);
    search.position = "";
  }
}
