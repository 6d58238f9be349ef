// What the keys do, outside the fields and the board.

import { switchLine } from "../state/navigation.js";
import { current } from "../state/store.js";
import { toggleNoteForm } from "./annotating.js";
import { byId } from "./dom.js";
import { toggleEngine } from "./engine.js";
import { STEPS } from "./record.js";

/** @type {Record<string, (() => void) | undefined>} */
const KEYS = {
  Home: STEPS.first,
  ArrowLeft: STEPS.back,
  ArrowRight: STEPS.forward,
  End: STEPS.last,
  f: STEPS.flip,
  c: toggleNoteForm,
  e: toggleEngine,
  ArrowDown: () => focusEntry(1),
  ArrowUp: () => focusEntry(-1),
  "Shift+ArrowDown": () => switchLine(1),
  "Shift+ArrowUp": () => switchLine(-1),
  "/": () => byId("text").focus(),
};

/** @param {number} direction */
function focusEntry(direction) {
  const buttons = [...byId(current().tab ? "items" : "moves").querySelectorAll("button")];
  const focused = buttons.findIndex((button) => button === document.activeElement);
  buttons[Math.max(0, focused + direction)]?.focus();
}

document.onkeydown = ({ target, key, shiftKey, altKey, ctrlKey, metaKey, defaultPrevented }) => {
  if (altKey || ctrlKey || metaKey || defaultPrevented) return true;
  if (target instanceof HTMLElement && target.matches("input:not([type=checkbox]), select, textarea")) {
    if (key === "Escape") target.blur();
    return true;
  }
  const action = (shiftKey && KEYS[`Shift+${key}`]) || KEYS[key] || KEYS[key.toLowerCase()];
  action?.();
  // False keeps the browser from acting on the key too.
  return !action;
};
