/** The range of the statistics, and the chart by day. The browser's date is set, never the real one. */

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  choose,
  delay,
  downloaded,
  eventually,
  press,
  Server,
  shows,
  tab,
  useBrowser,
  WIDE,
} from "./harness.js";

const { open } = useBrowser();
const MATES = ["R5k1/5ppp/8/8/8/8/8/6K1", "6k1/8/8/8/8/8/5PPP/1r4K1"];
const BOARDS = [MATES[0], ...MATES, "6k1/8/8/8/8/8/8/6K1", "8/8/8/8/8/8/8/6K1"];
const BRITISH = { ...WIDE, locale: "en-GB", timezoneId: "America/Los_Angeles" };

const after = (day, count) => new Date(Date.parse(day) + count * 86_400_000);
const dayAfter = (day, count) => after(day, count).toISOString().slice(0, 10);

/** The statistics of a server that judged five boards on one day, as seen some days later. */
async function seenAfter(t, days) {
  const server = new Server();
  t.after(() => server.kill());
  await server.start();
  for (const fen of BOARDS) await server.json("checkmate/detector", { fen });
  const [{ day }, acrossMidnight] = (await server.json("checkmate/stats?by=day")).days;
  if (acrossMidnight) return seenAfter(t, days);
  const page = await open(server.url, BRITISH);
  await page.clock.setFixedTime(after(day, days));
  await tab(page, "Statistics");
  await shows(page, "#total-boards", "5");
  return { page, day };
}

test("every figure follows the range, which the address keeps", async (t) => {
  const { page, day } = await seenAfter(t, 7);
  await choose(page, "7 days");
  await shows(page, "#total-boards", "0");
  await shows(page, '#conquerors [data-key="rook"] strong', "0");
  await shows(page, "#faults", "None in this range.");
  assert.ok(await page.locator("#no-days").isVisible());
  assert.equal(await page.locator("#from").inputValue(), dayAfter(day, 1));
  assert.match(page.url(), /#\/statistics\?last=7$/);

  await page.locator("#from").fill(day);
  await page.locator("#to").fill(day);
  await page.reload();
  await shows(page, "#total-mates", "3");
  await shows(page, '#conquerors [data-key="rook"] strong', "3");
  assert.ok(page.url().endsWith(`?from=${day}&to=${day}`));
  assert.equal(await page.locator("#range :checked").count(), 0);

  await page.locator("#to").fill(dayAfter(day, -1));
  await shows(page, "#statistics-fault", "The first day is after the last.");
  assert.ok(await page.locator("#figures").isHidden());
  await page.goto(page.url().replace(/\?.*/, "?from=2026-02-30"));
  await shows(page, "#statistics-fault", /date that does not exist/);

  const release = await delay(page, "**/checkmate/stats?from=*");
  const dropped = page.waitForEvent("requestfailed");
  await Promise.all([page.waitForRequest(/from=/), choose(page, "7 days")]);
  await choose(page, "All time");
  await dropped;
  release();
  await shows(page, "#statistics-fault", "");
  await shows(page, "#total-boards", "5");
  assert.ok(await page.locator("#figures").isVisible());
});

test("the days of the range are saved as CSV", async (t) => {
  const { page, day } = await seenAfter(t, 7);
  const saved = async () => {
    const { name, text } = await downloaded(page, () => press(page, "Download CSV"));
    assert.equal(name, "checkmate-statistics.csv");
    const rows = text.trimEnd().split("\n");
    return rows.map((row) => row.split(",", 4).join());
  };
  assert.deepEqual(await saved(), ["day,white,black,no_checkmate", `${day},2,1,1`]);
  await choose(page, "7 days");
  await shows(page, "#total-boards", "0");
  assert.deepEqual(await saved(), ["day,white,black,no_checkmate"]);
});

test("the chart is read by keyboard, by pointer and as a table", async (t) => {
  const { page, day } = await seenAfter(t, 2);
  const chart = page.getByRole("slider", { name: "Boards by day" });
  const spoken = () => chart.getAttribute("aria-valuetext");
  const judged = new RegExp(
    `^${Number(day.slice(8))} \\w+ ${day.slice(0, 4)}: White mates 2, Black mates 1, No checkmate 1, Invalid 1$`,
  );
  assert.match(await spoken(), judged);
  await chart.press("End");
  assert.equal(await chart.getAttribute("aria-valuenow"), "2");
  assert.match(await spoken(), /White mates 0, Black mates 0/);
  await chart.hover({ position: { x: 60, y: 60 } });
  await eventually(spoken, judged);

  await page.getByText("Show as a table").click();
  assert.deepEqual(await page.locator("#day-rows td").allInnerTexts(), ["2", "1", "1", "1", "5"]);
  await page.clock.setFixedTime(after(day, 1000));
  await choose(page, "365 days");
  await choose(page, "All time");
  await shows(page, "#timeline-title", "Boards by week");
  await shows(page, "#day-rows td:last-child", "5");
});

test("days are grouped by the calendar, and a cut period is named by its own days", async () => {
  const page = await open("", BRITISH);
  await page.clock.setFixedTime("2025-06-01");
  const days = ["2023-12-30", "2023-12-31", "2024-01-01", "2024-02-29"].map((day, index) => ({
    day,
    win_distribution: { white: 2 ** index, black: 0, no_checkmate: 0 },
    invalid_boards: 0,
  }));
  const group = (most) =>
    page.evaluate(
      async ([days, most]) => {
        const { periodsOf } = await import("/assets/js/statistics/periods.js");
        const { unit, periods } = periodsOf(days, { to: "2024-03-01" }, most);
        const [first, counts] = [periods[0].name, periods.map(({ counts }) => counts.white)];
        return [unit, first.replace(/\s*–\s*/, "–"), counts];
      },
      [days, most],
    );
  assert.deepEqual(await group(63), ["day", "30 Dec 2023", [1, 2, 4, ...Array(58).fill(0), 8, 0]]);
  assert.deepEqual(await group(62), ["week", "30–31 Dec 2023", [3, 4, 0, 0, 0, 0, 0, 0, 0, 8]]);
  assert.deepEqual(await group(4), ["month", "30–31 Dec 2023", [3, 4, 8, 0]]);
  assert.deepEqual(await group(2), ["year", "30–31 Dec 2023", [3, 12]]);
});

test("a date that does not exist is refused, and the dates move on at midnight", async (t) => {
  const { page, day } = await seenAfter(t, 6);
  await choose(page, "7 days");
  await page.clock.setFixedTime(after(day, 7));
  await shows(page, "#total-boards", "0");
  assert.equal(await page.locator("#from").inputValue(), dayAfter(day, 1));
  assert.equal(await page.locator("#to").inputValue(), dayAfter(day, 7));

  // The order of day and month is the browser's own, and 02 and 31 make no date in either.
  await choose(page, "All time");
  await page.locator("#from").pressSequentially("02312026");
  await page.locator("#to").pressSequentially("31022026");
  await shows(page, "#statistics-fault", /incomplete, or does not exist/);
  assert.ok(await page.locator("#figures").isHidden());
});

test("a small share is not shown as none", async () => {
  const page = await open();
  const shares = await page.evaluate(async () => {
    const { winRing } = await import("/assets/js/statistics/charts.js");
    const [, legend] = winRing({ white: 22, black: 0, no_checkmate: 10_125 });
    return [...legend.querySelectorAll(".note")].map((share) => share.textContent);
  });
  assert.deepEqual(shares, ["0.2%", "0%", "99.8%"]);
});
