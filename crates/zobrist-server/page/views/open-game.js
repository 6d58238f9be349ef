// The heading of the open game, and the choice among the games of a pasted text.

import * as api from "../api/client.js";
import { withGame } from "../state/changes.js";
import { current, go } from "../state/store.js";
import { byId, element, fill } from "./dom.js";
import { showError } from "./messages.js";
import { score } from "./text.js";

/** @import { OpenGame, PastedGame } from "../api/types.js" */
/** @import { View } from "../state/view.js" */

/** @type {(id: string, pasted: PastedGame) => Promise<void>} */
export async function openPasted(id, { variant }) {
  const game = await api.game({ game: id, variant: variant === "standard" ? "" : variant });
  if (game) go(withGame(current(), id, game));
}

const chapters = element("select", { ariaLabel: "Game or chapter" });

/** @type {(view: View, game: OpenGame | undefined, pasted: PastedGame[]) => void} */
export function showGame(view, game, pasted) {
  byId("record").classList.toggle("with-game", Boolean(game));
  if (!game) return fill("game", []);
  const { White, Black, WhiteElo, BlackElo, Event, Site, Round, Date, UTCDate } = game.tags;
  const isKnown = (/** @type {string | undefined} */ fact) => Boolean(fact && !/^[?*-]/.test(fact));
  /** @type {(name: string | undefined, rating: string | undefined) => (Node | string)[]} */
  const player = (name, rating) => [element("strong", {}, name ?? "?"), isKnown(rating) ? `\u00a0${rating}` : ""];
  const date = [Date, UTCDate].find(isKnown)?.replaceAll(".??", "").replaceAll(".", "-");
  const facts = [score(game.result), Event, Site, isKnown(Round) ? `round ${Round}` : "", date].filter(isKnown);
  const names = [White, Black].some(isKnown) ? [...player(White, WhiteElo), " – ", ...player(Black, BlackElo)] : [];
  const heading = [element("p", {}, ...names), element("p", { className: "quiet" }, facts.join(" · "))];
  if (pasted.length < 2) return fill("game", heading);

  const [text, place] = view.game.split(".");
  if (chapters.dataset.text !== text) {
    chapters.replaceChildren(...pasted.map(({ title }, index) => new Option(`${index + 1}. ${title}`)));
    chapters.dataset.text = text;
  }
  chapters.selectedIndex = Number(place);
  chapters.onchange = () => openPasted(`${text}.${chapters.selectedIndex}`, pasted[chapters.selectedIndex]).catch(showError);
  // Taking the list out of the page would take the focus from it.
  if (!chapters.isConnected) fill("game", [chapters]);
  while (chapters.nextSibling) chapters.nextSibling.remove();
  chapters.after(...heading);
}
