/** A broken game in the PGN view, and a claim of a draw at any move. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { downloaded, drop, holds, onScreen, PHONE, press, shows, useBrowser } from "./harness.js";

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
  assert.match((await mended("Download the mended file")).text, /2\. Nh3.*Not played: 4\. Nxe5/s);
  await shows(page, "#toast", /1 game still needs a person/);
});

test("a chosen repair is read again with its file, and a phone keeps the board in view", async () => {
  const page = await open("#/pgn", PHONE);
  const text = (SLIP + SOUND).replace("Ada", "\xa3ukasz");
  await drop(page, ["round.pgn", Array.from(text, (letter) => letter.charCodeAt(0))]);
  await page.locator("#entries .unreadable").click();
  await page.locator("#repair-list button", { hasText: "4. O-O" }).click();
  await holds(page, "g1", "white king");
  await onScreen(page, "#replay-board");
  await press(page, "Judge");
  await onScreen(page, "#replay-board", "#findings");

  await page.locator("#replay-list").click();
  await page.locator("#opener-title").click();
  await page.locator("#pgn-encoding").selectOption("windows-1250");
  await shows(page, "#entries .unreadable", /Łukasz/);
  const { text: mended } = await downloaded(page, () => press(page, "Download it mended"));
  assert.match(mended, /Łukasz.*4\. O-O/s);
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
    assert.doesNotMatch(await page.locator("#findings").innerText(), /The claim is/);
  }
  await drop(page, ["atomic.pgn", `[Variant "Atomic"]\n${SOUND}`]);
  await shows(page, "#analysis-note", /Atomic/);
  await press(page, "End of the line");
  await press(page, "Draw claim here?");
  await shows(page, "#findings", /^White may claim a draw/);
});
