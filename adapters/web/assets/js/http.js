/** One request to the server, and what can go wrong with it. */

import { problemInWords } from "./wording.js";

export const ANSWER_MS = 15_000;

/** A refusal by the server, or the lack of an answer (status 0). Its message is for people. */
export class Problem extends Error {
  /**
   * @param {number} status
   * @param {import("./types.js").ProblemDocument} document
   */
  constructor(status, document = {}) {
    super(problemInWords(status, document));
    this.status = status;
    this.code = document.code ?? "";
    this.reason = document.reason ?? "";
    this.errors = document.errors ?? [];
    this.document = document;
    /** How long the server wants to be left alone, if this client is over a limit. */
    this.waitMs = status === 429 ? Math.max(document.retry_after ?? 0, 1) * 1000 : 0;
  }

  /** @returns {boolean} whether the same request may fare better later */
  get isPassing() {
    return this.status === 0 || this.status >= 502;
  }

  /** @returns {boolean} whether it was refused for who asked, and not for what was asked */
  get isAboutClient() {
    return [401, 403, 429].includes(this.status);
  }

  /** @returns {boolean} whether it says nothing of what was asked, so that asking again may help */
  get mayRetry() {
    return this.status === 0 || this.status >= 500 || this.isAboutClient;
  }

  /** @returns {string} the words for a request that the page repeats by itself */
  get whileRetrying() {
    return `${this.waitMs ? "The server has had too many requests." : this.message} Trying again…`;
  }
}

/**
 * @param {unknown} error
 * @returns {Problem} anything else is a fault of the page, and is thrown on
 */
export function asProblem(error) {
  if (error instanceof Problem) return error;
  throw error;
}

/**
 * @typedef {object} Options
 * @property {string | object} [body] makes it a POST
 * @property {string} [method]
 * @property {Record<string, string>} [headers]
 * @property {number} [patience] in milliseconds
 * @property {AbortSignal} [signal]
 */

/**
 * @param {string} path
 * @param {string | undefined} key
 * @param {Options} options
 * @returns {Promise<Response | Problem>} a response only if it tells of success
 */
export async function exchange(path, key, options = {}) {
  const { body, method, headers, patience = ANSWER_MS, signal } = options;
  const response = await fetch(path, {
    method: method ?? (body === undefined ? "GET" : "POST"),
    body: body instanceof Blob || typeof body === "string" ? body : JSON.stringify(body),
    headers: { ...headers, ...(key && { "X-API-Key": key }) },
    cache: "no-store",
    signal: AbortSignal.any([AbortSignal.timeout(patience), ...(signal ? [signal] : [])]),
  }).catch(() => undefined);
  if (!response) return new Problem(0);
  if (response.ok) return response;
  return new Problem(response.status, (await response.json().catch(() => undefined)) ?? {});
}
