/** A server that needs a key, and limits its clients. */

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import {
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

async function guardedServer(t, limits = "") {
  const folder = await mkdtemp(join(tmpdir(), "checkmate-page-"));
  const keys = Object.entries(KEYS).map(([role, key]) => {
    const hash = createHash("sha256").update(key).digest("hex");
    return `[access.keys.${role}]\nsha256 = "${hash}"\nrole = "${role}"`;
  });
  const config = join(folder, "checkmate.toml");
  await writeFile(config, ["[access]", "require_key = true", limits, ...keys].join("\n"));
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
  await shows(host, "#lobby-fault", /unfinished.* lifts by itself in \d+ \w+\.$/);

  await tab(guest, "Games");
  await giveKey(guest, KEYS.admin);
  await shows(guest, "#game-list", /Anna.*Private/s);
  const [file] = await Promise.all([guest.waitForEvent("download"), tab(guest, "Download PGN")]);
  assert.match(await readFile(await file.path(), "utf8"), /1\. e4 e5/);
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
    await route.continue();
  };
  await page.route("**/moves", useUp, { times: 1 });
  await play(page, "e2e4");
  assert.ok(refusals > 0);
  await shows(page, "#refusal", "");
});
