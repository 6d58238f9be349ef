// Reading, searching and writing PGN.

import { bytes, integer, options, shown, text, variantName } from "./arguments.js";
import { connect, errorOf, lazyModule } from "./bridge.js";
import { PgnError } from "./errors.js";
import { Game, gameOf } from "./game.js";
import { argumentsOf, tagsOf, treeOf } from "./tree.js";
import "./variants.js";
import code from "./wasm/pgn.js";

/** @import { Argument } from "./bridge.js" */
/** @import { Result, Variant } from "./names.js" */

/** @typedef {import("./tree.js").Draft} Draft */
/** @typedef {import("./tree.js").Line} Line */
/** @typedef {import("./tree.js").Node} Node */
/** @typedef {import("./tree.js").Tree} Tree */

/** @typedef {string | Uint8Array | ArrayBuffer} Pgn Bytes may be in UTF-8, UTF-16 or Windows-1252. */

/**
 * @typedef {object} Reading
 * @property {"skip" | "throw"} [errors] What becomes of a bad game. The default lists it in `skipped`.
 * @property {boolean} [strict] Takes only the standard's own format.
 * @property {string} [name] What errors call the text.
 */

/** @typedef {{ variant?: Variant | "standard" | null }} OfVariant Games of any other variant are bad ones. */

/**
 * @template T
 * @typedef {object} Read
 * @property {T[]} games
 * @property {PgnError[]} skipped
 * @property {string[]} warnings What is doubtful, but no reason to skip a game.
 */

/**
 * @typedef {object} GameRecord
 * @property {Record<string, string>} tags
 * @property {Result} result
 * @property {string} text The game as it stood, for parseTree.
 * @property {Game} game Its main line, at its last position.
 */

const ask = connect(lazyModule(code));

/**
 * @template T
 * @param {string} question
 * @param {Argument[]} first
 * @param {Pgn} pgn
 * @param {Reading} settings
 * @param {(answer: any[]) => T} convert
 * @returns {Read<T>}
 */
function read(question, first, pgn, { errors = "skip", strict = false, name = "PGN" }, convert) {
  if (errors !== "skip" && errors !== "throw")
    throw new RangeError(`errors is "skip" or "throw", not ${shown(errors)}`);
  const source = typeof pgn === "string" ? pgn : bytes("PGN that is not a string", pgn);
  const all = [...first, text("name", name), Boolean(strict), errors === "skip", source];
  const [games, skipped, warnings] = ask(question, all);
  return { games: games.map(convert), skipped: skipped.map(errorOf), warnings };
}

/** @param {any[]} answer @returns {GameRecord} */
function recordOf([tags, result, whole, start, moves, end]) {
  return { tags: tagsOf(tags), result, text: whole, game: gameOf(start, moves, end) };
}

/** Replays the main line of each game. @param {Pgn} pgn @param {Reading & OfVariant} [settings] */
export function readGames(pgn, settings = {}) {
  const { variant } = options(settings, "errors", "strict", "name", "variant");
  return read("read_games", variantName(variant), pgn, settings, recordOf);
}

/**
 * The games that match a query in the pattern language, each with the `ply` at which it first does.
 * @param {Pgn} pgn
 * @param {string} query
 * @param {Reading & { eitherColor?: boolean }} [settings] With `eitherColor`, the sides may also be swapped.
 */
export function find(pgn, query, settings = {}) {
  const { eitherColor } = options(settings, "errors", "strict", "name", "eitherColor");
  const convert = (/** @type {any[]} */ [ply, record]) => ({ ...recordOf(record), ply: Number(ply) });
  return read("find_games", [text("a query", query), Boolean(eitherColor)], pgn, settings, convert);
}

/**
 * Each game with its comments, glyphs and variations.
 * @param {Pgn} pgn
 * @param {Reading & OfVariant & { salvage?: boolean }} [settings] With `salvage`, a bad variation is only cut short.
 */
export function readTrees(pgn, settings = {}) {
  const { variant, salvage } = options(settings, "errors", "strict", "name", "variant", "salvage");
  return read("read_trees", [...variantName(variant), Boolean(salvage)], pgn, settings, treeOf);
}

/** The tree of one game, of whichever variant its tags name. Throws a PgnError. @param {Pgn} pgn @returns {Tree} */
export function parseTree(pgn) {
  let { games, skipped } = readTrees(pgn);
  if (games.length === 0 && skipped[0]?.variant) ({ games, skipped } = readTrees(pgn, { variant: skipped[0].variant }));
  if (skipped.length > 0) throw skipped[0];
  if (games.length !== 1) throw new PgnError(`expected one game, not ${games.length}; readTrees reads any number`);
  return games[0];
}

const MOST_PLIES = 2 ** 31 - 1;

/**
 * Writes a game in the standard's export format.
 * @param {Draft | Game} game
 * @param {Record<string, string>} [tags] They are added to a tree's own.
 * @param {object} [style]
 * @param {("comments" | "clocks" | "evals" | "glyphs" | "variations" | "tags")[]} [style.strip] The parts to leave out.
 * @param {"san" | "long" | "uci"} [style.notation]
 * @param {number} [style.maxPly] Each line is cut there.
 * @returns {string}
 */
export function toPgn(game, tags = {}, style = {}) {
  const { strip = [], notation = "san", maxPly = MOST_PLIES } = options(style, "strip", "notation", "maxPly");
  if (typeof game !== "object" || game === null) throw new TypeError(`expected a tree or a Game, not ${shown(game)}`);
  const tree = game instanceof Game ? draftOf(game) : game;
  const result = /** @type {Result | undefined} */ (tags.Result) ?? tree.result;
  const writing = [String(strip), text("notation", notation), integer("maxPly", maxPly, MOST_PLIES)];
  return ask("write_pgn", [...writing, ...argumentsOf({ ...tree, result, tags: { ...tree.tags, ...tags } })]);
}

/** @param {Game} game @returns {Draft} */
function draftOf(game) {
  const { variant, chess960 } = game;
  const mainLine = { nodes: game.sans().map((san) => ({ san })) };
  return { start: game.start.fen(), variant, chess960, result: game.outcome()?.result, mainLine };
}
