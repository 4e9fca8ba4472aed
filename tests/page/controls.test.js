/** One press does one thing, the keyboard keeps its place, and a phone shows what matters. */

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  eventually,
  holds,
  LANDSCAPE,
  moves,
  PHONE,
  play,
  press,
  shows,
  square,
  startGame,
  useBrowser,
} from "./harness.js";

const { server, open, judge, friends, oneScreen } = useBrowser();
const PUZZLE = "kbK5/pp6/1P6/8/8/8/8/R7";
const button = (page, name) => page.getByRole("button", { name, exact: true });

/** A double click whose second half comes after the first has had its effect. */
async function doubleClick(page, target, effect) {
  await target.click();
  await effect();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
}

test("a board counts once, however often Judge is pressed", async () => {
  const mates = async () => (await server.json("checkmate/stats")).win_distribution;
  const before = await mates();
  const page = await open();
  await doubleClick(page, button(page, "Judge"), () => shows(page, "#verdict h2", "Checkmate"));
  await press(page, "Judge");
  await page.locator("#examples").selectOption({ label: "Stalemate" });
  await press(page, "Judge");
  await shows(page, "#verdict h2", "Stalemate");
  assert.equal((await mates()).white, before.white + 1);
});

test("a double click undoes one move, and one edit", async () => {
  const page = await oneScreen();
  for (const move of ["e2e4", "e7e5", "g1f3"]) await play(page, move);
  await doubleClick(page, button(page, "Undo"), () => holds(page, "g1", "white knight"));
  await play(page, "b1c3");
  assert.deepEqual(await moves(page), ["e4", "e5", "Nc3"]);
  await doubleClick(page, button(page, "Previous move"), () => page.locator("#past").waitFor());
  await shows(page, "#past", /after 1\. e4/);

  const editor = await judge(PUZZLE);
  await button(editor, "White queen").dblclick();
  for (const name of ["h1", "h3"]) await square(editor, name).dblclick();
  await button(editor, "Undo the last edit").dblclick();
  await holds(editor, "h3", "empty");
  await holds(editor, "h1", "white queen");
});

/** Presses a button by keyboard, and checks that something on show has the focus afterwards. */
async function keepsFocus(page, name, effect) {
  await button(page, name).press("Enter");
  await effect();
  await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn))));
  assert.equal(await page.locator("section :focus:visible:not(:disabled)").count(), 1, name);
}

test("the focus stays in the view after each button", async () => {
  const page = await open();
  await press(page, "Clear the board");
  await keepsFocus(page, "Undo the last edit", () => holds(page, "f7", "white queen"));
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await page.getByRole("radio", { name: "Two at this screen" }).check();
  await keepsFocus(page, "Start the game", () => page.locator("#game").waitFor());
  await play(page, "e2e4");
  await keepsFocus(page, "Undo", () => holds(page, "e2", "white pawn"));
  await keepsFocus(page, "Redo", () => holds(page, "e4", "white pawn"));
  await play(page, "e7e5");
  await keepsFocus(page, "Starting position", () => holds(page, "e2", "white pawn"));
  await keepsFocus(page, "Latest move", () => holds(page, "e4", "white pawn"));
  await keepsFocus(page, "Draw", () => shows(page, "#offers", /offers a draw/));
  await keepsFocus(page, "Decline", () => shows(page, "#offers", ""));
  await press(page, "Draw");
  await keepsFocus(page, "Accept", () => shows(page, "#game-status h2", "Draw"));
});

/** Each is wholly on screen, and none covers another. */
async function onScreen(page, ...selectors) {
  const { width, height } = page.viewportSize();
  const boxes = [];
  for (const selector of selectors) {
    await page.locator(selector).waitFor();
    const box = await page.locator(selector).boundingBox();
    const fits = box.x > -1 && box.y > -1 && box.x + box.width < width + 1;
    assert.ok(fits && box.y + box.height < height + 1, `${selector}: ${JSON.stringify(box)}`);
    const before = (one, other) => one.x + one.width <= other.x || one.y + one.height <= other.y;
    const apart = boxes.every((other) => before(box, other) || before(other, box));
    assert.ok(apart, `${selector} overlaps another`);
    boxes.push(box);
  }
}

for (const [held, options] of Object.entries({ upright: PHONE, "on its side": LANDSCAPE })) {
  test(`a phone ${held} shows the whole board with what goes with it`, async () => {
    const page = await judge(PUZZLE, options);
    await onScreen(page, "#judge-board", "#palette-top", "#palette-bottom", "#ask-verdict");
    await press(page, "Search");
    await onScreen(page, "#solution .line", "#judge-board");

    await startGame(page, "A friend", { clock: "600+5" });
    await onScreen(page, "#game-board", "#player-top", "#player-bottom", "#invitation");

    const [white, black] = await friends({}, options);
    await play(white, "e2e4");
    await play(black, "e7e5");
    await white.locator("#pgn").scrollIntoViewIfNeeded();
    await press(black, "Draw");
    await onScreen(white, "#offers .offer", "#game-board");
    await press(white, "Decline");
    await eventually(() => black.locator("#news").innerText(), /declined/);
    await onScreen(black, "#news", "#game-board");
  });
}
