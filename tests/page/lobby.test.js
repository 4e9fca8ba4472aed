/** Starting a game, inviting a friend, and finding a game again. */

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  drag,
  eventually,
  idOf,
  invitation,
  moves,
  play,
  press,
  shows,
  square,
  startGame,
  tab,
  useBrowser,
} from "./harness.js";

const { server, open, friends } = useBrowser();

test("the lobby lists every kept game, and marks how each stands", async () => {
  const page = await open();
  const games = [];
  for (let index = 0; index < 12; index++) {
    const { game, tokens } = await server.json("games", {});
    const seat = index === 11 ? "white" : "black";
    games.push({ id: index === 0 ? "lost" : game.id, seat, tokens, title: "A game", opened: 0 });
  }
  await fetch(`${server.url}games/${games[1].id}/resign`, {
    method: "POST",
    headers: { Authorization: `Bearer ${games[1].tokens.black}` },
  });
  await page.evaluate(
    (text) => localStorage.setItem("checkmate.games", text),
    JSON.stringify(games),
  );
  await tab(page, "Play");
  const listed = () => page.locator("#recent-games strong").allInnerTexts();
  await eventually(listed, ["Gone", "1–0", ...Array(9).fill("Running"), "Your move"]);
  await page.reload();
  await eventually(listed, ["Your move", ...Array(9).fill("Running"), "Gone", "1–0"]);
});

test("the front page tells of a running game, and of the visitor's move", async () => {
  const [white, black] = await friends({ name: "Anna", other: "Bo" });
  await tab(black, "Judge");
  await shows(black, "#reminder", "Running: Anna – Bo");
  await play(white, "e2e4");
  await tab(black, "Your move: Anna – Bo");
  await play(black, "e7e5");
  await tab(black, "Judge");
  await press(white, "Resign");
  await white.locator("#confirm").click();
  await shows(black, "#reminder", "None of your games is running.");
});

test("the front page prefers a game whose clock runs to one that can wait", async () => {
  const [white, black] = await friends({ name: "Timed", clock: "600+5" });
  for (const [page, move] of [
    [white, "e2e4"],
    [black, "e7e5"],
    [white, "g1f3"],
  ])
    await play(page, move);
  await startGame(white, "Two at this screen", { name: "Idle", clock: "" });
  await tab(white, "Judge");
  await shows(white, "#reminder", /^Running: Timed/);
});

test("the lobby tells unnamed games apart, and removing one that has not begun cancels it", async () => {
  const page = await open();
  await startGame(page, "A friend", { variant: "atomic", clock: "300+3", listed: true });
  const id = idOf(page);
  await tab(page, "Play");
  await shows(page, "#recent-games", /You – Black\s+Atomic · 5 min \+ 3 s · 0 moves/);
  assert.ok(!(await page.getByLabel("List this game publicly").isChecked()));
  await press(page, "Remove You – Black");
  await press(page, "Remove the game");
  await page.locator("#recent").waitFor({ state: "hidden" });
  assert.equal((await server.json(`games/${id}`)).cancelled_by, "white");
});

test("past a hundred games, a finished one is forgotten and a running one is not", async () => {
  const page = await open();
  const { game, tokens } = await server.json("games", {});
  const ended = (id) => ({ id, seat: "white", tokens, opened: 1, progress: { gone: true } });
  const games = Array.from({ length: 99 }, (_, index) => ended(`old${index}`));
  games.push({ id: game.id, seat: "white", tokens, opened: 0, progress: { turn: "white" } });
  await page.evaluate(
    (text) => localStorage.setItem("checkmate.games", text),
    JSON.stringify(games),
  );
  await startGame(page, "Two at this screen");
  const kept = await page.evaluate(() => JSON.parse(localStorage.getItem("checkmate.games")));
  assert.deepEqual(
    kept.slice(-2).map(({ id }) => id),
    ["old97", game.id],
  );
});

test("a FEN that says nothing of castling may castle, or the game says that it may not", async () => {
  const fen = "r3k2r/8/8/8/8/8/8/R3K2R";
  const page = await open();
  await startGame(page, "Two at this screen", { fen });
  await play(page, "e1h1");
  await play(page, "e8a8");
  assert.deepEqual(await moves(page), ["O-O", "O-O-O"]);
  await startGame(page, "Two at this screen", { fen, castling: false });
  await shows(page, "#remarks", /neither side may castle/);
  await drag(page, square(page, "e1"), square(page, "g1"));
  await shows(page, "#refusal", /A FEN must give the right/);
});

test("a blank “Other…” clock starts no game", async () => {
  const page = await open("#/play");
  await page.locator('[name="clock"]').selectOption("custom");
  await page.getByLabel("Minutes each").fill("");
  await press(page, "Start the game");
  await shows(page, "#lobby-fault", /Give the minutes/);
  await page.locator('[name="clock"]').selectOption("written");
  for (const blank of ["", " ", "-"]) {
    await page.locator('[name="control"]').fill(blank);
    await press(page, "Start the game");
    await shows(page, "#lobby-fault", /Give a time control/);
  }
  assert.match(page.url(), /#\/play$/);
});

test("an invitation says when it expires, and can be shown again", async () => {
  const [white, black] = await friends({ clock: "600+5" }, { locale: "en-GB", timezoneId: "UTC" });
  const link = await invitation(white);
  const { aborts_at } = await server.json(`games/${link.match(/play\/(\w+)/)[1]}`);
  const time = aborts_at.slice(11, 16).replace(/^0/, "0?");
  await shows(white, "#invitation", new RegExp(`expires at .*${time}`));
  await shows(black, "#remarks", new RegExp(`must move by .*${time}`));

  await play(white, "e2e4");
  await play(black, "e7e5");
  await play(white, "g1f3");
  assert.ok(await white.locator("#invitation").isHidden());
  await press(white, "Invite");
  await shows(white, "#invitation", /Play has begun/);
  assert.equal(await invitation(white), link);
  assert.ok(await black.locator("#show-invitation").isDisabled());
});

test("a cut-off link is explained, and spoils neither the whole one nor a seat", async () => {
  const host = await open();
  await startGame(host, "A friend", { colour: "black" });
  const link = await invitation(host);
  const guest = await open();
  const visit = async (address) => {
    await tab(guest, "Statistics");
    await guest.goto(address);
    await guest.locator("#game").waitFor();
  };
  for (const cut of [link.slice(0, -3), link.replace(/de=.*/, "de=")]) {
    await visit(cut);
    await shows(guest, "#game-status", /You are watching/);
    await shows(guest, "#refusal", /does not fit a seat/);
  }
  await visit(link);
  await play(guest, "e2e4");
  await play(host, "e7e5");
  await visit(link.slice(0, -3));
  await play(guest, "g1f3");
});

test("a link gives its seat once, and the host can try it and renew it", async () => {
  const host = await open();
  await startGame(host, "A friend", { colour: "black" });
  const link = await invitation(host);
  assert.doesNotMatch(link, /token/);
  const trial = await host.context().newPage();
  await trial.goto(link);
  await shows(trial, "#remarks", /your own invitation/);
  assert.ok(await trial.locator("#invitation").isHidden());
  assert.ok(await trial.locator("#show-invitation").isDisabled());
  await press(trial, "Back to Black");
  await shows(trial, "#game-status", /You play Black/);
  await trial.close();

  const guest = await open(link);
  await play(guest, "e2e4");
  const stranger = await open(link);
  await shows(stranger, "#game-status", /You are watching/);
  await shows(stranger, "#refusal", /works once/);

  await play(host, "e7e5");
  await host.locator("#show-invitation").click();
  await host.getByRole("button", { name: "Renew the link" }).click();
  const otherDevice = await open(await invitation(host));
  await play(otherDevice, "g1f3");
  await shows(guest, "#game-status", /You are watching/);
});
