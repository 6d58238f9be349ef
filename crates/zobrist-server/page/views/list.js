// The one long list that the tabs share, and its pages.

import { PAGE_LENGTH } from "../api/client.js";
import { go } from "../state/store.js";
import { byId, element, fill } from "./dom.js";
import { grouped } from "./text.js";

/** @import { View } from "../state/view.js" */

/**
 * @typedef {object} List
 * @property {Node[]} [summary]
 * @property {Node[]} [notes]
 * @property {Node[]} [items] Those of one page.
 * @property {number} [total] How many there are on all the pages.
 */

/** @type {(view: View, list: List) => void} */
export function showList({ page, tab }, { summary = [], notes = [], items = [], total = 0 }) {
  const [pages, first] = [Math.ceil(total / PAGE_LENGTH), (page - 1) * PAGE_LENGTH];
  const range = items.length > 0 ? `${grouped(first + 1)}–${grouped(first + items.length)}` : "None";
  /** @type {(label: string, sign: string, target: number) => Node} */
  const turn = (label, sign, target) => {
    const disabled = target < 1 || target > pages || target === page;
    return element("button", { ariaLabel: label, title: label, disabled, onclick: () => turnTo(target) }, sign);
  };
  const pager = [
    ...[turn("First page", "«", 1), turn("Previous page", "‹", Math.min(page - 1, pages))],
    element("span", {}, `${range} of ${grouped(total)}`),
    ...[turn("Next page", "›", page + 1), turn("Last page", "»", pages)],
  ];
  const focused = byId("pager").querySelector(":focus")?.ariaLabel;
  fill("list-summary", summary);
  fill("list-note", notes);
  fill("items", items);
  fill("pager", pages > 1 || (pages > 0 && page > 1) ? pager : []);
  byId("list").dataset.tab = tab;
  const again = [...byId("pager").querySelectorAll("button")].find((button) => button.ariaLabel === focused);
  again?.focus({ preventScroll: true });
}

/** @param {number} page */
function turnTo(page) {
  go({ page });
  byId("list-summary").scrollIntoView({ block: "nearest" });
}
