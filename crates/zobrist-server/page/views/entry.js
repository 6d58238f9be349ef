// The box that takes a FEN, some moves or whole games, and the button that opens a file of them.

import * as api from "../api/client.js";
import { withText } from "../state/changes.js";
import { notesShown } from "../state/navigation.js";
import { withMoreNotes } from "../state/notes.js";
import { saveValue } from "../state/storage.js";
import { current, go } from "../state/store.js";
import { byId, formById } from "./dom.js";
import { showError } from "./messages.js";
import { openPasted } from "./open-game.js";

const form = formById("entry");
/** A field of one line would join pasted lines, and a `;` comment would then swallow the rest. */
const box = /** @type {HTMLTextAreaElement} */ (byId("text"));
const chooser = /** @type {HTMLInputElement} */ (byId("file"));
/** An entry is read only when the one before is on the board. */
let entries = Promise.resolve();

box.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  form.requestSubmit();
});

box.addEventListener("input", () => showError());

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const text = box.value;
  box.value = "";
  enqueue(text, () => (box.value = [text, box.value].filter(Boolean).join(" ")));
});

byId("open").onclick = () => chooser.click();
chooser.onchange = () => {
  for (const file of chooser.files ?? []) enqueue(file);
  chooser.value = "";
};

// Without these, the browser would leave the page for a file that is dropped on it.
document.ondragover = (event) => !event.dataTransfer?.types.includes("Files");
document.ondrop = (event) => {
  const file = event.dataTransfer?.files[0];
  if (file) enqueue(file);
  return !file;
};

/** @type {(entry: string | File, giveBack?: () => void) => void} */
function enqueue(entry, giveBack = () => {}) {
  form.ariaBusy = "true";
  const done = (entries = entries.then(async () => {
    if (!(await enter(entry).catch(showError))) giveBack();
    if (entries === done) form.ariaBusy = "false";
  }));
}

/**
 * Says whether the page has taken it.
 * @param {string | File} entry
 */
async function enter(entry) {
  const read = await api.read(current(), entry);
  const before = current();
  if ("games" in read) {
    await openPasted(`${saveValue(read.games)}.0`, read.games[0]);
    const [first, ...others] = read.faults;
    if (first) showError(new Error(first + (others.length > 0 ? ` (and ${others.length} more)` : "")));
  } else {
    const next = withText(before, read);
    go({ ...next, notes: await withMoreNotes(next, read.notes, (moves) => notesShown(next, moves)) });
  }
  return current() !== before;
}
