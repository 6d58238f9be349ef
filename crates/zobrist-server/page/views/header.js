// What the page says of the whole collection: its size, its variants, and whether it has a repertoire.

import { afresh } from "../state/changes.js";
import { current, go } from "../state/store.js";
import { byId, element } from "./dom.js";
import { counted } from "./text.js";

/** @import { Overview } from "../api/types.js" */
/** @import { View } from "../state/view.js" */

const chooser = /** @type {HTMLSelectElement} */ (byId("variant"));
chooser.onchange = () => {
  go({ ...afresh(current(), chooser.value), tab: "", match: "" });
  chooser.blur();
};

/** @type {(view: View, collection: Overview) => void} */
export function showHeader(view, { variants, repertoire }) {
  const isChess = ["", "chess960"].includes(view.variant);
  const all = [{ id: "", name: "Standard" }, ...variants];
  if (!isChess && !all.some(({ id }) => id === view.variant)) all.push({ id: view.variant, name: view.variant });
  // A list that is open would close if its options were replaced.
  if (`${all.map(({ id }) => id)}` !== `${[...chooser.options].map(({ value }) => value)}`) {
    chooser.replaceChildren(...all.map(({ id, name }) => element("option", { value: id }, name)));
  }
  chooser.value = isChess ? "" : view.variant;
  chooser.hidden = all.length < 2;
  byId("patterns-tab").hidden = !isChess;
  byId("repertoire-tab").hidden = !isChess || !repertoire;
}

/** @param {number | null} games */
export function showSize(games) {
  byId("collection").textContent = games === null ? "" : counted(games);
}
