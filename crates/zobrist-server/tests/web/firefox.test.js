// The main jobs in Firefox, which FIREFOX names. It is driven through WebDriver BiDi.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { launch } from "puppeteer-core";

import { here, start } from "./server.js";

const url = await start("--db", here("club.pgn"));
const browser = await launch({ browser: "firefox", executablePath: process.env.FIREFOX });
after(() => browser.close());
const page = await browser.newPage();
await page.setViewport({ width: 1366, height: 650 });
const faults = [];
page.on("pageerror", (error) => faults.push(error));

const sees = (selector, text) =>
  page.waitForFunction(`document.body.ariaBusy === "false" && document.querySelector("${selector}")?.textContent.includes("${text}")`);

test("moves are played, cleared and got back", async () => {
  await page.goto(url);
  await sees("#moves", "c4");
  for (const square of ["c2", "c4", "c7", "c5"]) await page.click(`[data-square=${square}]`);
  await sees("#line", "c4c5");
  await page.click("#clear");
  await sees("#notice", "cleared");
  await page.click("#notice .link");
  await sees("#line", "c4c5");
});

test("a pasted game and a typed note outlast a reload", async () => {
  await page.type("#text", '[White "Ann"] 1. d4 { Mine } d5 1-0\n');
  await sees("#game", "Ann");
  await page.click("#annotate");
  await page.keyboard.type("Typed\n");
  await sees("#line", "Typed");
  await page.reload();
  await sees("#line", "Typed1. d4Mine");
});

test("the engine answers", async () => {
  await page.click("#analyse");
  await sees("#engine-name", "depth");
  assert.deepEqual(faults, []);
});
