// The list of a repertoire's gaps.

import { following } from "../state/changes.js";
import { current, go } from "../state/store.js";
import { onSingleClick } from "./clicks.js";
import { element, listItem, span } from "./dom.js";
import { showList } from "./list.js";
import { count, explained } from "./results.js";
import { counted, finePercent, percent, unbroken } from "./text.js";

/** @import { GapList, ListedGap } from "../api/types.js" */
/** @import * as api from "../api/client.js" */
/** @import { View } from "../state/view.js" */

/** @type {(view: View, found: GapList) => void} */
export function showGaps(view, found) {
  const verdict =
    found.coverage === null
      ? "There is no evidence: none of the games meets the repertoire."
      : `If opponents choose as in ${counted(found.games)}, ${percent(found.coverage)} of yours meet no gap.`;
  const notes = [verdict];
  if (found.coverage !== null && found.untested > 0) {
    notes.push(`${percent(found.untested)} of yours are covered only as far as these games go.`);
  }
  if (found.warning) notes.push(`Note: ${found.warning}.`);
  showList(view, {
    summary: [element("strong", {}, counted(found.count, "gap")), span("quiet end", "The chance of meeting it")],
    notes: [...notes.map((note) => element("p", {}, note)), ...explained(found.explanation)],
    items: found.gaps.map((gap) => gapItem(view, gap)),
    total: found.count,
  });
}

/** @type {(view: View, gap: ListedGap) => Node} */
function gapItem(view, gap) {
  const facts = [counted(count(gap)), gap.opening && `${gap.opening.eco} ${gap.opening.name}`];
  return listItem(
    `${gap.line.play}` === `${view.play.slice(0, view.ply)}`,
    onSingleClick(() => go(following(current(), gap.line))),
    span("grow", span("players", unbroken(gap.text)), span("facts", facts.filter(Boolean).join(" · "))),
    span("cell", gap.chance < 0.0005 ? "<0.1%" : finePercent(gap.chance)),
  );
}
