// A game's tree as plain objects. js/crates/pgn/src/tree.rs has the same order of fields.

import { integer, text } from "./arguments.js";
import { positionOf, wordsFrom } from "./position.js";

/** @import { Argument } from "./bridge.js" */
/** @import { Result, Variant } from "./names.js" */

/**
 * @typedef {object} Node A move, with what is said about it.
 * @property {string} san
 * @property {string} uci
 * @property {string} fen The position after it.
 * @property {string} key That position's key.
 * @property {number[]} glyphs `!` is 1, `?` is 2, and so on.
 * @property {string[]} comments They include the commands that the next three are read from.
 * @property {number | null} clock The seconds that its player had left.
 * @property {number | null} eval Centipawns for White.
 * @property {number | null} mate The moves to mate, which are negative if Black mates.
 * @property {Line[]} variations The lines that could have been played in its place.
 */

/** @typedef {{ comments: string[], nodes: Node[] }} Line Its comments stand before its first move. */

/**
 * @typedef {object} Tree
 * @property {Record<string, string>} tags
 * @property {Result} result
 * @property {string} start A FEN.
 * @property {Variant | null} variant
 * @property {boolean} chess960
 * @property {Line} mainLine
 */

/** @typedef {{ san: string, glyphs?: number[], comments?: string[], variations?: DraftLine[] }} DraftNode */
/** @typedef {{ comments?: string[], nodes: DraftNode[] }} DraftLine */
/** @typedef {Partial<Omit<Tree, "mainLine">> & { mainLine: DraftLine }} Draft All that writing needs of a Tree. */

/** @param {string} lines Each name and value on a line. */
export function tagsOf(lines) {
  const parts = lines.split("\n");
  /** @type {Record<string, string>} */
  const tags = {};
  // Of two tags with one name, the first counts.
  for (let at = 0; at + 1 < parts.length; at += 2) {
    if (!Object.hasOwn(tags, parts[at])) tags[parts[at]] = parts[at + 1];
  }
  return tags;
}

/** @param {any[]} answer @returns {Tree} */
export function treeOf([tags, result, words, line]) {
  const start = positionOf(words);
  const { variant, chess960 } = start;
  return { tags: tagsOf(tags), result, start: start.fen(), variant, chess960, mainLine: lineOf(line) };
}

/** @param {any[]} answer @returns {Line} */
function lineOf([comments, nodes]) {
  return { comments, nodes: nodes.map(nodeOf) };
}

/** @param {any[]} answer @returns {Node} */
function nodeOf([[san, uci, fen, key], glyphs, comments, [clock, centipawns, mate], variations]) {
  return { san, uci, fen, key, glyphs, comments, clock, eval: centipawns, mate, variations: variations.map(lineOf) };
}

/** @param {Draft} tree */
export function argumentsOf({ tags = {}, result, start, variant, chess960, mainLine }) {
  /** @type {Argument[]} */
  const all = [wordsFrom(start, { variant, chess960 })];

  /** @template T @param {string} name @param {T[]} items @param {(item: T) => void} add */
  function addMany(name, items, add) {
    if (!Array.isArray(items)) throw new TypeError(`${name} must be an array`);
    all.push(items.length);
    for (const item of items) add(item);
  }

  /** @param {string[]} comments */
  const addComments = (comments) => addMany("comments", comments, (comment) => all.push(text("a comment", comment)));

  /** @param {DraftLine} line */
  function addLine(line) {
    addComments(line?.comments ?? []);
    addMany("a line's nodes", line?.nodes, (node) => {
      all.push(text("a node's san", node?.san));
      addMany("glyphs", node.glyphs ?? [], (glyph) => all.push(integer("a glyph", glyph, 255)));
      addComments(node.comments ?? []);
      addMany("variations", node.variations ?? [], addLine);
    });
  }

  addMany("tags", Object.entries(tags), ([name, value]) => all.push(name, text(`the tag ${name}`, value)));
  all.push(text("result", result ?? tags.Result ?? "*"));
  addLine(mainLine);
  return all;
}
