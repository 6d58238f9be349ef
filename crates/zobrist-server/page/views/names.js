// Suggesting players under a field, as one types.

import * as api from "../api/client.js";
import { current } from "../state/store.js";
import { element, span } from "./dom.js";
import { grouped } from "./text.js";

/** @import { Person } from "../api/types.js" */

/** @type {Record<string, number | undefined>} */
const ARROWS = { ArrowDown: 1, ArrowUp: -1 };

/** @type {(field: HTMLInputElement, onChoice: (person: Person) => void) => void} */
export function suggestNames(field, onChoice) {
  const list = element("ul", { id: `${field.name}-names`, className: "names", role: "listbox", ariaLabel: "Names" });
  Object.assign(field, { role: "combobox", ariaAutoComplete: "list", ariaExpanded: "false" });
  field.setAttribute("aria-controls", list.id);
  field.after(list);
  /** @type {Person[]} */
  let players = [];
  let chosen = -1;

  /** @type {(offered: typeof players, index?: number) => void} */
  function show(offered, index = -1) {
    [players, chosen] = [offered, index];
    const options = players.map((person, place) => {
      const others = person.spellings.filter((spelling) => spelling !== person.name).join("; ");
      const name = span("", person.name, others && element("small", {}, ` also ${others}`));
      const state = { id: `${list.id}-${place}`, role: "option", ariaSelected: String(place === chosen) };
      return element("li", { ...state, onclick: () => choose(person) }, name, span("quiet", grouped(person.games)));
    });
    list.replaceChildren(...options);
    field.ariaExpanded = String(players.length > 0);
    field.setAttribute("aria-activedescendant", options[chosen]?.id ?? "");
  }

  /** @param {Person} person */
  function choose(person) {
    close();
    onChoice(person);
  }

  function close() {
    api.forget("players");
    show([]);
  }

  field.onblur = close;
  // The field keeps the focus, or the list would close before the click.
  list.onmousedown = (event) => event.preventDefault();
  field.oninput = () => {
    const text = field.value.trim();
    if (!text) return close();
    // Without suggestions the field still works, and the filter itself reports a server's fault.
    api.players(current(), text).then((found) => show(found.players), () => {});
  };
  field.onkeydown = (event) => {
    const [arrow, isChoice] = [ARROWS[event.key], event.key === "Enter" && chosen >= 0];
    if (isChoice || (players.length > 0 && (arrow || event.key === "Escape"))) event.preventDefault();
    if (isChoice) choose(players[chosen]);
    else if (arrow) show(players, Math.max(-1, Math.min(players.length - 1, chosen + arrow)));
    else if (["Enter", "Escape"].includes(event.key)) close();
  };
}
