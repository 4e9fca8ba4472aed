/** Starts the real binary and a real browser for a file of tests, and drives the boards. */

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:net";
import { delimiter, join } from "node:path";
import { after, afterEach, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);
const BINARY =
  process.env.CHECKMATE ??
  fileURLToPath(new URL("../../target/release/checkmate", import.meta.url));

export const IS_FIREFOX = process.env.BROWSER_UNDER_TEST === "firefox";

/** The hash of `body {}`, which the driver adds before a screenshot in Firefox, against the page's policy. */
const DRIVERS_STYLE = "YjaKGiklmzC6wjXA513HAMmzus8VE61XCOT+SmwNZWA=";

export const WIDE = { viewport: { width: 1280, height: 800 } };
/** What a phone's browser leaves to the page. */
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const phone = (width, height) => ({ ...PHONE, viewport: { width, height } });
export const LANDSCAPE = phone(667, 330);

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

/** @param {string} variable may name the program, which is otherwise looked for on PATH */
function locate(variable, ...names) {
  const folders = process.env.PATH.split(delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env[variable] ?? paths.find((path) => existsSync(path));
  assert.ok(found, `${names.at(-1)} is not on PATH; install it, or name it in $${variable}`);
  return found;
}

function launch() {
  if (IS_FIREFOX)
    return firefox.launch({
      // The ordinary build, driven by WebDriver BiDi.
      channel: "moz-firefox",
      executablePath: locate("FIREFOX", "firefox-esr", "firefox"),
      firefoxUserPrefs: { "dom.events.testing.asyncClipboard": true },
    });
  // The headless shell is first, as it opens a window in a fraction of the time.
  const names = ["chromium-headless-shell", "google-chrome", "chromium-browser", "chromium"];
  const executablePath = locate("CHROMIUM", ...names);
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * Gives the calling file a server, and `open` for a window that shares nothing with the others.
 * A test fails if its page throws, breaks the security policy or asks anything of another host.
 * Unless `isPatient`, a control that has just appeared takes a press at once, which halves the time.
 */
export function useBrowser({ isPatient = false } = {}) {
  const server = new Server();
  const faults = [];
  let browser;
  before(async () => {
    browser = await launch();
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
    const permissions = IS_FIREFOX ? [] : ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({ permissions, ...options });
    await context.addInitScript(prepare, isPatient);
    context.setDefaultTimeout(PATIENCE_MS);
    context.on("weberror", (fault) => {
      // Firefox reports a socket that fails as if the page had thrown.
      const { message, stack } = fault.error();
      if (!/ws:\/\//.test(message) && !message.includes(DRIVERS_STYLE)) faults.push(stack);
    });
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

/** Runs in each page before its own scripts. */
function prepare(isPatient) {
  if (!isPatient)
    addEventListener("DOMContentLoaded", () =>
      document.documentElement.style.setProperty("--arriving", "0s"),
    );
  // Firefox tells the driver of no download, so the link is read as the page follows it.
  const { click } = HTMLAnchorElement.prototype;
  HTMLAnchorElement.prototype.click = function () {
    if (this.download) window.saved = { name: this.download, blob: window.lastCopy };
    click.call(this);
  };
  // Nor does it tell of a request that the page gives up.
  const { fetch } = window;
  window.abandoned = [];
  window.fetch = (path, options) =>
    fetch(path, options).catch((error) => {
      if (error.name === "AbortError") window.abandoned.push(path);
      throw error;
    });
  const { createObjectURL } = URL;
  URL.createObjectURL = (blob) => {
    window.lastCopy = blob;
    return createObjectURL(blob);
  };
}

/** The name and text of the file that `action` saves. */
export async function downloaded(page, action) {
  if (!IS_FIREFOX) {
    const [file] = await Promise.all([page.waitForEvent("download"), action()]);
    return { name: file.suggestedFilename(), text: await readFile(await file.path(), "utf8") };
  }
  await page.evaluate(() => delete window.saved);
  await action();
  await eventually(() => page.evaluate(() => "saved" in window), true);
  return page.evaluate(async () => ({ name: saved.name, text: await saved.blob.text() }));
}

/** Waits until the page has given up a request to such a path. */
export const abandons = (page, path) =>
  eventually(() => page.evaluate(() => window.abandoned.join()), path);

/** In Firefox the driver's double click is two single ones, so the second is made by hand. */
export async function doubleClick(target) {
  if (!IS_FIREFOX) return target.dblclick();
  const element = await target.elementHandle();
  await element.click();
  await element.dispatchEvent("click", { detail: 2 });
}

/** In Firefox the driver types a number after the one that is there. */
export async function fill(field, text) {
  await field.evaluate((element) => {
    element.value = "";
  });
  await field.fill(text);
}

/** The driver cannot touch Firefox's screen, so there it is the mouse. */
export const tap = (target) => (IS_FIREFOX ? target.click() : target.tap());

/** A tap on a point of the screen, whatever is there. */
export const tapAt = (page, { x, y }) =>
  IS_FIREFOX ? page.mouse.click(x, y) : page.touchscreen.tap(x, y);

export async function middleOf(target) {
  const { x, y, width, height } = await target.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Drops files, each a name and its text or its bytes, or a number of zero bytes. */
export const drop = (page, ...files) =>
  page.evaluate((all) => {
    const dataTransfer = new DataTransfer();
    for (const [name, content] of all)
      dataTransfer.items.add(
        new File([typeof content === "string" ? content : new Uint8Array(content)], name),
      );
    const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
    document.querySelector("main").dispatchEvent(event);
  }, files);

export const idOf = (page) => page.url().match(/play\/(\w+)/)[1];

export const button = (page, name) => page.getByRole("button", { name, exact: true });

/** Each is wholly on screen, and none covers another. */
export async function onScreen(page, ...selectors) {
  const { width, height } = page.viewportSize();
  const boxes = [];
  for (const selector of selectors) {
    await page.locator(selector).waitFor();
    const box = await page.locator(selector).boundingBox();
    const fits = box.x > -1 && box.y > -1 && box.x + box.width < width + 1;
    assert.ok(fits && box.y + box.height < height + 1, `${selector}: ${JSON.stringify(box)}`);
    const before = (one, other) => one.x + one.width <= other.x || one.y + one.height <= other.y;
    const apart = boxes.every((other) => before(box, other) || before(other, box));
    assert.ok(apart, `${selector} overlaps another`);
    boxes.push(box);
  }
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

export const press = (page, name) => button(page, name).click();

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
    return element.screenshot({ caret: "initial" });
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
    else if (typeof value === "boolean") await field.setChecked(value);
    else await fill(field, value);
  }
  await press(page, "Start the game");
  await page.locator("#game").waitFor();
}
