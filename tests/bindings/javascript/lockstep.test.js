import assert from "node:assert/strict";
import { test } from "node:test";
import * as ours from "checkmate";
import * as theirs from "chess.js";

const QUESTIONS =
  `fen turn moveNumber isCheck inCheck isCheckmate isStalemate isInsufficientMaterial
  isThreefoldRepetition isDrawByFiftyMoves isDraw isGameOver moves board ascii getHeaders`.split(
    /\s+/,
  );

/** A seeded choice from a list. */
function chooser(seed) {
  let state = seed;
  return (list) => {
    state = (state * 48271) % 2147483647;
    return list[state % list.length];
  };
}

/** Does the same to both games, and gives what came of it. */
function both(games, call) {
  const [own, expected] = games.map((game) => {
    try {
      return JSON.parse(JSON.stringify(call(game)) ?? "null");
    } catch (error) {
      return { thrown: error.message };
    }
  });
  assert.deepEqual(own, expected, `${call} in ${games[1].fen()}`);
  return expected;
}

const start = (fen) => [ours, theirs].map(({ Chess }) => new Chess(fen));

for (const [fen, count, plies] of [
  [undefined, 5, 250],
  ["r3k2r/1P6/8/8/4Pp2/8/6p1/R3K2R b KQkq e3 0 30", 30, 12],
  ["k7/8/8/p1p1p1p1/P1P1P1P1/8/8/K7 w - - 80 60", 10, 30],
  ["k7/8/1K6/8/8/8/8/2Q5 w - - 0 1", 40, 8],
]) {
  test(`seeded games from ${fen ?? "the start"} are those of chess.js`, () => {
    const choose = chooser(18);
    for (let round = 0; round < count; round++) {
      const games = start(fen);
      for (let ply = 0; ply < plies; ply++) {
        for (const name of QUESTIONS) both(games, (game) => game[name]());
        const [square, color, piece] = [ours.SQUARES, "wb", "pnbrqk"].map(choose);
        both(games, (it) => [it.get(square), it.attackers(square), it.isAttacked(square, color)]);
        both(games, (it) => [it.moves({ piece }), it.squareColor(square)]);
        both(games, (it) => [it.findPiece({ type: piece, color }), it.getCastlingRights(color)]);
        both(games, (it) => it.moves({ square, verbose: true }));
        const move = choose(both(games, (game) => game.moves({ verbose: true })));
        if (!move) break;
        const { from, to, promotion = "q" } = move;
        both(games, (game) => game.move({ from: square, to, promotion }) && game.undo());
        const spelling = choose([move.san, move.lan, { from, to, promotion }]);
        both(games, (game) => game.move(spelling));
        if (ply % 9 === 0) both(games, (game) => game.setComment(`at ${ply}`));
      }
      both(games, (game) => [game.history({ verbose: true }), game.getComments(), game.perft(2)]);
      const pgn = both(games, (game) => game.pgn());
      both(start(), (game) => [game.loadPgn(pgn), game.history(), game.getComments(), game.pgn()]);
      while (both(games, (game) => game.undo())) both(games, (game) => game.fen());
    }
  });
}

test("a board is set up, and passed on, as in chess.js", () => {
  const games = start();
  for (const call of [
    (it) => it.clear(),
    (it) => it.put({ type: "k", color: "w" }, "e1"),
    (it) => it.put({ type: "k", color: "w" }, "e2"),
    (it) => it.put({ type: "z", color: "w" }, "e2"),
    (it) => it.put({ type: "r", color: "w" }, "j1"),
    (it) => it.put({ type: "r", color: "w" }, "h1"),
    (it) => it.put({ type: "k", color: "b" }, "a8"),
    (it) => it.setCastlingRights("w", { k: true }),
    (it) => it.move("Kg1"),
    (it) => it.move("e1g1", { strict: true }),
    (it) => it.move("O-O", { strict: true }),
    (it) => it.setTurn("w"),
    (it) => it.history(),
    (it) => it.remove("f1"),
    (it) => it.reset(),
    (it) => it.setHeader("White", "Ada"),
    (it) => it.pgn(),
    (it) => ["e4", "e5", "Nf3", "Nc6", "Bb5"].map((san) => it.move(san).isBigPawn()),
    (it) => it.pgn({ maxWidth: 12, newline: "<br>" }),
    (it) => [it.removeHeader("White"), it.removeHeader("Nothing"), it.getHeaders()],
  ]) {
    both(games, (game) => [call(game), game.fen()]);
  }
  assert.deepEqual(ours.SQUARES, theirs.SQUARES);
  const methods = Object.getOwnPropertyNames(theirs.Chess.prototype);
  assert.deepEqual(
    methods.filter((name) => name[0] !== "_" && !(name in games[0])),
    [],
  );
});
