// Times the npm package against chess.js and chessops, and checks that all give the same answers.
//
// Usage, after js/build: npm install && node speed.js GAMES.pgn...
// The others would take minutes over a whole file, so all three replay its first games.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { Chess } from "chess.js";
import { Chess as Ops } from "chessops/chess";
import { perft as opsPerft } from "chessops/debug";
import { makeFen, parseFen } from "chessops/fen";
import { parsePgn, startingPosition } from "chessops/pgn";
import { parseSan } from "chessops/san";

import { Game, Position, perft } from "../../js/lib/index.js";
import { readGames } from "../../js/lib/pgn.js";

const START = new Position().fen();
const KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
const GAMES = 2000;

const opsPosition = (fen) => Ops.fromSetup(parseFen(fen).unwrap()).unwrap();

/** The best rate of at least three runs and two seconds. `work` returns how much it has done. */
function rate(work) {
  let best = 0;
  for (let runs = 0, first = performance.now(); runs < 3 || performance.now() - first < 2000; runs++) {
    const start = performance.now();
    best = Math.max(best, (1000 * work()) / (performance.now() - start));
  }
  return best;
}

function compare(title, jobs) {
  const rates = Object.entries(jobs).map(([name, work]) => [name, rate(work)]);
  console.log(title);
  for (const [name, value] of rates) {
    const ratio = name === "zobrist" ? "" : `${(rates[0][1] / value).toFixed(1)}x`;
    console.log(`  ${name.padEnd(10)}${Math.round(value).toLocaleString("en").padStart(16)}${ratio.padStart(10)}`);
  }
}

// Each uses its own perft. The faster ones go deeper, to run long enough to be timed.
for (const [name, fen, depth] of [
  ["start", START, 4],
  ["Kiwipete", KIWIPETE, 3],
]) {
  assert.deepEqual([new Chess(fen).perft(depth), opsPerft(opsPosition(fen), depth)], Array(2).fill(perft(fen, depth)));
  compare(`perft of ${name}, leaves a second`, {
    zobrist: () => perft(fen, depth + 2),
    "chess.js": () => new Chess(fen).perft(depth),
    chessops: () => opsPerft(opsPosition(fen), depth + 1),
  });
}

const replays = {
  zobrist: (_, text) => readGames(text).games.map(({ game }) => game),
  "chess.js": (texts) =>
    texts.map((text) => {
      const chess = new Chess();
      chess.loadPgn(text);
      return chess;
    }),
  chessops: (_, text) =>
    parsePgn(text).map((game) => {
      const position = startingPosition(game.headers).unwrap();
      for (const node of game.moves.mainline()) position.play(parseSan(position, node.san));
      return position;
    }),
};

for (const path of process.argv.slice(2)) {
  // chess.js refuses a move with two comments.
  const isPlain = ({ text }) => !/}\s*{/.test(text);
  const games = readGames(readFileSync(path).subarray(0, 8 << 20))
    .games.filter(isPlain)
    .slice(0, GAMES);
  const texts = games.map((game) => game.text);
  const [text, plies] = [texts.join("\n\n"), games.reduce((sum, { game }) => sum + game.plies, 0)];
  const boards = (replay) => replay(texts, text).map((end) => (end.fen?.() ?? makeFen(end.toSetup())).split(" ")[0]);
  for (const replay of Object.values(replays)) assert.deepEqual(boards(replay), boards(replays.zobrist));
  const jobs = Object.entries(replays).map(([name, replay]) => [name, () => replay(texts, text) && plies]);
  compare(`replay of ${games.length} games of ${path}, plies a second`, Object.fromEntries(jobs));
}

function walk(game, depth) {
  if (depth === 0) return 1;
  let leaves = 0;
  for (const move of game.legalMoves()) {
    game.push(move);
    leaves += walk(game, depth - 1);
    game.pop();
  }
  return leaves;
}

function walkChessJs(chess, depth) {
  if (depth === 0) return 1;
  let leaves = 0;
  for (const move of chess.moves()) {
    chess.move(move);
    leaves += walkChessJs(chess, depth - 1);
    chess.undo();
  }
  return leaves;
}

/** No pawn promotes within the depth. */
function walkChessops(position, depth) {
  if (depth === 0) return 1;
  let leaves = 0;
  for (const [from, targets] of position.allDests()) {
    for (const to of targets) {
      const child = position.clone();
      child.play({ from, to });
      leaves += walkChessops(child, depth - 1);
    }
  }
  return leaves;
}

const walks = {
  zobrist: () => walk(new Game(KIWIPETE), 3),
  "chess.js": () => walkChessJs(new Chess(KIWIPETE), 3),
  chessops: () => walkChessops(opsPosition(KIWIPETE), 3),
};
for (const work of Object.values(walks)) assert.equal(work(), perft(KIWIPETE, 3));
compare("a loop in JavaScript that lists and plays every move, leaves a second", walks);
