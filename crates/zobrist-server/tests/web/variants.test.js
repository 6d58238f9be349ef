// The variants that an index has, with their drops and promotions.

import assert from "node:assert/strict";

import { button, click, download, drag, enter, indexOf, notation, openGame, press } from "./support.js";
import { serve, shows, square, texts, zobrist } from "./support.js";

const crazyhouse = '[Variant "Crazyhouse"] [White "Ann"] 1. e4 d5 2. exd5 Qxd5 3. P@e4 { A drop. } (3. Nc3) 1-0';
const index = indexOf(crazyhouse, "--variant=crazyhouse");
zobrist(["index", "add", index, "-"], "1. d4 0-1");
const pageTest = await serve("--db", index);
const onlyTest = await serve("--db", indexOf('[Variant "Racing Kings"] 1. Kh3 1-0', "--variant=racingkings"));

pageTest("a variant is chosen, and has its own games", "", async (page) => {
  await shows(page, "#moves button", "d4");
  await page.getByLabel("Variant").selectOption("Crazyhouse");
  await shows(page, "#moves button", "e4");
  await shows(page, "#tabs button:visible", "Moves", "Games", "Report");
  await shows(page, "#collection", "1 game");
  await openGame(page, "Ann");
  await press(page, "End");
  assert.equal(await notation(page), "1. e4 d5 2. exd5 Qxd5 *3. P@e4* {A drop.} (3. Nc3)");
  assert.match((await download(page, "Save PGN")).text, /Variant "Crazyhouse"[^]*3\. P@e4 \{ A drop\. \}/);
});

pageTest("a piece is dropped by a click, a drag, the keyboard or the box", "?variant=crazyhouse&play=e2e4,d7d5,e4d5,d8d5", async (page) => {
  assert.equal(await square(page, "wP").getAttribute("aria-label"), "white pawn, 1 in hand");
  await click(page, "wPe8", "wPe4");
  await drag(page, "bPh3");
  await press(page, "ArrowLeft", "ArrowLeft");
  await square(page, "wP").press("Enter");
  await square(page, "e2").press("Enter");
  assert.match(await enter(page, "N@f4"), /"N@f4" for Black at move 3/);
  await enter(page, "@f3");
  assert.equal(await notation(page), "1. e4 d5 2. exd5 Qxd5 3. P@e4 (3. P@e2 *P@f3*) 3… P@h3");

  const [[fen], [key]] = [await texts(page, "#fen"), await texts(page, "#key")];
  await button(page, "Clear").click();
  await enter(page, fen);
  await shows(page, "#key", key);
});

pageTest("a pasted game brings its own rules", "?tab=patterns", async (page) => {
  await enter(page, '[Variant "Atomic"] 1. e4 *');
  await shows(page, "#variant :checked, #tabs [aria-current=true], #collection", "0 games", "Atomic", "Moves");
  assert.equal(await enter(page, '[Variant "Standard"] 1. d4 *'), "");
  await shows(page, "#variant :checked, #collection", "1 game", "Standard");
});

pageTest("the pockets stay in the Tab order", "?variant=crazyhouse&play=e2e4,d7d5,e4d5,d8d5", async (page) => {
  await square(page, "e2").focus();
  await press(page, "ArrowUp", "Tab");
  assert.equal(await page.locator(":focus").getAttribute("data-square"), "wP");
});

pageTest("a pawn of antichess may become a king", "?variant=antichess&fen=8/1P5p/8/8/8/8/8/8+w", async (page) => {
  await click(page, "b7b8");
  await press(page, "k");
  assert.equal(await notation(page), "*1. b8=K*");
});

pageTest("three-check shows its checks", "?variant=threecheck&play=e2e4,f7f5,d1h5", async (page) => {
  await shows(page, "#status", "Black to move, in check · checks 1–0");
});

onlyTest("an index of one variant opens at it", "", async (page) => {
  await shows(page, "#moves button", "Kh3");
});
