// The questions that the page asks the server, which alone knows the rules of chess.

import { encode, positionParameters, treeParameters } from "./view.js";

/** @import { Line, View } from "./view.js" */

/**
 * @typedef {object} Collection
 * @property {{ id: string, name: string }[]} variants Those that have games.
 * @property {string} variant The one that a bare address shows.
 * @property {"white" | "black" | null} repertoire
 *
 * @typedef {object} LegalMove
 * @property {string} uci
 * @property {string} from A square, or the piece that is dropped.
 * @property {string[]} targets
 * @property {string | null} promotion
 *
 * @typedef {object} Step A move of a tree. It follows the last step before it that has one ply less.
 * @property {number} ply From 1.
 * @property {string} uci
 * @property {string} san
 * @property {number} number
 * @property {boolean} isWhite
 * @property {number[]} [glyphs]
 * @property {string[]} [preface] The comments before it.
 * @property {string[]} [comments]
 *
 * @typedef {object} Position
 * @property {Step[]} steps All the lines, also beyond this position.
 * @property {string} fen
 * @property {string} key
 * @property {string} status
 * @property {Record<string, string>} pieces Such as `wK` under `e1`.
 * @property {Record<string, number> | null} pockets How many there are in hand, under such as `wN`.
 * @property {string | null} check The square of a king in check.
 * @property {number[] | null} checksGiven White's and Black's, in three-check.
 * @property {string[] | null} lastMove
 * @property {LegalMove[]} legalMoves
 *
 * @typedef {{ white: number, draws: number, black: number, unfinished: number }} Results
 * @typedef {{ eco: string, name: string }} Opening
 * @typedef {{ name: string, rating: number | null }} Player
 * @typedef {{ line: Line, text: string, games: number }} MoveOrder
 *
 * @typedef {object} Move
 * @property {string} uci
 * @property {string} san
 * @property {number | null} averageRating
 * @property {Opening | null} opening
 * @property {"prepared" | "gap" | null} repertoire
 *
 * @typedef {object} FoundGame
 * @property {string} id
 * @property {Player} white
 * @property {Player} black
 * @property {string} result
 * @property {string | null} date
 * @property {string | null} event
 * @property {string | null} speed
 * @property {number} ply When it first matches.
 * @property {string | null} san What it played there.
 *
 * @typedef {object} Explanation
 * @property {{ asked: string, names: string[], more: number }[]} spellings
 * @property {{ parameter: string, asked: string, nearest: string[] }[]} unknownNames
 * @property {string | null} missingTags
 * @property {number | null} withoutFilters How many games there are then, if the filters leave none.
 *
 * @typedef {object} Findings
 * @property {number | null} collectionSize
 * @property {Opening | null} opening
 * @property {string} description Stands in for the name of an opening.
 * @property {(Move & Results)[]} moves
 * @property {MoveOrder[]} moveOrders
 * @property {FoundGame[]} topGames
 * @property {FoundGame[]} recentGames
 * @property {Explanation} explanation
 *
 * @typedef {Findings & Results} Statistics
 * @typedef {Results & { games: FoundGame[], explanation: Explanation }} GameList
 * @typedef {Line & { lines: string, isContinuation: boolean, hadNotes: boolean }} ReadText
 * @typedef {{ line: Line, text: string, chance: number, opening: Opening | null } & Results} Gap
 *
 * @typedef {object} Gaps
 * @property {number} count
 * @property {number} games
 * @property {number | null} coverage
 * @property {number} untested The share of games in lines that no game follows to their end.
 * @property {string | null} warning Says which chapters were left out.
 * @property {Gap[]} gaps
 * @property {Explanation} explanation
 *
 * @typedef {object} Game
 * @property {Line} line Its main line.
 * @property {number} ply Where it opens.
 * @property {Step[]} steps
 * @property {string[]} comments Those before the first move.
 * @property {Record<string, string | undefined>} tags
 * @property {string} result
 */

export const PAGE_LENGTH = 25;
const TOO_LONG = [413, 414, 431];

/** The server's reason for giving no answer. */
export class Refusal extends Error {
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
  if (!response.ok) throw new Refusal(body);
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
  answer.catch((error) => error instanceof Refusal || asking.signal.aborted || forget(topic));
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

/** @type {() => Promise<Collection>} */
export const collection = () => askAbout("collection", address("collection", {}));

/** @type {(view: View) => Promise<Position>} */
export const position = (view) => askAbout("position", address("position", treeParameters(view)));

/** @type {(view: View) => Promise<Statistics>} */
export const statistics = (view) =>
  askAbout("statistics", address("statistics", { ...positionParameters(view), ...view.filters }));

/** @type {(view: View) => Promise<GameList>} */
export const games = (view) => askAbout("list", address("games", { ...searchParameters(view), ...paging(view) }));

/** @type {(view: View) => Promise<Gaps>} */
export const gaps = (view) => askAbout("list", address("gaps", { ...view.filters, ...paging(view) }));

/** @type {(view: View) => Promise<Game>} */
export const game = ({ game: id, variant }) => askAbout("game", address(`game/${encodeURIComponent(id)}`, { variant }));

/**
 * A game counts for a position under its last move from there, so it can open at that move.
 * @type {(view: View, game: FoundGame, visit: "first" | "last") => Promise<Game>}
 */
export const gameAt = ({ variant }, { id, ply }, visit) =>
  ask(address(`game/${id}`, { variant, ply: String(ply), visit }));

/** @type {(view: View, text: string) => Promise<ReadText>} */
export const read = (view, text) =>
  ask(address("read", { ...treeParameters(view), lines: "" }), { method: "POST", body: text });

/** @type {(view: View, text: string) => Promise<{ players: { name: string, games: number }[] }>} */
export const players = ({ variant }, text) => askAbout("players", address("players", { variant, text }));

/** @param {View} view */
export const listAsPgn = (view) => address("games.pgn", searchParameters(view));

/** @param {View} view */
export const linesAsPgn = (view) => address("lines.pgn", { ...treeParameters(view), ply: "", game: view.game });
