/** Seeded random games through the public calls, beside chess.js. It fails if they differ. */

import assert from "node:assert/strict";
import * as ours from "checkmate";
import * as theirs from "chess.js";

const GAMES = 30;

/**
 * @param {typeof ours | typeof theirs} library
 * @returns {string[]} The final positions.
 */
function play({ Chess }) {
  let seed = 18;
  return Array.from({ length: GAMES }, () => {
    const game = new Chess();
    while (!game.isGameOver()) {
      const moves = game.moves();
      seed = (seed * 48271) % 2147483647;
      game.move(moves[seed % moves.length] ?? "");
    }
    return game.fen();
  });
}

assert.deepEqual(play(ours), play(theirs));
let [own, peer] = [0, 0];
for (let round = 0; round < 5; round++) {
  [own = 0, peer = 0] = [ours, theirs].map((library, index) => {
    const started = performance.now();
    play(library);
    return Math.max(index ? peer : own, (1000 * GAMES) / (performance.now() - started));
  });
}
console.log(
  `games a second: checkmate ${own.toFixed(0)}, chess.js ${peer.toFixed(1)}, ratio ${(own / peer).toFixed(1)}`,
);
