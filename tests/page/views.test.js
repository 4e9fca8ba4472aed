/** Every view, wide, narrow and low, light and dark. With $SCREENSHOTS set, pictures of them go there. */

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import axe from "axe-core";
import {
  drop,
  IS_FIREFOX,
  invitation,
  LANDSCAPE,
  PHONE,
  play,
  press,
  shows,
  square,
  startGame,
  useBrowser,
  WIDE,
} from "./harness.js";

const { server, open } = useBrowser();
const POCKETS = "4k3/8/8/8/8/8/8/4K3[QNNPPPrb] w - - 0 1";

async function inspect(page, name) {
  await page.evaluate(axe.source);
  for (const colorScheme of ["light", "dark"]) {
    // The driver cannot set Firefox's own preference.
    if (IS_FIREFOX)
      await page.evaluate((theme) => {
        document.documentElement.dataset.theme = theme;
      }, colorScheme);
    else await page.emulateMedia({ colorScheme });
    await page.locator(`html[data-theme="${colorScheme}"]`).waitFor();
    if (process.env.SCREENSHOTS) {
      await page.screenshot({
        path: join(process.env.SCREENSHOTS, `${name}-${colorScheme}.png`),
        fullPage: true,
        caret: "initial",
      });
    }
    const { violations } = await page.evaluate(() =>
      window.axe.run({ resultTypes: ["violations"] }),
    );
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map(({ target }) => `${id}: ${target}`),
    );
    assert.deepEqual(found, [], `${name}, ${colorScheme}`);
  }
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.ok(width <= page.viewportSize().width, `${name} is ${width} pixels wide`);
}

for (const [size, options] of Object.entries({ wide: WIDE, phone: PHONE, landscape: LANDSCAPE })) {
  test(`every view fits a ${size} screen and passes axe's accessibility rules`, async () => {
    const page = await open("", options);
    for (const [name, label] of [
      ["invalid", "An invalid board"],
      ["check", "Check, with ways out"],
      ["mate", "Mate by a pin"],
    ]) {
      await page.locator("#examples").selectOption({ label });
      await press(page, "Judge");
      await page.locator("#verdict h2").waitFor();
      await inspect(page, `${size}-${name}`);
    }
    await page.locator("#examples").selectOption({ label: "Puzzle: mate in 2" });
    await press(page, "Search");
    await page.locator("#solution h2").waitFor();
    await inspect(page, `${size}-solver`);
    await page.getByLabel("Whole solution").check();
    await press(page, "Search");
    await page.locator(".tree button").first().click();
    await inspect(page, `${size}-tree`);
    for (const [name, fen, heading] of [
      ["reachable", "6k1/5ppp/8/8/8/8/5PPP/R5K1 w", "A game reaches this"],
      ["unreachable", "4k3/8/8/8/8/8/1P6/B3K3 w", "No game reaches this"],
    ]) {
      await page.locator("#source").fill(fen);
      await press(page, "Could a game reach this?");
      await shows(page, "#solution h2", heading);
      await inspect(page, `${size}-${name}`);
    }

    await page.getByRole("link", { name: "Statistics" }).click();
    await shows(page, "#store", "memory");
    await page.getByText("Show as a table").click();
    await inspect(page, `${size}-statistics`);

    const tags = { Event: "W".repeat(255), Round: "3" };
    await server.json("games", { listed: true, white: { name: "W".repeat(40) }, tags });
    await page.getByRole("link", { name: "Games" }).click();
    await page.locator("#game-list a").first().waitFor();
    await inspect(page, `${size}-games`);

    await page.getByRole("link", { name: "PGN", exact: true }).click();
    await press(page, "Try an example");
    await page.locator("#entries a").first().waitFor();
    await page.locator("#opener-title").click();
    await inspect(page, `${size}-archive`);
    await page.locator("#opener-title").click();
    await page.locator("#filters-title").click();
    await page.locator('[data-filter="player"]').fill("r");
    await page.locator('[data-filter="has"]').fill("Pe4");
    await press(page, "Apply");
    await shows(page, "#filter-note", /Players/);
    await inspect(page, `${size}-filters`);
    await page.getByRole("link", { name: "Explore the moves" }).click();
    await press(page, "e4");
    await shows(page, "#explorer-opening", /King's Pawn/);
    await inspect(page, `${size}-explorer`);
    await page.getByRole("link", { name: "The games" }).click();
    await page.locator("#entries a").first().click();
    await press(page, "7. Qb3");
    await inspect(page, `${size}-replay`);
    await press(page, "Judge");
    await page.locator("#findings h2").waitFor();
    await inspect(page, `${size}-replay-verdict`);
    await page.getByRole("link", { name: "Puzzles" }).click();
    await page.getByRole("link", { name: "White mates in 2" }).click();
    await page.locator("#puzzle .movable").first().waitFor();
    await inspect(page, `${size}-puzzle`);

    await drop(page, ["slip.pgn", "1. e4 e5 2. Nh3 Nc6 3. Bc4 Nd4 4. Nxe5 Qg5 *"]);
    await page.locator("#repair-list button").nth(1).waitFor();
    await inspect(page, `${size}-repairs`);

    await startGame(page, "A friend", {
      name: "Anna",
      other: "W".repeat(40),
      clock: "1800+20",
      event: "Club championship",
    });
    await inspect(page, `${size}-invitation`);
    const friend = await open(await invitation(page));
    for (const [ply, move] of ["e2e4", "d7d5", "e4d5", "d8d5"].entries())
      await play(ply % 2 ? friend : page, move);
    await press(friend, "Undo");
    await press(friend, "Draw");
    await shows(page, "#offers", /offers a draw/);
    await square(page, "b1").click();
    await inspect(page, `${size}-game`);
    await page.locator(".offer.undo .no").click();
    await press(page, "Previous move");
    await shows(page, "#past", /looking at/);
    await inspect(page, `${size}-past`);

    await page.getByRole("link", { name: "Play", exact: true }).click();
    await page.locator('[name="clock"]').selectOption("custom");
    await inspect(page, `${size}-lobby`);
    await page.getByRole("link", { name: "Judge", exact: true }).click();
    await page.locator("#reminder").waitFor();
    await inspect(page, `${size}-reminder`);
    await press(page, "Enter a key");
    await inspect(page, `${size}-key`);
    await press(page, "Cancel");

    await startGame(page, "Host", { variant: "crazyhouse", fen: POCKETS });
    await inspect(page, `${size}-host`);
    await press(page, "Adjudicate");
    await inspect(page, `${size}-adjudication`);
  });
}

test("the chosen theme outlasts a reload", async () => {
  const page = await open();
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await press(page, "Dark theme");
  await page.reload();
  assert.notEqual(await background(), light);
});

test("the page comes with a strict policy, and an unchanged file is not sent twice", async () => {
  const policy = (await fetch(server.url)).headers.get("content-security-policy");
  assert.match(policy, /default-src 'self'.*require-trusted-types-for 'script'/);
  assert.doesNotMatch(policy, /unsafe|\*|data:/);

  const script = `${server.url}assets/js/main.js`;
  const status = async (tag) => (await fetch(script, { headers: { "If-None-Match": tag } })).status;
  assert.equal(await status((await fetch(script)).headers.get("etag")), 304);
  assert.equal(await status('"older"'), 200);
  assert.equal((await server.json("assets/js/nothing.js")).code, "not_found");
});
