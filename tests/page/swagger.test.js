/** Swagger UI, at /docs. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { press, shows, useBrowser } from "./harness.js";

const { server, open } = useBrowser();

test("Try it out judges the detector's example as it is filled in", async () => {
  const page = await open();
  await page.goto(`${server.url}docs/`);
  await page.locator('[data-path="/checkmate/detector"]').click();
  await press(page, "Try it out");
  await press(page, "Execute");
  await shows(page, ".live-responses-table tbody .response-col_status", "200");
  await shows(page, ".live-responses-table .highlight-code", /"checkmate": true/);
});

test("the example of an action carries no version that a game could refuse", async () => {
  const { schemas } = (await server.json("openapi.json")).components;
  const { game, tokens } = await server.json("games", {});
  const status = async (action, seat, schema) => {
    const response = await fetch(`${server.url}games/${game.id}/${action}`, {
      method: "POST",
      headers: { Authorization: `Bearer ${tokens[seat]}` },
      body: JSON.stringify(schemas[schema].example),
    });
    return response.status;
  };
  assert.equal(await status("offers/draw", "black", "ActionRequest"), 200);
  assert.equal(await status("moves", "white", "MoveRequest"), 200);
  assert.equal(await status("claim", "black", "ClaimRequest"), 422);
  assert.equal(await status("resign", "white", "ActionRequest"), 200);
});
