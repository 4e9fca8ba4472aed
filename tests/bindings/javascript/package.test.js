import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { Chess, detect, ProblemError, reachability, solve, validateFen } from "checkmate";
import { chromium } from "playwright-core";

const FOLDER = "node_modules/checkmate/js";

test("a variant is played to its own ending, and comes back from its PGN", () => {
  for (const [variant, fen, moves, winner] of [
    ["atomic", undefined, "Nf3 a6 Ne5 a5 Nxf7#", "w"],
    ["crazyhouse", undefined, "e4 d5 exd5 Qxd5 @e4", null],
    ["three_check", undefined, "e4 e5 Bc4 a6 Bxf7+ Kxf7 Qh5+ Ke7 Qxe5#", "w"],
    ["chess960", "4k3/8/8/8/8/8/8/RK6 w A", "O-O-O", null],
  ]) {
    const [game, again] = [new Chess(fen, { variant }), new Chess()];
    for (const san of moves.split(" ")) game.move(san);
    again.loadPgn(game.pgn());
    assert.deepEqual([again.variant(), again.history().join(" ")], [variant, moves]);
    assert.deepEqual([again.winner(), again.isGameOver()], [winner, Boolean(winner)]);
  }
});

test("what is refused says why, and the module goes on", () => {
  const game = new Chess("4k3/8/8/8/1b6/2N5/8/4K3 w");
  assert.throws(() => game.move("Nd5"), { message: "Invalid move: Nd5", cause: /pinned/ });
  assert.throws(() => new Chess(undefined, { variant: "shogi" }), /shogi/);
  assert.match(validateFen("8/8/8/8/8/8/8/K7 w").error, /Black has no king/);
  assert.throws(() => detect({ pieces: [{ type: "rock" }] }), ProblemError);
  assert.equal(solve(new Chess().fen(), { stipulation: "#1" }).flaws[0].code, "no_solution");
  assert.equal(solve(new Chess().fen(), { maxMoves: 20, seconds: 0.05 }).result, "undecided");

  const odd = [undefined, null, 40, "", "é♔", "x".repeat(1e6), {}, [], { type: "k" }, { from: 1 }];
  const names = Object.getOwnPropertyNames(Chess.prototype).filter(
    (name) => name !== "constructor",
  );
  for (const name of names) {
    for (const [first, second] of odd.flatMap((one) => ["e4", {}].map((other) => [one, other]))) {
      const empty = new Chess("8/8/8/8/8/8/8/8", { skipValidation: true });
      for (const board of [new Chess(), empty]) {
        try {
          board[name](first, second);
        } catch (error) {
          assert.ok(error instanceof Error && !(error instanceof WebAssembly.RuntimeError), name);
        }
        assert.equal(board.board().length, 8);
      }
    }
  }
});

test("a header cannot forge another", () => {
  const [game, again] = [new Chess(), new Chess()];
  game.setHeader("White", 'A"]\n[Black "B');
  again.loadPgn(game.pgn());
  assert.deepEqual([again.getHeaders().White, again.getHeaders().Black], ['A"] [Black "B', "?"]);
});

test("no part of a question is dropped", () => {
  const fen = "6k1/8/6K1/8/8/8/8/R7";
  for (const board of [
    `${fen} h#1; id a;`,
    { ID: "a", fen, Stipulation: "h#1" },
    `{"id": "a", "fen": "${fen}", // mine\r"stipulation": "h#1",}`,
  ]) {
    const { id, max_moves, keys } = solve(board);
    assert.deepEqual([id, max_moves, keys[0].san], ["a", 1, "Kh8"]);
  }
  assert.ok(detect({ fen, moves: ["Ra8"] }).checkmate);
  assert.throws(() => detect({ fen, variant: "atomic" }), /atomic/);
  assert.throws(() => detect(`[FEN "${fen}"]\n[Variant "Atomic"]`), ProblemError);
  assert.throws(() => detect(`${fen} w - -\nvariant: atomic`), /atomic/);
});

test("an ending is exact, and a position has its game or its reason", () => {
  assert.equal(solve("8/8/8/8/8/2k5/1R6/K7 w", 100).mate_in, 16);
  const game = new Chess();
  for (const { san } of reachability("4k3/8/8/8/8/8/4P3/4K3 b").line) game.move(san);
  assert.match(game.fen(), /^4k3\/8\/8\/8\/8\/8\/4P3\/4K3 b/);
  assert.equal(reachability("4k3/8/3N1N2/8/8/8/8/4K3").reason.code, "impossible_check");
});

test("it takes under 600 KB gzipped", () => {
  const files = readdirSync(FOLDER, { recursive: true }).filter((name) =>
    /\.(js|wasm)$/.test(name),
  );
  const sizes = files.map((name) => gzipSync(readFileSync(`${FOLDER}/${name}`)).length);
  const total = sizes.reduce((sum, size) => sum + size);
  assert.ok(total > 50_000 && total < 600_000, `${total}`);
});

test("the docs' examples pass TypeScript, and print what they say", () => {
  const blocks = [...readFileSync("javascript.md", "utf8").matchAll(/```js\n(.*?)```/gs)];
  const code = blocks.map(([, block]) => block).join("");
  const expected = [...code.matchAll(/console\.log.* \/\/ (.*)/g)].map(([, line]) => line);
  writeFileSync("examples.ts", code);
  const flags = "--strict --module nodenext --target es2023".split(" ");
  execFileSync("npx", ["tsc", ...flags, "examples.ts"], { stdio: "inherit" });
  assert.ok(expected.length > 5);
  assert.deepEqual(
    execFileSync("node", ["examples.js"], { encoding: "utf8" }).trim().split("\n"),
    expected,
  );
});

test("it loads in Chromium, with no bundler", async (t) => {
  const TYPES = { js: "text/javascript", wasm: "application/wasm" };
  const server = createServer(({ url }, response) => {
    const type = TYPES[url.split(".").pop()];
    response.setHeader("content-type", type ?? "text/html");
    response.end(type ? readFileSync(FOLDER + url) : "");
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  t.after(() => server.close());
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  const answers = await page.evaluate(async () => {
    const { Chess, detect, solve } = await import("/index.js");
    const game = new Chess();
    for (const san of ["f3", "e5", "g4"]) game.move(san);
    game.move(solve(game.fen(), 1).keys[0].san);
    return [game.isCheckmate(), detect(game.fen()).winner];
  });
  assert.deepEqual(answers, [true, "black"]);
});
