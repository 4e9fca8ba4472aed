// Calls every ordinary operation through the generated TypeScript types. It takes a URL and a key.

import assert from "node:assert/strict";
import createClient from "openapi-fetch";

/** @type {import("openapi-fetch").Client<import("./checkmate.d.ts").paths>} */
const { GET, POST, DELETE } = createClient({
  baseUrl: process.argv[2],
  headers: { "X-API-Key": process.argv[3] },
});
const MATE = "R6k/8/7K/8/8/8/8/8";

/**
 * @template T
 * @param {Promise<{data?: T, error?: unknown}>} call
 */
async function ok(call) {
  const { data, error } = await call;
  assert.ok(data, JSON.stringify(error));
  return data;
}

async function detector() {
  const [mate, invalid] = [{ fen: MATE }, { fen: "8/8/8/8/8/8/8/K7" }];
  assert.ok((await ok(POST("/checkmate/detector", { body: mate }))).winner === "white");
  const { error } = await POST("/checkmate/detector", { body: invalid });
  assert.equal(error?.type, "/problems/invalid_board");
  const { results } = await ok(POST("/checkmate/detector/batch", { body: [mate, invalid] }));
  assert.deepEqual(
    results.map((result) => result.status),
    ["checkmate", 422],
  );
  const statistics = await ok(GET("/checkmate/stats", { params: { query: { by: "day" } } }));
  assert.equal(typeof statistics === "object" && statistics.win_distribution.white, 2);
}

async function analysis() {
  const puzzle = { fen: "kbK5/pp6/1P6/8/8/8/8/R7 w", max_moves: 2 };
  assert.equal((await ok(POST("/checkmate/solver", { body: puzzle }))).mate_in, 2);
  const kings = { fen: "k7/8/8/8/8/8/8/K7 w" };
  const chances = await ok(POST("/positions/winnability", { body: kings }));
  await ok(POST("/positions/reachability", { body: kings }));
  assert.deepEqual(chances.white, chances.black);

  const position = await ok(POST("/positions", { body: { moves: ["e4"] } }));
  /** @type {"white" | "black"} */
  const turn = position.turn;
  /** @type {"white" | "black" | null | undefined} */
  const winner = position.winner;
  assert.ok(turn === "black" && position.status === "active" && winner === null);
  const params = { query: { fen: MATE } };
  assert.match(await ok(GET("/positions/diagram.svg", { params, parseAs: "text" })), /^<svg/);
}

async function archives() {
  const body = [{ moves: ["e4"] }, { moves: ["e5"] }];
  const { results } = await ok(POST("/positions/batch", { body }));
  assert.deepEqual(
    results.map((result) => result.status),
    ["active", 422],
  );
  const file = { body: "1. f3 e5 2. g4 Qh4# 0-1", bodySerializer: String };
  const archive = await ok(POST("/pgn", { ...file, params: { query: { puzzles: 1 } } }));
  assert.equal(archive.puzzles?.[0].key.san, "Qh4#");
  const params = { query: { filter: { result: "1-0" } } };
  // The client's own default for an object is not the one that the document names.
  const querySerializer = /** @type {const} */ ({ object: { style: "form", explode: true } });
  const explored = await ok(POST("/pgn/explore", { ...file, params, querySerializer }));
  assert.deepEqual([explored.selection?.games, explored.moves], [1, []]);
  assert.equal((await ok(POST("/positions/read", file))).format, "pgn");
  const claim = { moves: ["Nf3", "Nf6", "Ng1"], intends: "Ng8" };
  assert.deepEqual((await ok(POST("/positions/claim", { body: claim }))).occurrences, [0, 4]);
}

async function newGame() {
  const { game, tokens } = await ok(POST("/games", { body: {} }));
  const watcher = { params: { path: { id: game.id } } };
  /** @param {string | null | undefined} token */
  const seat = (token) => ({ ...watcher, headers: { Authorization: `Bearer ${token}` } });
  return { watcher, white: seat(tokens.white), black: seat(tokens.black) };
}

async function repetition() {
  const { watcher, white, black } = await newGame();
  for (const [ply, move] of "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8".split(" ").entries()) {
    await ok(POST("/games/{id}/moves", { ...(ply % 2 ? black : white), body: { move } }));
  }
  assert.ok((await ok(POST("/games/{id}/claim", white))).status === "draw");
  assert.match(await ok(GET("/games/{id}/pgn", { ...watcher, parseAs: "text" })), /1\. Nf3 Nf6/);
  const params = { path: { ...watcher.params.path, ply: 1 } };
  assert.ok((await ok(GET("/games/{id}/positions/{ply}", { params }))).turn === "black");
}

async function offers() {
  const { watcher, white, black } = await newGame();
  /**
   * @param {typeof white} seat
   * @param {"draw" | "undo"} offer
   */
  const about = (seat, offer) => ({ ...seat, params: { path: { ...seat.params.path, offer } } });
  await ok(POST("/games/{id}/moves", { ...white, body: { move: "e4" } }));
  await ok(POST("/games/{id}/offers/{offer}", about(white, "draw")));
  assert.ok(!(await ok(POST("/games/{id}/offers/{offer}/decline", about(black, "draw")))).over);
  await ok(POST("/games/{id}/offers/{offer}", about(white, "undo")));
  await ok(POST("/games/{id}/offers/{offer}/withdraw", about(white, "undo")));
  await ok(POST("/games/{id}/offers/{offer}", about(white, "undo")));
  const undone = await ok(POST("/games/{id}/offers/{offer}/accept", about(black, "undo")));
  assert.deepEqual(undone.moves, []);
  assert.ok((await ok(POST("/games/{id}/resign", white))).winner === "black");
  assert.ok((await ok(GET("/games/{id}", watcher))).status === "resigned");
}

async function invitation() {
  const { watcher, black } = await newGame();
  const body = await ok(POST("/games/{id}/invitations", black));
  assert.ok((await ok(POST("/games/{id}/join", { ...watcher, body }))).seat === "black");
  assert.ok((await ok(GET("/games/{id}/seat", black))).seat === "black");
  assert.ok((await ok(POST("/games/{id}/cancel", black))).cancelled_by === "black");
}

async function arbiter() {
  const [first, second] = [(await newGame()).watcher, (await newGame()).watcher];
  const params = { path: { ...first.params.path, seat: /** @type {const} */ ("white") } };
  assert.ok((await ok(POST("/games/{id}/tokens/{seat}", { params }))).token);
  const body = { result: "0-1", note: "White left." };
  assert.ok((await ok(POST("/games/{id}/adjudicate", { ...first, body }))).winner === "black");
  assert.ok((await ok(POST("/games/{id}/abort", second))).status === "aborted");
  assert.equal((await DELETE("/games/{id}", second)).response.status, 204);
}

async function operations() {
  assert.notEqual((await ok(GET("/engines"))).engines.length, 0);
  assert.ok((await ok(GET("/key"))).admin);
  assert.ok((await ok(GET("/healthz"))).status === "ok");
  assert.ok((await ok(GET("/readyz"))).status === "ok");
  assert.match(await ok(GET("/metrics", { parseAs: "text" })), /checkmate_verdicts_total/);
}

const areas = [detector, analysis, archives, repetition, offers, invitation, arbiter, operations];
for (const calls of areas) await calls();
