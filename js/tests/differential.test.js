// Seeded games against chess.js.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Game, SQUARES, perft } from "zobrist";
import { readGames, toPgn } from "zobrist/pgn";

import { seeded, tool } from "./support.js";

const { Chess } = await tool("chess.js");

const STARTS = [
  undefined,
  "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
  "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 90 50",
  "n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - - 0 1",
];

function compare(game, chess) {
  assert.equal(game.fen(), chess.fen());
  const ours = game
    .legalMoves()
    .map((move) => [move.uci, game.san(move), game.isCapture(move), move.kind === "en_passant"]);
  const moves = chess.moves({ verbose: true });
  assert.deepEqual(
    ours.sort(),
    moves.map((move) => [move.lan, move.san, Boolean(move.captured), move.isEnPassant()]).sort(),
  );
  assert.deepEqual(
    [game.isCheck(), game.isCheckmate(), game.isStalemate(), game.repetitions() >= 3, game.turn[0]],
    [chess.isCheck(), chess.isCheckmate(), chess.isStalemate(), chess.isThreefoldRepetition(), chess.turn()],
  );
  assert.equal(
    game.hasInsufficientMaterial("white") && game.hasInsufficientMaterial("black"),
    chess.isInsufficientMaterial(),
  );
  assert.deepEqual(
    [...game.pieces().keys()],
    SQUARES.filter((square) => chess.get(square)),
  );
  return moves;
}

for (let seed = 0; seed < 24; seed++) {
  test(`random game ${seed}`, () => {
    const [start, random] = [STARTS[seed % STARTS.length], seeded(seed)];
    const [game, chess, keys] = [new Game(start), new Chess(start), new Map()];
    for (let ply = 0; ply < 120; ply++) {
      const moves = compare(game, chess);
      const essence = chess.fen().split(" ", 4).join(" ");
      assert.equal(keys.get(essence) ?? game.key, game.key);
      keys.set(essence, game.key);
      if (moves.length === 0) break;
      // Going back and forth makes repetitions.
      const back = moves.filter((move) => move.to === game.moves().at(-2)?.from && random(2));
      const move = back[0] ?? moves[random(moves.length)];
      game.push([move.san, move.lan, move][random(3)]);
      chess.move(move);
      if (random(10) === 0) assert.equal(game.pop().uci, chess.undo().lan);
    }
    assert.equal(new Set(keys.values()).size, keys.size);
    assert.equal(perft(game, 2), chess.perft(2));

    const theirs = new Chess();
    theirs.loadPgn(toPgn(game));
    assert.deepEqual(theirs.history(), game.sans());
    assert.deepEqual(readGames(chess.pgn()).games[0].game.sans(), chess.history());
  });
}
