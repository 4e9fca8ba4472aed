/** An open PGN. The server keeps nothing, so each question about it sends it again. */

import * as api from "../api.js";

/** @import { Contents, MoveNode, Puzzle, ReadGame, Source } from "./types.js" */
/** @typedef {{ puzzles: Puzzle[], complete: boolean }} Puzzles */

/** The server's limit. */
export const MAX_BYTES = 2 * 1024 * 1024;

export class Archive {
  /** The FENs of the puzzles that were solved without being shown. @type {Set<string>} */
  solved = new Set();
  /** @type {Map<number, Promise<MoveNode[]>>} */ #nodes = new Map();
  /** @type {Map<number, Promise<Puzzles>>} */ #puzzles = new Map();

  /**
   * @param {Source} source
   * @param {AbortSignal} signal
   * @returns {Promise<Archive>}
   */
  static async read(source, signal) {
    return new Archive(source, await send(source, {}, signal));
  }

  /**
   * @param {Source} source
   * @param {Contents} contents
   */
  constructor(source, { games, warnings }) {
    this.source = source;
    this.entries = games;
    this.warnings = warnings;
  }

  /**
   * @param {number} number from 1
   * @returns {ReadGame | undefined} nothing if there is none, or it could not be read
   */
  game(number) {
    const entry = this.entries.find((game) => game.number === number);
    return entry && !("problem" in entry) ? entry : undefined;
  }

  /** @type {(number: number) => Promise<MoveNode[]>} */
  nodes = (number) =>
    askOnce(this.#nodes, number, async () => {
      const [game] = (await send(this.source, { game: `${number}` })).games;
      return (game && "nodes" in game && game.nodes) || [];
    });

  /** @type {(maxMoves: number) => Promise<Puzzles>} */
  puzzles = (maxMoves) =>
    askOnce(this.#puzzles, maxMoves, async () => {
      const found = await send(this.source, { puzzles: `${maxMoves}` });
      return { puzzles: found.puzzles ?? [], complete: found.puzzles_complete ?? true };
    });
}

/**
 * @param {Source} source
 * @param {Record<string, string>} query
 * @param {AbortSignal} [signal]
 * @returns {Promise<Contents>}
 */
function send({ bytes, pasted, language, encoding }, query, signal) {
  const reading = { ...(language && { language }), ...(encoding && !pasted && { encoding }) };
  return api.readPgn(bytes, { ...query, ...reading }, signal);
}

/**
 * Keeps an answer, but not a failure.
 * @template Key, Answer
 * @param {Map<Key, Promise<Answer>>} answers
 * @param {Key} key
 * @param {() => Promise<Answer>} ask
 * @returns {Promise<Answer>}
 */
export function askOnce(answers, key, ask) {
  const known = answers.get(key);
  if (known) return known;
  const answer = ask();
  answers.set(key, answer);
  answer.catch(() => answers.delete(key));
  return answer;
}
