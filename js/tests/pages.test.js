// The package in a browser, by each way that a page can load it, and in TypeScript. CHROMIUM is the browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

import { inCheckout, tool } from "./support.js";

const [{ default: playwright }, esbuild, vite] = await Promise.all(["playwright-core", "esbuild", "vite"].map(tool));

const LIB = "node_modules/zobrist/lib";
const MOST_BYTES = 100_000;
const PLAY = 'const game = new Game(); game.push("e4"); document.title = game.key + perft(game, 3)';
const PLAYED = "823c9b50fd114196" + 13160;
const EVERYTHING = `import { Game, perft } from "zobrist"; import "zobrist/variants"; import { readGames } from "zobrist/pgn";
  new Game(undefined, { variant: "horde" }); readGames("1. e4 *"); ${PLAY}`;

const server = createServer(async ({ url }, response) => {
  const body = await readFile(`.${url}`).catch(() => "");
  response.writeHead(200, { "content-type": url.endsWith(".js") ? "text/javascript" : "text/html" }).end(body);
}).listen(0, "127.0.0.1");
await once(server, "listening");
const browser = await playwright.chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu"] });
after(() => Promise.all([browser.close(), server.close()]));

async function titleOf(path) {
  const [page, errors] = [await browser.newPage(), []];
  page.on("pageerror", (error) => errors.push(error.message));
  await page.goto(`http://127.0.0.1:${server.address().port}/${path}`);
  assert.deepEqual(errors, []);
  return page.title();
}

function pageOf(name, html) {
  writeFileSync(name, `<!doctype html>${html}`);
  return name;
}

const bundle = (contents) =>
  esbuild.buildSync({ stdin: { contents, resolveDir: "." }, bundle: true, minify: true, format: "esm", write: false })
    .outputFiles[0].contents;

for (const script of ["zobrist.js", "zobrist-all.js"]) {
  test(`a plain script tag loads ${script}`, async () => {
    const html = `<script src="${LIB}/script/${script}"></script><script>const { Game, perft } = zobrist; ${PLAY}</script>`;
    assert.equal(await titleOf(pageOf("plain.html", html)), PLAYED);
  });
}

test("a module script needs no bundler", async () => {
  const html = `<script type="module">import { Game, perft } from "./${LIB}/index.js"; ${PLAY}</script>`;
  assert.equal(await titleOf(pageOf("module.html", html)), PLAYED);
});

test("esbuild and Vite need no settings", async () => {
  writeFileSync("bundle.js", bundle(EVERYTHING));
  assert.equal(await titleOf(pageOf("bundled.html", '<script type="module" src="bundle.js"></script>')), PLAYED);

  pageOf("index.html", `<script type="module">${EVERYTHING}</script>`);
  await vite.build({ base: "./", logLevel: "error" });
  assert.equal(await titleOf("dist/index.html"), PLAYED);
});

test("the rules are a small download", () => {
  for (const file of [bundle('export * from "zobrist"'), readFileSync(`${LIB}/script/zobrist.js`)]) {
    assert.ok(gzipSync(file).length <= MOST_BYTES, `${gzipSync(file).length} bytes`);
  }
});

test("TypeScript knows the types", () => {
  const source = `import { Game, type Move, type Square } from "zobrist";
    import { Book } from "zobrist/book";
    import { parseTree, readGames, toPgn, type Tree } from "zobrist/pgn";
    const move: Move = new Game().push({ from: "e2", to: "e4" });
    const dests: Map<Square, Square[]> = readGames("").games[0].game.dests();
    const tree: Tree = parseTree(toPgn({ mainLine: { nodes: [{ san: move.uci }] } }));
    const weight: number = new Book(new Uint8Array()).moves(new Game())[0].weight;
    // @ts-expect-error
    const key: number = new Game().key;
    // @ts-expect-error
    new Game(undefined, { variant: "shogi" });`;
  writeFileSync("typed.ts", source);
  const flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "typed.ts"];
  assert.equal(execFileSync(inCheckout("js/node_modules/.bin/tsc"), flags, { encoding: "utf8" }), "");
});
