// Playing moves: on the board and from the list, by pointer, keyboard and touch.

import assert from "node:assert/strict";

import { button, click, drag, here, notation, parameter, press, serve, settled, shows, square } from "./support.js";

const pageTest = await serve("--db", here("../games.pgn"));

const QUEENS_GAMBIT = "d2d4,g8f6,c2c4,e7e6,g1f3,d7d5,b1c3";
const PROMOTION = "?fen=8/1P5k/8/8/8/8/8/K7+w";

pageTest("both Queen's Gambit move orders give one key and one count", "", async (page) => {
  for (const [line, move] of [[QUEENS_GAMBIT, click], ["d2d4,g8f6,g1f3,e7e6,c2c4,d7d5,b1c3", drag]]) {
    await press(page, "Home");
    for (const uci of line.split(",")) await move(page, uci);
    assert.equal(await parameter(page, "play"), line);
    // python-chess gives this key.
    await shows(page, "#key", "872d3612c75f06df");
    await shows(page, "#moves :is(th, .games)", "Be7", "2", "c6", "1");
    await shows(page, "#total .games", "3");
    await shows(page, "#orders .quiet", "2", "1");
    await shows(page, "h1", "D37 Queen's Gambit Declined");
  }
});

pageTest("an illegal move is not played", "", async (page) => {
  await drag(page, "e2e5");
  await click(page, "e7e5");
  assert.equal(await parameter(page, "play"), null);
});

pageTest("the king castles to its square or onto its rook", "?fen=r3k3/8/8/8/8/8/8/4K2R+w+Kq", async (page) => {
  await drag(page, "e1g1");
  await click(page, "e8a8");
  assert.equal(await notation(page), "1. O-O *O-O-O*");
});

pageTest("a promotion is chosen or given up", PROMOTION, async (page) => {
  await drag(page, "b7b8");
  await press(page, "Escape");
  assert.equal(await page.getByRole("dialog").count(), 0);
  await click(page, "b7b8");
  await button(page, "knight").click();
  assert.equal(await notation(page), "*1. b8=N*");
});

pageTest("the keyboard alone chooses a promotion", PROMOTION, async (page) => {
  const choices = [["Enter"], ["ArrowRight", "Space"], ["ArrowLeft", "Enter"], ["Tab", "Tab", "Tab", "Tab", "Home", "b"]];
  for (const keys of choices) {
    await press(page, "Home");
    await square(page, "b7").focus();
    await press(page, "Enter", "ArrowUp", "Enter", ...keys);
    await shows(page, "[role=dialog], .square:focus:not([data-square=b8])");
  }
  assert.equal(await notation(page), "1. b8=Q (1. b8=R) (1. b8=N) (*1. b8=B*)");
});

pageTest("the keyboard plays from the list and on the board", "", async (page) => {
  await press(page, "ArrowDown", "ArrowDown", "ArrowUp", "Enter", "Enter");
  assert.equal(await parameter(page, "play"), "d2d4,g8f6");
  await square(page, "e2").focus();
  await press(page, "Enter", "ArrowUp", "Enter");
  assert.equal(await parameter(page, "play"), "d2d4,g8f6,e2e3");
});

pageTest("a double click plays one move", "", async (page) => {
  await button(page, "d4").hover();
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await settled(page);
  }
  await shows(page, "#moves tr:hover button", "Nf6");
  assert.equal(await notation(page), "*1. d4*");
});

pageTest("the last position's moves cannot be played while the next ones load", "", async (page) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route("**/page/statistics*", (route) => held.then(() => route.continue()));
  await button(page, "d4").click();
  await page.locator("#line").getByText("d4").waitFor();
  await button(page, "e4").click();
  release();
  assert.equal(await notation(page), "*1. d4*");
});

pageTest("moves that are made while an answer is awaited all count", "", async (page) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route("**/page/position*", (route) => held.then(() => route.continue()));
  for (const name of ["e2", "e4", "e7", "e5"]) await square(page, name).click();
  await square(page, "g1").dragTo(square(page, "f3"));
  release();
  await page.waitForURL(/g1f3$/);
  assert.equal(await notation(page), "1. e4 e5 *2. Nf3*");
});

pageTest("the page goes on when the server is back", "", async (page) => {
  await page.route("**/page/{position,statistics}*", (route) => route.abort());
  await click(page, "e2e4");
  await page.locator("#error").getByText("The server does not answer").waitFor();
  await page.unroute("**/page/{position,statistics}*");
  await page.locator("#error").waitFor({ state: "hidden" });
  await click(page, "c7c5");
  assert.equal(await notation(page), "1. e4 *c5*");
});

pageTest("the first click after typing in a filter counts", "", async (page) => {
  await button(page, "Filters").click();
  // A hand is slow enough for the new answer to come between the press and the release.
  await page.getByLabel("Since").fill("2020");
  await button(page, "d4").click({ delay: 400 });
  assert.equal(await notation(page), "*1. d4*");
  await page.getByLabel("Since").fill("2021");
  await square(page, "g8").click({ delay: 400 });
  await square(page, "f6").click();
  assert.equal(await notation(page), "1. d4 *Nf6*");
  await shows(page, "#total .games", "2");
});

for (const [width, height] of [[320, 568], [390, 664], [568, 320], [844, 340], [768, 1024]]) {
  pageTest(`a screen of ${width} by ${height} has the board and the moves together`, `?play=${QUEENS_GAMBIT}`, async (page) => {
    const isInSight = (node) => {
      const { x, y, right, bottom } = node.getBoundingClientRect();
      const corners = [[x + 9, y + 9], [right - 9, bottom - 9]];
      return corners.every((corner) => node.contains(node.ownerDocument.elementFromPoint(...corner)));
    };
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), width);
    for (const part of ["#board", "#back", "#line [aria-current=true]", "#moves tr:nth-child(2)"]) {
      assert.ok(await page.locator(part).evaluate(isInSight), part);
    }
    await page.evaluate("scrollTo(0, 9999)");
    assert.ok(await page.locator("#board").evaluate(isInSight), "after scrolling");

    await square(page, "f8").tap();
    await square(page, "e7").tap();
    await page.waitForURL(/f8e7$/);
    await shows(page, "#moves button", "Bf4", "Bg5");
  }, { viewport: { width, height }, hasTouch: true, isMobile: true });
}
