import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  clipboard,
  drag,
  drop,
  eventually,
  fenOf,
  fill,
  holds,
  lit,
  marks,
  PHONE,
  paste,
  piece,
  press,
  shows,
  square,
  tab,
  tap,
  useBrowser,
} from "./harness.js";

const { server, open, judge } = useBrowser();
const BACK_RANK = "R5k1/5ppp/8/8/8/8/8/6K1";
const EMPTY = "8/8/8/8/8/8/8/8";

test("a mate is drawn: the attacker, the guard and each closed square", async () => {
  const page = await open();
  await press(page, "Judge");
  await shows(page, "#verdict", /^Checkmate\s+White wins/);
  assert.deepEqual(await marks(page, "attack"), ["f7e8"]);
  assert.deepEqual(await marks(page, "guard"), ["c4f7"]);
  assert.deepEqual(await marks(page, "closed"), ["e7", "f7"]);
  assert.deepEqual(await marks(page, "blocked"), ["d7", "d8", "f8"]);
  assert.deepEqual(await lit(page, "check"), ["e8"]);

  await page.locator(".reasons .guard").hover();
  assert.deepEqual(await marks(page, "stressed"), ["c4f7", "f7"]);
});

test("a judgement keeps its idempotency key through retries, and the next has another", async () => {
  const page = await open();
  const keys = [];
  await page.evaluate(() => delete Crypto.prototype.randomUUID);
  await page.route("**/checkmate/detector*", (route) =>
    keys.push(route.request().headers()["idempotency-key"]) <= 2 ? route.abort() : route.continue(),
  );
  const judgeExample = async (label, requests, verdict) => {
    if (label) await page.locator("#examples").selectOption({ label });
    await press(page, "Judge");
    await eventually(() => keys.length, requests);
    await shows(page, "#verdict", verdict);
  };
  await judgeExample("Smothered mate", 1, /server/i);
  await judgeExample("Stalemate", 2, /server/i);
  await judgeExample("Smothered mate", 3, /^Checkmate/);
  await judgeExample(undefined, 3, /^Checkmate/);
  await judgeExample("Stalemate", 4, /^Stalemate/);
  await judgeExample("Smothered mate", 5, /^Checkmate/);
  assert.deepEqual(
    keys.map((key) => keys.indexOf(key)),
    [0, 1, 0, 1, 4],
  );
});

test("each example is what its name says", async () => {
  const page = await open();
  const example = async (label, title) => {
    await page.locator("#examples").selectOption({ label });
    await press(page, "Judge");
    await shows(page, "#verdict h2", title);
  };
  await example("Starting position", "No checkmate");
  await example("Stalemate", "Stalemate");
  await example("Smothered mate", "Checkmate");
  await shows(page, ".patterns", /Smothered mate/);
  await example("Mate by a pin", "Checkmate");
  assert.deepEqual(await marks(page, "pin"), ["e2e8"]);
  await example("Check, with ways out", "Check, but not mate");
  assert.deepEqual(await marks(page, "escape"), ["c7c6", "c8d7", "d8d7", "e8e7", "e8f8", "f6d7"]);
  await example("An invalid board", "Invalid board");
  assert.deepEqual(await lit(page, "fault"), ["d5", "e5"]);
});

test("pieces are dragged on, across and off the board, and an edit can be undone", async () => {
  const page = await judge(EMPTY);
  await drag(page, page.getByRole("button", { name: "White queen" }), square(page, "d4"));
  await holds(page, "d4", "white queen");
  await drag(page, square(page, "d4"), square(page, "h8"));
  assert.equal(await fenOf(page), "7Q/8/8/8/8/8/8/8");
  await press(page, "Flip the board");
  await drag(page, square(page, "h8"), square(page, "b1"));
  assert.equal(await fenOf(page), "8/8/8/8/8/8/8/1Q6");
  await drag(page, square(page, "b1"), page.locator("#answers"));
  assert.equal(await fenOf(page), EMPTY);
  await press(page, "Undo the last edit");
  await holds(page, "b1", "white queen");
});

test("pieces are placed, moved and erased by tapping on a phone", async () => {
  const page = await judge(EMPTY, PHONE);
  const tool = (name) => tap(page.getByRole("button", { name }).first());
  await tool("Black rook");
  for (const name of ["a8", "b8", "c8", "c8"]) await tap(square(page, name));
  await tool("Erase pieces");
  await tap(square(page, "a8"));
  await tool("Move pieces");
  for (const name of ["b8", "b1"]) await tap(square(page, name));
  await eventually(() => fenOf(page), "8/8/8/8/8/8/8/1r6");
});

test("a board is set up and judged by keyboard alone", async () => {
  const page = await judge(EMPTY);
  await square(page, "a1").focus();
  const keys =
    "k ArrowRight p Delete ArrowRight K ArrowUp ArrowUp R Enter ArrowLeft ArrowLeft Enter";
  for (const key of keys.split(" ")) await page.keyboard.press(key);
  assert.equal(await fenOf(page), "8/8/8/8/8/R7/8/k1K5");
  assert.equal(await page.locator(":focus").getAttribute("aria-label"), "a3, white rook");
  await page.getByRole("button", { name: "Judge" }).press("Enter");
  await shows(page, "#verdict", /^Checkmate\s+White wins/);
});

test("the address holds the position, with its turn and castling", async () => {
  const page = await judge("r3k3/8/8/8/8/8/8/4K2R");
  await page.getByRole("radio", { name: "Black" }).check();
  await page.getByRole("checkbox", { name: "Black O-O-O" }).check();
  await press(page, "Share");
  await shows(page, "#toast", "Link copied");
  assert.equal(await clipboard(page), page.url());
  assert.equal(await fenOf(await open(page.url())), "r3k3/8/8/8/8/8/8/4K2R b q - 0 1");
});

test("a FEN pasted anywhere on the page is set up", async () => {
  const page = await open();
  await paste(page, square(page, "a1"), ` ${BACK_RANK} b - - bm #1;\n`);
  await holds(page, "a8", "white rook");
  assert.ok(await page.getByRole("radio", { name: "Black" }).isChecked());
});

test("a file reads the same however it was typed and saved", async () => {
  const text = `// a mate\r\n{"Pieces": [ /* "white" first */
    {"type": " King", "position": {"ROW": "1", "column": "C"}, "color": "WHITE", "note": "a//b,]"},
    {"type": "rook", "position": {"row": 3.0, "column": "a"}, "color": "white"},
    {"type": "king", "position": {"row": 1, "column": "a"}, "color": "black",},\r]}`;
  const utf16 = () => Buffer.from(`\ufeff${text}`, "utf16le");
  const page = await open();
  for (const buffer of [
    Buffer.from(text),
    Buffer.from(`\ufeff${text}`),
    utf16(),
    utf16().swap16(),
  ]) {
    await press(page, "Clear the board");
    await page.locator("#file").setInputFiles({ name: "board.json", mimeType: "", buffer });
    await eventually(() => page.url(), /fen=8\/8\/8\/8\/8\/R7\/8\/k1K5$/);
    await press(page, "Judge");
    await shows(page, "#verdict", /^Checkmate\s+White wins/);
  }
});

test("a file that cannot be opened leaves the position, but not its verdict", async () => {
  const page = await open();
  await drop(page, ["board.json", JSON.stringify({ fen: BACK_RANK })], ["other.json", EMPTY]);
  await holds(page, "a8", "white rook");
  await shows(page, "#toast", "One file opens at a time. This is board.json.");
  const png = [0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10, 0, 0, 0, 13, ...Array(400).fill(73)];
  for (const [file, cause] of [
    [["board.json", ""], /board.json is empty/],
    [["board.json", " ".repeat(256 * 1024 + 1)], /limit is 256 KiB/],
    [["photo.png", png], /photo.png holds no position/],
  ]) {
    await press(page, "Judge");
    await shows(page, "#verdict h2", "Checkmate");
    await drop(page, file);
    await shows(page, "#verdict", cause);
    assert.deepEqual(await marks(page, "attack"), []);
    await holds(page, "a8", "white rook");
  }
});

test("a file of several problems offers each, with its own stipulation", async () => {
  const page = await open();
  const epd = `kbK5/pp6/1P6/8/8/8/8/R7 w - - bm #3; id "Morphy";
6k1/8/6K1/8/8/8/8/R7 b - - bm h#1; id "Helper";
${BACK_RANK} x`;
  await drop(page, ["problems.epd", epd]);
  await holds(page, "b6", "white pawn");
  await press(page, "Search");
  await shows(page, "#solution", /White mates in 2.*shorter solution than it states/s);
  await page.locator("#questions").selectOption({ label: "2 of 3 · Helper · h#1" });
  await press(page, "Search");
  await shows(page, "#solution h2", "Helpmate in 1");
  await press(page, "Judge");
  await shows(page, "#verdict h2", "No checkmate");
  await page.locator("#questions").selectOption({ label: "3 of 3 · has a fault" });
  await press(page, "Judge");
  await shows(page, "#verdict", /cannot be read.*side to move/s);
});

test("each twin is offered and solved, with its count of solutions and S for the knight", async () => {
  const page = await open();
  const problem =
    "Forsyth 6rk/p5pp/8/6S1/8/8/8/7K Stipulation h#1 3.1.1 Twin stip #1 1.1.1 Twin rem a7 rem g8 rem g7 rem h7 add white Qg1 Kf6 rem h1 rem g5 stip =1";
  await drop(page, ["twins.inp", problem]);
  await shows(page, "#source-note", /twin a\)/);
  await press(page, "Search");
  await shows(page, "#solution", /Helpmate in 1.*meant to have 3 solutions/s);
  await page.locator("#questions").selectOption({ label: "2 of 3 · b) · #1" });
  await page.getByLabel("S for the knight").check();
  await press(page, "Search");
  await shows(page, "#solution", /White mates in 1.*Sf7#/s);
  await page.locator("#questions").selectOption({ label: "3 of 3 · c) · =1" });
  await press(page, "Search");
  await shows(page, "#solution", /White stalemates in 1.*Qg6/s);
});

test("a game that reaches the board is stepped through, and a reason is marked", async () => {
  const page = await judge("rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2");
  await press(page, "Could a game reach this?");
  await shows(page, "#solution h2", "A game reaches this");
  const saved = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download PGN" }).click();
  assert.equal((await saved).suggestedFilename(), "proof-game.pgn");
  await shows(page, '#solution [aria-current="true"]', "e5");
  await page.keyboard.press("ArrowLeft");
  await shows(page, '#solution [aria-current="true"]', "1. e4");
  await press(page, "Start");
  await holds(page, "e2", "white pawn");
  await page.keyboard.press("ArrowRight");
  await holds(page, "e4", "white pawn");
  await holds(page, "e7", "black pawn");
  await page.keyboard.press("End");
  await holds(page, "e5", "black pawn");

  await page.locator("#source").fill("4k3/8/3N1N2/8/8/8/8/4K3");
  await press(page, "Could a game reach this?");
  await shows(page, "#solution", /No game reaches this.*knight on d6/s);
  assert.equal(await page.locator("#judge-board .fault").count(), 3);
});

test("a verdict outlasts another view and a reload, and is asked again after a failure", async () => {
  const boards = async () => (await server.json("checkmate/stats")).win_distribution.white;
  const before = await boards();
  const page = await judge(BACK_RANK);
  const failure = { status: 500, json: { code: "internal_error", detail: "A bug." } };
  await page.route("**/detector*", (route) => route.fulfill(failure), { times: 1 });
  await press(page, "Judge");
  await shows(page, "#verdict", /went wrong/);
  await press(page, "Judge");
  for (const leave of [
    () => tab(page, "Statistics").then(() => tab(page, "Judge")),
    () => page.reload(),
  ]) {
    await shows(page, "#verdict h2", "Checkmate");
    await leave();
    await shows(page, "#verdict h2", "Checkmate");
    await press(page, "Judge");
  }
  await shows(page, "#verdict h2", "Checkmate");
  assert.equal(await boards(), before + 1);
});

test("a proof has a stalemate's pin, a king's capture, and both kings' checks", async () => {
  const page = await open();
  const proves = async (fen, words) => {
    await page.locator("#source").fill(fen);
    await press(page, "Judge");
    await shows(page, "#verdict", words);
  };
  await proves(
    "kb5R/8/1K6/8/8/8/8/8 b",
    /bishop on b8 cannot move: it is pinned by the rook on h8/,
  );
  assert.deepEqual(await marks(page, "pin"), ["h8a8"]);
  await proves("R3k3/4N3/8/8/8/8/8/4K3 b", /king on e8 can take on e7/);
  await proves("R3k3/8/8/8/8/8/8/r3K3", /white king on e1.*black king on e8/s);
  assert.deepEqual(await lit(page, "check"), ["e1", "e8"]);
  assert.deepEqual(await marks(page, "attack"), ["a1e1", "a8e8"]);
});

test("a tool is put down by a drag, and Undo takes back each press and what was typed", async () => {
  const page = await judge(EMPTY);
  await press(page, "White queen");
  await drag(page, button(page, "White queen"), square(page, "d4"));
  await drag(page, button(page, "Black rook"), square(page, "h8"));
  for (const name of ["h8", "h7"]) await square(page, name).click();
  const drawn = "8/7r/8/8/3Q4/8/8/8";
  assert.equal(await fenOf(page), drawn);

  await page.locator("#source").fill("half a thought");
  await page.locator("#source").fill(BACK_RANK);
  await page.locator("#source").pressSequentially(" b");
  for (const text of [BACK_RANK, "half a thought", drawn]) {
    await press(page, "Undo the last edit");
    assert.equal(await fenOf(page), text);
  }
  await button(page, "Undo the last edit").click({ clickCount: 3 });
  assert.equal(await fenOf(page), EMPTY);
});

test("faults that a board cannot show are still judged", async () => {
  const page = await open();
  const pieces = [
    piece("white", "king", "e", 1),
    piece("black", "king", "e", 8),
    piece("white", "rook", "c", 3),
    piece("black", "pawn", "c", 3),
    piece("white", "queen", "i", 9),
  ];
  await page.locator("#source").fill(JSON.stringify({ pieces }));
  await shows(page, "#source-note", /cannot show all/);
  await press(page, "Judge");
  await shows(page, "#verdict h2", "Invalid board");
  assert.ok((await page.locator(".reasons .fault").count()) >= 2);
  assert.deepEqual(await lit(page, "fault"), ["c3"]);

  await page
    .locator("#source")
    .fill(JSON.stringify({ pieces: [piece("white", "<b>x</b>", "a", 1)] }));
  await press(page, "Judge");
  await shows(page, "#verdict", /This cannot be read.*<b>x<\/b>/s);
});

test("the whole solution is walked on the board, through set play and a threat", async () => {
  const page = await judge("kbK5/pp6/1P6/8/8/8/8/R7 w");
  const inTree = (name) => page.locator(".tree").getByRole("button", { name, exact: true });
  await fill(page.getByLabel("Find a mate in"), "2");
  await page.getByLabel("Whole solution").check();
  await press(page, "Search");
  await inTree("1… Bc7").click();
  await holds(page, "c7", "black bishop");
  await holds(page, "a1", "white rook");
  await inTree("1. Ra6!").click();
  await inTree("1… bxa6").click();
  await inTree("2. b7#").click();
  await holds(page, "a6", "black pawn");
  await eventually(() => lit(page, "check"), ["a8"]);

  const ladder = await judge("7k/8/8/8/8/8/R7/1R4K1 w");
  await fill(ladder.getByLabel("Find a mate in"), "2");
  await ladder.getByLabel("Whole solution").check();
  await press(ladder, "Search");
  await press(ladder, "1. Ra7!");
  await ladder
    .locator(".tree li li", { hasText: /threat$/ })
    .first()
    .getByRole("button")
    .click();
  await holds(ladder, "b8", "white rook");
  await holds(ladder, "h8", "black king");
});

test("each stipulation is offered", async () => {
  for (const [fen, goal, length, title] of [
    ["7k/8/5K2/8/8/8/8/6R1 b", "h#", 2, "Helpmate in 2"],
    ["KB3N2/P1P1p1P1/5P1k/4P2p/7P/8/6B1/7b w", "s#", 2, "White forces a selfmate in 2"],
    ["kbK5/pp6/RP6/8/8/8/8/8 b", "#-", 2, "Black is mated in 1"],
    ["kbK5/pp6/1P6/8/8/8/8/R7 w", "any", 50, "White mates in 2"],
  ]) {
    const page = await judge(fen);
    await page.getByLabel("Stipulation").selectOption(goal);
    await fill(page.getByLabel("Find a mate in"), `${length}`);
    await press(page, "Search");
    await shows(page, "#solution h2", title);
  }
});

test("the solver finds the key, and its line can be stepped through", async () => {
  const page = await judge("kbK5/pp6/1P6/8/8/8/8/R7");
  await fill(page.getByLabel("Find a mate in"), "1");
  await press(page, "Search");
  await shows(page, "#solution h2", "No forced mate");
  await fill(page.getByLabel("Find a mate in"), "2");
  await press(page, "Search");
  await shows(page, "#solution", /White mates in 2.*Ra6 is the only key/s);
  assert.deepEqual(await marks(page, "escape"), ["a1a6"]);
  await press(page, "1. Ra6");
  await holds(page, "a6", "white rook");
  await page.locator(".line button").last().click();
  await eventually(() => lit(page, "check"), ["a8"]);
});

test("only asking for a verdict counts, and the open charts follow", async () => {
  const before = await server.json("checkmate/stats");
  const charts = await open("#/statistics");
  const figure = (chart, key) => `#${chart} [data-key="${key}"] strong`;
  await shows(charts, "#store", "memory");
  await shows(charts, figure("wins", "black"), "0");

  const page = await judge("6k1/8/8/8/8/1r6/5PPP/6K1");
  await page.reload();
  await press(page, "Search");
  await page.locator("#solution h2").waitFor();
  await drag(page, square(page, "b3"), square(page, "b1"));
  await fetch(await page.locator("#picture").evaluate((link) => link.href));
  assert.deepEqual(await server.json("checkmate/stats"), before);

  await press(page, "Judge");
  await shows(charts, figure("wins", "black"), "1");
  await shows(charts, figure("conquerors", "rook"), `${before.conquering_pieces.rook + 1}`);
  assert.equal(await charts.locator("#wins circle.black").count(), 1);
  await press(page, "Clear the board");
  await press(page, "Judge");
  await shows(charts, figure("faults", "missing_king"), "1");
  await shows(charts, "#total-invalid", `${before.invalid_boards + 1}`);
});

test("the picture is an SVG that has the same marks as the page", async () => {
  const page = await open();
  const kinds = ["attack", "guard", "escape", "pin", "closed", "blocked"];
  const picture = await page.context().newPage();
  const examples = await page
    .locator("#examples option")
    .evaluateAll((all) => all.map(({ value }) => value));
  for (const label of [
    ...examples.slice(2, 7),
    "kb5R/8/1K6/8/8/8/8/8 b",
    "R3k3/8/8/8/8/8/8/r3K3",
  ]) {
    await page.locator("#source").fill(label);
    await press(page, "Judge");
    await page.locator("#verdict h2").waitFor();
    await picture.goto(await page.locator("#picture").evaluate((link) => link.href));
    assert.equal(await picture.locator("parsererror").count(), 0);
    for (const kind of kinds) {
      const drawn = await picture
        .locator(`.${kind}`)
        .evaluateAll((all) => all.map(({ dataset }) => (dataset.from ?? "") + dataset.to).sort());
      assert.deepEqual(drawn, await marks(page, kind), `${label}: ${kind}`);
    }
  }
});

test("a reload keeps the verdict on a FEN that was typed without its last fields", async () => {
  const page = await open();
  await fill(page.locator("#source"), "R5k1/5ppp/8/8/8/8/8/6K1 b");
  await press(page, "Judge");
  await shows(page, "#verdict", /Checkmate/);
  await page.reload();
  await shows(page, "#verdict", /Checkmate/);
});
