/** Listing a game, and finding, watching and replaying listed ones. */

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  abandons,
  button,
  choose,
  delay,
  doubleClick,
  downloaded,
  eventually,
  holds,
  press,
  Server,
  shows,
  startGame,
  tab,
  useBrowser,
} from "./harness.js";

const { server, open } = useBrowser();
const FOOLS_MATE = ["f3", "e5", "g4", "Qh4"];

const whites = (page) => page.locator("#game-list .seat.white bdi").allInnerTexts();

/** Starts a listed game, and gives a function that plays moves in it. */
async function listed(name, tags, host = server) {
  const { game, tokens } = await host.json("games", { listed: true, white: { name }, tags });
  let { turn } = game;
  return async (...moves) => {
    for (const move of moves)
      ({ turn } = await host.json(`games/${game.id}/moves`, { move }, tokens[turn]));
  };
}

test("a game is listed only if asked, and its names and event stay text", async () => {
  const [name, event] = ["<img src=x>", "<b>Cup</b> & /co?#"];
  const page = await open();
  await startGame(page, "A friend", { name: "Private", event });
  await shows(page, "#tags", /^No clock\s*<b>Cup<\/b> & \/co\?#$/);
  await startGame(page, "A friend", { name, event, listed: true });
  await tab(page, event);
  await eventually(() => whites(page), [name]);
  assert.equal(await page.locator('#filters [name="event"]').inputValue(), event);
  assert.ok((await page.locator("#game-list").innerText()).includes(event));
  await page.locator("#game-list a").click();
  await page.getByRole("heading", { name: "Your move" }).waitFor();
});

test("filters are kept in the address, and a finished game is replayed and downloaded", async () => {
  await (await listed("Anna", { Event: "Spring", Round: "3" }))(...FOOLS_MATE);
  await listed("Bo", { Event: "Spring" });
  await listed("Anna", { Event: "Autumn" });
  const page = await open("#/games?event=spring");
  await eventually(async () => (await whites(page)).sort(), ["Anna", "Bo"]);

  // The answer to an earlier choice must not replace that to a later one.
  const release = await delay(page, "**/games?status=playing*");
  await Promise.all([page.waitForRequest(/status=playing/), choose(page, "Live")]);
  await choose(page, "Finished");
  await abandons(page, /status=playing/);
  release();
  await eventually(() => whites(page), ["Anna"]);
  await page.reload();
  await shows(page, "#game-list", /0–1\s+Checkmate · 2 moves\s+Spring · Round 3/);
  assert.match(page.url(), /#\/games\?status=over&event=spring$/);

  const { text: pgn } = await downloaded(page, () => tab(page, "Download PGN"));
  assert.deepEqual(pgn.match(/^\[(Event|White) .*/gm), ['[Event "Spring"]', '[White "Anna"]']);

  await page.locator("#game-list a").click();
  await shows(page, "#tags", /Spring\s*Round 3/);
  await press(page, "Starting position");
  await press(page, "Next move");
  await holds(page, "g2", "white pawn");
  await holds(page, "f3", "white pawn");
  await page.goBack();
  // A download takes the focus from the window in Firefox, so that `:focus` would match nothing.
  await eventually(() => page.evaluate(() => document.activeElement.matches("#game-list a")), true);

  await page.getByRole("searchbox", { name: "Player" }).fill("Ann");
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: "No game matches" }).waitFor();
  assert.ok(await page.locator("#all-pgn").isDisabled());
  await press(page, "Clear the filters");
  await shows(page, "#game-list", /Autumn/);
  assert.match(page.url(), /#\/games$/);
});

test("the engine is found by the name that the page gives it", async () => {
  await server.json("games", { listed: true, black: { engine: { level: 2 } } });
  const page = await open("#/games?player=Engine,+level+2");
  await shows(page, "#games-count", "1 game");
  await shows(page, "#game-list .seat.black bdi", "Engine, level 2");
});

test("a double click brings one more page, and short pages are read through", async () => {
  const names = Array.from({ length: 43 }, (_, index) => `Player ${index}`);
  for (const name of names) await listed(name, { Event: "Open" });
  const page = await open("#/games?event=Open");
  await shows(page, "#games-count", "20 games so far");
  await doubleClick(page.locator("#more-games"));
  await shows(page, "#games-count", "40 games so far");

  await page.route("**/games?*cursor=*", async (route) => {
    const answer = await fetch(
      route
        .request()
        .url()
        .replace(/limit=\d+/, "limit=1"),
    );
    await route.fulfill({ json: await answer.json() });
  });
  await press(page, "More games");
  await shows(page, "#games-count", "43 games");
  assert.deepEqual((await whites(page)).sort(), names.sort());
  assert.ok(await page.locator("#more-games").isHidden());
});

test("the list follows live games, offers new ones, and says when the server is away", async (t) => {
  const mortal = new Server();
  t.after(() => mortal.kill());
  const page = await open(`${(await mortal.start()).url}#/games?status=playing`);
  await page.getByRole("heading", { name: "No game is live" }).waitFor();
  const play = await listed("Anna", {}, mortal);
  await shows(page, "#game-list", /Live\s+White to move/);
  await listed("Bo", {}, mortal);
  await button(page, "Show new").waitFor();
  assert.deepEqual(await whites(page), ["Anna"]);
  await press(page, "Show new");
  await eventually(() => whites(page), ["Bo", "Anna"]);
  await play(...FOOLS_MATE);
  await eventually(() => whites(page), ["Bo"]);
  await shows(page, "#games-count", "1 game");

  await mortal.kill();
  await tab(page, "Download PGN");
  await shows(page, "#toast", "There is no file. The server did not answer.");
  await choose(page, "Finished");
  await shows(page, "#games-fault", "The server did not answer.");
  assert.deepEqual(await whites(page), []);
  assert.ok(await page.locator("#no-games").isHidden());
  await mortal.start();
  await shows(page, "#games-fault", "");
  assert.ok(await page.getByRole("heading", { name: "No game has finished" }).isVisible());
});

test("a name is found without its accents, and a deleted game leaves its place empty", async () => {
  const create = () => server.json("games", { listed: true, white: { name: "Zoë Müller" } });
  const [older, { game, tokens }] = [await create(), await create()];
  const page = await open("#/games?player=Zoe+Muller");
  await shows(page, "#games-count", "2 games");
  const other = page.locator(`[data-key="${older.game.id}"] a`);
  const place = await other.boundingBox();
  const headers = { Authorization: `Bearer ${tokens.arbiter}` };
  await fetch(`${server.url}games/${game.id}`, { method: "DELETE", headers });
  await shows(page, "#games-count", "1 game");
  assert.deepEqual(await whites(page), ["Zoë Müller"]);
  assert.deepEqual(await other.boundingBox(), place);
});
