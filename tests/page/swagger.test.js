/** Swagger UI, at /docs. */

import { test } from "node:test";
import { press, shows, useBrowser } from "./harness.js";

const { server, open } = useBrowser();

test("Try it out judges the detector's example as it is filled in", async () => {
  const page = await open();
  await page.goto(`${server.url}docs`);
  await page.locator('[data-path="/checkmate/detector"]').click();
  await press(page, "Try it out");
  await press(page, "Execute");
  await shows(page, ".live-responses-table tbody .response-col_status", "200");
  await shows(page, ".live-responses-table .highlight-code", /"checkmate": true/);
});
