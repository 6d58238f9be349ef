// Never losing what the user has pasted, typed or played.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { button, click, download, enter, here, indexOf, notation, openGame, press, serve, shows, texts } from "./support.js";

const index = indexOf(`${readFileSync(here("club.pgn"))}\n[Variant "Atomic"] 1. e4 *`);
const pageTest = await serve("--db", index);

const ENDING = "4k3/8/8/8/8/8/3P4/4K2R w K - 0 1";
const saved = async (page) => (await download(page, "Save PGN")).text.replace(/\s+/g, " ").trim();

pageTest("a pasted game comes back whole, and stays apart from the lines", "?play=d2d4", async (page) => {
  const essay = "A long note. ".repeat(4000).trim();
  const pgn = `[Event "Club"]\r\n[Annotator "Vera"]\r\n\r\n1. e4 ; the best\r\ne5 $2 { ${essay} } (1... c5 2. Nf3) 2. Bc4 0-1`;
  assert.equal(await enter(page, pgn), "");
  await page.reload();
  assert.equal(await notation(page), `1. e4 {the best} 1… e5? {${essay}} (1… c5 2. Nf3) 2. Bc4`);
  assert.equal(await saved(page), pgn.replace(/\s+/g, " "));
  await press(page, "End");
  await click(page, "g8f6");
  assert.match(await saved(page), /"Club".*"0-1".*"Vera".* 1\. e4 \{ the best \} 1\.\.\. e5 \$2 \{ A long .* 2\. Bc4 Nf6 0-1$/);
  await button(page, "Close game").click();
  assert.equal(await notation(page), "*1. d4*");
  await button(page, "Undo").click();
  assert.match(await notation(page), /2\. Bc4 \*Nf6\*$/);
});

pageTest("a file of games has a chapter for each, and names the bad one", "", async (page) => {
  const text = '[White "Réti"]\n\n1. Nf3 *\n\n[White "Bad"]\n\n1. e5 *\n\n[ChapterName "Two"]\n\n{ Why } 1. c4 *\n';
  await page.locator("#file").setInputFiles({ name: "study.pgn", mimeType: "text/plain", buffer: Buffer.from(text, "latin1") });
  await page.locator("#error").getByText('Game 2 was left out: illegal move "e5"').waitFor();
  await shows(page, "#game option", "1. Réti – ?", "2. Two");
  await page.getByLabel("Game or chapter").selectOption("2. Two");
  await page.locator("#line").getByText("Why").waitFor();
  assert.equal(await notation(page), "{Why} 1. c4");
});

pageTest("comments and glyphs are typed in the box or the form", "?play=e2e4,e7e5", async (page) => {
  await enter(page, "{idea} 2. Nf3! ({or} 2. f4 {bold}) Nc6");
  await press(page, "Escape", "c");
  await page.keyboard.type("Solid } <b>\n");
  await page.getByLabel("The move is").selectOption("!?");
  await page.locator("#line").getByText("Nc6!?").waitFor();
  await page.reload();
  assert.equal(await notation(page), "1. e4 e5 {idea} 2. Nf3! ({or} 2. f4 {bold}) *2… Nc6!?* {Solid } <b>}");
  assert.match(await saved(page), /e5 \{ idea \} 2\. Nf3 \$1 \(\{ or \} 2\. f4 \{ bold \}\) 2\.\.\. Nc6 \$5 ; Solid \} <b> \*$/);
});

pageTest("a note on a game's move keeps its clock", "?play=e2e4", async (page) => {
  await openGame(page, "Hübner");
  await press(page, "c");
  await page.keyboard.type("Mine.\n");
  assert.match(await saved(page), /1\. e4 \{ \[%clk 0:03:00\] Mine\. \}/);
});

pageTest("an illegal move is an error, and never a new game", `?fen=${ENDING}&play=h1h2`, async (page) => {
  for (const text of ["e4 d6", "1. e4 d6"]) assert.match(await enter(page, text), /illegal move "e4"/);
  assert.equal(await notation(page), "*1. Rh2*");
});

pageTest("moves from the first on join the open game", "?play=f2f3", async (page) => {
  await openGame(page, "Smyslov");
  await enter(page, "1. d4");
  assert.match(await notation(page), /^1\. f3 \(\*1\. d4\*\) 1… e5/);
});

const AFTER_C4 = "rnbqkbnr/pppppppp/8/8/2P5/8/PP1PPPPP/RNBQKBNR b KQkq - 0 1";
const LOSSES = {
  "Clear": (page) => button(page, "Clear").click(),
  "Delete move": (page) => button(page, "Delete move").click(),
  "a FEN": (page) => enter(page, ENDING),
  "a move order": (page) => page.locator("#orders button").first().click(),
  "an arrow key on the variant": (page) => page.getByLabel("Variant", { exact: true }).press("ArrowDown"),
  "the logo": (page) => page.locator("#brand").click(),
};
for (const [cause, act] of Object.entries(LOSSES)) {
  pageTest(`what ${cause} takes away can be undone`, `?fen=${AFTER_C4}&play=c7c5&lines=c7c5,0,a7a6`, async (page) => {
    await act(page);
    assert.match((await texts(page, "#notice p"))[0], /cleared|deleted|replaced/);
    await button(page, "Undo").click();
    assert.equal(await notation(page), "*1… c5* (1… a6)");
  });
}

pageTest("a message covers nothing, and can be closed", "?play=e2e4", async (page) => {
  await enter(page, "Ke3");
  const message = await page.locator("#error").boundingBox();
  for (const part of ["#board", "#line"]) {
    const { y, height } = await page.locator(part).boundingBox();
    assert.ok(y + height <= message.y || y >= message.y + message.height, part);
  }
  await button(page, "Close the message").click();
  await shows(page, "#error p");
}, { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true });
