// Whether going from one view to another takes away something that the user has made.

import { withoutGame } from "./changes.js";
import { isPasted } from "./storage.js";
import { haveSameStart } from "./view.js";

/** @import { View } from "./view.js" */

/** @type {(before: View, after: View) => boolean} */
function keeps(before, after) {
  if (!before.fen && !before.notes && before.tree.firstMoves.length === 0) return true;
  if (!haveSameStart(before, after) || (before.notes && !after.notes)) return false;
  return before.tree === after.tree || before.tree.lines.every((line) => after.tree.find(line));
}

/**
 * Says what is lost, if anything. `hasTriedMoves` is whether the open game has been given moves that it lacks.
 * @type {(before: View, after: View, hasTriedMoves: boolean) => string | undefined}
 */
export function loss(before, after, hasTriedMoves) {
  const [own, next] = [withoutGame(before), withoutGame(after)];
  const isSameWork = before.game === after.game && haveSameStart(before, after);
  if (!keeps(own, next)) {
    if (next.tree.firstMoves.length === 0 && !next.fen && own.variant === next.variant) return "Your lines were cleared.";
    return isSameWork ? "Moves were deleted." : own.tree.firstMoves.length > 0 ? "Your lines were replaced." : "Your position was replaced.";
  }
  if (!before.game) return undefined;
  if (isSameWork) return keeps(before, after) ? undefined : "Moves were deleted.";
  if (hasTriedMoves || before.notes) return "The game was closed, with what you had added to it.";
  const isOtherChapter = before.game.split(".")[0] === after.game.split(".")[0];
  return isPasted(before.game) && !isOtherChapter ? "The pasted game was closed." : undefined;
}
