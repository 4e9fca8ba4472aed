import assert from "node:assert/strict";
import { test } from "node:test";
import {
  clipboard,
  downloaded,
  drag,
  eventually,
  holds,
  lit,
  moves,
  PHONE,
  play,
  press,
  shows,
  square,
  startGame,
  tap,
  useBrowser,
} from "./harness.js";

const { open, friends, oneScreen } = useBrowser();

test("two windows play to mate while a third watches, and markup in a name stays text", async () => {
  const name = `<img src=x onerror="alert(1)">`;
  const [white, black] = await friends({ name, other: "Zoë & <b>Bo</b>" });
  assert.doesNotMatch(black.url(), /token/);
  await press(white, "Watchers’ link");
  await shows(white, "#toast", "Link copied");
  assert.match(await clipboard(white), /#\/play\/[\w-]+$/);
  const watcher = await open(await clipboard(white));
  await shows(watcher, "#game-status", /You are watching/);
  assert.equal(await watcher.locator("#game .movable").count(), 0);

  const game = ["e2e4", "e7e5", "f1c4", "b8c6", "d1h5", "g8f6", "h5f7"];
  for (const [ply, move] of game.entries()) await play(ply % 2 ? black : white, move);
  for (const page of [white, black, watcher]) {
    await shows(page, "#game-status", /White wins.*checkmate/s);
    assert.deepEqual(await moves(page), ["e4", "e5", "Bc4", "Nc6", "Qh5", "Nf6", "Qxf7#"]);
    await shows(page, '.player[data-color="white"] .name', name);
    await shows(page, '.player[data-color="black"] .name', "Zoë & <b>Bo</b>");
    assert.equal(await page.locator("main img, main b").count(), 0);
  }
  assert.equal(await black.locator("#player-bottom").getAttribute("data-color"), "black");
  assert.equal(
    await white.locator("#player-bottom .captured").getAttribute("aria-label"),
    "White has taken: pawn",
  );

  const { text } = await downloaded(watcher, () => watcher.locator("#pgn").click());
  assert.match(text, /4\. Qxf7#.*1-0/s);
  await white.getByRole("link", { name: "New game" }).click();
  await shows(white, "#recent-games span", `${name} – Zoë & <b>Bo</b>`);
});

test("the engine opens, answers and takes a move back", async () => {
  const page = await open();
  await startGame(page, "The engine", { colour: "black", engine: "Level 1, the weakest" });
  await play(page, "g8f6");
  await eventually(async () => (await moves(page)).length, 3);
  await press(page, "Undo");
  await eventually(async () => (await moves(page)).length, 1);
  await holds(page, "g8", "black knight");
});

test("dots show the legal moves, and an illegal move is given its reason", async () => {
  const page = await oneScreen({ fen: "4r1k1/8/8/8/8/8/P3N3/4K2R w K - 0 1" });
  await square(page, "a2").click();
  assert.deepEqual(await lit(page, "target"), ["a3", "a4"]);
  await drag(page, square(page, "e2"), square(page, "c3"));
  await shows(page, "#refusal", /pinned.*e8/);
  await holds(page, "e2", "white knight");
  await drag(page, square(page, "e1"), square(page, "g1"));
  await holds(page, "f1", "white rook");
  await shows(page, "#refusal", "");
});

test("in Chess960 the king castles by going to its rook", async () => {
  const page = await oneScreen({ variant: "chess960", fen: "1k6/p7/8/8/8/8/8/5KR1 w G - 0 1" });
  await play(page, "f1g1");
  await holds(page, "g1", "white king");
  await holds(page, "f1", "white rook");
});

test("a pawn becomes the piece that is picked, or stays if none is", async () => {
  const page = await oneScreen({ fen: "7k/P6p/8/8/8/8/8/K7 w - - 0 40" }, PHONE);
  for (const choice of ["Cancel", "Knight"]) {
    await holds(page, "a7", "white pawn");
    for (const name of ["a7", "a8"]) await tap(square(page, name));
    await press(page, choice);
    await eventually(() => lit(page, "selected"), []);
  }
  await shows(page, "#moves", /^40\s+a8=N$/);
  await holds(page, "a8", "white knight");
});

test("moves are made by keyboard or typed, and earlier positions can be looked at", async () => {
  const page = await oneScreen();
  await square(page, "e2").focus();
  for (const key of ["Enter", "ArrowUp", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await shows(page, "#announcer", "White played e4");
  await page.getByLabel("Type a move").fill("Sf6");
  await page.keyboard.press("Enter");
  await shows(page, "#refusal", /another language\. Use the piece letters[^-]*$/);
  await page.getByLabel("Type a move").fill("Nf6");
  await page.keyboard.press("Enter");
  await holds(page, "f6", "black knight");

  await shows(page, "#past", "");
  await press(page, "Starting position");
  await shows(page, "#past", /You are looking at the starting position/);
  await holds(page, "e2", "white pawn");
  assert.equal(await page.locator("#game .movable").count(), 0);
  await page.keyboard.press("ArrowRight");
  await holds(page, "e4", "white pawn");
  await holds(page, "f6", "empty");
  await shows(page, "#past", /You are looking at the position after 1\. e4/);
  await press(page, "Return");
  await play(page, "e4e5");
  await shows(page, "#past", "");
});

test("offers are declined and accepted between windows", async () => {
  const [white, black] = await friends();
  await play(white, "e2e4");
  await play(black, "e7e5");
  await press(black, "Undo");
  await press(white, "Accept");
  await holds(black, "e7", "black pawn");
  await press(black, "Redo");
  await press(white, "Accept");
  await holds(black, "e5", "black pawn");

  await press(black, "Draw");
  await shows(black, "#offers", /Waiting for an answer/);
  await press(white, "Decline");
  for (const page of [white, black]) await shows(page, "#offers", "");
  await shows(black, "#news", "White declined the draw.");
  await press(white, "Draw");
  await press(black, "Accept");
  await shows(white, "#game-status", /Draw.*by agreement/s);
});

test("at one screen undo and redo are immediate, and resigning asks first", async () => {
  const page = await oneScreen({ name: "Anna" });
  await play(page, "d2d4");
  await press(page, "Undo");
  await holds(page, "d2", "white pawn");
  await press(page, "Redo");
  await holds(page, "d4", "white pawn");
  await play(page, "d7d5");
  await press(page, "Resign");
  await shows(page, "#confirmation-title", "Does Anna (White) resign?");
  await press(page, "Play on");
  await play(page, "c2c4");
  await press(page, "Resign");
  await shows(page, "#confirmation-title", "Does Black resign?");
  await page.locator("#confirm").click();
  await shows(page, "#game-status", /White wins.*Black resigned/s);
});

test("a draw is claimed as the position stands, or with an intended move", async () => {
  const fen = "4k3/8/8/8/8/8/8/R3K3 w - - 99 80";
  const page = await oneScreen({ fen });
  await play(page, "a1a2");
  await press(page, "Claim draw");
  await shows(page, "#game-status", /Draw.*fifty-move/s);

  const atHand = await oneScreen({ fen });
  await press(atHand, "Claim");
  await shows(atHand, "#refusal", /Type the move that would bring one about/);
  await play(atHand, "a1a2");
  await press(atHand, "Claim");
  await shows(atHand, "#game-status", /Draw.*fifty-move/s);

  const other = await oneScreen({ fen });
  await other.getByLabel("Type a move").fill("Ra2");
  await press(other, "Claim");
  await shows(other, "#game-status", /Draw.*fifty-move/s);
});

test("the clock of the side to move runs down, and its flag falls", async () => {
  const page = await oneScreen({ clock: "custom", minutes: "0.05" });
  await shows(page, "#player-bottom .clock", "0:03.0");
  await play(page, "e2e4");
  await play(page, "e7e5");
  await shows(page, "#game-status", /Black wins.*White ran out of time/s);
  await shows(page, "#player-bottom .clock", "0:00.0");

  const slow = await oneScreen({ clock: "custom", minutes: "90", seconds: "30" });
  await shows(slow, "#tags", "90 min + 30 s");
  await play(slow, "e2e4");
  await play(slow, "e7e5");
  await shows(slow, "#player-bottom .clock.running", /^1:29:[0-5][0-7]$/);
  await shows(slow, "#player-top .clock", "1:30:00");
});

test("a bad setting and an unknown game are explained", async () => {
  const page = await open("#/play?fen=8/8/8/8/8/8/8/K7");
  await press(page, "Start the game");
  await shows(page, "#lobby-fault", /king/);

  await shows(await open("#/play/nothing"), "#missing h1", "No such game");
});

test("an offer that an engine or a move turns down is reported", async () => {
  const page = await open();
  await startGame(page, "The engine");
  await play(page, "e2e4");
  await press(page, "Draw");
  await shows(page, "#news", "Black declined the draw.");

  const [white, black] = await friends();
  await play(white, "e2e4");
  await press(white, "Undo");
  await shows(black, "#offers", /asks to take back 1\. e4\./);
  await play(black, "e7e5");
  await shows(white, "#news", "Black declined to take the move back by moving.");
  await press(black, "Undo");
  await press(white, "Accept");
  await holds(black, "e7", "black pawn");
  await shows(black, "#news", "");
});

test("a king that wins on the hill gives no check", async () => {
  const fen = "7k/8/8/8/8/4K3/8/R7 w - - 0 1";
  const page = await oneScreen({ variant: "king_of_the_hill", fen });
  await play(page, "a1a8");
  assert.deepEqual(await lit(page, "check"), ["h8"]);
  await play(page, "h8h7");
  await play(page, "e3e4");
  await shows(page, "#game-status", /White wins.*reached the hill/s);
  assert.deepEqual(await lit(page, "check"), []);
});

test("a game's warnings are shown, and outlast a reload and the moves", async () => {
  const fen = "4k3/8/8/8/8/8/8/R3K3 w K - 0 1";
  const page = await oneScreen({ fen, clock: "written", control: "5400/40" });
  await page.reload();
  await shows(page, "#remarks", /castling right K was dropped/);
  await play(page, "a1a2");
  await play(page, "e8e7");
  await shows(page, "#remarks .warning", /seconds/);
});
