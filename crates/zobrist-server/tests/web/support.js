// Starts a server and a browser for a file of tests, and works the page as a person does.
//
// ZOBRIST names the binary, and CHROMIUM the browser. With FROM_DISK set, the page's files are
// read from page/, so that a change to them needs no new binary.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { after, test } from "node:test";

import { chromium } from "playwright-core";

import { here, start } from "./server.js";

export * from "./server.js";

const { CHROMIUM, FROM_DISK } = process.env;

const browser = await chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
after(() => browser.close());
/** Opening a page takes longer than most tests do, so those without a device of their own share one. */
const desktop = await browser.newPage();

/** Gives a function that declares a test of this server's page. */
export async function serve(...args) {
  const url = await start(...args);
  return (name, query, body, device) => test(name, () => visit(url, query, body, device));
}

/** Also fails on a script error, an alert, or a request to anywhere else. */
async function visit(url, query, body, device) {
  const page = device ? await browser.newPage(device) : desktop;
  const faults = [];
  page.setDefaultTimeout(15_000);
  const listeners = Object.entries({
    pageerror: (error) => faults.push(error),
    dialog: (dialog) => faults.push(dialog.message()),
    request: (request) => request.url().replace("blob:", "").startsWith(url) || faults.push(request.url()),
  });
  for (const [event, listener] of listeners) page.on(event, listener);
  const fileOf = ({ pathname }) => here(pathname === "/" ? "../../page/index.html" : `../..${pathname}`);
  const fromDisk = (route) => route.fulfill({ path: fileOf(new URL(route.request().url())) });
  if (FROM_DISK) await page.route((address) => existsSync(fileOf(address)), fromDisk);
  try {
    await page.goto(url + query);
    await settled(page);
    await body(page);
  } finally {
    for (const [event, listener] of listeners) page.off(event, listener);
    await (device ? page.close() : page.unrouteAll({ behavior: "ignoreErrors" }));
    assert.deepEqual(faults, []);
  }
}

export const square = (page, name) => page.locator(`[data-square=${name}]`);
export const button = (page, name) => page.locator("main, .promotion").getByRole("button", { name, exact: true });
export const settled = (page) => page.waitForSelector("body[aria-busy=false]", { state: "attached" });
export const parameter = (page, name) => page.evaluate(`new URL(location).searchParams.get("${name}")`);

export async function texts(page, selector) {
  await settled(page);
  return (await page.locator(selector).allTextContents()).map((text) => text.replaceAll("\u00a0", " "));
}

export async function shows(page, selector, ...expected) {
  assert.deepEqual(await texts(page, selector), expected);
}

/** The tree of moves, with its variations in brackets and the move on the board in stars. */
export async function notation(page) {
  await settled(page);
  return page.locator("#line").evaluate(function written(line) {
    const part = (node) => {
      if (node.matches(".variation")) return `(${written(node)})`;
      if (node.matches(".comment")) return `{${node.textContent}}`;
      return node.ariaCurrent === "true" ? `*${node.textContent}*` : node.textContent;
    };
    return [...line.children].map(part).join(" ");
  });
}

export async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await settled(page);
  }
}

export async function click(page, ...moves) {
  for (const uci of moves) {
    await square(page, uci.slice(0, 2)).click();
    await square(page, uci.slice(2)).click();
    await settled(page);
  }
}

export async function drag(page, uci) {
  await square(page, uci.slice(0, 2)).dragTo(square(page, uci.slice(2)));
  await settled(page);
}

/** Puts text into the box as a paste does, and gives the page's complaint if it has one. */
export async function enter(page, text) {
  await page.getByLabel("A FEN, moves or a game").fill(" ");
  await page.keyboard.insertText(text);
  await page.keyboard.press("Enter");
  await page.locator("#entry[aria-busy=false]").waitFor();
  return (await texts(page, "#error p"))[0] ?? "";
}

/** Goes so many entries through the browser's history. */
export async function travel(page, entries) {
  await page.evaluate(`new Promise((done) => { addEventListener("popstate", () => done()); history.go(${entries}); })`);
  await settled(page);
}

export async function openGame(page, text) {
  await page.locator(".entries button:visible", { hasText: text }).first().click();
  await page.locator(".entries [aria-current=true]:visible, #close:visible").first().waitFor();
  await settled(page);
}

export async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "utf8") };
}
