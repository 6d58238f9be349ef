// Showing how some games ended, and why there are none.

import { current, go } from "../state/store.js";
import { element, span } from "./dom.js";
import { capitalised, counted, grouped, percent } from "./text.js";

/** @import { Explanation, Results } from "../api/types.js" */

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
    ...spellings.map(({ asked, names, more, leftOut }) => [
      `“${asked}” matches ${names.join("; ")}${more ? `, and ${counted(more, "other")}` : ""}.`,
      ...leftOut.map(({ name, games, reason }) => ` It leaves out ${name} (${games ? `${counted(games)}; ` : ""}${reason}).`),
    ]),
    ...unknownNames.map(({ parameter, asked, nearest }) => [
      `Nobody in the collection is called “${asked}”.${nearest.length ? " Did you mean" : ""}`,
      ...nearest.map((name) => filterButton(name, () => ({ ...current().filters, [parameter]: name }))),
    ]),
  ];
  if (missingTags) notes.push([`${capitalised(missingTags)}.`]);
  if (withoutFilters) notes.push([filterButton(`Show the ${counted(withoutFilters)} without filters`, () => ({}))]);
  return notes.map((parts) => element("p", {}, ...parts));
}

/** @type {(label: string, filters: () => Record<string, string>) => Node} */
const filterButton = (label, filters) =>
  element("button", { className: "link", onclick: () => go({ filters: filters() }) }, label);
