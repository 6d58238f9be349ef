// The form for the comment and the glyphs of the move on the board.

import { withNote } from "../state/notes.js";
import { current, step } from "../state/store.js";
import { byId, element, formById } from "./dom.js";
import { COMMAND, GLYPHS } from "./notation.js";

/** @import { Note, Notes } from "../api/types.js" */
/** @import { View } from "../state/view.js" */

/** A move has at most one glyph of each kind. Those of other kinds stay as they are. */
const KINDS = { quality: [1, 2, 3, 4, 5, 6, 7], verdict: [10, 13, 14, 15, 16, 17, 18, 19] };

const form = formById("note-form");
for (const [name, glyphs] of Object.entries(KINDS)) {
  const options = glyphs.map((glyph) => element("option", { value: `${glyph}` }, GLYPHS[glyph]?.trim() ?? ""));
  form[name].append(element("option", { value: "" }, name === "quality" ? "Move" : "Position"), ...options);
}

export function toggleNoteForm() {
  form.hidden = !form.hidden;
  byId("annotate").ariaPressed = String(!form.hidden);
  if (!form.hidden) form.comment.focus();
}

byId("annotate").onclick = toggleNoteForm;
form.comment.onkeydown = (/** @type {KeyboardEvent} */ event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  form.comment.blur();
};

/** The move that the form was last given, with its notes. Until there are others, what is typed stays. */
let given = "";

/** @type {(view: View, notes: Notes, shown: Pick<Note, "glyphs" | "comments">) => void} */
export function showNoteForm(view, notes, { glyphs, comments }) {
  const moves = view.play.slice(0, view.ply);
  const commands = comments.join(" ").match(COMMAND) ?? [];
  const prose = comments.map((comment) => comment.replace(COMMAND, "").trim()).filter(Boolean).join("\n\n");
  const subject = JSON.stringify([view.game, view.fen, moves, prose]);
  if (subject !== given) form.comment.value = prose;
  given = subject;
  for (const [name, kind] of Object.entries(KINDS)) {
    form[name].value = glyphs.find((glyph) => kind.includes(glyph)) ?? "";
    form[name].disabled = moves.length === 0;
  }
  form.onchange = () => {
    if (current().game !== view.game) return;
    const chosen = Object.keys(KINDS).map((name) => Number(form[name].value)).filter(Boolean);
    const others = glyphs.filter((glyph) => !Object.values(KINDS).flat().includes(glyph));
    const text = [...commands, form.comment.value.trim()].filter(Boolean).join(" ");
    step({ notes: withNote(notes, moves, { glyphs: [...chosen, ...others], comments: text ? [text] : [] }) });
  };
}
