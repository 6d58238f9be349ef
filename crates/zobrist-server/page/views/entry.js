// The box that takes a FEN, some moves or a whole game.

import * as api from "../api/client.js";
import { withText } from "../state/changes.js";
import { current, go } from "../state/store.js";
import { byId, formById, showError } from "./dom.js";

const form = formById("entry");
/** A field of one line would join pasted lines, and a `;` comment would then swallow the rest. */
const box = /** @type {HTMLTextAreaElement} */ (byId("text"));

box.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  form.requestSubmit();
});

box.addEventListener("input", () => showError(""));

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const view = current();
  try {
    const read = await api.read(view, box.value);
    if (current().play !== view.play) return;
    const before = current();
    go(withText(before, read));
    box.blur();
    // The text stays if the address had no room for it.
    if (current() === before) return;
    box.value = "";
    if (read.hadNotes) showError("The page keeps the moves of a pasted game, but not its notes.", "notice");
  } catch (error) {
    showError(/** @type {Error} */ (error).message);
  }
});
