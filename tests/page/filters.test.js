/** The PGN view's filters, and its explorer. */

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  choose,
  delay,
  downloaded,
  drag,
  drop,
  eventually,
  holds,
  play,
  press,
  shows,
  square,
  tab,
  useBrowser,
} from "./harness.js";

const { open, oneScreen } = useBrowser();

const MARKUP = "<img src=x onerror=alert(1)>";
const game = (white, black, result, moves) =>
  `[White "${white}"]\n[Black "${black}"]\n[Result "${result}"]\n\n${moves} ${result}\n\n`;
const GAMES = [
  game("Anand,V", "Réti, Richard", "1-0", "1. e4 c5 2. Nf3 d6 3. d4"),
  game(MARKUP, "Anand, Viswanathan", "1/2-1/2", "1. Nf3 c5 2. e4 d6 3. Bb5+"),
  game("Anand, David", "Lee", "0-1", "1. e4 e5"),
  game("Anand, V", "Reti, R", "1-0", "1. e4 {A copy.} c5 2. Nf3 d6 3. d4"),
  game("Anand,V", "Cheat", "*", "1. e4 e5 2. Ke3"),
].join("");
const SICILIAN = "rnbqkbnr/pp2pppp/3p4/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R w";

const numbers = async (page) =>
  (await page.locator("#entries strong").allInnerTexts()).map((it) => Number.parseInt(it, 10));
const rows = (page) =>
  page
    .locator("#branch-rows tr")
    .evaluateAll((all) =>
      all.map((row) =>
        [
          row.cells[0].textContent,
          row.cells[1].textContent,
          row.querySelector(".results")?.ariaLabel,
        ].join(" | "),
      ),
    );

async function opened(text = GAMES) {
  const page = await open("#/pgn");
  await drop(page, ["club.pgn", text]);
  await page.locator("#entries a").first().waitFor();
  return page;
}

async function filter(page, fields) {
  await page.locator("#archive-filters").evaluate((details) => {
    details.open = true;
  });
  for (const [name, text] of Object.entries(fields))
    await page.locator(`[data-filter="${name}"]`).fill(text);
  await press(page, "Apply");
}

test("filters choose games, say whose they are, and outlast a reload", async () => {
  const page = await opened();
  await shows(page, "#entries li:first-child", /B5\d Sicilian Defense/);
  await filter(page, { player: "V Anand" });
  await eventually(() => numbers(page), [1, 2, 4]);
  await shows(page, "#filter-note", /Anand, Viswanathan.*1 unreadable game could not be searched/);
  await filter(page, { player: "", white: "v anand" });
  await eventually(() => numbers(page), [1, 4]);
  await page.getByLabel("Drop duplicates").check();
  await eventually(() => numbers(page), [4]);
  await shows(page, "#filter-note", /Dropped: game 1, a copy of game 4/);

  await page.reload();
  await eventually(() => numbers(page), [4]);
  assert.equal(await page.locator('[data-filter="white"]').inputValue(), "v anand");
  await choose(page, "Faults");
  await eventually(() => numbers(page), [5]);
  await choose(page, "All");
  await press(page, "Clear");
  await eventually(() => numbers(page), [1, 2, 3, 4, 5]);

  await filter(page, { white: "onerror" });
  await shows(page, "#filter-note", /<img src=x/);
  assert.equal(await page.locator("#archive img").count(), 0);
});

test("a filter that cannot be read says how to write it, and one that chooses nothing says so", async () => {
  const page = await opened();
  await filter(page, { date: "last year" });
  await shows(page, "#filter-fault", /^Dates: .*2025-09\.\.2026-06/);
  assert.deepEqual(await numbers(page), []);
  await filter(page, { date: "1999" });
  await shows(page, "#entries-count", "No game matches.");
  await shows(page, "#filter-fault", "");
});

test("a game that was chosen by a position opens there, and so does the next", async () => {
  const page = await opened();
  await filter(page, { reaches: SICILIAN });
  await eventually(() => numbers(page), [1, 2, 4]);
  await page.locator("#entries a").first().click();
  await shows(page, '#movetext [aria-current="true"]', /d6/);
  await page.reload();
  await shows(page, '#movetext [aria-current="true"]', /d6/);
  await page.getByRole("link", { name: "Next game" }).click();
  await shows(page, "#replay-place", "2 of 3");
  await shows(page, '#movetext [aria-current="true"]', /d6/);
  await holds(page, "d6", "black pawn");
});

test("the explorer follows the board, counts transpositions, and lists a position's games", async () => {
  const page = await opened();
  await tab(page, "Explore the moves");
  await eventually(
    () => rows(page),
    ["e4 | 3 | White won 2, 0 draws, Black won 1", "Nf3 | 1 | White won 0, 1 draw, Black won 0"],
  );
  await drag(page, square(page, "e2"), square(page, "e4"));
  await shows(page, "#explorer-opening", "B00 King's Pawn Game");
  await press(page, "c5");
  await shows(page, "#explorer-opening", "B20 Sicilian Defense");
  await page.keyboard.press("ArrowRight");
  await eventually(() => rows(page), ["d6 | 3 | White won 2, 1 draw, Black won 0"]);
  await page.reload();
  await holds(page, "f3", "white knight");
  await drag(page, square(page, "a7"), square(page, "a3"));
  await drag(page, square(page, "a7"), square(page, "a6"));
  await shows(page, "#explorer-note", "No game reaches this position.");
  await press(page, "Previous move");
  await press(page, "d6");
  await shows(page, "#branch-rows", /Bb5\+/);
  await tab(page, "Games with this position");
  await eventually(() => numbers(page), [1, 2, 4]);

  await filter(page, { black: "anand" });
  await eventually(() => numbers(page), [2]);
  await page.locator("#entries a").first().click();
  await shows(page, '#movetext [aria-current="true"]', /d6/);
  await tab(page, "Explore");
  await eventually(() => rows(page), ["Bb5+ | 1 | White won 0, 1 draw, Black won 0"]);
  await shows(page, "#explorer-filter", /club\.pgn.*Black: anand/);
});

test("the explorer makes no move for a position that it has left, and recovers from a dead server", async () => {
  const page = await opened();
  await tab(page, "Explore the moves");
  await shows(page, "#branch-rows", /Nf3/);
  await page.route("**/pgn/explore?*", (route) => route.abort());
  await press(page, "e4");
  await page.locator("#retry-explorer").waitFor();
  await page.unroute("**/pgn/explore?*");
  await press(page, "Try again");
  await shows(page, "#branch-rows", /c5/);

  const release = await delay(page, "**/pgn/explore?*");
  await press(page, "c5");
  await press(page, "e5");
  await release();
  await shows(page, "#explorer-line", /^Start\s*1\. e4\s*c5$/);
});

test("every missed mate is a puzzle, and any of its keys solves it", async () => {
  const legal = "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Kxd1";
  const twoKeys = '[FEN "6k1/5ppp/8/8/8/8/8/RR4K1 w - - 0 1"]\n\n1. Kh1 *\n';
  const page = await opened(`${game("Légal", "NN", "*", legal)}${twoKeys}`);
  await choose(page, "Puzzles");
  await page.getByLabel("Missed in the game").check();
  await shows(page, "#entries-count", /^2 puzzles/);
  await page.locator("#entries a").nth(1).click();
  await shows(page, "#task", /Any of 2 first moves works/);
  await page.locator("#puzzle .movable").first().waitFor();
  await drag(page, square(page, "b1"), square(page, "b8"));
  await page.locator("#task .right").waitFor();
});

test("a game whose slip only mending finds shows its repairs once the file has been mended", async () => {
  const page = await opened(`${game("A", "B", "1-0", "1. e4 e5 2. Nf3 ?")}${GAMES}`);
  await downloaded(page, () => press(page, "Download it mended"));
  await page.locator("#entries a").first().click();
  await page.locator("#repairs").waitFor();
});

test("a hosted game shows its opening as it is played", async () => {
  const page = await oneScreen();
  await play(page, "e2e4");
  await play(page, "c7c6");
  await shows(page, "#game-opening", "B10 Caro-Kann Defense");
});
