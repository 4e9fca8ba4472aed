/** Starts the real binary and a real Chromium for a file of tests, and drives the boards. */

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:net";
import { delimiter, join } from "node:path";
import { after, afterEach, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const PATIENCE_MS = 60_000;
const BINARY =
  process.env.CHECKMATE ??
  fileURLToPath(new URL("../../target/release/checkmate", import.meta.url));

export const WIDE = { viewport: { width: 1280, height: 800 } };
/** What a phone's browser leaves to the page. */
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const LANDSCAPE = { ...PHONE, viewport: { width: 667, height: 330 } };

export class Server {
  /** Starts on a free port, or after `kill` on the same one again. */
  async start(...options) {
    this.port ??= await freePort();
    this.url = `http://127.0.0.1:${this.port}/`;
    const environment = Object.entries(process.env).filter(
      ([name]) => !name.startsWith("CHECKMATE_"),
    );
    this.process = spawn(BINARY, ["serve", "--listen", `127.0.0.1:${this.port}`, ...options], {
      env: { ...Object.fromEntries(environment), CHECKMATE_STORE: "memory" },
      stdio: ["ignore", "ignore", "pipe"],
    });
    let log = "";
    this.process.stderr.on("data", (text) => {
      log += text;
    });
    await once(this.process, "spawn");
    const ready = () =>
      fetch(`${this.url}readyz`).then(
        (response) => response.ok,
        () => false,
      );
    await eventually(async () => this.process.exitCode !== null || (await ready()), true);
    assert.equal(this.process.exitCode, null, `the server stopped: ${log}`);
    return this;
  }

  async kill() {
    if (this.process?.kill("SIGKILL")) await once(this.process, "exit");
  }

  /** Keeps its connections, and answers nothing until `resume`. */
  hang() {
    this.process.kill("SIGSTOP");
  }

  resume() {
    this.process.kill("SIGCONT");
  }

  async json(path, body, token) {
    const headers = token ? { Authorization: `Bearer ${token}` } : {};
    const response = await fetch(
      this.url + path,
      body && { method: "POST", headers, body: JSON.stringify(body) },
    );
    return response.json();
  }
}

async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

export function launchChromium() {
  // The headless shell is first, as it opens a window in a fraction of the time.
  const names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
  const folders = process.env.PATH.split(delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? paths.find((path) => existsSync(path));
  assert.ok(executablePath, "Chromium is not on PATH; install it, or name it in $CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * Gives the calling file a server, and `open` for a window that shares nothing with the others.
 * A test fails if its page throws, breaks the security policy or asks anything of another host.
 */
export function useBrowser() {
  const server = new Server();
  const faults = [];
  let browser;
  before(async () => {
    browser = await launchChromium();
    await server.start();
  });
  after(() => Promise.all([browser?.close(), server.kill()]));
  afterEach(async () => {
    server.resume();
    await Promise.all(browser.contexts().map((context) => context.close()));
    assert.deepEqual(faults.splice(0), []);
  });

  async function open(address = "", options = WIDE) {
    const url = new URL(address, server.url);
    const context = await browser.newContext({
      permissions: ["clipboard-read", "clipboard-write"],
      ...options,
    });
    context.setDefaultTimeout(PATIENCE_MS);
    context.on("weberror", (fault) => faults.push(fault.error().stack));
    context.on("console", (message) => {
      if (/Content.Security.Policy|Trusted/i.test(message.text())) faults.push(message.text());
    });
    context.on("request", (request) => {
      if (new URL(request.url()).origin !== url.origin) faults.push(`asked for ${request.url()}`);
    });
    const page = await context.newPage();
    await page.goto(url.href);
    await page.locator("section:visible").waitFor();
    return page;
  }

  const judge = (fen, options) => open(`#/judge?fen=${encodeURIComponent(fen)}`, options);

  /** White's window and Black's. */
  async function friends(fields, options) {
    const white = await open("", options);
    await startGame(white, "A friend", fields);
    return [white, await open(await invitation(white), options)];
  }

  async function oneScreen(fields, options) {
    const page = await open("", options);
    await startGame(page, "Two at this screen", fields);
    return page;
  }
  return { server, open, judge, friends, oneScreen };
}

/** Waits until `read` gives the expected value, or text that matches it. */
export async function eventually(read, expected) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const value = await read();
    try {
      return expected instanceof RegExp
        ? assert.match(value, expected)
        : assert.deepEqual(value, expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(50);
    }
  }
}

export const shows = (page, selector, expected) =>
  eventually(() => page.locator(selector).innerText(), expected);

export const square = (page, name) => page.locator(`section:visible [data-square="${name}"]`);

export const holds = (page, name, piece) =>
  eventually(() => square(page, name).getAttribute("data-piece"), piece);

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

export const tab = (page, name) => page.getByRole("link", { name, exact: true }).click();

export const choose = (page, name) => page.getByRole("radio", { name, exact: true }).check();

export const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

export const invitation = (page, seat) =>
  page
    .locator(`#invitation ${seat ? `[data-seat="${seat}"]` : ""} input[value*="code="]`)
    .inputValue();

export const fenOf = (page) => page.locator("#source").inputValue();

export const moves = (page) => page.locator("#moves button").allInnerTexts();

/** An entry of a board document. */
export const piece = (color, type, column, row) => ({ type, position: { row, column }, color });

export async function paste(page, target, text) {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await target.focus();
  await page.keyboard.press("ControlOrMeta+v");
}

/** Whether the pictures inside an element put any pixels on the screen. */
export async function isPainted(element) {
  const shot = async (visibility) => {
    await element.locator("svg").evaluateAll((all, value) => {
      for (const picture of all) picture.style.visibility = value;
    }, visibility);
    return element.screenshot({ animations: "disabled" });
  };
  return !(await shot("hidden")).equals(await shot(""));
}

/** Holds the page's first request to `path` on its way, until the returned function is called. */
export async function delay(page, path) {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route(path, (route) => released.then(() => route.continue()), { times: 1 });
  return release;
}

/** The squares that have a highlight, such as `target`. */
export const lit = (page, highlight) =>
  page
    .locator(`section:visible .square.${highlight}`)
    .evaluateAll((cells) => cells.map((cell) => cell.dataset.square).sort());

/** The marks of one kind: `f7e8` for an arrow, `e7` for a cross. */
export const marks = (page, kind) =>
  page
    .locator(`section:visible .marks .${kind}`)
    .evaluateAll((all) => all.map(({ dataset }) => dataset.from + dataset.to).sort());

export async function drag(page, from, to) {
  await from.hover();
  await page.mouse.down();
  const { x, y, width, height } = await to.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2, { steps: 3 });
  await page.mouse.up();
}

/** Plays a move by two clicks, once the piece may move, and waits until the list has it. */
export async function play(page, uci) {
  await square(page, uci.slice(0, 2)).and(page.locator(".movable")).waitFor();
  const played = await page.locator("#moves button").count();
  await square(page, uci.slice(0, 2)).click();
  await square(page, uci.slice(2, 4)).click();
  await page.locator("#moves button").nth(played).waitFor();
}

/** Fills in the new-game form and starts the game. */
export async function startGame(page, opponent, fields = {}) {
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await page.getByRole("radio", { name: opponent }).check();
  for (const [name, value] of Object.entries(fields)) {
    const field = page.locator(`#new-game [name="${name}"]`);
    if (name === "colour") await field.and(page.locator(`[value="${value}"]`)).check();
    else if (await field.evaluate((element) => element.matches("select")))
      await field.selectOption(value);
    else await field.fill(value);
  }
  await press(page, "Start the game");
  await page.locator("#game").waitFor();
}
