// Drives the page in Chromium. ZOBRIST names the binary, and CHROMIUM the browser.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

const games = fileURLToPath(new URL("../games.pgn", import.meta.url));
const server = spawn(process.env.ZOBRIST, ["serve", "--port=0", "--json", "--db", games], {
  stdio: ["ignore", "pipe", "inherit"],
});
process.on("exit", () => server.kill());
const { url } = JSON.parse((await once(createInterface(server.stdout), "line"))[0]);
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic"],
});
after(() => browser.close().finally(() => server.kill()));

const QUEENS_GAMBIT = "d2d4,g8f6,c2c4,e7e6,g1f3,d7d5,b1c3";
const PHONE = { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true };

/** A test that also fails on a script error, an alert, or a request to anywhere else. */
function pageTest(name, query, body, device = {}) {
  test(name, async () => {
    const page = await browser.newPage(device);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error));
    page.on("dialog", (dialog) => faults.push(dialog.message()));
    page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
    await page.goto(url + query);
    await settled(page);
    await body(page);
    await page.close();
    assert.deepEqual(faults, []);
  });
}

const square = (page, name) => page.locator(`[data-square=${name}]`);
const settled = (page) => page.waitForSelector("#statistics[aria-busy=false]", { state: "attached" });
const played = (page) => new URL(page.url()).searchParams.get("play");

async function texts(page, selector) {
  await settled(page);
  return page.locator(selector).allTextContents();
}

async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await settled(page);
  }
}

async function click(page, uci) {
  await square(page, uci.slice(0, 2)).click();
  await square(page, uci.slice(2)).click();
  await settled(page);
}

async function drag(page, uci) {
  await square(page, uci.slice(0, 2)).dragTo(square(page, uci.slice(2)));
  await settled(page);
}

pageTest("both Queen's Gambit move orders give one key and one count", "", async (page) => {
  for (const [line, move] of [[QUEENS_GAMBIT, click], ["d2d4,g8f6,g1f3,e7e6,c2c4,d7d5,b1c3", drag]]) {
    await press(page, "Home");
    for (const uci of line.split(",")) await move(page, uci);
    assert.equal(played(page), line);
    // python-chess gives this key.
    assert.deepEqual(await texts(page, "#key"), ["872d3612c75f06df"]);
    assert.deepEqual(await texts(page, "#moves tr > :nth-child(-n+2)"), ["Be7", "2", "c6", "1"]);
    assert.deepEqual(await texts(page, "#total td:nth-child(2)"), ["3"]);
    assert.deepEqual(await texts(page, "#orders .quiet"), ["2", "1"]);
    assert.deepEqual(await texts(page, "h1"), ["D37 Queen's Gambit Declined"]);
  }
});

pageTest("an illegal move is not played", "", async (page) => {
  await drag(page, "e2e5");
  await click(page, "e7e5");
  assert.equal(played(page), null);
});

pageTest("the king castles to its square or onto its rook", "?fen=r3k3/8/8/8/8/8/8/4K2R+w+Kq", async (page) => {
  await drag(page, "e1g1");
  await click(page, "e8a8");
  assert.deepEqual(await texts(page, "#line button"), ["1. O-O", "O-O-O"]);
});

pageTest("a promotion is chosen or given up", "?fen=8/1P5k/8/8/8/8/8/K7+w", async (page) => {
  await drag(page, "b7b8");
  await press(page, "Escape");
  assert.equal(await page.getByRole("dialog").count(), 0);
  await click(page, "b7b8");
  await page.getByRole("button", { name: "knight", exact: true }).click();
  assert.deepEqual(await texts(page, "#line button"), ["1. b8=N"]);
});

pageTest("the keyboard plays from the list and on the board", "", async (page) => {
  await press(page, "ArrowDown", "ArrowDown", "ArrowUp", "Enter", "Enter");
  assert.equal(played(page), "d2d4,g8f6");
  await square(page, "e2").focus();
  await press(page, "Enter", "ArrowUp", "Enter");
  assert.equal(played(page), "d2d4,g8f6,e2e3");
});

pageTest("a game is stepped through, and its names stay text", `?play=${QUEENS_GAMBIT}`, async (page) => {
  await page.getByRole("button", { name: "<script>alert(1)</script>" }).click();
  await page.locator("#game").getByText("<img src=x onerror=alert(1)>").waitFor();
  await press(page, "ArrowRight");
  assert.deepEqual(await texts(page, "#line [aria-current=true]"), ["c6"]);
  await press(page, "ArrowLeft", "ArrowLeft");
  assert.deepEqual(await texts(page, "#line [aria-current=true]"), ["d5"]);
  assert.equal(await page.locator("main :is(script, img)").count(), 0);
});

pageTest("the address restores the view", `?play=${QUEENS_GAMBIT}`, async (page) => {
  await page.getByText("Filters", { exact: true }).click();
  await page.getByLabel("Since").fill("2021");
  await press(page, "Enter", "Escape", "ArrowLeft", "f");
  assert.deepEqual(await texts(page, "#total td:nth-child(2)"), ["2"]);
  const before = await texts(page, "main");
  await page.reload();
  assert.deepEqual(await texts(page, "main"), before);
  assert.equal(await page.getByLabel("Since").inputValue(), "2021");
  assert.equal(await page.locator(".square").first().getAttribute("data-square"), "h1");
});

pageTest("the box takes a line or a FEN, and names a fault", "", async (page) => {
  const enter = async (text, selector, expected) => {
    await page.getByLabel("A FEN or a line").fill(text);
    await page.keyboard.press("Enter");
    await page.locator(selector).getByText(expected).waitFor();
  };
  await enter("1. e4 c5", "h1", "After 1… c5");
  await enter("7k/5Q2/6K1/8/8/8/8/8 b - - 0 1", "#status", "stalemate");
  await enter("1. e4 e5 2. Ke3", "#entry-error", '"Ke3" for White at move 2; did you mean Ke2?');
  await page.goBack();
  await page.locator("h1").getByText("After 1… c5").waitFor();
});

pageTest("a bad address gets a board and the reason", "?play=e2e5", async (page) => {
  await page.getByRole("alert").getByText('illegal move "e2e5"').waitFor();
  await settled(page);
  assert.equal(await page.locator("#board .piece").count(), 32);
});

pageTest("a phone plays by touch and never scrolls sideways", `?play=${QUEENS_GAMBIT}`, async (page) => {
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), PHONE.viewport.width);
  await square(page, "f8").tap();
  await square(page, "e7").tap();
  await page.waitForURL(/f8e7$/);
  assert.deepEqual(await texts(page, "#moves button"), ["Bf4", "Bg5"]);
}, PHONE);
