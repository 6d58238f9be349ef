// Reaching games: lists, filters, names, notes, patterns, downloads and a repertoire.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { button, click, download, here, indexOf, notation, openGame, parameter } from "./support.js";
import { press, serve, settled, shows, texts, zobrist } from "./support.js";

const SPEEDS = { UltraBullet: "10+0.1", Bullet: "60+1", Blitz: "180+2", Rapid: "600+5", Classical: "1800+20", Correspondence: "-" };
/** The later a game, the lower its ratings. Each speed has ten. */
const league = Array.from({ length: 60 }, (_, n) => {
  const tags = { Event: "League", Date: `${1950 + n}.03.09`, White: `user_${n}`, Black: "Cy", WhiteElo: 2500 - n, BlackElo: 2000 };
  const header = Object.entries({ ...tags, TimeControl: Object.values(SPEEDS)[n % 6] }).map(([name, value]) => `[${name} "${value}"]`);
  return `${header.join("\n")}\n\n1. d4 { Note ${n} } ${n < 45 ? "d5" : "Nf6"} 1-0\n\n`;
});
const index = indexOf(`${readFileSync(here("club.pgn"))}\n${league.join("")}`);
const pageTest = await serve("--db", index, "--repertoire", here("white.pgn"), "--color=white");
const markupTest = await serve("--db", here("../games.pgn"), "--time-limit=0.000001");

const firstPlayer = async (page) => (await texts(page, "#items .players"))[0].split(" ")[0];

async function filter(page, label, text) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await press(page, "Enter");
}

pageTest("every game is reached by pages and orders", "?play=d2d4", async (page) => {
  await button(page, "List 60 games").click();
  assert.equal((await texts(page, "#items .facts"))[0], "1950-03-09 · League · ultraBullet");
  await button(page, "Next page").click();
  assert.equal(await firstPlayer(page), "user_25");
  await button(page, "Last page").click();
  await shows(page, "#pager span", "51–60 of 60");

  await openGame(page, "user_57");
  await press(page, "ArrowRight");
  await shows(page, "#pager span", "51–60 of 60");
  await button(page, "Close game").click();
  await shows(page, "#pager span", "51–60 of 60");
  await page.getByLabel("Order", { exact: true }).selectOption("Latest");
  assert.equal(await firstPlayer(page), "user_59");
  await page.getByLabel("Reversed").check();
  assert.equal(await firstPlayer(page), "user_0");
});

pageTest("a whole list is saved with its notes, as the command exports it", "?play=d2d4&tab=games&since=1960", async (page) => {
  const { name, text } = await download(page, "Save all as PGN");
  assert.deepEqual([name, text.match(/\{ Note \d+ \}/g).length], ["games.pgn", 50]);
  assert.equal(text, zobrist(["games", "d4", "--db", index, "--since=1960", "--sort=rating", "--pgn"]));
});

pageTest("a game has its notes, on the page and when saved", "?play=e2e4&lines=e2e4,0,b2b3", async (page) => {
  await openGame(page, "Hübner");
  const notes = "2. Nf3! {<b>Best</b> by test.} ({Bolder is} 2. f4 exf4 (2… d5) 3. Nf3 ∞) 2… Nc6 3. Bc4 Bc5";
  assert.equal(await notation(page), `{A lesson.} *1. e4* e5 ${notes}`);
  await shows(page, "#status", "Black to move · clock 0:03:00");
  await shows(page, "#game p", "Hübner, Robert – Tal, Mikhail", "1–0 · Lessons · Riga · round 3 · 2019-05-04");
  await button(page, "2. f4").click();
  await press(page, "ArrowRight");
  await click(page, "f1c4");
  await page.reload();
  assert.match(await notation(page), /3\. Nf3 ∞ \(\*3\. Bc4\*\)/);

  const { name, text } = await download(page, "Save PGN");
  assert.equal(name, "game-0.pgn");
  assert.match(text.replaceAll("\n", " "), /\[%clk 0:03:00\].* 2\. Nf3 \$1 \{ <b>Best<\/b> by test\. \}.* \(3\. Bc4\)/);
  await button(page, "Close game").click();
  assert.equal(await notation(page), "*1. e4* (1. b3)");
});

pageTest("a game with a bad variation opens, and is saved as it came", "?play=f2f3", async (page) => {
  await openGame(page, "Smyslov");
  assert.equal(await notation(page), "*1. f3* e5 2. g4 (2. e4 Bc5 {Cannot be played: Ke3}) 2… Qh4#");
  assert.match((await download(page, "Save PGN")).text, /3\. Ke3\)/);
});

pageTest("a game that repeats the position opens at the move that it counts under", "?play=c2c4,c7c5", async (page) => {
  await shows(page, "#top-games li:has-text('Huebner') .cell.quiet", "g3");
  await openGame(page, "Huebner");
  assert.equal(await notation(page), "1. c4 c5 2. Nf3 Nf6 3. Ng1 *Ng8* 4. g3 g6");
});

pageTest("an address whose game has another number keeps its moves", "?play=a2a4&game=0", async (page) => {
  await page.locator("#notice").getByText("no longer has this game").waitFor();
  assert.equal(await notation(page), "*1. a4*");
});

pageTest("the rows add up, with games that end here or have no result", "?play=c2c4,c7c5", async (page) => {
  await shows(page, "#moves-table .games", "1", "1", "0", "1", "3");
  await shows(page, "#total th", "Ends here", "All");
  await shows(page, "#total tr:last-child .bar > *", "33%", "33%", "33%");
  await shows(page, "#note p", "The hatching stands for 1 game without a result.");
});

pageTest("each speed has its games", "?tab=games", async (page) => {
  await button(page, "Filters").click();
  for (const [place, speed] of Object.keys(SPEEDS).entries()) {
    await page.getByLabel(speed, { exact: true }).check();
    await shows(page, "#list-summary strong", "10 games");
    assert.equal(await firstPlayer(page), `user_${place}`);
    await page.getByLabel(speed, { exact: true }).uncheck();
  }
});

pageTest("each filter chooses its games, and its chip removes it", "?tab=games", async (page) => {
  await button(page, "Filters").click();
  const cases = [
    ...[["Opponent", "keres", 4], ["ECO", "C40-C59", 1], ["Until", "1959", 10], ["Both rated from", "2000", 60]],
    ...[["Both rated up to", "2449", 9], ["Event", "journ", 1], ["Site", "riga", 1], ["Any other tag", "Annotator=Vera", 1]],
    ...[["Event without", "league", 5], ["Plies from", "6", 2], ["Plies up to", "3", 62]],
  ];
  for (const [label, text, games] of cases) {
    await filter(page, label, text);
    assert.equal(parseInt(await texts(page, "#list-summary strong")), games, label);
    await page.locator("#chips").getByText(`${label}: ${text}`).click();
    await shows(page, "#list-summary strong", "65 games");
  }
  await filter(page, "Player", "Tal");
  await page.getByLabel("Playing").selectOption("Black");
  await page.getByLabel("Loss").check();
  await shows(page, "#items .result", "1–0");
  await button(page, "Clear filters").click();
  await page.getByLabel("None").check();
  await shows(page, "#items .result", "*");
});

pageTest("people are suggested as one types, and a spelling can be switched off", "?tab=games", async (page) => {
  await button(page, "Filters").click();
  await page.getByLabel("Player", { exact: true }).pressSequentially("robert hub");
  await page.getByRole("option", { name: "Huebner" }).waitFor();
  await shows(page, "[role=option] > *", "Hübner, Robert also Huebner,R", "2");
  await press(page, "ArrowDown", "Enter");
  await shows(page, "#list-summary strong", "2 games");
  await page.locator("#list-note").getByLabel("Huebner,R").click();
  await page.reload();
  await shows(page, "#list-summary strong", "1 game");
  await button(page, "Filters").click();
  await page.getByLabel("Opponent", { exact: true }).pressSequentially("ta");
  await page.getByRole("option", { name: "Tal" }).click();
  assert.equal(await parameter(page, "opponent"), "Tal, Mikhail");
});

pageTest("an empty result says why, and offers a way on", "?play=c2c4&player=Kerez&rating=2000", async (page) => {
  await page.locator("#note").getByText("Nobody in the collection is called “Kerez”").waitFor();
  await button(page, "Keres, Paul").click();
  assert.match(`${await texts(page, "#note")}`, /none passes the filters.*3 games with no readable WhiteElo/);
  await button(page, "Show the 3 games without filters").click();
  await shows(page, "#moves button", "c5");
  await click(page, "a7a5");
  await shows(page, "#note p", "No game reaches this position, by any move order.");
});

pageTest("a filter's fault stands out, and a colour needs a player", "", async (page) => {
  await button(page, "Filters").click();
  await filter(page, "Since", "last year");
  await shows(page, "[role=alert]:visible", 'Since: expected a date such as 2024, 2024-06 or 2024-06-30, not "last year"');
  assert.equal(await page.locator("[aria-invalid=true]").inputValue(), "last year");
  await filter(page, "Since", "");
  await page.getByLabel("Playing").selectOption("White");
  await shows(page, "[role=alert]:visible", "Playing: it is the side of a player; name one");
  await filter(page, "Player", "Tal");
  await shows(page, "[role=alert]:visible, [aria-invalid=true]");
  await shows(page, "#moves .games", "1", "0");
});

pageTest("a pattern's match opens at its move, and a bad one is pointed at", "?tab=patterns", async (page) => {
  await filter(page, "Pattern", "Q and chekmate");
  await shows(page, "[role=alert] pre", "Q and chekmate\n      ^^^^^^^^");
  await filter(page, "Pattern", "move Bc4");
  await shows(page, "#items .cell.quiet", "3. Bc4");
  await openGame(page, "Hübner");
  assert.match(await notation(page), /\*2… Nc6\* 3\. Bc4/);
  assert.match((await download(page, "Save all as PGN")).text, /Nc6\s\{\sMatch\s\}/);
});

pageTest("each example is a good pattern", "?tab=patterns", async (page) => {
  const examples = await page.locator("#example-list button").all();
  assert.ok(examples.length >= 10);
  for (const example of examples) {
    await example.click();
    assert.match(`${await texts(page, "#list-note, #list-summary strong")}`, /^(No game matches this pattern\.|\d games?,)$/);
    await button(page, "Examples").click();
  }
});

pageTest("leaving a search calls it off", "?tab=patterns", async (page) => {
  await page.route("**/page/games?*", () => {});
  await page.evaluate("{ const ask = fetch; window.asked = []; fetch = (url, options) => (asked.push([url, options]), ask(url, options)); }");
  await page.getByLabel("Pattern", { exact: true }).fill("check");
  await page.keyboard.press("Enter");
  await button(page, "Moves").click();
  await settled(page);
  assert.equal(await page.evaluate("asked.find(([url]) => url.includes('pattern'))[1].signal.aborted"), true);
});

markupTest("a search past the time limit says so", "?tab=patterns&pattern=check", async (page) => {
  await page.getByRole("alert").getByText("The search was stopped after").waitFor();
});

markupTest("names and events stay text", "?play=d2d4", async (page) => {
  await openGame(page, "<script>alert(1)</script>");
  await page.locator("#game").getByText("<img src=x onerror=alert(1)>").waitFor();
  await button(page, "Filters").click();
  await page.getByLabel("Player", { exact: true }).pressSequentially("<scr");
  await page.getByRole("option", { name: "<script>" }).waitFor();
  assert.equal(await page.locator("main :is(script, img)").count(), 0);
});

pageTest("a repertoire marks its moves, and lists its gaps", "?play=d2d4", async (page) => {
  await shows(page, "#moves th", "d5★", "Nf6gap");
  await button(page, "d5").click();
  await shows(page, "#moves :is(th, .games)", "c4★", "0");
  await button(page, "Gaps").click();
  // Half of our games open with 1. d4, and 15 of its 60 games go on with 1... Nf6.
  await shows(page, "#items :is(.players, .cell)", "1. d4 Nf6", "12.5%");
  await page.locator("#items button").click();
  assert.equal(await notation(page), "1. d4 d5 (*1… Nf6*)");
});

pageTest("a list is saved with the filter that was typed last, and as asked", "?play=d2d4&tab=games", async (page) => {
  await page.getByText("How to save").click();
  await page.getByLabel("Comments").check();
  await page.getByLabel("Notation").selectOption("g1f3");
  await button(page, "Filters").click();
  await page.getByLabel("Since").fill("2005");
  const { text } = await download(page, "Save all as PGN");
  assert.equal(text.match(/^1\. d2d4 g8f6 1-0$/gm).length, 5);
  assert.equal(text.match(/\[Event/g).length, 5);
});

pageTest("the pager jumps, and never rests beyond the end", "?play=d2d4&tab=games&page=9", async (page) => {
  await shows(page, "#pager span", "51–60 of 60");
  await filter(page, "Page", "2");
  await shows(page, "#pager span", "26–50 of 60");
});

pageTest("backwards ranges and impossible dates get a reason", "?since=2020&until=2010", async (page) => {
  await shows(page, "#filter-error", "Until: it is before the start of its range");
  await button(page, "Filters").click();
  await filter(page, "Since", "2001-02-29");
  await shows(page, "#filter-error", "Since: that month has no such day");
});

pageTest("a small laptop has results beside its filters", "?tab=games", async (page) => {
  await button(page, "Filters").click();
  const { y, height } = await page.locator("#items li").first().boundingBox();
  assert.ok(y + height <= (await page.locator("#pager").boundingBox()).y);
}, { viewport: { width: 1366, height: 650 } });

pageTest("one answer does not erase another's error", "?tab=repertoire&player=Tal", async (page) => {
  await page.route("**/page/statistics*", (route) => page.waitForTimeout(300).then(() => route.continue()));
  await button(page, "Filters").click();
  await page.getByLabel("Playing").selectOption("Black");
  await shows(page, "#filter-error", "Playing: the repertoire is White's");
});

pageTest("a report has lines to click, and a page to print", "?tab=report", async (page) => {
  await button(page, "Choose a player").click();
  await filter(page, "Player", "Cy");
  assert.match((await texts(page, "#items h2"))[0], /^With Black60 games · 0%/);
  await page.locator("#items button").first().click();
  assert.match(await notation(page), /1\. d4/);
  assert.match((await download(page, "Save to print")).text, /<h1>Cy<\/h1>/);
});

pageTest("the reference of the patterns is at hand", "?tab=patterns", async (page) => {
  await page.getByText("Rook endings").waitFor();
  const address = await page.getByRole("link", { name: "Reference" }).evaluate((link) => link.href);
  assert.match(await (await fetch(address)).text(), /material KRPvKR/);
});

pageTest("games that are added to the index show without a restart", "?play=h2h4", async (page) => {
  await shows(page, "#moves button");
  zobrist(["index", "add", index, "-"], "1. h4 h5 1-0");
  // The server looks at the disk a few times a second.
  await page.waitForTimeout(300);
  await page.evaluate("dispatchEvent(new Event('focus'))");
  await shows(page, "#moves button", "h5");
  await shows(page, "#collection", "66 games");
});
