// The comments and glyphs that have been typed for the moves of a view.

import { saveValue, loadValue } from "./storage.js";

/** @import { Note, Notes, OpenGame } from "../api/types.js" */
/** @import { Tree } from "./tree.js" */
/** @import { View } from "./view.js" */

/** @type {Notes} */
const NONE = { moves: {}, result: null };
/** @type {Note} */
export const BLANK = { glyphs: [], comments: [], preface: [] };

/** @type {(view: View) => Promise<Notes | undefined>} */
export const notesOf = async (view) => (view.notes ? loadValue(view.notes) : NONE);

/** @type {(path: string) => string[]} */
const movesOf = (path) => path.split(",").filter(Boolean);

/**
 * Writes the notes into the steps of a tree, and gives the comments before the first move.
 * @type {(notes: Notes, tree: Tree, game: OpenGame | undefined) => string[]}
 */
export function applyNotes(notes, tree, game) {
  for (const [path, note = BLANK] of Object.entries(notes.moves)) {
    const node = tree.find(movesOf(path));
    if (node?.step) node.step = { ...node.step, ...note, preface: [...node.step.preface, ...note.preface] };
  }
  return notes.moves[""]?.comments ?? game?.comments ?? [];
}

/**
 * Gives the id of the notes in which one move has other glyphs and comments.
 * @type {(notes: Notes, moves: string[], change: Pick<Note, "glyphs" | "comments">) => string}
 */
export function withNote(notes, moves, change) {
  const path = moves.join(",");
  return saveValue({ ...notes, moves: { ...notes.moves, [path]: { ...BLANK, ...notes.moves[path], ...change } } });
}

/**
 * Gives the id of a view's notes with more added. `shown` tells what the open game already says of a move.
 * @type {(view: View, more: Notes, shown: (moves: string[]) => Partial<Note> | undefined) => Promise<string>}
 */
export async function withMoreNotes(view, more, shown) {
  if (!more.result && Object.keys(more.moves).length === 0) return view.notes;
  const notes = structuredClone((await notesOf(view)) ?? NONE);
  /** @type {<T>(old: T[], added: T[]) => T[]} */
  const joined = (old, added) => [...old, ...added.filter((item) => !old.includes(item))];
  for (const [path, note = BLANK] of Object.entries(more.moves)) {
    const old = notes.moves[path] ?? { ...BLANK, ...shown(movesOf(path)), preface: [] };
    const [glyphs, comments] = [joined(old.glyphs, note.glyphs), joined(old.comments, note.comments)];
    notes.moves[path] = { glyphs, comments, preface: joined(old.preface, note.preface) };
  }
  return saveValue({ ...notes, result: more.result ?? notes.result });
}
