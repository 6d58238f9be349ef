// Asking which piece a pawn becomes.

import { element, pieceImage, ROLES } from "./dom.js";

/** @import { LegalMove } from "../api/types.js" */

/** @type {Record<string, number | undefined>} */
const TURNS = { ArrowRight: 1, ArrowDown: 1, Tab: 1, ArrowLeft: -1, ArrowUp: -1 };

/**
 * A dialog that keeps the keys to itself. The arrows and Tab go round it, and a letter picks a piece.
 * @type {(moves: LegalMove[], choose: (uci: string) => void, giveUp: () => void) => HTMLElement}
 */
export function promotionDialog(moves, choose, giveUp) {
  const choices = Object.entries(ROLES).flatMap(([letter, role]) => {
    const move = moves.find(({ promotion }) => promotion?.endsWith(letter));
    if (!move?.promotion) return [];
    const state = { ariaLabel: role, title: `${role} (${letter})`, value: letter };
    return element("button", { ...state, onclick: () => choose(move.uci) }, pieceImage(move.promotion));
  });
  const state = { className: "promotion", role: "dialog", ariaLabel: "Promote to", ariaModal: "true" };
  const dialog = element("div", state, ...choices);
  dialog.onpointerdown = (event) => {
    if (event.target === dialog) giveUp();
  };
  dialog.onkeydown = (event) => {
    const { key, shiftKey, altKey, ctrlKey, metaKey } = event;
    if (altKey || ctrlKey || metaKey) return;
    event.stopPropagation();
    const [turn, named] = [TURNS[key], choices.find(({ value }) => value === key.toUpperCase())];
    const focused = choices.findIndex((choice) => choice === document.activeElement);
    if (turn) choices.at((focused + (shiftKey ? -turn : turn)) % choices.length)?.focus();
    if (key === "Escape") giveUp();
    named?.click();
    if (turn || named) event.preventDefault();
  };
  return dialog;
}
