/** Hosting a game, and stepping in as its arbiter. */

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  choose,
  eventually,
  idOf,
  invitation,
  moves,
  play,
  press,
  shows,
  startGame,
  tab,
  useBrowser,
} from "./harness.js";

const { server, open, friends } = useBrowser();

test("a host invites two people, replaces a link, adjudicates and deletes", async () => {
  const host = await open();
  await startGame(host, "Host", { name: "Anna", other: "Bo" });
  await shows(host, "#game-status", /You are the arbiter/);
  const white = await open(await invitation(host, "white"));
  const lost = await invitation(host, "black");
  const black = await open(lost);
  await play(white, "e2e4");
  assert.ok(await white.locator("#arbiter").isHidden());

  await press(host, "New link for Black");
  await host.getByRole("button", { name: "Replace the link" }).dblclick();
  await shows(host, "#invitation", /New link for Bo \(Black\)/);
  await shows(black, "#refusal", /link to your seat has been replaced/);
  await shows(black, "#game-status", /You are watching/);
  await shows(white, "#news", /arbiter has replaced the link to Black’s seat/);
  assert.notEqual(await invitation(host, "black"), lost);
  // Its creation, two invitations and joins, a move, and just one reissue with its invitation.
  assert.equal((await server.json(`games/${idOf(host)}`)).version, 8);
  await black.goto(await invitation(host, "black"));
  await play(black, "e7e5");

  await press(host, "Adjudicate");
  await choose(host, "White wins");
  await press(host, "Cancel");
  await press(host, "Adjudicate");
  assert.equal(await host.locator("#ruling :checked").count(), 0);
  await choose(host, "Black wins");
  await host.getByLabel("A note").fill("<b>Phone</b> rang");
  await host.keyboard.press("Enter");
  await shows(white, "#notices", /Black wins\s+0–1 by the arbiter’s ruling.*<b>Phone<\/b> rang/s);

  await press(host, "Delete");
  await press(host, "Cancel");
  assert.equal((await server.json(`games/${idOf(host)}`)).status, "adjudicated");
  await press(host, "Delete");
  await press(host, "Delete the game");
  await white.locator("#missing").waitFor();
  await host.locator("#lobby").waitFor();
  assert.ok(await host.locator("#recent").isHidden());
});

test("a host seats engines, and watchers are told who aborted a game", async () => {
  const host = await open();
  const engine = JSON.stringify({ level: 1 });
  await startGame(host, "Host", { white: engine, black: engine });
  await eventually(async () => (await moves(host)).length > 1, true);
  assert.equal(await host.locator("#invitation:visible, #reissues:visible").count(), 0);

  // Two engines may finish before anybody can stop them.
  await startGame(host, "Host", { white: engine, black: "" });
  await shows(host, "#invitation-links", /^Link for Black\s+Copy\s+Renew$/);
  await press(host, "Abort");
  await press(host, "Abort the game");
  await shows(await open(host.url()), "#game-status", /Game aborted\s+The arbiter stopped it/);
});

test("nobody is the arbiter of their own game against a person", async () => {
  const [page] = await friends();
  assert.ok(await page.locator("#arbiter").isHidden());
  for (const opponent of ["The engine", "Two at this screen", "Host"]) {
    await startGame(page, opponent);
    await page.locator("#arbiter").waitFor();
  }
  const hosting = page.url();
  await page.goto(await invitation(page, "white"));
  await play(page, "e2e4");
  assert.ok(await page.locator("#arbiter").isHidden());
  await tab(page, "Play");
  await page.locator("#recent-games a", { hasText: "1 move" }).click();
  assert.equal(page.url(), hosting);
  await shows(page, "#game-status", /You play White/);
  assert.ok(await page.locator("#arbiter").isHidden());
});

test("a player who was away learns of a replaced link on coming back", async () => {
  const { game, tokens } = await server.json("games", {});
  const page = await open(`#/play/${game.id}?seat=white&token=${tokens.white}`);
  await shows(page, "#game-status", /You play White/);
  const seat = page.url();
  await page.goto(`${server.url}#/statistics`);
  await server.json(`games/${game.id}/tokens/white`, {}, tokens.arbiter);
  await page.goto(seat);
  await shows(page, "#refusal", /link to your seat has been replaced/);
});

test("a ruling whose answer is lost is not asked for again, and no dialog outlives the game", async () => {
  const host = await open();
  await startGame(host, "Host");
  const [white, black] = [
    await open(await invitation(host, "white")),
    await open(await invitation(host, "black")),
  ];
  await play(white, "e2e4");
  await play(black, "e7e5");
  await press(black, "Resign");
  const second = await host.context().newPage();
  await second.goto(host.url());
  await press(second, "Adjudicate");

  const token = await host.evaluate(
    () => JSON.parse(localStorage.getItem("checkmate.games"))[0].tokens.arbiter,
  );
  await host.route("**/adjudicate", async (route) => {
    await server.json(`games/${idOf(host)}/adjudicate`, { result: "1-0" }, token);
    await route.abort();
  });
  await host.bringToFront();
  await press(host, "Adjudicate");
  await choose(host, "White wins");
  await press(host, "End the game");
  for (const page of [host, black, second]) {
    await shows(page, "#game-status h2", "White wins");
    assert.equal(await page.locator("dialog[open]").count(), 0);
  }
  await host.locator("#delete-game:not([aria-disabled])").waitFor();
  await shows(host, "#arbiter-fault", "");
});
