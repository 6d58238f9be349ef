// Showing how some games ended, and why there are none.

import { current, go } from "../state/store.js";
import { element, link, span } from "./dom.js";
import { capitalised, counted, grouped, percent } from "./text.js";

/** @import { Explanation, Results, Spelled } from "../api/types.js" */

/** @type {[keyof Results, string][]} */
export const ENDINGS = [
  ["white", "White won"],
  ["draws", "Drawn"],
  ["black", "Black won"],
  ["unfinished", "No result"],
];

/** @param {Results} results */
export const count = (results) => ENDINGS.reduce((sum, [ending]) => sum + results[ending], 0);

/** @param {Results} results */
export function bar(results) {
  const endings = ENDINGS.filter(([ending]) => results[ending] > 0);
  const parts = endings.map(([ending]) => {
    const part = span(ending, span("label", percent(results[ending] / count(results))));
    part.style.flexGrow = String(results[ending]);
    return part;
  });
  const title = endings.map(([ending, name]) => `${name}: ${grouped(results[ending])}`).join(". ");
  return element("div", { className: "bar", role: "img", title }, ...parts);
}

/**
 * What the filters did: which spellings they took for a name, and what they left out.
 * @param {Explanation} explanation
 */
export function explained({ spellings, unknownNames, missingTags, withoutFilters }) {
  const notes = [
    ...spellings.map(spellingsOf),
    ...unknownNames.map(({ parameter, asked, nearest }) => [
      `Nobody in the collection is called “${asked}”.${nearest.length ? " Did you mean" : ""}`,
      ...nearest.map((name) => filterButton(name, () => ({ ...current().filters, [parameter]: name, [`${parameter}Only`]: "" }))),
    ]),
  ];
  if (missingTags) notes.push([`${capitalised(missingTags)}.`]);
  if (withoutFilters) notes.push([filterButton(`Show the ${counted(withoutFilters)} without filters`, () => ({}))]);
  return notes.map((parts) => element("p", {}, ...parts));
}

/** @type {(label: string, filters: () => Record<string, string>) => Node} */
const filterButton = (label, filters) => link(label, () => go({ filters: filters() }));

/**
 * Each spelling can be switched on or off, unless a surname is too common to list them.
 * @param {Spelled} spelled
 */
function spellingsOf({ parameter, asked, names, more, leftOut }) {
  if (more > 0) return [`“${asked}” matches ${names.join("; ")}, and ${counted(more, "other")}.`];
  /** @type {(name: string, checked: boolean, remark?: string) => HTMLElement} */
  const choice = (name, checked, remark) => {
    const chosen = checked ? names.filter((other) => other !== name) : [...names, name];
    const onchange = () => go({ filters: { ...current().filters, [`${parameter}Only`]: chosen.join("\n") } });
    const box = element("input", { type: "checkbox", checked, disabled: chosen.length === 0, onchange });
    return element("label", {}, box, name, remark ? element("small", {}, ` (${remark})`) : "");
  };
  const others = leftOut.map(({ name, games, reason }) => choice(name, false, games ? `${counted(games)}; ${reason}` : reason));
  return [`“${asked}” matches`, ...names.map((name) => choice(name, true)), ...others];
}
