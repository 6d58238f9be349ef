// The one long list that the tabs share, and its pages.

import { PAGE_LENGTH } from "../api/client.js";
import { go, step } from "../state/store.js";
import { byId, element, fill } from "./dom.js";
import { grouped } from "./text.js";

/** @import { View } from "../state/view.js" */

/**
 * @typedef {object} List
 * @property {Node[]} [summary]
 * @property {Node[]} [notes]
 * @property {Node[]} [items] Those of one page.
 * @property {boolean} [canBeSaved]
 * @property {number} [total] How many there are on all the pages.
 */

/** @type {(view: View, list: List) => void} */
export function showList({ page, tab }, { summary = [], notes = [], items = [], canBeSaved = false, total = 0 }) {
  const [pages, first] = [Math.ceil(total / PAGE_LENGTH), (page - 1) * PAGE_LENGTH];
  // The list may have shrunk since the address was made.
  if (pages > 0 && page > pages) return step({ page: pages });
  const jump = element("input", { ariaLabel: "Page", inputMode: "numeric", value: `${page}`, size: `${pages}`.length });
  jump.onchange = () => turnTo(Math.max(1, Math.min(pages, parseInt(jump.value) || page)));
  /** @type {(label: string, sign: string, target: number) => Node} */
  const turn = (label, sign, target) => {
    const disabled = target < 1 || target > pages || target === page;
    return element("button", { ariaLabel: label, title: label, disabled, onclick: () => turnTo(target) }, sign);
  };
  /** @type {Node[]} */
  const pager = [
    ...[turn("First page", "«", 1), turn("Previous page", "‹", page - 1)],
    jump,
    element("span", {}, `${grouped(first + 1)}–${grouped(first + items.length)} of ${grouped(total)}`),
    ...[turn("Next page", "›", page + 1), turn("Last page", "»", pages)],
  ];
  const focused = byId("pager").querySelector(":focus")?.ariaLabel;
  fill("list-summary", summary);
  fill("list-note", notes);
  fill("items", items);
  fill("pager", pages > 1 ? pager : []);
  byId("saving").hidden = !canBeSaved;
  byId("list").dataset.tab = tab;
  const again = [...byId("pager").children].find((control) => focused && control.ariaLabel === focused);
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
}

/** @param {number} page */
function turnTo(page) {
  go({ page });
  byId("list-summary").scrollIntoView({ block: "nearest" });
}
