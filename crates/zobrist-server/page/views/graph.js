// The evaluation along the open game, and its bad moves.

import { visit } from "../state/navigation.js";
import { byId, element, fill, shape } from "./dom.js";

/** @import { OpenGame } from "../api/types.js" */
/** @import { Node, Tree } from "../state/tree.js" */

/** In percent from the top. A pawn counts for less the more one side is ahead. */
const heightOf = (/** @type {number} */ centipawns) => 50 - 46 * Math.tanh(centipawns / 500);

/** @type {(game: OpenGame | undefined, tree: Tree, shown: Node | undefined) => void} */
export function showGraph(game, tree, shown) {
  /** @type {Node | undefined} */
  let last;
  const nodes = game?.line.play.map((uci) => (last = tree.after(last).find((node) => node.uci === uci))) ?? [];
  const known = nodes.flatMap((node, ply) => {
    const review = game?.review[ply];
    return node?.step && review ? { node, step: node.step, review, x: (100 * (ply + 0.5)) / nodes.length } : [];
  });
  // A few positions of the opening, or a final mate, make no graph.
  if (known.length < Math.max(2, nodes.length / 2)) return fill("graph", []);

  const points = known.map(({ x, review }) => `${x},${heightOf(review.centipawns)}`);
  const area = shape("polygon", { points: `0,100 0,50 ${points.join(" ")} 100,${points.at(-1)?.split(",")[1]} 100,100` });
  const cursor = known.filter(({ node }) => node === shown).map(({ x }) => shape("path", { d: `M${x} 0V100`, class: "cursor" }));
  const attributes = { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": "The evaluation" };
  const plot = shape("svg", attributes, area, shape("path", { d: "M0 50H100" }), ...cursor);
  plot.onclick = ({ clientX }) => {
    const { x, width } = plot.getBoundingClientRect();
    const node = nodes[Math.floor((nodes.length * (clientX - x)) / width)];
    if (node) visit(node);
  };
  const bad = known.filter(({ review }) => review.judgement);
  const dots = bad.map(({ review, x }) => {
    const at = `M${x} ${heightOf(review.centipawns)}h0`;
    return shape("path", { d: at, class: `dot ${review.judgement?.toLowerCase()}` });
  });
  plot.append(...dots);
  // The dots of neighbouring moves overlap, so each bad move has a button of its own.
  const buttons = bad.map(({ node, step, review }) => {
    const move = `${step.number}${step.isWhite ? "." : "…"} ${step.san}${review.sign}`;
    const title = `${review.judgement}: ${move} (${review.evaluation})`;
    const state = { className: review.judgement?.toLowerCase(), title, ariaLabel: title, ariaCurrent: String(node === shown) };
    return element("button", { ...state, onclick: () => visit(node) }, move);
  });
  const scrolled = byId("graph").lastElementChild?.scrollLeft ?? 0;
  const row = element("p", {}, ...buttons);
  fill("graph", [plot, row]);
  row.scrollLeft = scrolled;
}
