/** One press does one thing, the keyboard keeps its place, and a phone shows what matters. */

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  eventually,
  fenOf,
  holds,
  LANDSCAPE,
  moves,
  onScreen,
  PHONE,
  phone,
  play,
  press,
  shows,
  square,
  startGame,
  useBrowser,
} from "./harness.js";

const { server, open, judge, friends, oneScreen } = useBrowser();
const PUZZLE = "kbK5/pp6/1P6/8/8/8/8/R7";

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

test("each of several quick presses of Undo counts, but a double click paints once", async () => {
  const page = await oneScreen();
  for (const move of ["e2e4", "e7e5", "g1f3", "b8c6", "f1c4"]) await play(page, move);
  await button(page, "Undo").click({ clickCount: 3 });
  await eventually(() => moves(page), ["e4", "e5"]);
  await button(page, "Redo").dblclick();
  await eventually(() => moves(page), ["e4", "e5", "Nf3", "Nc6"]);
  await button(page, "Previous move").dblclick();
  await shows(page, "#past", /after 1… e5/);

  await startGame(page, "The engine");
  for (const move of ["a2a3", "h2h3"]) await play(page, move);
  await shows(page, "#game-status h2", "Your move");
  await button(page, "Undo").dblclick();
  await eventually(() => moves(page), []);

  const editor = await judge(PUZZLE);
  await button(editor, "White queen").dblclick();
  for (const name of ["h1", "h3"]) await square(editor, name).dblclick();
  assert.equal(await fenOf(editor), "kbK5/pp6/1P6/8/8/7Q/8/R6Q");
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

for (const [held, options] of Object.entries({ upright: PHONE, "on its side": LANDSCAPE })) {
  test(`a phone ${held} shows the whole board with what goes with it`, async () => {
    const page = await judge(PUZZLE, options);
    await onScreen(page, "#judge-board", "#palette-top", "#palette-bottom", "#ask-verdict");
    await press(page, "Search");
    await onScreen(page, "#solution .line", "#judge-board");
    await page.locator("#examples").selectOption({ label: "Scholar’s mate" });
    await press(page, "Judge");
    await page.locator(".reasons li").last().scrollIntoViewIfNeeded();
    await onScreen(page, ".reasons li:last-child", "#judge-board");
    await onScreen(await open("", options), 'nav a[href="docs"]');

    await startGame(page, "A friend", { clock: "600+5" });
    await onScreen(page, "#game-board", "#player-top", "#player-bottom", "#next-step button");

    const [white, black] = await friends({}, options);
    await play(white, "e2e4");
    await play(black, "e7e5");
    await press(black, "Undo");
    await press(black, "Draw");
    await onScreen(white, ".offer.undo", ".offer.draw", "#game-board");
  });
}

test("a tablet's board takes its width", async () => {
  const page = await judge(PUZZLE, phone(820, 1180));
  assert.ok((await page.locator("#judge-board").boundingBox()).width > 700);
  await onScreen(page, "#judge-board", "#ask-verdict");
});
