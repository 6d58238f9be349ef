// The questions that the page asks the server, which alone knows the rules of chess.

import { notesOf } from "../state/notes.js";
import { isPasted, pastedText } from "../state/storage.js";
import { encode, listedPosition, positionParameters, treeParameters } from "../state/view.js";

/** @import { BoardState, GameList, GapList, LegalPart, ListedGame, OpenGame, Overview } from "./types.js" */
/** @import { PlayerReport, ReadText, Statistics, Suggestions, Thinking } from "./types.js" */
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

export class NoServerError extends Error {}

/** @type {(url: string, options?: RequestInit) => Promise<Response>} */
async function request(url, options) {
  const response = await fetch(url, options).catch((cause) => {
    throw new NoServerError("The server does not answer. Is zobrist serve still running?", { cause });
  });
  if (TOO_LONG.includes(response.status)) throw new Error("That is too long for the page.");
  if (!response.ok) throw new HttpError(await response.json());
  return response;
}

/** @type {(url: string, options?: RequestInit) => Promise<any>} */
const ask = async (url, options) => (await request(url, options)).json();

/** @type {Map<string, { url: string, asking: AbortController, answer: Promise<any> }>} */
const latest = new Map();

/**
 * Each topic has one question at a time. The same one is not asked twice, and another calls it off.
 * @type {(topic: string, url: string, options?: RequestInit) => Promise<any>}
 */
function askAbout(topic, url, options) {
  const last = latest.get(topic);
  if (last?.url === url) return last.answer;
  forget(topic);
  const asking = new AbortController();
  const answer = ask(url, { ...options, signal: asking.signal });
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
      : { ...(view.match === "any" ? { variant: view.variant } : listedPosition(view)), match: view.match };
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
  askAbout("statistics", address("statistics", { ...positionParameters(view), orders: view.hasAllOrders ? "1" : "", ...view.filters }));

/** @type {(view: View) => Promise<GameList>} */
export const games = (view) => askAbout("list", address("games", { ...searchParameters(view), ...paging(view) }));

/** @type {(view: View) => Promise<GapList>} */
export const gaps = (view) => askAbout("list", address("gaps", { ...view.filters, ...paging(view) }));

/** @type {(view: View) => Promise<LegalPart>} */
export const legalPart = (view) => ask(address("legal", treeParameters(view)));

/** @type {(view: View) => Promise<PlayerReport>} */
export const report = ({ variant, filters }) => askAbout("list", address("report", { variant, ...filters }));

/** @type {(view: Pick<View, "game" | "variant">) => Promise<OpenGame | undefined>} */
export async function game({ game: id, variant }) {
  if (!isPasted(id)) return askAbout("game", address(`game/${encodeURIComponent(id)}`, { variant }));
  const body = await pastedText(id);
  return body === undefined ? undefined : askAbout("game", address("game", { variant, id }), { method: "POST", body });
}

/**
 * A game counts for a position under its last move from there, so it can open at that move.
 * @type {(view: View, game: ListedGame, visit: "first" | "last") => Promise<OpenGame>}
 */
export const gameAt = ({ variant }, { id, ply }, visit) =>
  ask(address(`game/${id}`, { variant, ply: String(ply), visit }));

/** @type {(view: View, body: string | File) => Promise<ReadText>} */
export const read = (view, body) =>
  ask(address("read", { ...treeParameters(view), lines: "", file: body instanceof File ? "1" : "" }), { method: "POST", body });

/** @type {(view: View, text: string) => Promise<Suggestions>} */
export const players = ({ variant }, text) => askAbout("players", address("players", { variant, text }));

/**
 * Gives the address of a download once the server has agreed to it, since a browser would only say that it failed.
 * @param {string} url
 */
async function checked(url) {
  await (await request(url)).body?.cancel();
  return url;
}

/** @type {(view: View, options: Record<string, string>) => Promise<string>} */
export const listAsPgn = (view, options) => checked(address("games.pgn", { ...searchParameters(view), ...options }));

/** @param {View} view */
export const reportAsPage = ({ variant, filters }) => checked(address("report.html", { variant, ...filters }));

/** @param {View} view */
export async function linesAsPgn(view) {
  const [pgn, notes] = [await pastedText(view.game), await notesOf(view)];
  const url = address("lines.pgn", { ...treeParameters(view), ply: "", game: pgn === undefined ? view.game : "" });
  return (await request(url, { method: "POST", body: JSON.stringify({ pgn, notes }) })).blob();
}

/**
 * Each better result of the engine, until it is done or `signal` calls it off.
 * @param {View} view
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Thinking>}
 */
export async function* analysis(view, signal) {
  const { body } = await request(address("analysis", positionParameters(view)), { method: "POST", signal });
  const reader = /** @type {NonNullable<typeof body>} */ (body).pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    const newest = JSON.parse(lines.pop() ?? "null");
    if (newest?.error) throw new HttpError(newest);
    if (newest) yield newest;
  }
}
