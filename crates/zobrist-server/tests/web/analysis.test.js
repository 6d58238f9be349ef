// Evaluations, the engine, and what adds up or follows a file.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { button, click, enter, indexOf, newFolder, notation, press, serve, shows, texts, zobrist } from "./support.js";

const orders = ["e3 e6 d3 d6 c3 c6", "e3 d6 d3 e6 c3 c6", "e3 c6 d3 d6 c3 e6", "d3 e6 e3 d6 c3 c6", "d3 d6 e3 e6 c3 c6", "c3 e6 d3 d6 e3 c6"];
const fromFen = '[FEN "rnbqkbnr/pp3ppp/2ppp3/8/8/2PPP3/PP3PPP/RNBQKBNR w KQkq - 0 4"] 4. a3 1-0';
const index = indexOf([...orders.map((moves) => `1. ${moves} 1-0`), fromFen, "1. f3 e5 2. g4 Qh4# 0-1"].join("\n\n"));
const repertoire = join(newFolder(), "white.pgn");
writeFileSync(repertoire, "1. f3 d5 2. g4 *");
zobrist(["analyse", "-", "--depth=3"], "1. f3 e5 2. g4 Qh4# 0-1");
const pageTest = await serve("--db", index, "--repertoire", repertoire, "--color=white");

pageTest("the move orders add up, and the rest are a click away", "?play=e2e3,e7e6,d2d3,d7d6,c2c3,c7c6", async (page) => {
  await shows(page, "#total tr:last-child .games", "7");
  await shows(page, "#orders .quiet", "1", "1", "1", "1", "1", "2");
  await page.getByText("Other move orders").click();
  await shows(page, "#orders .quiet", ...Array(7).fill("1"));
  await page.getByText("The game starts here").waitFor();
});

pageTest("stored evaluations stand beside the moves", "?play=f2f3,e7e5", async (page) => {
  await shows(page, "#moves :is(th, .evaluation):visible", "g4", "#-1");
});

pageTest("a game has a graph, with its mistakes to click", "", async (page) => {
  await enter(page, "1. e4 { [%eval 0.2] } e5 { [%eval 0.3] } 2. Ba6 { [%eval -4] } Nxa6 { [%eval -4.1] } 0-1");
  await button(page, "Blunder: 2. Ba6?? (-4.00)").click();
  assert.equal(await notation(page), "1. e4 e5 *2. Ba6* Nxa6");
});

pageTest("the engine follows the board, and its lines can be played", "?play=f2f3,e7e5", async (page) => {
  await press(page, "e");
  await page.locator("#engine-lines li").nth(2).waitFor();
  const calledOff = page.waitForEvent("requestfailed", (request) => request.url().includes("analysis"));
  await click(page, "g2g4");
  await calledOff;
  await page.locator("#engine-lines").getByText("#-1").click();
  await page.locator("#engine").getByText("The game is over.").waitFor();
  assert.equal(await notation(page), "1. f3 e5 2. g4 *Qh4#*");
});

pageTest("a changed repertoire shows without a restart", "?tab=repertoire", async (page) => {
  await shows(page, "#items .players", "1. f3 e5");
  writeFileSync(repertoire, "1. f3 e5 2. g4 *");
  await page.evaluate("dispatchEvent(new Event('focus'))");
  assert.ok(!(await texts(page, "#items .players")).includes("1. f3 e5"));
});
