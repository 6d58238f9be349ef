// PGN and books.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { DamagedFileError, Game, IllegalMoveError, PatternError, PgnError, Position, ZobristError } from "zobrist";
import { Book } from "zobrist/book";
import { find, parseTree, readGames, readTrees, toPgn } from "zobrist/pgn";

import { inCheckout } from "./support.js";

const SAMPLE = inCheckout("crates/zobrist-cli/assets/sample.pgn.zst");
const withCommand = { skip: !process.env.ZOBRIST };
const command = (...args) => execFileSync(process.env.ZOBRIST, args, { maxBuffer: 1 << 26, stdio: "pipe" });
const exported = (path) => command("games", "--match", "any", "--db", path, "--pgn").toString();

test("real games give the keys and matches of the command", withCommand, () => {
  const [pgn, scan] = [exported(SAMPLE), JSON.parse(command("scan", SAMPLE, "--json"))];
  const { games, skipped } = readGames(pgn);
  const keys = games.flatMap(({ game }) =>
    game
      .positions()
      .slice(1)
      .map((position) => BigInt(`0x${position.polyglotKey}`)),
  );
  const sum = BigInt.asUintN(
    64,
    keys.reduce((a, b) => a + b),
  );
  assert.deepEqual([games.length, skipped, sum], [scan.games, [], BigInt(`0x${scan.key_sum}`)]);

  const { matches } = JSON.parse(
    command("find", "material KRPvKR", "--either-color", "--db", SAMPLE, "--limit", "99", "--json"),
  );
  const found = find(pgn, "material KRPvKR", { eitherColor: true }).games;
  assert.deepEqual(
    found.map(({ game, ply }) => game.positions()[ply].fen()).sort(),
    matches.map(({ fen }) => fen).sort(),
  );
});

test("annotated games are written as the command writes them", { skip: !process.env.ZOBRIST_TEST_DATA }, () => {
  const pgn = exported(`${process.env.ZOBRIST_TEST_DATA}/games/lichess-500.pgn.zst`);
  const trees = JSON.parse(JSON.stringify(readTrees(pgn).games));
  assert.equal(trees.map((tree) => toPgn(tree)).join(""), pgn);
});

test("a book gives the moves of the command", withCommand, () => {
  command("book", "make", SAMPLE, "-o", "book.bin");
  const [book, game] = [new Book(readFileSync("book.bin")), new Game()];
  while (book.bestMove(game)) {
    const { moves } = JSON.parse(command("book", "probe", "book.bin", game.fen(), "--json"));
    assert.deepEqual(
      book.moves(game).map(({ move, weight }) => [move.uci, weight]),
      moves.map(({ uci, weight }) => [uci, weight]),
    );
    assert.equal(book.randomMove(game, { seed: 2 ** 40 }), book.randomMove(game, { seed: 2 ** 40 }));
    game.push(book.bestMove(game));
  }
  assert.ok(game.plies > 10);
  assert.deepEqual(book.moves(new Position(undefined, { variant: "atomic" })), []);
  assert.throws(
    () => new Book(new Uint8Array(17), { name: "odd.bin" }),
    (e) => e instanceof DamagedFileError && /odd.bin/.test(e.message),
  );
});

test("a file as people save it reads as a clean one", () => {
  const clean = '[White "Réti"]\n\n1. Nf3 {Good.} d5 1-0\n';
  const saved = [`\ufeff${clean}`, clean.replaceAll("\n", "\r\n"), clean.replace("Nf3", "♘f3")];
  saved.push(
    Buffer.from(clean, "latin1"),
    Buffer.from(`\ufeff${clean}`, "utf16le"),
    new TextEncoder().encode(clean).buffer,
  );
  for (const pgn of saved) assert.deepEqual(parseTree(pgn), parseTree(clean));
  assert.deepEqual(readGames(""), { games: [], skipped: [], warnings: ["PGN holds no games"] });
});

test("a tree has the notes and the positions of its variations", () => {
  const [node] = parseTree("1. e4 {[%eval #-3]} ({Or} 1. d4 {[%eval 0.2]} d5) *").mainLine.nodes;
  const [{ comments, nodes }] = node.variations;
  assert.deepEqual([node.mate, node.eval, comments, nodes[0].eval], [-3, null, ["Or"], 20]);
  assert.equal(nodes[1].fen, new Position().play("d4").play("d5").fen());
});

test("a variant's game is read by name, and written with it", () => {
  const pgn = '[Variant "Crazyhouse"] 1. e4 d5 2. exd5 Qxd5 3. @e4 *';
  assert.equal(readGames(pgn).skipped[0].variant, "crazyhouse");
  const { game } = readGames(pgn, { variant: "crazyhouse" }).games[0];
  assert.equal(parseTree(toPgn(game)).mainLine.nodes.at(-1).fen, game.fen());
});

test("bad input names its place, and leaves the module usable", () => {
  const bad = "1. e4 *\n\n1. e5 *";
  assert.throws(() => readGames(bad, { errors: "throw", name: "club" }), {
    name: "PgnError",
    line: 3,
    number: 2,
    message: /^club:3/,
  });
  assert.throws(() => parseTree("1. e4 *\n1. d4 *"), PgnError);
  assert.throws(() => find("", "materiel"), PatternError);
  assert.throws(() => toPgn({ mainLine: { nodes: [{ san: "e5" }] } }), IllegalMoveError);
  assert.throws(() => readGames(5), TypeError);

  let line = { nodes: [{ san: "e4" }] };
  for (let depth = 0; depth < 100_000; depth++) line = { nodes: [{ san: "e4", variations: [line] }] };
  assert.throws(
    () => toPgn({ mainLine: line }),
    (error) => error instanceof RangeError || error instanceof ZobristError,
  );
  assert.equal(readGames(bad).games.length, 1);
});

test("a tag is only ever a tag", () => {
  const { tags } = readGames('[constructor "a"] [toString "b"] 1. e4 *').games[0];
  assert.deepEqual(Object.entries(tags), [
    ["constructor", "a"],
    ["toString", "b"],
  ]);
  const written = toPgn(new Game(), { White: 'A"]\n[Black "B' });
  assert.equal(parseTree(written).tags.Black, "?");
});

test("toPgn leaves out, respells and cuts as asked", () => {
  const tree = parseTree("1. e4! {[%clk 0:03:00] Bold.} c5 (1... e5) 2. Nf3 d6 *");
  const written = toPgn(tree, {}, { strip: ["comments", "variations"], notation: "long", maxPly: 3 });
  assert.equal(written.split("\n\n")[1], "1. e2-e4 $1 { [%clk 0:03:00] } 1... c7-c5 2. Ng1-f3 *");
  assert.throws(() => toPgn(tree, {}, { strip: ["moves"] }), RangeError);
  assert.throws(() => toPgn(tree, {}, { maxPlies: 3 }), /unknown option "maxPlies"/);
});

test("paragraphs are kept, and bytes that are not UTF-8 are named", () => {
  const [tree] = readTrees("1. e4 {One\nidea.\n\nAnother.} *").games;
  assert.deepEqual(tree.mainLine.nodes[0].comments, ["One idea.\n\nAnother."]);
  const { warnings } = readGames(Buffer.from('[White "Réti"] 1. Nf3 *', "latin1"));
  assert.match(warnings[0], /Windows-1252.*TextDecoder/);
});
