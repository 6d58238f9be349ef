// The form that chooses games, and the chips that say what it has chosen.

import { current, go } from "../state/store.js";
import { fromQuery } from "../state/view.js";
import { byId, element, fill, formById } from "./dom.js";
import { suggestNames } from "./names.js";

/** @import { HttpError } from "../api/client.js" */

const NAMES = Object.keys(fromQuery("").filters);
/** These mean nothing without a player, so they go when the player's chip does. */
const OF_PLAYER = ["playerOnly", "color", "outcome", "exact", "opponentRating", "maxOpponentRating"];
/** @type {Map<string, Partial<HttpError>>} Each part of the page has its own, so that none erases another's. */
const faults = new Map();

const form = formById("filters");
/** What the form was last given or gave. Until the view has other filters, what is typed stays. */
let shown = {};

/** @param {string} name */
const fieldsOf = (name) => /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll(`[name=${name}]`)]);
/** @param {HTMLInputElement} field */
const isBox = (field) => field.type === "checkbox";
/** @param {string} name */
const labelOf = (name) => fieldsOf(name)[0].closest("fieldset, .field")?.firstElementChild?.textContent?.trim();

/** @param {boolean} isOpen */
function setOpen(isOpen) {
  form.hidden = !isOpen;
  byId("filter-button").ariaExpanded = String(isOpen);
  if (isOpen) form.scrollIntoView({ block: "nearest" });
}

export function askForPlayer() {
  setOpen(true);
  byId("player").focus();
}

function apply() {
  const given = (/** @type {string} */ name) => fieldsOf(name).filter((field) => !isBox(field) || field.checked);
  const filters = Object.fromEntries(NAMES.map((name) => [name, `${given(name).map(({ value }) => value.trim())}`]));
  shown = filters;
  go({ filters });
}

byId("filter-button").onclick = () => setOpen(Boolean(form.hidden));
form.onchange = apply;
form.onreset = () => go({ filters: {} });
form.addEventListener("submit", (event) => {
  event.preventDefault();
  apply();
});
for (const name of ["player", "opponent"]) {
  const [[field], [only]] = [fieldsOf(name), fieldsOf(`${name}Only`)];
  field.addEventListener("input", () => (only.value = ""));
  suggestNames(field, (person) => {
    [field.value, only.value] = [person.name, person.spellings.join("\n")];
    apply();
  });
}

/** @param {Record<string, string>} filters */
export function showFilters(filters) {
  if (filters !== shown) for (const name of NAMES) setFields(name, filters[name] ?? "");
  shown = filters;
  fill("chips", NAMES.filter((name) => filters[name] && !name.endsWith("Only")).map((name) => chip(name, filters[name])));
}

/** @type {(name: string, value: string) => void} */
function setFields(name, value) {
  for (const field of fieldsOf(name)) {
    if (isBox(field)) field.checked = value.toLowerCase().split(",").includes(field.value.toLowerCase());
    else field.value = value;
  }
}

/** @type {(name: string, value: string) => Node} */
function chip(name, value) {
  const text = name === "exact" ? `${labelOf(name)}` : `${labelOf(name)}: ${value.replaceAll(/,(?=\S)/g, ", ")}`;
  const removal = Object.fromEntries([name, ...(name === "player" ? OF_PLAYER : name === "opponent" ? ["opponentOnly"] : [])].map((gone) => [gone, ""]));
  const onclick = () => go({ filters: { ...current().filters, ...removal } });
  return element("button", { title: "Remove this filter", onclick }, text);
}

/**
 * Marks a field that the server has refused, and says whether this error is about one.
 * @type {(part: string, error: Partial<HttpError>) => boolean}
 */
export function showFilterFault(part, error) {
  const isFault = NAMES.includes(error.parameter ?? "");
  if (isFault) faults.set(part, error);
  else faults.delete(part);
  const [{ parameter = "", message } = {}] = faults.values();
  for (const name of NAMES) for (const field of fieldsOf(name)) field.ariaInvalid = String(name === parameter);
  byId("filter-error").textContent = parameter && `${labelOf(parameter)}: ${message}`;
  return isFault;
}
