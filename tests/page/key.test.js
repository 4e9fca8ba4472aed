/** A server that needs a key, and limits its clients. */

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import {
  choose,
  downloaded,
  eventually,
  fenOf,
  holds,
  invitation,
  paste,
  play,
  press,
  Server,
  shows,
  startGame,
  tab,
  useBrowser,
} from "./harness.js";

const { open } = useBrowser();
const KEYS = { client: "the-clubs-key", admin: "the-operators-key" };

async function guardedServer(t, limits = "", isRequired = true) {
  const folder = await mkdtemp(join(tmpdir(), "checkmate-page-"));
  const keys = Object.entries(KEYS).map(([role, key]) => {
    const hash = createHash("sha256").update(key).digest("hex");
    return `[access.keys.${role}]\nsha256 = "${hash}"\nrole = "${role}"`;
  });
  const config = join(folder, "checkmate.toml");
  await writeFile(config, ["[access]", `require_key = ${isRequired}`, limits, ...keys].join("\n"));
  const server = new Server();
  t.after(() => server.kill().then(() => rm(folder, { recursive: true })));
  return server.start("--config", config);
}

async function giveKey(page, key) {
  await page.locator("#key-dialog").waitFor();
  await paste(page, page.locator("#key-text"), key);
  await page.keyboard.press("Enter");
}

const holdKey = (page, key) =>
  page.evaluate((text) => localStorage.setItem("checkmate.key", JSON.stringify(text)), key);

test("the page asks for a key, carries on with it, and forgets it when told", async (t) => {
  const page = await open((await guardedServer(t)).url);
  const addresses = [];
  page.context().on("request", (request) => addresses.push(request.url()));
  const fen = await fenOf(page);
  await press(page, "Judge");
  await press(page, "Cancel");
  await shows(page, "#verdict", /needs a key/);
  await press(page, "Judge");
  await giveKey(page, "a-slip");
  await shows(page, "#key-fault", /does not know that key/);
  await giveKey(page, ` ${KEYS.client} `);
  await shows(page, "#verdict h2", /Checkmate/);
  assert.equal(await fenOf(page), fen);

  await page.reload();
  const [picture] = await Promise.all([page.waitForEvent("popup"), tab(page, "Picture")]);
  await picture.locator("svg .attack").first().waitFor();
  await picture.close();
  await tab(page, "Statistics");
  await shows(page, "#total-boards", "1");

  await press(page, "Change or forget your key");
  await press(page, "Forget my key");
  await shows(page, "#key-reason", "This server needs a key.");
  await press(page, "Cancel");
  await page.waitForResponse(/stats/);
  await shows(page, "#statistics-fault", /needs a key/);
  assert.ok(await page.locator("#key-dialog").isHidden());
  assert.ok(![page.url(), ...addresses].some((address) => address.includes(KEYS.client)));
});

test("a guest needs no key, and an admin key lists the private game", async (t) => {
  const server = await guardedServer(t, "games_per_client = 1");
  const host = await open(`${server.url}#/play`);
  await press(host, "Enter the key");
  await giveKey(host, KEYS.client);
  await host.locator("#key-needed").waitFor({ state: "hidden" });
  await startGame(host, "A friend", { name: "Anna" });

  const guest = await open(await invitation(host));
  await play(host, "e2e4");
  await holdKey(guest, "one-that-was-withdrawn");
  await play(guest, "e7e5");
  await press(guest, "Previous move");
  await holds(guest, "e7", "black pawn");
  await tab(guest, "Play");
  await guest.locator("#key-needed").waitFor();
  assert.ok(await guest.locator("#key-dialog").isHidden());

  await tab(host, "Play");
  await press(host, "Start the game");
  await shows(host, "#lobby-fault", /unfinished games, which is 1\. Under “Your games”/);

  await tab(guest, "Games");
  await giveKey(guest, KEYS.admin);
  await shows(guest, "#game-list", /Anna.*Private/s);
  assert.match((await downloaded(guest, () => tab(guest, "Download PGN"))).text, /1\. e4 e5/);
  await press(guest, "Change or forget your key");
  await giveKey(guest, KEYS.client);
  await guest.locator("#no-games").waitFor();
});

test("a move that meets the limit on requests waits, and is played", async (t) => {
  const server = await guardedServer(t, "requests_per_second = 2");
  const page = await open(server.url);
  await holdKey(page, KEYS.client);
  await startGame(page, "Two at this screen");
  let refusals = 0;
  page.on("response", (response) => {
    if (response.status() === 429 && response.url().endsWith("/moves")) refusals += 1;
  });
  // The allowance is used up just before the move arrives.
  const useUp = async (route) => {
    const ask = () => fetch(`${server.url}engines`, { headers: { "X-API-Key": KEYS.client } });
    await Promise.all(Array.from({ length: 20 }, ask));
    // Only just after it has grown by one is it sure to stay empty for a while.
    while ((await ask()).status === 429) await setTimeout(10);
    await route.continue();
  };
  await page.route("**/moves", useUp, { times: 1 });
  await play(page, "e2e4");
  assert.ok(refusals > 0);
  await shows(page, "#refusal", "");
});

test("an admin is the arbiter of any game, and private games go with the key", async (t) => {
  const server = await guardedServer(t, "", false);
  const { game } = await server.json("games", { white: { name: "Anna" } });
  const page = await open(`${server.url}#/games`);
  await press(page, "Enter a key");
  await giveKey(page, KEYS.admin);
  await page.locator("#game-list a").click();
  await press(page, "New link for White");
  await press(page, "Replace the link");
  await shows(await open(await invitation(page, "white")), "#game-status", /You play White/);
  await page.reload();
  await shows(page, "#game-status", /You are the arbiter/);
  await press(page, "Adjudicate");
  await choose(page, "Drawn");
  await press(page, "End the game");
  await eventually(async () => (await server.json(`games/${game.id}`)).result, "1/2-1/2");

  await press(page, "Change or forget your key");
  await press(page, "Forget my key");
  await page.locator("#arbiter").waitFor({ state: "hidden" });
  await page.goBack();
  await page.locator("#no-games").waitFor();

  await press(page, "Enter a key");
  await giveKey(page, KEYS.admin);
  await shows(page, "#game-list", /Anna/);
  const revoked = { status: 403, json: { code: "wrong_key", detail: "No such key." } };
  await page.route("**/games?*", (route) =>
    route.request().headers()["x-api-key"] ? route.fulfill(revoked) : route.continue(),
  );
  await page.locator("#no-games").waitFor();
});

test("a key that is saved in one tab answers the question in another", async (t) => {
  const page = await open((await guardedServer(t)).url);
  await press(page, "Judge");
  await page.locator("#key-dialog").waitFor();
  const other = await page.context().newPage();
  await other.goto(page.url());
  await press(other, "Enter a key");
  await giveKey(other, KEYS.client);
  await shows(page, "#verdict h2", "Checkmate");
  assert.ok(await page.locator("#key-dialog").isHidden());
});
