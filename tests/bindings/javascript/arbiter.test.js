import assert from "node:assert/strict";
import { test } from "node:test";
import { Chess, claim, mend, PgnError, ProblemError } from "checkmate";

const SLIP = "1. e4 e5 2. Nh3 d6 3. Nxe5 dxe5 *";
const OPEN = "1. e4 e5 2. Nf3 ? 3. Bc4 Bc5 *";

test("a bad game throws with the position at its fault", () => {
  const isAtFault = (error) =>
    error instanceof PgnError && error.ply === 5 && new Chess(error.fen).moveNumber() === 3;
  assert.throws(() => new Chess().loadPgn(SLIP), isAtFault);
  assert.throws(() => new Chess().loadPgn(""), { message: "The text holds no game.", fen: null });
});

test("a mended game can be loaded, and evidence settles a doubt", () => {
  const [sure, open] = mend(`${SLIP}\n\n${OPEN}`);
  assert.deepEqual([sure.problem.repairs[0].clear, open.problem.repairs[0].clear], [true, false]);
  const game = new Chess();
  game.loadPgn(sure.pgn);
  assert.equal(game.history()[2], "Nf3");

  const [repair] = mend(OPEN, { against: OPEN.replace("?", "h6") })[0].problem.repairs;
  assert.deepEqual([repair.clear, repair.edits[0].meant], [true, "h6"]);
  assert.deepEqual(mend(OPEN, { endsIn: repair.fen })[0].problem.repairs[0], repair);
  assert.equal(mend("1. Sf3 *", { language: "de" })[0].pgn, "1. Nf3 *\n\n");
  assert.throws(() => mend(OPEN, { endsIn: "8/8" }), /ranks/);
});

test("a claim takes a game or its moves", () => {
  const [moves, game] = ["Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", new Chess()];
  for (const san of moves.split(" ")) game.move(san);
  for (const given of [game, moves, moves.split(" ")])
    assert.deepEqual(claim(given).occurrences, [0, 4, 8]);
  assert.equal(claim(game, { at: "4...", by: "b", intends: "Ng8" }).valid, true);
  assert.equal(claim(new Chess("7k/8/8/8/8/8/8/KR6 w - - 100 90")).grounds[0], "fifty_moves");
  assert.throws(() => claim(game, { intends: "Ke2" }), ProblemError);
});
