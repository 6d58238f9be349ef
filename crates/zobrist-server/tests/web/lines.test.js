// Keeping a player's lines: the tree, the browser's history, the address and the box.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Tree } from "../../page/state/tree.js";
import { button, click, download, enter, here, notation, parameter, press, serve, shows, texts, travel } from "./support.js";

const pageTest = await serve("--db", here("../games.pgn"));

test("lines hold the same moves as a set of their beginnings, and survive the address", () => {
  let seed = 1;
  const random = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  const beginnings = (line) => line.map((_, ply) => `${line.slice(0, ply + 1)}`);
  let [tree, expected] = [new Tree(), []];
  for (let round = 0; round < 2000; round++) {
    const line = Array.from({ length: 1 + random(5) }, () => ["e2e4", "0000", "N@f3"][random(3)]);
    const change = ["with", "with", "without", "withMainLine"][random(4)];
    tree = tree[change](line);
    if (change === "without") expected = expected.filter((moves) => !moves.startsWith(`${line}`));
    else expected.push(...beginnings(line));
    assert.deepEqual(new Set(tree.lines.flatMap(beginnings)), new Set(expected));
    assert.deepEqual(Tree.fromText(tree.toText()).lines, tree.lines);
  }
});

pageTest("another move keeps the line, and both can be walked", "?play=e2e4,e7e5,g1f3", async (page) => {
  await press(page, "ArrowLeft", "ArrowLeft");
  await click(page, "c7c5", "b1c3");
  assert.equal(await notation(page), "1. e4 e5 (1… c5 *2. Nc3*) 2. Nf3");
  await press(page, "Home", "End", "Shift+ArrowDown", "ArrowRight");
  assert.equal(await notation(page), "1. e4 e5 (1… c5 2. Nc3) *2. Nf3*");
  await button(page, "1… c5").click();
  await button(page, "Make main").click();
  await page.reload();
  assert.equal(await notation(page), "1. e4 *c5* (1… e5 2. Nf3) 2. Nc3");

  const saved = await download(page, "Save PGN");
  assert.match(saved.text, /\n1\. e4 c5 \(1\.\.\. e5 2\. Nf3\) 2\. Nc3 \*\n/);
  await button(page, "Delete move").click();
  assert.equal(await notation(page), "*1. e4* e5 2. Nf3");
  await button(page, "Clear").click();
  assert.equal(await notation(page), "");
  await travel(page, -2);
  assert.equal(await notation(page), "1. e4 *c5* (1… e5 2. Nf3) 2. Nc3");
});

pageTest("Back and Forward retrace the moves, and lose none", "", async (page) => {
  await click(page, "e2e4", "e7e5", "g1f3");
  await travel(page, -2);
  assert.equal(await notation(page), "*1. e4* e5 2. Nf3");
  await travel(page, 1);
  assert.equal(await notation(page), "1. e4 *e5* 2. Nf3");
  await click(page, "f2f4");
  await travel(page, -3);
  assert.equal(await notation(page), "1. e4 e5 2. Nf3 (2. f4)");
});

pageTest("the address restores the view", "?play=d2d4,g8f6,c2c4", async (page) => {
  await button(page, "Filters").click();
  await page.getByLabel("Since").fill("2021");
  await press(page, "Enter", "Escape", "ArrowLeft", "f");
  await click(page, "g1f3");
  await button(page, "Games").click();
  await page.getByLabel("Which games").selectOption("All games");
  await page.getByLabel("Order", { exact: true }).selectOption("Latest");
  await page.getByLabel("Reversed").check();
  await shows(page, "#items .result", "½–½", "0–1");
  const before = await texts(page, "main");
  await page.reload();
  assert.deepEqual(await texts(page, "main"), before);
  assert.equal(await page.getByLabel("Since").inputValue(), "2021");
  assert.equal(await page.locator(".square").first().getAttribute("data-square"), "h1");
});

pageTest("a bad address gets a board and the reason", "?play=e2e5", async (page) => {
  await page.locator("#notice").getByText('illegal move "e2e5"').waitFor();
  await shows(page, "#moves button", "d4", "e4");
  assert.equal(await page.locator("#board .piece").count(), 32);
});

pageTest("typed moves go on where their number says", "?play=d2d4,g8f6", async (page) => {
  assert.equal(await enter(page, "2. c4"), "");
  assert.equal(await notation(page), "1. d4 Nf6 *2. c4*");
  await enter(page, "e6 Nc3");
  await enter(page, "2... g6");
  await enter(page, "1. e4 c5");
  assert.equal(await notation(page), "1. d4 (1. e4 *c5*) 1… Nf6 2. c4 e6 (2… g6) 3. Nc3");
});

pageTest("a slip is explained where it was made, and the board stays", "?play=d2d4,g8f6", async (page) => {
  assert.match(await enter(page, "2. Bg6"), /"Bg6" for White at move 2; did you mean .*Bg5/);
  assert.match(await enter(page, "Nc3 e6 Qd5"), /"Qd5" for White at move 3/);
  for (const text of ["", "1."]) assert.match(await enter(page, text), /no move/);
  assert.equal(await notation(page), "1. d4 *Nf6*");
});

pageTest("the box keeps the focus, and takes entries as fast as they come", "", async (page) => {
  await press(page, "/");
  await page.keyboard.type("e4\ne5\nf4\n");
  await page.locator("#entry[aria-busy=false]").waitFor();
  assert.equal(await notation(page), "1. e4 e5 *2. f4*");
  assert.equal(await parameter(page, "side"), null);
});

pageTest("a typo in a long paste is quoted", "", async (page) => {
  await enter(page, `1. ${"Nf3 Nf6 Ng1 Ng8 ".repeat(20)} Nf3 Nf6 Nf9 Ng8 ${"Nf3 Nf6 Ng1 Ng8 ".repeat(20)}`);
  const [line, marks] = (await texts(page, "#error pre"))[0].split("\n");
  assert.equal(line.slice(marks.indexOf("^"), marks.length), "Nf9");
  assert.match(await page.locator("#text").inputValue(), /Nf9/);
});

pageTest("a bookmark that was cut short keeps the rest", "?play=e2e4,e7e5,g1f3&lines=e2e4,e7e5,g1f3,1,c7c5,b1", async (page) => {
  await page.locator("#notice").getByText("The address is faulty").waitFor();
  assert.equal(await notation(page), "1. e4 e5 (1… c5) *2. Nf3*");
});

pageTest("a game that is too long for the address changes nothing", "?play=e2e4", async (page) => {
  await page.getByLabel("A FEN, moves or a game").fill(`1. ${"Nf3 Nf6 Ng1 Ng8 ".repeat(1500)}`);
  await page.keyboard.press("Enter");
  await page.getByRole("alert").getByText("no room").waitFor();
  assert.equal(await notation(page), "*1. e4*");
});

pageTest("the page's own FEN of Chess960 pastes back", "?variant=chess960&fen=nrkbbqrn/pppppppp/8/8/8/8/PPPPPPPP/NRKBBQRN+w+KQkq&play=e2e4", async (page) => {
  const [[fen], [key]] = [await texts(page, "#fen"), await texts(page, "#key")];
  for (const text of [fen, "nrkbbqrn/pppppppp/8/8/4P3/8/PPPP1PPP/NRKBBQRN b KQkq - 0 1"]) {
    await enter(page, "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1");
    await page.locator("#status").getByText("stalemate").waitFor();
    await enter(page, text);
    await shows(page, "#key", key);
    await shows(page, "#moves button", "e5");
  }
});
