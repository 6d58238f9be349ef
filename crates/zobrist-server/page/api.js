// The questions that the page asks the server, which alone knows the rules of chess.

import { encode, lineParameters } from "./view.js";

/** @import { Line, View } from "./view.js" */

/**
 * @typedef {{ uci: string, from: string, targets: string[], promotion: string | null }} LegalMove
 * @typedef {{ san: string, number: number, isWhite: boolean }} Step
 *
 * @typedef {object} Position
 * @property {Step[]} steps The whole line, also beyond this position.
 * @property {string} fen
 * @property {string} key
 * @property {string} status
 * @property {Record<string, string>} pieces Such as `wK` under `e1`.
 * @property {string | null} check The square of a king in check.
 * @property {[string, string] | null} lastMove
 * @property {LegalMove[]} legalMoves
 *
 * @typedef {{ white: number, draws: number, black: number, unfinished: number }} Results
 * @typedef {{ eco: string, name: string }} Opening
 * @typedef {{ name: string, rating: number | null }} Player
 * @typedef {{ uci: string, san: string, averageRating: number | null, opening: Opening | null }} Move
 * @typedef {{ line: Line, text: string, games: number }} MoveOrder
 *
 * @typedef {object} FoundGame
 * @property {string} id
 * @property {Player} white
 * @property {Player} black
 * @property {string} result
 * @property {number | null} year
 * @property {number} ply When it reaches the position.
 * @property {string | null} san What it played there.
 *
 * @typedef {object} Findings
 * @property {number} collectionSize
 * @property {Opening | null} opening
 * @property {string} description Stands in for the name of an opening.
 * @property {(Move & Results)[]} moves
 * @property {MoveOrder[]} moveOrders
 * @property {FoundGame[]} topGames
 * @property {FoundGame[]} recentGames
 *
 * @typedef {Findings & Results} Statistics
 * @typedef {{ line: Line, tags: Record<string, string | undefined>, result: string }} Game
 */

const TOO_LONG = [414, 431];

/**
 * @param {string} path
 * @param {Record<string, string>} parameters
 * @param {AbortSignal} [signal]
 */
async function ask(path, parameters, signal) {
  const response = await fetch(`page/${path}?${encode(parameters)}`, { signal }).catch((cause) => {
    throw new Error("The server does not answer. Is zobrist serve still running?", { cause });
  });
  if (TOO_LONG.includes(response.status)) throw new Error("That is too long for one line.");
  const body = await response.json();
  if (!response.ok) throw new Error(body.error);
  return body;
}

/** @type {(view: View, signal: AbortSignal) => Promise<Position>} */
export const position = (view, signal) =>
  ask("position", { ...lineParameters(view, view.play.length), ply: String(view.ply) }, signal);

/** @type {(view: View, signal: AbortSignal) => Promise<Statistics>} */
export const statistics = (view, signal) =>
  ask("statistics", { ...lineParameters(view, view.ply), ...view.filters }, signal);

/** @type {(view: View, text: string) => Promise<Line>} */
export const read = (view, text) => ask("read", { ...lineParameters(view, view.ply), text });

/** @type {(id: string, signal?: AbortSignal) => Promise<Game>} */
export const game = (id, signal) => ask(`game/${encodeURIComponent(id)}`, {}, signal);
