// Writing out the tree of moves, with its variations, glyphs and comments.

import { visit } from "../state/navigation.js";
import { byId, element, fill, span } from "./dom.js";

/** @import { Step } from "../api/types.js" */
/** @import { Node, Tree } from "../state/tree.js" */

/** @type {Record<number, string | undefined>} */
export const GLYPHS = {
  ...{ 1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!", 7: " □", 10: " =", 13: " ∞", 14: " +=", 15: " =+" },
  ...{ 16: " ±", 17: " ∓", 18: " +−", 19: " −+", 22: " ⨀", 32: " ⟳", 36: " ↑", 40: " →", 44: " =/∞" },
  ...{ 132: " ⇆", 138: " ⨁", 140: " ∆", 142: " ⌓", 146: " N" },
};
/** Such as `[%clk 0:03:00]`, which is meant for programs. */
export const COMMAND = /\[%(\w+)\s*([^[\]]*)\]/g;
const READINGS = new Map(Object.entries({ clk: "clock", eval: "eval" }));

/** @type {(tree: Tree, shown: Node | undefined, comments: string[]) => void} */
export function showNotation(tree, shown, comments) {
  const [main, ...others] = tree.firstMoves;
  fill("line", [...prose(comments), ...(main ? written(main, others, shown) : [])]);

  const box = byId("line");
  const move = box.querySelector("[aria-current=true]");
  const top = move instanceof HTMLElement ? move.offsetTop : 0;
  const isInSight = top >= box.scrollTop && top + (move?.clientHeight ?? 0) <= box.scrollTop + box.clientHeight;
  if (!isInSight) box.scrollTop = top - box.clientHeight / 4;
}

/**
 * The clock and the evaluation that a move's comments give.
 * @param {Node | undefined} node
 */
export function readings(node) {
  const commands = [...(node?.step?.comments ?? []).join(" ").matchAll(COMMAND)];
  return commands.flatMap(([, name, value]) => (READINGS.has(name) ? `${READINGS.get(name)} ${value}` : []));
}

/**
 * A line from its first move, which may have alternatives.
 * @type {(first: Node, alternatives: Node[], shown: Node | undefined) => HTMLElement[]}
 */
function written(first, alternatives, shown) {
  const parts = [];
  let needsNumber = true;
  for (let [node, ...others] = [first, ...alternatives]; node; [node, ...others] = node.children) {
    const variations = others.map((other) => variation(written(other, [], shown)));
    const notes = [...prose(node.step?.comments), ...variations];
    parts.push(...prose(node.step?.preface), moveButton(node, needsNumber, node === shown), ...notes);
    needsNumber = notes.length > 0;
  }
  return parts;
}

/** @param {HTMLElement[]} parts */
const variation = (parts) => element("div", { className: "variation" }, ...parts);

/** @type {(node: Node, needsNumber: boolean, isShown: boolean) => HTMLElement} */
function moveButton(node, needsNumber, isShown) {
  const { san, number, isWhite, glyphs } = /** @type {Step} */ (node.step);
  const label = isWhite || needsNumber ? span("", `${number}${isWhite ? "." : "…"} `) : "";
  const state = { ariaCurrent: String(isShown), tabIndex: isShown ? 0 : -1, className: node.isFromGame ? "" : "own" };
  const marks = glyphs.map((glyph) => GLYPHS[glyph] ?? ` $${glyph}`).join("");
  return element("button", { ...state, onclick: () => visit(node) }, label, san + marks);
}

/** @param {string[]} comments */
function prose(comments = []) {
  const texts = comments.map((comment) => comment.replace(COMMAND, "").trim());
  return texts.filter(Boolean).map((text) => span("comment", text));
}
