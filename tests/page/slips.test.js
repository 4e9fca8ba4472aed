/** No game is lost to a slip of the finger, or to something that arrives under it. */

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  clipboard,
  delay,
  eventually,
  holds,
  idOf,
  invitation,
  lit,
  middleOf,
  moves,
  paste,
  phone,
  play,
  press,
  shows,
  square,
  startGame,
  tab,
  tap,
  tapAt,
  useBrowser,
} from "./harness.js";

const { server, open, friends, oneScreen } = useBrowser({ isPatient: true });

const stored = (page) => server.json(`games/${idOf(page)}`);

/** Where the page is scrolled to, and where its board and each of its buttons are. */
const layout = (page) =>
  page.evaluate(() => {
    const fixed = "#game-board, #actions > :not([hidden]), .steps > *, #typed-move, .links > *";
    const boxes = [...document.querySelectorAll(`#game :is(${fixed})`)].map((part) =>
      part.getBoundingClientRect(),
    );
    return [scrollY, ...boxes.map(({ x, y }) => [x, y])];
  });

test("an offer moves nothing, and each kind has its own Accept", async () => {
  const [white, black] = await friends({ clock: "600+5" }, phone(390, 720));
  await play(white, "e2e4");
  await white.evaluate(() => scrollTo(0, 200));
  const before = await layout(white);
  await play(black, "e7e5");
  await tapAt(white, await middleOf(square(white, "d2").and(white.locator(".movable"))));
  await press(black, "Undo");
  const accept = await middleOf(white.locator(".offer.undo .yes"));
  await press(black, "Draw");
  await white.locator(".offer.draw").waitFor();
  assert.deepEqual(await layout(white), before);
  assert.deepEqual(await lit(white, "selected"), ["d2"]);

  await white.waitForFunction(() =>
    document.getAnimations().every((one) => one.animationName !== "arriving"),
  );
  assert.deepEqual(await middleOf(white.locator(".offer.undo .yes")), accept);
  await tapAt(white, accept);
  await eventually(() => moves(white), ["e4"]);
  assert.equal((await stored(white)).over, false);
});

test("a button that has just appeared ignores a press", async () => {
  const page = await oneScreen({}, phone(820, 1180));
  for (const move of ["e2e4", "e7e5"]) await play(page, move);
  // It is read in the frame in which it appears, however slow the machine is.
  const appearing = page.evaluate(
    () =>
      new Promise((resolve) => {
        new MutationObserver((_, observer) => {
          observer.disconnect();
          const { x, y } = document.querySelector(".offer .yes").getBoundingClientRect();
          resolve(document.elementFromPoint(x + 10, y + 10).tagName);
        }).observe(document.querySelector("#offers"), { childList: true });
      }),
  );
  await button(page, "Draw").click({ trial: true });
  const draw = await middleOf(button(page, "Draw"));
  await tapAt(page, draw);
  assert.equal(await appearing, "DIV");
  await button(page, "Accept").click({ trial: true });
  await tapAt(page, draw);
  await press(page, "Decline");
  await shows(page, "#offers", "");
  assert.equal((await stored(page)).over, false);
});

test("a double tap on the last row does not choose the promotion", async () => {
  const page = await oneScreen({ fen: "8/8/8/8/8/k7/4p3/7K b" }, phone(412, 880));
  await page.evaluate(() => document.documentElement.style.setProperty("--arriving", "60s"));
  await tap(square(page, "e2"));
  const e1 = await middleOf(square(page, "e1"));
  await tapAt(page, e1);
  await tapAt(page, await middleOf(button(page, "Bishop")));
  assert.ok(await page.locator("#promotion").isVisible());
  await page.evaluate(() => document.documentElement.style.removeProperty("--arriving"));
  await press(page, "Queen");
  await holds(page, "e1", "black queen");
});

test("a press that slips selects, and Escape or the right button gives up a drag", async () => {
  const page = await oneScreen();
  const [e2, e4] = [await middleOf(square(page, "e2")), await middleOf(square(page, "e4"))];
  const carry = async ({ x, y }, slip = () => {}) => {
    await page.mouse.move(e2.x, e2.y);
    await page.mouse.down();
    await page.mouse.move(x, y, { steps: 3 });
    await slip();
    await page.mouse.up();
  };
  await carry({ x: e2.x + 7, y: e2.y + 7 });
  assert.deepEqual(await lit(page, "selected"), ["e2"]);
  const rightButton = () =>
    page.mouse.down({ button: "right" }).then(() => page.mouse.up({ button: "right" }));
  for (const slip of [() => page.keyboard.press("Escape"), rightButton]) {
    await carry(e4, slip);
    assert.deepEqual(await lit(page, "selected"), []);
    await holds(page, "e2", "white pawn");
  }
  await play(page, "d2d4");
  assert.deepEqual(await moves(page), ["d4"]);
});

test("a typed move is refused out of turn and while looking back, and a paste stays in the game", async () => {
  const [white, black] = await friends();
  const type = async (page, text) => {
    await page.getByLabel("Type a move").fill(text);
    await page.keyboard.press("Enter");
  };
  await type(black, "e5");
  await shows(black, "#refusal", /White’s move/);
  await type(white, "e4");
  await play(black, "e7e5");
  await holds(white, "e5", "black pawn");
  await square(white, "a4").click();
  await white.keyboard.press("ArrowLeft");
  await shows(white, "#past", /after 1\. e4/);
  await type(white, "Nf3");
  await shows(white, "#refusal", /earlier position/);

  await paste(black, black.getByLabel("Type a move"), " 1. e4 e5");
  assert.match(await black.getByLabel("Type a move").inputValue(), /1\. e4 e5/);
  await paste(black, square(black, "a4"), "1. e4 e5");
  await shows(black, "#toast", /would take you from your game/);
  assert.equal((await stored(black)).ply, 2);
});

test("an undo names its moves and can be withdrawn, and a draw cannot", async () => {
  const [white, black] = await friends();
  await play(white, "e2e4");
  await play(black, "e7e5");
  await press(white, "Undo");
  await shows(black, "#offers", /take back 1\. e4 e5\./);
  await play(white, "d2d4");
  await shows(black, "#offers", /take back 2\. d4\./);
  await press(white, "Withdraw");
  for (const page of [white, black]) await shows(page, "#offers", "");
  await shows(white, "#news", "");
  await press(white, "Draw");
  await shows(white, "#offers", /^White offers a draw\. Waiting for an answer…$/);
});

test("a game is cancelled until both have moved, and the result shows while one looks back", async () => {
  const [white, black] = await friends();
  await play(white, "e2e4");
  await press(black, "Cancel game");
  await press(black, "Cancel the game");
  await press(white, "Starting position");
  await shows(white, "#past", /starting position/);
  await shows(white, "#game-status", /Game cancelled\s+Black called it off/);
});

test("a watcher who looks back stays there, and a player is called back for their move", async () => {
  const [white, black] = await friends();
  await play(white, "e2e4");
  const watcher = await open(`#/play/${idOf(white)}?seat=white`);
  for (const page of [white, watcher]) {
    await press(page, "Starting position");
    await holds(page, "e2", "white pawn");
  }
  await play(black, "e7e5");
  await holds(white, "e5", "black pawn");
  await eventually(() => moves(watcher), ["e4", "e5"]);
  await holds(watcher, "e2", "white pawn");
  await shows(watcher, "#refusal", "");
});

test("the seat is the token's, whatever the address says", async () => {
  const { game, tokens } = await server.json("games", {});
  const page = await open(`#/play/${game.id}?seat=white&token=${tokens.black}`);
  await shows(page, "#game-status", /You play Black/);
  assert.equal(page.url(), `${server.url}#/play/${game.id}`);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await shows(other, "#game-status", /You play Black/);
});

test("a browser that cannot save a seat says so, and keeps it over a reload", async () => {
  const page = await open();
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await page.reload();
  await startGame(page, "The engine");
  await page.reload();
  await shows(page, "#remarks", /cannot save your seat/);
  await play(page, "e2e4");
  await press(page, "Copy my link");
  await shows(await open(await clipboard(page)), "#game-status", /You play White/);
});

test("a creator who tries the invitation is back in their own seat once the friend has moved", async () => {
  const host = await open();
  await startGame(host, "A friend", { colour: "white" });
  const link = await invitation(host);
  await play(host, "e2e4");
  await host.goto(link);
  await shows(host, "#game-status", /You play Black/);
  await play(await open(link), "e7e5");
  await shows(host, "#game-status", /You play White/);
  await shows(host, "#news", /Your guest has moved/);

  await host.goto(link);
  await press(host, "Back to White");
  await play(host, "g1f3");
});

test("a move goes on past an offer when its player has left the view, or says that it failed", async () => {
  const [white, black] = await friends();
  const leaveWhile = async (move) => {
    const release = await delay(white, "**/moves*");
    await white.getByLabel("Type a move").fill(move);
    await white.keyboard.press("Enter");
    await tab(white, "Statistics");
    return release;
  };
  await play(white, "e2e4");
  await play(black, "e7e5");
  await eventually(() => moves(white), ["e4", "e5"]);
  const release = await leaveWhile("Nf3");
  await press(black, "Draw");
  await eventually(async () => (await stored(black)).offers.draw, "black");
  release();
  await play(black, "b8c6");

  await white.goBack();
  await eventually(() => moves(white), ["e4", "e5", "Nf3", "Nc6"]);
  (await leaveWhile("Ke3"))();
  await shows(white, "#toast", /Your move did not get through/);
});

test("a finger that slips on the square that a piece goes to still plays the move", async () => {
  const page = await oneScreen({}, phone(390, 720));
  await tap(square(page, "e2"));
  const { x, y } = await middleOf(square(page, "e4").and(page.locator(".target")));
  for (const [type, slip] of Object.entries({ pointerdown: -9, pointerup: 9 })) {
    const at = { pointerType: "touch", clientX: x + slip, clientY: y };
    await square(page, "e4").dispatchEvent(type, at);
  }
  await eventually(() => moves(page), ["e4"]);
});
