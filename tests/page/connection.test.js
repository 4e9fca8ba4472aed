/** What the page shows while the server is dead, hung or overtaken. */

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  delay,
  drag,
  eventually,
  holds,
  idOf,
  isPainted,
  marks,
  moves,
  play,
  press,
  Server,
  shows,
  square,
  startGame,
  useBrowser,
} from "./harness.js";

const { server, open, friends, oneScreen } = useBrowser();

test("pieces and icons are painted while the server is dead, and are never fetched", async (t) => {
  const mortal = new Server();
  t.after(() => mortal.kill());
  const page = await open((await mortal.start()).url);
  assert.ok(await isPainted(square(page, "f7")));
  assert.ok(!(await isPainted(square(page, "a4"))));
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));

  await mortal.kill();
  await drag(page, square(page, "f7"), square(page, "a4"));
  await press(page, "Flip the board");
  for (const name of ["a4", "e8", "a1"]) assert.ok(await isPainted(square(page, name)), name);
  assert.ok(await isPainted(page.getByRole("button", { name: "Erase pieces" }).first()));
  assert.doesNotMatch(asked.join(), /pieces|icons/);
});

test("a move that a hung server has not confirmed does not look played", async () => {
  const page = await oneScreen({ clock: "600+5" });
  await play(page, "e2e4");
  await play(page, "e7e5");
  server.hang();
  await drag(page, square(page, "g1"), square(page, "f3"));
  await shows(page, "#news", /has not confirmed your move/);
  await holds(page, "g1", "white knight");
  assert.deepEqual(await marks(page, "waiting"), ["g1f3"]);
  await shows(page, "#refusal", /did not answer/);
  assert.deepEqual(await marks(page, "waiting"), []);

  server.resume();
  // Whether the server still reads the abandoned request is its own affair.
  const id = idOf(page);
  const stored = async () => (await server.json(`games/${id}`)).moves.length;
  await eventually(async () => (await stored()) === (await moves(page)).length, true);
});

test("a late move is played once when the server wakes", async () => {
  const page = await oneScreen();
  server.hang();
  await page.getByLabel("Type a move").fill("e4");
  await press(page, "Move");
  await shows(page, "#news", /has not confirmed your move/);
  server.resume();
  await eventually(() => moves(page), ["e4"]);
  await shows(page, "#news", "");
  await shows(page, "#refusal", "");
});

test("the page says that it is waiting for a hung server's verdict", async () => {
  const page = await open();
  server.hang();
  await press(page, "Judge");
  await shows(page, "#offline", "Waiting for the server…");
  server.resume();
  await shows(page, "#verdict h2", "Checkmate");
  await shows(page, "#offline", "");
});

test("a move that an offer crosses is played, but not one whose position has gone", async () => {
  const [white, black] = await friends();
  await play(white, "e2e4");
  await play(black, "e7e5");
  await shows(white, "#game-status h2", "Your move");
  let release = await delay(white, "**/moves");
  await drag(white, square(white, "g1"), square(white, "f3"));
  await press(black, "Draw");
  await shows(white, "#offers", /offers a draw/);
  release();
  await eventually(() => moves(black), ["e4", "e5", "Nf3"]);
  await shows(white, "#refusal", "");

  await press(black, "Undo");
  await shows(white, "#offers", /take back 1… e5 2\. Nf3/);
  release = await delay(black, "**/moves");
  await drag(black, square(black, "b8"), square(black, "c6"));
  await press(white, "Accept");
  await eventually(() => moves(black), ["e4"]);
  release();
  await shows(black, "#refusal", /changed just then/);
  assert.deepEqual(await moves(white), ["e4"]);
});

test("an action is answered with its last move alone", async () => {
  const page = await open();
  // With the socket silent and no second reading, only the answers can bring the moves.
  await page.routeWebSocket(/socket/, () => {});
  await page.reload();
  await startGame(page, "Two at this screen");
  await page.route("**/games/*", (route) => route.abort());
  const answered = [];
  page.on("response", (response) => response.url().endsWith("/moves") && answered.push(response));
  for (const move of ["e2e4", "e7e5", "g1f3"]) await play(page, move);
  assert.deepEqual(await moves(page), ["e4", "e5", "Nf3"]);
  await eventually(() => answered.length, 3);
  assert.equal(answered[2].headers()["preference-applied"], "return=minimal");
});

test("a state from the stream counts at any time, even with a lower version", async () => {
  const page = await open();
  const heard = [];
  let socket;
  await page.routeWebSocket(/socket/, (route) => {
    socket = route;
    route.connectToServer().onMessage((message) => {
      if (!message.includes("heartbeat")) heard.push(message);
      route.send(message);
    });
  });
  await page.reload();
  await startGame(page, "Two at this screen");
  await eventually(() => heard.length, 1);
  await play(page, "e2e4");
  await eventually(() => heard.length, 2);
  await page.route("**/games/*", (route) => route.abort());
  socket.send(heard[0]);
  await holds(page, "e2", "white pawn");
  socket.send(heard[1]);
  await holds(page, "e4", "white pawn");
});

test("a result that is being worked out is announced, until the ruling comes", async () => {
  const { game, tokens } = await server.json("games", {});
  const page = await open();
  // How long a real ruling takes depends on the machine, so the stream's state is given the mark.
  await page.routeWebSocket(/socket/, (route) => {
    route.connectToServer().onMessage((text) => {
      const message = JSON.parse(text);
      if (message.game) message.game.result_pending = true;
      route.send(JSON.stringify(message));
    });
  });
  await page.reload();
  await page.goto(`${server.url}#/play/${game.id}?seat=white&token=${tokens.white}`);
  await shows(page, "#game-status h2", "Working out the result…");
  assert.equal(
    await page.locator("#game .movable, #actions button:not([aria-disabled])").count(),
    0,
  );
  await page.route("**/games/*", (route) => route.abort());
  await server.json(`games/${game.id}/resign`, {}, tokens.black);
  await shows(page, "#game-status h2", "White wins");
});

test("a socket that goes silent is noticed, told of and replaced", async () => {
  const { game, tokens } = await server.json("games", {});
  const page = await open();
  const sockets = [];
  await page.routeWebSocket(/socket/, (route) => {
    const socket = { isSilent: sockets.length > 0 };
    sockets.push(socket);
    route.connectToServer().onMessage((message) => socket.isSilent || route.send(message));
  });
  await page.reload();
  await page.goto(`${server.url}#/play/${game.id}?token=${tokens.black}`);
  await server.json(`games/${game.id}/moves`, { move: "e4" }, tokens.white);
  await play(page, "e7e5");
  sockets[0].isSilent = true;
  await shows(page, "#offline", /gone silent/);
  await server.json(`games/${game.id}/moves`, { move: "Nf3" }, tokens.white);
  await holds(page, "f3", "white knight");
  await eventually(() => sockets.length, 2);
  sockets[1].isSilent = false;
  await shows(page, "#toast", /has been replaced/);
  await shows(page, "#offline", "");
});

test("after an outage the page says that a move did not get through", async () => {
  const page = await oneScreen({ clock: "600+5" });
  for (const move of ["e2e4", "e7e5"]) await play(page, move);
  let isDown = true;
  await page.route("**/games/**", (route) => (isDown ? route.abort() : route.continue()));
  await drag(page, square(page, "g1"), square(page, "f3"));
  await shows(page, "#refusal", /If that did get through/);
  isDown = false;
  await shows(page, "#refusal", /did not get through, and your clock is running/);
  await play(page, "g1f3");
});

test("a resignation that crosses a move still resigns", async () => {
  const [white, black] = await friends();
  await play(white, "e2e4");
  await play(black, "e7e5");
  const release = await delay(black, "**/resign");
  await press(black, "Resign");
  await black.locator("#confirm").click();
  await play(white, "g1f3");
  release();
  await shows(white, "#game-status", /Black resigned/);
});
