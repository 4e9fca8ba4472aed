import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import {
  drag,
  holds,
  play,
  press,
  Server,
  shows,
  square,
  startGame,
  useBrowser,
} from "./harness.js";

const { open } = useBrowser();

test("a game goes on after a reload, and after the server is killed in mid-move", async (t) => {
  const folder = await mkdtemp(join(tmpdir(), "checkmate-page-"));
  const store = ["--store", `sqlite://${join(folder, "games.db")}`];
  const server = new Server();
  t.after(() => server.kill().then(() => rm(folder, { recursive: true })));
  await server.start(...store);

  const white = await open(server.url);
  await startGame(white, "A friend");
  const black = await open(await white.locator("#invitation-link").inputValue());
  await play(white, "e2e4");
  await black.reload();
  await play(black, "e7e5");
  await shows(white, "#standing h2", "Your move");

  await server.kill();
  await shows(black, "#offline", /Trying again/);
  await drag(white, square(white, "g1"), square(white, "f3"));
  await server.start(...store);
  await holds(black, "f3", "white knight");
  await play(black, "b8c6");
  await holds(white, "c6", "black knight");
  await shows(black, "#offline", "");
});

test("each view says so when the server is away, and recovers", async (t) => {
  const server = new Server();
  t.after(() => server.kill());
  await server.start();
  const [judge, charts, game] = [
    await open(server.url),
    await open(`${server.url}#/statistics`),
    await open(server.url),
  ];
  await startGame(game, "The engine");

  await server.kill();
  await press(judge, "Judge");
  await shows(judge, "#verdict", /did not answer/);
  await shows(charts, "#statistics-fault", /out of date/);

  await server.start();
  await press(judge, "Judge");
  await shows(charts, "#total-mates", "1");
  await shows(charts, "#statistics-fault", "");
  await game.getByRole("heading", { name: "No such game" }).waitFor();
});
