/** Judge has one position, and loses no part of it unnoticed. */

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  clipboard,
  delay,
  drag,
  eventually,
  fenOf,
  fill,
  holds,
  marks,
  paste,
  piece,
  press,
  shows,
  square,
  useBrowser,
} from "./harness.js";

const { open, judge } = useBrowser();
const PUZZLE = "kbK5/pp6/1P6/8/8/8/8/R7";
const MATE = "R5k1/5ppp/8/8/8/8/8/6K1 b - - 0 1";
const OFF_BOARD = JSON.stringify({
  pieces: [
    piece("white", "king", "e", 1),
    piece("black", "king", "e", 8),
    piece("white", "queen", "d", 9),
  ],
});

const side = (page, name) => page.getByRole("radio", { name }).check();
const fenIn = (address) => new URLSearchParams(address.split("?")[1]).get("fen");
const href = (page, selector) => page.locator(selector).getAttribute("href");

async function search(page, length) {
  await fill(page.getByLabel("Find a mate in"), `${length}`);
  await press(page, "Search");
}

test("a step of the solver's line can be judged and shared, but a search is of the problem", async () => {
  const page = await judge(PUZZLE);
  await press(page, "Judge");
  await shows(page, "#verdict h2", "No checkmate");
  await search(page, 2);
  await press(page, "1. Ra6");
  const fen = "kbK5/pp6/RP6/8/8/8/8/8 b - - 1 1";
  await eventually(() => fenOf(page), fen);
  assert.equal(await page.locator("#verdict h2").count(), 0);
  for (const id of ["#picture", "#play-from-here"]) assert.equal(fenIn(await href(page, id)), fen);

  await press(page, "Flip the board");
  await press(page, "Share");
  await shows(page, "#toast", "Link copied");
  const friend = await open(await clipboard(page));
  await shows(friend, '.line [aria-current="true"]', "1. Ra6");
  await holds(friend, "a6", "white rook");
  assert.equal(await friend.locator("#max-moves").inputValue(), "2");
  assert.equal(await friend.locator("#judge .square").first().getAttribute("data-square"), "h1");

  await square(page, "e4").click();
  for (const key of ["ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
  await page.locator('.line button:last-child[aria-current="true"]').waitFor();
  await press(page, "Judge");
  await shows(page, "#verdict h2", "Checkmate");
  await press(page, "Search");
  await eventually(() => fenOf(page), PUZZLE);
  await shows(page, "#solution h2", "White mates in 2");
  await drag(page, square(page, "a1"), square(page, "a2"));
  await shows(page, "#solution", "");
});

test("a link keeps its stipulation and its rights, even when it is pasted", async () => {
  const fen = "r3k2r/8/8/8/8/8/8/R3K2R w Kq - 0 9";
  const page = await judge(fen);
  await side(page, "Either");
  await page.getByLabel("Stipulation").selectOption("h#");
  await fill(page.getByLabel("Find a mate in"), "2.5");
  const other = await open();
  for (const target of [other.locator("#source"), square(other, "a1")]) {
    await other.locator("#examples").selectOption({ label: "Stalemate" });
    await paste(other, target, page.url());
    await side(other, "White");
    assert.equal(await fenOf(other), fen);
    assert.match(other.url(), /stipulation=h%232.5/);
  }
});

test("a short mate of Black's is shown while White's search goes on, until it is stopped", async () => {
  const page = await judge("rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR");
  await search(page, 10);
  await shows(page, "#solution", /^Black mates in 1.*mate by White.*goes on/s);
  await press(page, "Stop");
  await shows(page, "#solution", /^Black mates in 1.*search was stopped/s);
});

test("a side that could not be searched is not said to have no mate", async () => {
  const page = await judge("r5k1/8/8/8/8/8/5PPP/6K1");
  let requests = 0;
  await page.route("**/solver", (route) => (++requests > 1 ? route.abort() : route.continue()));
  await search(page, 1);
  await shows(
    page,
    "#solution",
    /^Undecided.*White cannot force mate.*Black’s mate was not searched for.*did not answer/s,
  );
});

test("a mate that is proven is told, though a shorter one is not ruled out", async () => {
  const page = await judge("6k1/5ppp/8/8/8/8/PPPP4/RNBQK3 w");
  await search(page, 10);
  await shows(page, "#solution", /^White mates in (at most )?(8|9|10)\s+Start\s+1\. /);
});

test("a search on a mated board says so, and leaves the verdict's marks", async () => {
  const page = await judge(MATE);
  await press(page, "Judge");
  await shows(page, "#verdict h2", "Checkmate");
  await search(page, 3);
  await shows(page, "#solution h2", "Black is checkmated already");
  assert.deepEqual(await marks(page, "attack"), ["a8g8"]);
});

test("the search reads what the verdict reads", async () => {
  const page = await open();
  await page.locator("#source").fill(OFF_BOARD);
  await search(page, 1);
  await shows(page, "#solution", /Invalid board.*row 9/s);
  await page.locator("#source").fill(`${PUZZLE} x`);
  await search(page, 1);
  await shows(page, "#solution", /This cannot be read.*side to move/s);
  await page.locator("#source").fill(`{"FEN": "${PUZZLE}", /* mine */ "Max_Moves": 1,}`);
  await search(page, 2);
  await shows(page, "#solution h2", "White mates in 2");
});

test("with either side to move, the search tries Black too", async () => {
  const inCheck = await judge("5Rk1/5ppp/8/8/8/8/5PPP/6K1");
  await search(inCheck, 1);
  await shows(inCheck, "#solution", /Black cannot force mate/);

  const page = await judge("r5k1/8/8/8/8/8/5PPP/6K1");
  await search(page, 1);
  await shows(page, "#solution h2", "Black mates in 1");
  await side(page, "White");
  await search(page, 1);
  await shows(page, "#solution", /White cannot force mate/);
});

test("a new search takes the place of one that is still running", async () => {
  const page = await judge(`${PUZZLE} w`);
  await delay(page, "**/solver");
  await search(page, 1);
  await shows(page, "#solution", "Searching…");
  await search(page, 2);
  await shows(page, "#solution h2", "White mates in 2");
});

test("rights outlast a switch of sides and a reload, and an edit says what it drops", async () => {
  const fen = "r3k2r/8/8/3pP3/8/8/8/R3K2R w KQkq d6 0 12";
  const page = await judge(fen);
  await side(page, "Black");
  assert.equal(await fenOf(page), fen.replace("w KQkq d6", "b KQkq -"));
  await shows(page, "#source-note", /d6 counts only with White to move/);
  await side(page, "Either");
  await shows(page, "#source-note", /castling rights count only once you name a side/);
  await page.reload();
  await side(page, "White");
  assert.equal(await fenOf(page), fen);
  await drag(page, square(page, "h1"), square(page, "h2"));
  await shows(page, "#source-note", /dropped a castling right and the en passant square/);

  const shuffled = await judge("1rk3r1/8/8/8/8/8/8/1RK3R1 w GBgb - 0 1");
  await side(shuffled, "Black");
  assert.match(await fenOf(shuffled), / b GBgb /);
});

test("a piece off the board outlasts a reload and a link, and an edit says that it drops it", async () => {
  const page = await open();
  await page.locator("#source").fill(OFF_BOARD);
  await page.waitForURL(/board=/);
  await page.reload();
  for (const window of [page, await open(page.url())]) {
    await holds(window, "e1", "white king");
    await shows(window, "#source-note", /cannot show all/);
    for (const id of ["#picture", "#play-from-here"])
      assert.ok(await window.locator(id).isDisabled());
    await press(window, "Judge");
    await shows(window, "#verdict", /Invalid board.*row 9/s);
  }
  await drag(page, square(page, "e1"), square(page, "a1"));
  await shows(page, "#source-note", /dropped all of the text that the board could not show/);
  await press(page, "Undo the last edit");
  assert.equal(await fenOf(page), OFF_BOARD);
});

test("a wrong text is explained, outlasts a reload, and stays out of the address", async () => {
  const page = await judge(MATE);
  await paste(page, square(page, "a1"), "hunter2");
  await shows(page, "#source-note", "The pasted text holds no position.");
  assert.equal(await fenOf(page), MATE);
  await page.locator("#source").fill("hunter2");
  await shows(page, "#source-note", /cannot show this text/);
  await page.reload();
  await eventually(() => fenOf(page), "hunter2");
  assert.doesNotMatch(page.url(), /hunter/);
});

test("a game that is pasted into the box stays there, and can be passed on", async () => {
  const page = await open();
  await page.locator("#source").fill("");
  await paste(page, page.locator("#source"), "1. f3 e5 2. g4 Qh4#");
  await holds(page, "h4", "black queen");
  await press(page, "Open this text under PGN");
  await shows(page, "#movetext", /2\. g4 Qh4#/);
});

test("a text that only the server can read becomes the position", async () => {
  const page = await open();
  await page.locator("#source").fill("6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1 moves a1a8");
  await press(page, "Judge");
  await shows(page, "#verdict h2", "Checkmate");
  await holds(page, "a8", "white rook");
  await page.reload();
  await holds(page, "a8", "white rook");
});

test("no part of a pasted question is dropped", async () => {
  const page = await open();
  for (const text of [
    `${MATE} variant atomic;`,
    JSON.stringify({ fen: MATE, variant: "atomic" }),
    `https://chess.example/analysis/atomic/${MATE.replaceAll(" ", "_")}`,
    `fen,variant\n${MATE},atomic`,
  ]) {
    await page.locator("#source").fill(text);
    await shows(page, "#source-note", /position of Atomic/);
    assert.match(await href(page, "#play-from-here"), /variant=atomic/);
    await press(page, "Judge");
    await shows(page, "#verdict", /atomic/);
  }

  await page.locator("#source").fill("6k1/8/6K1/8/8/8/8/R7 b - - bm h#1;");
  await press(page, "Search");
  await shows(page, "#solution", /Kh8/);
  assert.equal(await page.locator("#goal").inputValue(), "h#");
  assert.equal(await page.locator("#max-moves").inputValue(), "1");

  await page.locator("#source").fill("Stipulation #1\nPieces White Ke1 Rh1h2 Black Ka1");
  await press(page, "Search");
  await shows(page, "#solution", /White mates in 1.*O-O#/s);
  await holds(page, "h2", "white rook");
});

test("a pasted position replaces the old one, however it is wrapped", async () => {
  const page = await open();
  const box = page.locator("#source");
  for (const text of [
    MATE,
    `FEN: ${MATE}`,
    `[FEN "${MATE}"]`,
    `https://chess.example/analysis/${MATE.replaceAll(" ", "_")}?color=white`,
    `https://chess.example/board?fen=${encodeURIComponent(MATE)}`,
    JSON.stringify({ fen: MATE }),
  ]) {
    await page.locator("#examples").selectOption({ label: "Stalemate" });
    await paste(page, box, text);
    assert.equal(await fenOf(page), text);
    await eventually(() => fenIn(page.url()), MATE);
  }
  await box.fill(PUZZLE);
  await paste(page, box, " w");
  assert.equal(await fenOf(page), `${PUZZLE} w`);

  await page.locator("#play-from-here").click();
  await paste(page, page.getByLabel("Starting position").locator("visible=true"), MATE);
  assert.equal(await page.locator("#start-fen").inputValue(), MATE);
});

test("the API's own wording does not reach people", async () => {
  const page = await open();
  const typo = JSON.stringify({
    pieces: [piece("white", "king", "e", 1), piece("white", "qeen", "d", 1)],
  });
  for (const [text, words] of [
    ["8/8/8 w", /The FEN/],
    [typo.replace("white", "blue"), /2 faults.*Piece 1: "blue".*Piece 2: "qeen"/s],
    [typo, /Piece 2: "qeen" is not a piece type/],
    ["[]", /holds no position/],
    ["{} {}", /Line 1|needs "pieces"/],
    [JSON.stringify({ pieces: [{ type: "king", color: "white", position: "e1" }] }), /Piece 1/],
  ]) {
    await page.locator("#source").fill(text);
    await press(page, "Judge");
    await search(page, 1);
    for (const panel of ["#verdict", "#solution"]) {
      await shows(page, panel, words);
      assert.doesNotMatch(await page.locator(panel).innerText(), / \/[a-z]|curl|max_moves/);
    }
  }

  await page.locator("#examples").selectOption({ label: "An invalid board" });
  await search(page, 101);
  assert.equal(await page.locator("#max-moves:invalid").count(), 1);
  await page.locator("#picture").click();
  await shows(page, "#toast", /There is no picture.*kings/s);
  assert.equal(page.context().pages().length, 1);

  await page.locator("#examples").selectOption({ label: "Stalemate" });
  const [picture] = await Promise.all([
    page.waitForEvent("popup"),
    page.locator("#picture").click(),
  ]);
  await picture.waitForURL(/diagram\.svg/);
});
