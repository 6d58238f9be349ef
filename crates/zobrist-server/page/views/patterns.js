// The form that asks for a pattern, with examples to start from.

import { forget } from "../api/client.js";
import { go } from "../state/store.js";
import { element, fill, formById, listItem, span } from "./dom.js";

/** @import { View } from "../state/view.js" */

const EXAMPLES = [
  ["Rook endings", "QBNqbn = 0 and R >= 1 and r >= 1"],
  ["Rook and pawn against rook", "material KRPvKR"],
  ["Bishops of opposite colours", "QRNqrn = 0 and B = 1 and b = 1 and Bb@light = 1"],
  ["An isolated queen's pawn that lasts", "isolated P@d4 and not p@d for 10"],
  ["A knight on an outpost", "N@d5 attacked by P and not p@c6-c7,e6-e7 for 6"],
  ["Both rooks on the seventh rank", "R@7 = 2"],
  ["The Greek gift, accepted", "move Bxh7+ and turn white next move Kxh7 next move Ng5+"],
  ["The Sicilian's exchange sacrifice", "move Rxc3 and captures N next move bxc3"],
  ["A knight that forks king and queen", "N attacks k attacks q"],
  ["Castling on opposite sides", "move O-O-O and turn white then move O-O and turn black"],
  ["Promotion to less than a queen", "move *=N or move *=B or move *=R"],
];

const form = formById("patterns");
/** What the form was last given. Until the view has another pattern, what is typed stays. */
let shown = "";

form.addEventListener("submit", (event) => {
  event.preventDefault();
  forget("list");
  go({ pattern: form.pattern.value.trim(), isEitherColor: form.either.checked });
});
form.either.onchange = () => form.requestSubmit();
form.examples.onclick = () => go({ pattern: "" });

const examples = EXAMPLES.map(([name, pattern]) => {
  const text = span("grow", span("players", name), element("code", { className: "facts" }, pattern));
  return listItem(false, () => go({ pattern, isEitherColor: true }), text);
});
fill("example-list", examples);

/** @param {View} view */
export function showPattern({ tab, pattern, isEitherColor }) {
  if (pattern !== shown) form.pattern.value = shown = pattern;
  form.either.checked = isEitherColor;
  form.hidden = tab !== "patterns";
  form.examples.hidden = !pattern;
  form.classList.toggle("asked", Boolean(pattern));
}
