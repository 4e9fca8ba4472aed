/** A broken game in the PGN view, and a claim of a draw at any move. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { downloaded, drop, holds, press, shows, useBrowser } from "./harness.js";

const { open } = useBrowser();

const SLIP = '[White "Ada"]\n\n1. e4 e5 2. Nh3 Nc6 3. Bc4 Nd4 4. Nxe5 Qg5 *\n\n';
const SOUND = '[White "Bo"]\n\n1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 *\n\n';

test("a broken game opens at its fault, and a chosen repair is replayed and downloaded", async () => {
  const page = await open("#/pgn");
  await drop(page, ["round.pgn", SLIP + SOUND]);
  const mended = (name) => downloaded(page, () => press(page, name));
  const clear = await mended("Download it mended");
  assert.equal(clear.name, "round-mended.pgn");
  assert.match(clear.text, /2\. Nf3 \{[^}]*Nh3 \}.*"Bo"/s);
  await shows(page, "#toast", "1 game mended.");

  await page.locator("#entries .unreadable").click();
  await shows(page, "#movetext [aria-current]", "Nd4");
  await holds(page, "h3", "white knight");
  await page.locator("#repair-list button", { hasText: "2. Nf3" }).click();
  await shows(page, "#movetext [aria-current]", "2. Nf3");
  await press(page, "End of the line");
  await holds(page, "e5", "white knight");

  await page.locator("#repair-list button", { hasText: "4. O-O" }).click();
  await holds(page, "g1", "white king");
  await page.reload();
  await shows(page, '#repair-list [aria-pressed="true"]', /4\. O-O/);
  assert.match((await mended("Download the mended file")).text, /2\. Nh3.*4\. O-O.*"Bo"/s);
  await press(page, "As written");
  await shows(page, "#movetext", /Not played: 4\. Nxe5/);
});

test("any move can be asked whether a draw could be claimed", async () => {
  const page = await open("#/pgn");
  await drop(page, ["round.pgn", SOUND]);
  await page.locator("#movetext button").first().waitFor();
  assert.ok(await page.locator("#repairs").isHidden());
  for (const [move, ruling] of [
    [1, /^No draw can be claimed here/],
    [6, /^Black may claim with a move.*Ng8/s],
    [7, /^White may claim a draw/],
  ]) {
    await page.locator("#movetext button").nth(move).click();
    await press(page, "Draw claim here?");
    await shows(page, "#findings", ruling);
  }
});
