import { cp, mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import {
  drag,
  holds,
  invitation,
  play,
  press,
  Server,
  shows,
  square,
  startGame,
  useBrowser,
} from "./harness.js";

const { open } = useBrowser();

/** A server that keeps its games in the folder `live`, and the options that start it again. */
async function durableServer(t) {
  const folder = await mkdtemp(join(tmpdir(), "checkmate-page-"));
  const [live, backup] = [join(folder, "live"), join(folder, "backup")];
  await mkdir(live);
  const store = ["--store", `sqlite://${join(live, "games.db")}`];
  const server = new Server();
  t.after(() => server.kill().then(() => rm(folder, { recursive: true })));
  return { server: await server.start(...store), store, live, backup };
}

test("a game goes on after a reload, and after the server is killed in mid-move", async (t) => {
  const { server, store } = await durableServer(t);
  const white = await open(server.url);
  await startGame(white, "A friend");
  const black = await open(await invitation(white));
  await play(white, "e2e4");
  await black.reload();
  await play(black, "e7e5");
  await shows(white, "#game-status h2", "Your move");

  await server.kill();
  await shows(black, "#offline", /Trying again/);
  await drag(white, square(white, "g1"), square(white, "f3"));
  await server.start(...store);
  await holds(black, "f3", "white knight");
  await play(black, "b8c6");
  await holds(white, "c6", "black knight");
  await shows(black, "#offline", "");
});

test("a game that is restored from a backup goes back on the page, and goes on", async (t) => {
  const { server, store, live, backup } = await durableServer(t);
  const page = await open(server.url);
  await startGame(page, "Two at this screen");
  await play(page, "e2e4");
  await server.kill();
  await cp(live, backup, { recursive: true });
  await server.start(...store);
  await play(page, "e7e5");
  await play(page, "g1f3");

  await server.kill();
  await rm(live, { recursive: true });
  await cp(backup, live, { recursive: true });
  await server.start(...store);
  await holds(page, "e7", "black pawn");
  await play(page, "c7c5");
  await shows(page, "#moves", /^1\s+e4\s+c5$/);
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
