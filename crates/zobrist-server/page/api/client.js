// The questions that the page asks the server, which alone knows the rules of chess.

import { encode, positionParameters, treeParameters } from "../state/view.js";

/** @import { BoardState, GameList, GapList, ListedGame, OpenGame, Overview, ReadText, Statistics, Suggestions } from "./types.js" */
/** @import { View } from "../state/view.js" */

export const PAGE_LENGTH = 25;
const TOO_LONG = [413, 414, 431];

/** The server's reason for giving no answer. */
export class HttpError extends Error {
  /** @param {{ error: string, parameter?: string, excerpt?: string }} body */
  constructor({ error, parameter = "", excerpt = "" }) {
    super(error.replace(parameter && `${parameter}: `, ""));
    this.parameter = parameter;
    this.excerpt = excerpt;
  }
}

/** @type {(path: string, parameters: Record<string, string>) => string} */
const address = (path, parameters) => `page/${path}?${encode(parameters)}`;

/** @type {(url: string, options?: RequestInit) => Promise<any>} */
async function ask(url, options) {
  const response = await fetch(url, options).catch((cause) => {
    throw new Error("The server does not answer. Is zobrist serve still running?", { cause });
  });
  if (TOO_LONG.includes(response.status)) throw new Error("That is too long for the page.");
  const body = await response.json();
  if (!response.ok) throw new HttpError(body);
  return body;
}

/** @type {Map<string, { url: string, asking: AbortController, answer: Promise<any> }>} */
const latest = new Map();

/**
 * Each topic has one question at a time. The same one is not asked twice, and another calls it off.
 * @type {(topic: string, url: string) => Promise<any>}
 */
function askAbout(topic, url) {
  const last = latest.get(topic);
  if (last?.url === url) return last.answer;
  forget(topic);
  const asking = new AbortController();
  const answer = ask(url, { signal: asking.signal });
  latest.set(topic, { url, asking, answer });
  answer.catch((error) => error instanceof HttpError || asking.signal.aborted || forget(topic));
  return answer;
}

/** @param {string[]} topics */
export function forget(...topics) {
  for (const topic of topics) {
    latest.get(topic)?.asking.abort();
    latest.delete(topic);
  }
}

/** @type {(view: View) => Record<string, string>} */
function searchParameters(view) {
  /** @type {Record<string, string>} */
  const wanted =
    view.tab === "patterns"
      ? { variant: view.variant, pattern: view.pattern, either: view.isEitherColor ? "1" : "" }
      : { ...(view.match === "any" ? { variant: view.variant } : positionParameters(view)), match: view.match };
  return { ...wanted, sort: view.sort || "rating", reverse: view.isReversed ? "1" : "", ...view.filters };
}

/** @param {View} view */
const paging = ({ page }) => ({ offset: String((page - 1) * PAGE_LENGTH), limit: String(PAGE_LENGTH) });

/** @type {() => Promise<Overview>} */
export const collection = () => askAbout("collection", address("collection", {}));

/** @type {(view: View) => Promise<BoardState>} */
export const position = (view) => askAbout("position", address("position", treeParameters(view)));

/** @type {(view: View) => Promise<Statistics>} */
export const statistics = (view) =>
  askAbout("statistics", address("statistics", { ...positionParameters(view), ...view.filters }));

/** @type {(view: View) => Promise<GameList>} */
export const games = (view) => askAbout("list", address("games", { ...searchParameters(view), ...paging(view) }));

/** @type {(view: View) => Promise<GapList>} */
export const gaps = (view) => askAbout("list", address("gaps", { ...view.filters, ...paging(view) }));

/** @type {(view: View) => Promise<OpenGame>} */
export const game = ({ game: id, variant }) => askAbout("game", address(`game/${encodeURIComponent(id)}`, { variant }));

/**
 * A game counts for a position under its last move from there, so it can open at that move.
 * @type {(view: View, game: ListedGame, visit: "first" | "last") => Promise<OpenGame>}
 */
export const gameAt = ({ variant }, { id, ply }, visit) =>
  ask(address(`game/${id}`, { variant, ply: String(ply), visit }));

/** @type {(view: View, text: string) => Promise<ReadText>} */
export const read = (view, text) =>
  ask(address("read", { ...treeParameters(view), lines: "" }), { method: "POST", body: text });

/** @type {(view: View, text: string) => Promise<Suggestions>} */
export const players = ({ variant }, text) => askAbout("players", address("players", { variant, text }));

/** @param {View} view */
export const listAsPgn = (view) => address("games.pgn", searchParameters(view));

/** @param {View} view */
export const linesAsPgn = (view) => address("lines.pgn", { ...treeParameters(view), ply: "", game: view.game });
