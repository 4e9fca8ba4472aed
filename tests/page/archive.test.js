/** The PGN view: opening a file, stepping through its games, and solving its puzzles. */

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  abandons,
  choose,
  delay,
  drag,
  drop,
  eventually,
  fenOf,
  holds,
  marks,
  paste,
  press,
  shows,
  square,
  tab,
  useBrowser,
} from "./harness.js";

const { server, open } = useBrowser();

const MARKUP = "<img src=x onerror=alert(1)>";
const GAMES = `[White "${MARKUP}"]
[Black "Réti"]
[Result "0-1"]

1. f3 $2 {${MARKUP} [%clk 0:03:00]} e5 2. g4?? ({Better is} 2. e4 Bc5 (2... d5) 3. Ne2) (2. h3) Qh4# 0-1

[White "Cheat"]

1. e4 e5 2. Ke3 *

[White "Boaster"]
[Result "1-0"]

1. e4 e5 2. Nf3 Nc6 3. Bc4 Nd4 4. Nxe5 Qg5 5. Nxf7 Qxg2 6. Rf1 Qxe4+ 7. Be2 Nf3# 1-0
`;

/** Edward Lasker's king hunt, where 16. O-O and 16. Kf1 both mate a move sooner than he did. */
const HUNT = `[FEN "rn3r2/pbppq1p1/1p2pN2/8/3P1kNP/3B4/PPP2PP1/R3K2R w KQ - 1 15"]

15. g3+ Kf3 16. Be2+ Kg2 17. Rh2+ Kg1 18. Kd2# 1-0
`;

const titles = (page) => page.locator("#entries strong").allInnerTexts();

test("games pasted into Judge are listed with their faults and mates, and can be stepped through", async () => {
  const page = await open();
  await paste(page, square(page, "a1"), GAMES);
  await shows(page, "#archive-counts", "3 games · 2 mates · 1 unreadable · 1 with warnings");
  await shows(page, "#entries .unreadable", /Cheat.*Line 9: 2\. Ke3: White's king/s);
  await shows(page, "#entries li:last-child", /Mate by knight\s+Smothered mate.*given as 1-0/s);
  await choose(page, "Faults");
  assert.deepEqual(await titles(page), ["2. Cheat – Black", "3. Boaster – Black"]);
  await choose(page, "Mates");
  await page.getByRole("searchbox", { name: "Search" }).fill("reti queen");
  assert.deepEqual(await titles(page), [`1. ${MARKUP} – Réti`]);

  await page.locator("#entries a").click();
  await eventually(
    () => page.locator("#movetext p").allInnerTexts(),
    [
      `1. f3? ${MARKUP} 1… e5 2. g4??`,
      "Better is 2. e4 Bc5",
      "2… d5",
      "3. Ne2",
      "2. h3",
      "2… Qh4#",
      "0–1",
    ],
  );
  assert.equal(await page.locator("main img").count(), 0);
  await press(page, "Next move");
  await shows(page, "#move-facts", "Clock 0:03:00");
  await square(page, "e4").click();
  for (const [keys, move] of [
    ["ArrowRight ArrowRight ArrowDown", "2. e4"],
    ["ArrowRight ArrowDown", "2… d5"],
    ["ArrowUp End", "3. Ne2"],
    ["ArrowUp", "2. g4??"],
    ["ArrowDown ArrowDown", "2. h3"],
  ]) {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
    await shows(page, "#movetext [aria-current]", move);
  }
  const place = await page.locator("#movetext [aria-current]").getAttribute("data-place");
  await eventually(() => page.url(), new RegExp(`node=${place}$`));
  await page.reload();
  await shows(page, "#movetext [aria-current]", "2. h3");
  await holds(page, "h3", "white pawn");
  await holds(page, "g4", "empty");

  await press(page, "2. g4??");
  await press(page, "Find a mate");
  await shows(page, "#findings h2", "Black mates in 1");
  assert.deepEqual(await marks(page, "escape"), ["d8h4"]);
  await page.locator("#findings .line button").last().click();
  await holds(page, "h4", "black queen");
  await press(page, "Judge");
  await shows(page, "#replay-verdict h2", "Checkmate");
  await press(page, "End of the line");
  assert.deepEqual(await marks(page, "attack"), []);
  await press(page, "Judge");
  await eventually(() => marks(page, "attack"), ["h4e1"]);
  assert.equal((await server.json("checkmate/stats")).win_distribution.black, 1);
});

test("a dropped file's puzzle takes every move that mates in time, and no other", async () => {
  const page = await open("#/statistics");
  await drop(page, ["hunt.txt", HUNT]);
  await tab(page, "Puzzles");
  await page.getByRole("link", { name: /White mates in 3/ }).click();
  const type = async (move, answer) => {
    await page.locator("#puzzle .movable").first().waitFor();
    await page.locator("#puzzle-move").fill(move);
    await page.keyboard.press("Enter");
    await shows(page, "#puzzle .side > :first-child", answer);
  };
  await type("Ke3", /king on e1 does not move that way/);
  await type("O-O", /O-O does not force mate in 3 moves/);
  await holds(page, "e1", "white king");
  await drag(page, square(page, "g2"), square(page, "g3"));
  await shows(page, "#task", /g3\+ is right\s+Black answers Kf3/);
  await paste(page, page.locator("#puzzle-move"), "1. Rd2 Re2");
  assert.equal(await page.locator("#puzzle-move").inputValue(), "1. Rd2 Re2");
  await type("Be2+", /Be2\+ does not force mate in 2 moves/);

  // The hint has one of the two ways, so the other needs the solver.
  await press(page, "Hint");
  await shows(page, "#task", /^White mates in 2\s+Move the king/);
  await page.getByRole("button", { name: "Hint" }).press("Enter");
  const [hinted] = await marks(page, "escape");
  const other = { e1g1: "Kf1", e1f1: "O-O" }[hinted];
  await type(other, new RegExp(`${other} is right.*Now mate in 1`, "s"));
  await type("Nh2", /Solved\s+Nh2# is checkmate/);

  await press(page, "Start again");
  await holds(page, "g2", "white pawn");
  await press(page, "Solution");
  await shows(page, "#puzzle-line", /^Start\s+g3\+\s+Kf3.*Nh2#$/s);
  await press(page, "g3+");
  await holds(page, "f4", "black king");
  await tab(page, "All puzzles");
  await shows(page, "#entries a:focus", /White mates in 3.*Solved/s);
  await page.reload();
  await shows(page, "#entries", /White mates in 3.*Solved/s);
});

test("a puzzle whose solution was shown is not solved, and one opened offline comes alive", async () => {
  const page = await open("#/pgn");
  const games = `[White "Łukasz"]\n[Round "2"]\n[Result "0-1"]\n\n1. f3 e5 2. g4 0-1\n\n${HUNT}`;
  await drop(page, ["games.pgn", games]);
  await choose(page, "Puzzles");
  await shows(page, "#entries-count", /^[2-9] puzzles/);
  await page.getByRole("searchbox", { name: "Search" }).fill("lukasz");
  await shows(page, "#entries-count", /^1 puzzle\./);
  let isDown = true;
  await page.route("**/positions", (route) => (isDown ? route.abort() : route.continue()));
  await page.locator("#entries a").click();
  await shows(page, "#offline", /Trying again/);
  isDown = false;
  await page.locator("#puzzle .movable").first().waitFor();
  await press(page, "Solution");
  await holds(page, "h4", "black queen");
  await press(page, "Start again");
  await page.locator("#puzzle .movable").first().waitFor();
  await drag(page, square(page, "d8"), square(page, "h4"));
  await shows(page, "#task", /^That is the solution.*The game ended before it was played/s);
  await tab(page, "All puzzles");
  await shows(page, "#entries", /Solution seen/);
});

test("a search for puzzles that is left is dropped, and a full list is not called a timeout", async () => {
  const page = await open("#/pgn");
  await drop(page, ["games.pgn", GAMES]);
  await delay(page, /puzzles=3/);
  await Promise.all([page.waitForRequest(/puzzles=3/), choose(page, "Puzzles")]);
  const json = { games: [], warnings: [], puzzles: [], puzzles_cut_by: "size" };
  await page.route(/puzzles=1/, (route) => route.fulfill({ json }));
  await page.getByLabel("Most moves").selectOption("1");
  await abandons(page, /puzzles=3/);
  await shows(page, "#entries-count", /lists only a file’s first/);
});

test("the search takes rounds, results, both players and plain letters, and glyphs are words", async () => {
  const game = (white, black, round, result) =>
    `[White "${white}"]\n[Black "${black}"]\n[Date "2020-10-12"]\n[Round "${round}"]\n[Result "${result}"]\n\n1. e4 $140 e5 $26 $255 ${result}\n\n`;
  const page = await open("#/pgn");
  await drop(page, [
    "games.pgn",
    game("Morphy, P", "Anderssen", "2.1", "1-0") + game("Łukasz", "ゴ", "12", "1/2-1/2"),
  ]);
  for (const [search, numbers] of Object.entries({
    "Round 2": "1",
    "round 12": "2",
    "1–0": "1",
    "0-1": "",
    "½–½": "2",
    lukasz: "2",
    "Morphy – Anderssen": "1",
    "morphy vs anderssen": "1",
    コ: "",
    "2020-10-12": "12",
  })) {
    await page.getByRole("searchbox", { name: "Search" }).fill(search);
    assert.equal((await titles(page)).map((title) => title[0]).join(""), numbers, search);
  }
  await page.locator("#entries a").first().click();
  await shows(
    page,
    "#movetext",
    /^with the idea 1\. e4 e5 \(White has a moderate advantage in space\)\s+1–0$/,
  );
});

test("letters and encoding are one file's, and Back goes to the game of the file before", async () => {
  const page = await open("#/pgn");
  await page.locator("#pgn-language").selectOption("de");
  await drop(page, ["german.pgn", "1. Sf3 *\n\n1. Sc3 *"]);
  await shows(page, "#archive-counts", /no faults · read with German letters/);
  await drop(page, ["photo.jpg", 100]);
  await shows(page, "#archive-fault", /photo.jpg was not opened/);
  await page.locator("#opener-title").click();
  await page.locator("#pgn-encoding").selectOption("windows-1251");
  await shows(page, "#contents-title", /german.pgn.*Windows-1251/s);

  await page.locator("#entries a").last().click();
  await shows(page, "#movetext", /Nc3/);
  await drop(page, ["english.pgn", "1. Nh3 *\n\n1. Na3 *"]);
  await shows(page, "#archive-counts", "2 games · 0 mates · no faults");
  await page.goBack();
  await shows(page, "#movetext", /Nc3/);
});

test("what cannot be opened is refused with its cause, and the open file stays", async () => {
  const page = await open();
  const fen = "k7/8/8/8/8/8/8/KR6 w - - 0 1";
  await paste(page, square(page, "a1"), `[FEN "${fen}"]`);
  await eventually(() => fenOf(page), new RegExp(fen));
  await drop(page, ["games.pgn", GAMES]);
  await shows(page, "#archive-name", "games.pgn");

  const advice = "2 MiB and 10,000 games. For more, run checkmate pgn FILE";
  for (const [name, content, cause] of [
    ["huge.pgn", 2 * 2 ** 20 + 1, `huge.pgn has 2.1 MiB.*${advice}`],
    ["many.pgn", "1. e4 *\n\n".repeat(10_001), `many.pgn is too large.*${advice}`],
    ["empty.pgn", "", "empty.pgn is empty"],
    ["photo.jpg", 2 * 2 ** 20, "photo.jpg was not opened"],
  ]) {
    await drop(page, [name, content]);
    await shows(page, "#archive-fault", new RegExp(cause));
    await shows(page, "#archive-name", "games.pgn");
  }

  await server.kill();
  await page.locator("#entries a").first().click();
  await shows(page, "#replay-fault", "The server did not answer.");
  await drop(page, ["german.pgn", "1. e4 e5 2. Sf3 *"]);
  await shows(page, "#archive-fault", /german.pgn was not opened. The server did not answer/);
  await server.start();
  await press(page, "Try again");
  await shows(page, "#entries .unreadable", /other piece letters, choose them/);
  await page.locator("#opener-title").click();
  await page.locator("#pgn-language").selectOption("de");
  await shows(page, "#movetext", /2\. Nf3/);
});
