/** What each variant adds to the page. The rules are tested where they are. */

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  drag,
  eventually,
  holds,
  lit,
  moves,
  onScreen,
  PHONE,
  phone,
  play,
  press,
  shows,
  square,
  startGame,
  tab,
  useBrowser,
} from "./harness.js";

const { server, open, oneScreen } = useBrowser();

const inHand = (page, name) => page.locator(".pocket").getByRole("button", { name });

test("in Crazyhouse a piece is dropped by drag, click, keyboard and typing", async () => {
  const fen = "4k3/8/8/8/8/8/3q~4/4K3[NNBrp] w - - 0 1";
  const page = await oneScreen();
  await startGame(page, "Two at this screen", { variant: "crazyhouse", fen });
  const played = (...sans) => eventually(async () => (await moves(page)).slice(-sans.length), sans);
  await play(page, "e1d2");
  await inHand(page, "White pawn, 1 in hand").waitFor();

  await inHand(page, "Black pawn, 1 in hand").dblclick();
  assert.equal((await lit(page, "target")).length, 47);
  await square(page, "a1").click();
  await shows(page, "#refusal", /pawn/);
  await inHand(page, "Black pawn").click();
  await square(page, "a5").click();
  await played("@a5");
  await drag(page, inHand(page, "White knight, 2 in hand"), square(page, "f3"));
  await played("N@f3");
  await square(page, "h8").press("r");
  await played("R@h8");
  await inHand(page, "White bishop").press("Enter");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await played("B@h7");
  await play(page, "h8h7");
  await page.locator("#move-text").fill("N@c3");
  await press(page, "Move");
  await holds(page, "c3", "white knight");

  await press(page, "Starting position");
  await inHand(page, "White knight, 2 in hand").waitFor();
  await holds(page, "d2", "black queen");
});

test("each variant shows its own marks, and ends in its own words", async () => {
  const page = await open("#/play?variant=atomic");
  await shows(page, "#variant-rule", /capture explodes/);
  const start = (variant, fen) =>
    startGame(page, "Two at this screen", { variant, fen, listed: true });

  await start("atomic", "3qk3/2p5/8/8/8/8/8/3RK3 w - - 0 1");
  await play(page, "d1d8");
  await shows(page, "#game-status", /White wins\s+1–0 as Black’s king exploded/);
  assert.deepEqual(await lit(page, "blast"), ["c7", "c8", "d7", "d8", "e7", "e8"]);
  await holds(page, "d8", "empty");
  assert.ok(await page.locator("#judge-this").isDisabled());
  for (const name of ["White has taken: king, queen", "Black has taken: rook"])
    await page.getByRole("img", { name }).waitFor();

  await start("three_check", "4k3/8/8/8/8/8/8/R3K3 w - - 1+3 0 20");
  await page.getByRole("img", { name: "White has given 2 of 3 checks" }).waitFor();
  await play(page, "a1a8");
  await shows(page, "#game-status", /1–0 by giving the third check/);
  await shows(page, "#moves .number", "20");
  assert.deepEqual(await lit(page, "check"), ["e8"]);

  await start("antichess", "7r/P7/8/8/8/8/8/K7 w - - 0 1");
  await drag(page, square(page, "a7"), square(page, "a8"));
  await press(page, "King");
  await shows(page, "#game-status h2", "Black must capture");
  assert.equal(await page.locator('#game .square[data-piece="white king"]').count(), 2);
  for (const move of ["h8a8", "a1a2", "a8a2"]) await play(page, move);
  await shows(page, "#game-status", /1–0 by losing every piece/);

  await start("horde", "4k3/4P3/8/8/8/8/8/8 b - - 0 1");
  await play(page, "e8e7");
  await shows(page, "#game-status", /0–1 by capturing the whole horde/);

  await start("racing_kings", "8/k6K/8/8/8/8/8/8 w - - 0 1");
  assert.equal((await lit(page, "goal")).length, 8);
  for (const move of ["h7h8", "a7a8"]) await play(page, move);
  await shows(page, "#game-status", /½–½ as both kings reached the eighth row/);

  await start("crazyhouse", "4k3/8/8/8/8/8/3Q~4/4K3[n] w - - 0 1");
  await tab(page, "Games");
  await shows(page, "#game-list", /Crazyhouse.*Horde captured.*Third check.*3–0.*King exploded/s);
  assert.equal(await page.locator("#game-list .thumbnail").first().locator("use").count(), 3);
});

test("many captures neither widen the page nor push one clock over the other", async () => {
  const fen = "4k3/8/8/8/8/8/PPPPPPPP/q7 b - - 0 1";
  const { game } = await server.json("games", { variant: "horde", fen, time_control: "10m" });
  const captured = {
    white: ["queen", "rook", "rook", "bishop", "knight", ...Array(8).fill("pawn")],
    black: ["queen", "rook", "bishop", "knight", ...Array(30).fill("pawn")],
  };
  for (const options of [PHONE, phone(844, 340)]) {
    const page = await open("", options);
    await page.routeWebSocket(/socket/, () => {});
    await page.route(`**/games/${game.id}`, (route) =>
      route.fulfill({ json: { ...game, captured } }),
    );
    await page.goto(`${server.url}?again#/play/${game.id}`);
    const parts = ["top", "bottom"].flatMap((side) => [
      `#player-${side} .clock`,
      `#player-${side} .captured`,
    ]);
    await onScreen(page, "#game-board", ...parts);
  }
});
