import { guarded } from "./errors.js";
import { ChessGame } from "./game.js";
import { read_pgn } from "./generated/rules.js";
import { SEVEN_TAG_ROSTER } from "./names.js";
import { writePgn } from "./pgn.js";
import { open, STATE } from "./state.js";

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

/** A game with its tags and comments, and the methods of chess.js. The garbage collector frees it. */
export class Chess extends ChessGame {
  pgn({ newline = "\n", maxWidth = 0 } = {}) {
    const fens = this.#fens();
    const commentAt = (/** @type {number} */ ply) => this[STATE].comments.get(fens[ply] ?? "");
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
    const [variant, fen, tags, result, plies] = JSON.parse(guarded(() => read_pgn(text)));
    this[STATE].replace(open(variant, fen, false), false);
    for (const [name, value] of tags) this[STATE].headers.set(name, value);
    this[STATE].headers.set("Result", result);
    for (const [san, comments] of plies) {
      if (san) this.move(san);
      if (comments.length > 0) this.setComment(comments.join(" "));
    }
  }

  getHeaders() {
    return Object.fromEntries(this[STATE].headers);
  }

  /**
   * @param {string} key
   * @param {string} value
   */
  setHeader(key, value) {
    if (value === undefined || value === null) this.removeHeader(key);
    else this[STATE].headers.set(String(key), String(value));
    return this.getHeaders();
  }

  /** @param {string} key */
  removeHeader(key) {
    if (!Object.hasOwn(SEVEN_TAG_ROSTER, key)) return this[STATE].headers.delete(key);
    this[STATE].headers.set(key, SEVEN_TAG_ROSTER[key] ?? "");
    return true;
  }

  /** @param {string[]} pairs Names and values, in turn. */
  header(...pairs) {
    for (let at = 0; at + 1 < pairs.length; at += 2)
      this.setHeader(pairs[at] ?? "", pairs[at + 1] ?? "");
    return this.getHeaders();
  }

  #fens() {
    return [...this[STATE].played.map(([, before]) => before), this[STATE].fen];
  }

  getComment() {
    return this[STATE].comments.get(this[STATE].fen);
  }

  /** @param {string} comment Its braces become brackets, since PGN has no escape for them. */
  setComment(comment) {
    this[STATE].comments.set(this[STATE].fen, comment.replaceAll("{", "[").replaceAll("}", "]"));
  }

  removeComment() {
    const comment = this.getComment();
    this[STATE].comments.delete(this[STATE].fen);
    return comment;
  }

  getComments() {
    return this.#fens().flatMap((fen) => {
      const comment = this[STATE].comments.get(fen);
      return comment === undefined ? [] : [{ fen, comment }];
    });
  }

  removeComments() {
    const comments = this.getComments();
    this[STATE].comments.clear();
    return comments;
  }

  deleteComment() {
    return this.removeComment();
  }

  deleteComments() {
    return this.removeComments();
  }
}
