/** Swagger UI, at /docs. */

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { test } from "node:test";
import { PHONE, press, shows, tab, useBrowser } from "./harness.js";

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

test("behind a proxy's path it has our title, a way back, a phone's width and working requests", async (t) => {
  const proxy = createServer((asked, answer) => {
    if (!asked.url.startsWith("/chess/")) return answer.writeHead(404).end();
    const { method, headers } = asked;
    const pass = (reply) => reply.pipe(answer.writeHead(reply.statusCode, reply.headers));
    asked.pipe(request(server.url + asked.url.slice("/chess/".length), { method, headers }, pass));
  }).listen(0, "127.0.0.1");
  t.after(() => proxy.close().closeAllConnections());
  await once(proxy, "listening");
  const page = await open(`http://127.0.0.1:${proxy.address().port}/chess/`, PHONE);
  await tab(page, "API");
  await page.locator('[data-path="/checkmate/detector"]').click();
  assert.equal(await page.title(), "API · checkmate");
  assert.equal(await page.evaluate(() => innerWidth), PHONE.viewport.width);
  await press(page, "Try it out");
  await press(page, "Execute");
  await shows(page, ".live-responses-table tbody .response-col_status", "200");
  await tab(page, "← checkmate");
  await page.locator("#judge").waitFor();
});
