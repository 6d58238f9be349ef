// What the page says of the whole collection: its size, its variants, and whether it has a repertoire.

import { afresh } from "../state/changes.js";
import { current, go } from "../state/store.js";
import { fromQuery, isChess } from "../state/view.js";
import { byId, element } from "./dom.js";
import { counted } from "./text.js";

/** @import { Overview } from "../api/types.js" */
/** @import { View } from "../state/view.js" */

const chooser = /** @type {HTMLSelectElement} */ (byId("variant"));
chooser.onchange = () => go({ ...afresh(current(), chooser.value), match: "" });
byId("brand").onclick = (event) => {
  event.preventDefault();
  go(fromQuery(""));
};

/** @type {(view: View, collection: Overview) => void} */
export function showHeader(view, { variants, repertoire }) {
  const all = [{ id: "", name: "Standard" }, ...variants.filter(({ id, games }) => games > 0 || id === view.variant)];
  // A list that is open would close if its options were replaced.
  if (`${all.map(({ id }) => id)}` !== `${[...chooser.options].map(({ value }) => value)}`) {
    chooser.replaceChildren(...all.map(({ id, name }) => element("option", { value: id }, name)));
  }
  chooser.value = isChess(view) ? "" : view.variant;
  chooser.hidden = all.length < 2;
  byId("patterns-tab").hidden = !isChess(view);
  byId("repertoire-tab").hidden = !isChess(view) || !repertoire;
}

/** @param {number | null} games */
export function showSize(games) {
  byId("collection").textContent = games === null ? "" : counted(games);
}
