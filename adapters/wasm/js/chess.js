import { guarded, PgnError } from "./errors.js";
import { ChessGame } from "./game.js";
import { read_pgn } from "./generated/rules.js";
import { SEVEN_TAG_ROSTER } from "./names.js";
import { writePgn } from "./pgn.js";
import { open, stateOf } from "./state.js";

/**
 * @param {string} fen
 * @returns {{ok: boolean, error?: string}}
 */
export function validateFen(fen, { variant = "standard" } = {}) {
  try {
    open(variant, String(fen), false).free();
    return { ok: true };
  } catch (error) {
    return { ok: false, error: /** @type {Error} */ (error).message };
  }
}

/** @param {string} thrown */
function badGame(thrown) {
  const [message, fen = null, ply = null] = JSON.parse(thrown);
  return new PgnError(message, fen, ply);
}

/** A game with its tags and comments, and the methods of chess.js. The garbage collector frees it. */
export class Chess extends ChessGame {
  pgn({ newline = "\n", maxWidth = 0 } = {}) {
    const fens = this.#fens();
    const commentAt = (/** @type {number} */ ply) => stateOf(this).comments.get(fens[ply] ?? "");
    return writePgn(this.getHeaders(), this.history({ verbose: true }), commentAt, {
      newline,
      maxWidth,
    });
  }

  /**
   * Loads the main line of the text's first game, in the variant that it names.
   * @param {string} pgn
   * @param {{strict?: boolean, newlineChar?: string}} options `newlineChar` is a pattern.
   */
  loadPgn(pgn, { newlineChar } = {}) {
    const text = newlineChar ? pgn.replace(new RegExp(newlineChar, "g"), "\n") : String(pgn);
    /** @type {[string, string, [string, string][], string, [string, string[]][]]} */
    const [variant, fen, tags, result, plies] = JSON.parse(guarded(() => read_pgn(text), badGame));
    stateOf(this).replace(open(variant, fen, false), false);
    for (const [name, value] of tags) stateOf(this).headers.set(name, value);
    stateOf(this).headers.set("Result", result);
    for (const [san, comments] of plies) {
      if (san) this.move(san);
      if (comments.length > 0) this.setComment(comments.join(" "));
    }
  }

  getHeaders() {
    return Object.fromEntries(stateOf(this).headers);
  }

  /**
   * @param {string} key
   * @param {string} value
   */
  setHeader(key, value) {
    if (value === undefined || value === null) this.removeHeader(key);
    else stateOf(this).headers.set(String(key), String(value));
    return this.getHeaders();
  }

  /** @param {string} key */
  removeHeader(key) {
    if (!Object.hasOwn(SEVEN_TAG_ROSTER, key)) return stateOf(this).headers.delete(key);
    stateOf(this).headers.set(key, SEVEN_TAG_ROSTER[key] ?? "");
    return true;
  }

  /** @param {string[]} pairs Names and values, in turn. */
  header(...pairs) {
    for (let at = 0; at + 1 < pairs.length; at += 2)
      this.setHeader(pairs[at] ?? "", pairs[at + 1] ?? "");
    return this.getHeaders();
  }

  #fens() {
    return [...stateOf(this).played.map(([, before]) => before), stateOf(this).fen];
  }

  getComment() {
    return stateOf(this).comments.get(stateOf(this).fen);
  }

  /** @param {string} comment Its braces become brackets, since PGN has no escape for them. */
  setComment(comment) {
    const { comments, fen } = stateOf(this);
    comments.set(fen, comment.replaceAll("{", "[").replaceAll("}", "]"));
  }

  removeComment() {
    const comment = this.getComment();
    stateOf(this).comments.delete(stateOf(this).fen);
    return comment;
  }

  getComments() {
    return this.#fens().flatMap((fen) => {
      const comment = stateOf(this).comments.get(fen);
      return comment === undefined ? [] : [{ fen, comment }];
    });
  }

  removeComments() {
    const comments = this.getComments();
    stateOf(this).comments.clear();
    return comments;
  }

  deleteComment() {
    return this.removeComment();
  }

  deleteComments() {
    return this.removeComments();
  }
}
