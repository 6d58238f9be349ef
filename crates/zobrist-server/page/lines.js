// A tree of moves, kept as the list of its lines from the start to each leaf. The main line comes
// first, and lines that begin alike stand together. A move is only a word here.

/** @typedef {string[][]} Lines */

/** @type {(one: string[], other: string[]) => number} */
function sharedPlies(one, other) {
  const parting = one.findIndex((move, ply) => move !== other[ply]);
  return parting < 0 ? one.length : parting;
}

/** @type {(line: string[], moves: string[]) => boolean} */
export const beginsWith = (line, moves) => sharedPlies(moves, line) === moves.length;

/** @type {(lines: Lines, moves: string[]) => string[]} */
export const lineThrough = (lines, moves) => lines.find((line) => beginsWith(line, moves)) ?? moves;

/** @type {(lines: Lines, added: string[]) => Lines} */
export function withLine(lines, added) {
  const shared = lines.map((line) => sharedPlies(added, line));
  const most = Math.max(0, ...shared);
  if (most === added.length) return lines;
  const nearest = shared.lastIndexOf(most);
  return lines[nearest]?.length === most ? lines.with(nearest, added) : lines.toSpliced(nearest + 1, 0, added);
}

/**
 * Drops the last of some moves, and all that follows it.
 * @type {(lines: Lines, moves: string[]) => Lines}
 */
export const withoutMove = (lines, moves) =>
  lines.map((line) => (beginsWith(line, moves) ? moves.slice(0, -1) : line)).reduce(withLine, []);

/** @type {(lines: Lines, main: string[]) => Lines} */
export const withMainLine = (lines, main) =>
  lines.toSorted((one, other) => sharedPlies(main, other) - sharedPlies(main, one));

/**
 * A number starts a line with so many plies of the one before: `e2e4,e7e5,1,c7c5`.
 * @param {Lines} lines
 */
export function toText(lines) {
  const words = lines.flatMap((line, index) => {
    const kept = index > 0 ? sharedPlies(line, lines[index - 1]) : 0;
    return index > 0 ? [kept, ...line.slice(kept)] : line;
  });
  return words.join(",");
}

/** @type {(text: string) => Lines} */
export function fromText(text) {
  /** @type {Lines} */
  const lines = [[]];
  for (const word of text.split(",").filter(Boolean)) {
    const last = lines[lines.length - 1];
    // `0000` is the null move.
    if (/^(0|[1-9]\d*)$/.test(word)) lines.push(last.slice(0, Number(word)));
    else last.push(word);
  }
  return lines.reduce(withLine, []);
}
