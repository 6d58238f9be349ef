import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import * as zobrist from "zobrist";
import { VARIANTS } from "zobrist/variants";

import { seeded } from "./support.js";

const { Game, Position, perft } = zobrist;

test("keys are those of the Polyglot specification", () => {
  const game = new Game();
  assert.equal(game.polyglotKey, "463b96181691fc9c");
  for (const move of "a4 b5 h4 b4 c4".split(" ")) game.push(move);
  assert.deepEqual([game.polyglotKey, game.enPassant], ["3c8123ea7b067637", "c3"]);
});

test("perft gives the published counts", () => {
  assert.equal(perft("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 4), 4085603);
  assert.equal(perft("bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9", 4), 326672);
  const counts = { antichess: 153299, atomic: 197326, horde: 23310, racingkings: 296242 };
  for (const [variant, count] of Object.entries(counts)) assert.equal(perft(undefined, 4, { variant }), count);
});

for (const variant of VARIANTS) {
  test(`${variant} agrees with the command`, { skip: !process.env.ZOBRIST }, () => {
    const [game, random] = [new Game(undefined, { variant }), seeded(7)];
    while (game.plies < 60 && !game.isGameOver()) game.push(game.legalMoves()[random(game.legalMoves().length)]);
    const args = ["show", "--json", "--variant", variant, ...game.sans()];
    const shown = JSON.parse(execFileSync(process.env.ZOBRIST, args));
    assert.deepEqual([game.variant, game.fen(), game.key, game.polyglotKey], [variant, shown.fen, shown.key, null]);
    assert.ok(new Position(game.fen(), { variant }).equals(game));
  });
}

test("a variant has its own endings", () => {
  const game = new Game("4k3/8/8/8/8/4K3/8/8 w", { variant: "kingofthehill" });
  game.push("Ke4");
  assert.deepEqual(
    [game.outcome().termination, game.outcome().result, game.isStalemate()],
    ["variant_win", "1-0", false],
  );
  assert.equal(new Position().repeats(new Position(undefined, { variant: "atomic" })), false);
});

test("the variants ask for their import", () => {
  const script = 'import { Game } from "zobrist"; new Game(undefined, { variant: "atomic" })';
  const run = () => execFileSync(process.execPath, ["--input-type=module", "-e", script], { stdio: "pipe" });
  assert.throws(run, /add import "zobrist\/variants"/);
});

test("repetition is claimed at three and ends the game at five", () => {
  const [game, seen] = [new Game(), []];
  for (let round = 0; round < 4; round++) {
    for (const move of ["Nf3", "Nf6", "Ng1", "Ng8"]) game.push(move);
    // Another game in between must not disturb this one.
    assert.equal(new Game().repetitions(), 1);
    seen.push([game.repetitions(), game.drawClaim(), game.outcome()?.termination]);
  }
  assert.deepEqual(seen.slice(0, 2), [
    [2, null, undefined],
    [3, "threefold_repetition", undefined],
  ]);
  assert.equal(seen[3][2], "fivefold_repetition");
  assert.equal(game.position.outcome(), null);
});

test("a move from elsewhere is taken by its squares", () => {
  const castle = new Position("4k3/8/8/8/8/8/8/4K2R w K").parseMove("O-O");
  assert.equal(new Position("k7/8/8/8/8/8/8/K3R3 w").san(castle), "Rg1");
  assert.equal(new Position("4k3/8/8/8/8/8/8/4K2R w K").san(JSON.parse(JSON.stringify(castle))), "O-O");
  assert.equal(new Position("k7/4P3/8/8/8/8/8/K7 w").san({ from: "e7", to: "e8", promotion: "knight" }), "e8=N");
  assert.equal(new Position().isLegal(castle), false);
});

test("every destination can be played, in Chess960 too", () => {
  for (const chess960 of [false, true]) {
    const position = new Position("4k3/8/8/8/8/8/8/R3K2R w KQ", { chess960 });
    const played = position
      .dests()
      .get("e1")
      .map((to) => position.san({ from: "e1", to }));
    assert.deepEqual(
      played.filter((san) => san[0] === "O").sort(),
      chess960 ? ["O-O", "O-O-O"] : ["O-O", "O-O", "O-O-O", "O-O-O"],
    );
  }
});

test("a clone is independent, and a refused move changes nothing", () => {
  const game = new Game();
  game.push("e4");
  const clone = game.clone();
  assert.throws(() => clone.push("e4"), zobrist.IllegalMoveError);
  assert.deepEqual([clone.pop().uci, clone.pop(), clone.fen()], ["e2e4", undefined, game.start.fen()]);
  assert.deepEqual(JSON.parse(JSON.stringify(game)).moves, ["e2e4"]);
});

test("mistakes are named", () => {
  const mistakes = [
    [() => new Position("8/8/8/8/8/8/8/K7 w"), zobrist.InvalidPositionError, /Black has no king/],
    [() => new Position("é".repeat(1e6)), zobrist.InvalidPositionError, /^.{0,300}$/],
    [() => new Game().push("\ud800"), zobrist.InvalidMoveError, /unreadable/],
    [() => new Position("k7/8/8/8/8/8/8/R4R1K b").play("Kb8").play("Rc1"), zobrist.AmbiguousMoveError, /Rac1 or Rfc1/],
    [() => new Game().push(12), TypeError, /not 12/],
    [() => new Game(null), TypeError, /FEN must be a string/],
    [() => new Game(undefined, { chess96: true }), TypeError, /unknown option "chess96"/],
    [() => new Game(undefined, { variant: "shogi" }), RangeError, /shogi/],
    [() => new Game().pieceAt("i9"), RangeError, /not a square/],
    [() => perft(undefined, -1), RangeError, /depth/],
    [() => new Position().equals({}), TypeError, /expected a Position/],
  ];
  for (const [mistake, kind, message] of mistakes) {
    assert.throws(mistake, (error) => error instanceof kind && message.test(error.message), String(mistake));
  }
});

test("a panic leaves every object usable", async () => {
  const { standard } = await import(new URL("rules.js", import.meta.resolve("zobrist")));
  const game = new Game();
  game.push("e4");
  const [words] = standard("read_fen", [false, false]);
  // More panics than a stack that was never unwound could hold.
  for (let count = 0; count < 2000; count++)
    assert.throws(() => standard.play(words, 0), /the bits are those of a move/);
  assert.deepEqual([game.push("e5").uci, game.repetitions(), perft(game, 1)], ["e7e5", 1, 29]);
});

test("a full Chess960 array keeps its rights", () => {
  const fen = "bqnrkrnb/pppppppp/8/8/8/8/PPPPPPPP/BQNRKRNB w KQkq - 0 1";
  const position = new Position(fen, { onWarning: assert.fail });
  assert.deepEqual([position.fen(), position.key], [fen, new Position(fen, { chess960: true }).key]);
});

test("dropped castling rights are told to onWarning, or else to the console", (t) => {
  const fen = "1r2k1r1/8/8/8/8/8/8/1R2K1R1 w KQkq - 0 1";
  const [warn, onWarning] = [t.mock.method(console, "warn", () => {}), t.mock.fn()];
  new Game(fen, { onWarning });
  new Position(fen, { onWarning, variant: "atomic" });
  new Position(fen, { onWarning, chess960: true });
  assert.deepEqual([onWarning.mock.callCount(), warn.mock.callCount()], [2, 0]);
  new Position(fen);
  assert.match(warn.mock.calls[0].arguments[0], /chess960: true } keeps them/);
});
