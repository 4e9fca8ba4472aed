/** A hosted game's players, result, clock and occasion, in words. */

import { inWords } from "./chess.js";

/** @import { Color, Player, Summary } from "./types.js" */

/**
 * @param {Record<Color, Player>} game
 * @param {Color} color
 * @returns {string}
 */
export function playerName(game, color) {
  const { name, engine } = game[color];
  return name || (engine ? (engine.name ?? `Engine, level ${engine.level}`) : inWords(color));
}

/** @type {(game: Summary, color: Color) => string} */
export const sideAndName = (game, color) =>
  game[color].name ? `${game[color].name} (${inWords(color)})` : inWords(color);

/** @type {(result: string) => string} */
export const resultInWords = (result) =>
  result === "*" ? "Aborted" : result.replaceAll("1/2", "½").replace("-", "–");

/**
 * @param {string | number} time
 * @returns {string} in the visitor's time zone, with the date unless it is today
 */
export function moment(time) {
  const date = new Date(time);
  const today = date.toDateString() === new Date().toDateString();
  const dateStyle = today ? undefined : "medium";
  return date.toLocaleString(undefined, { dateStyle, timeStyle: "short" });
}

/** @type {Record<string, string>} */
const BONUSES = { "+": "", d: " delay", b: " Bronstein" };

/**
 * @param {string | null} control in seconds, whereas players would read `300+2` as minutes
 * @returns {string} such as `5 min + 2 s`, or `40 moves in 90 min, then 30 min`
 */
export function clockInWords(control) {
  /** @param {string} period */
  function periodInWords(period) {
    const [, moves, base, kind = "", bonus] =
      /^(?:(\d+)\/)?([\d.]+)(?:([+db])([\d.]+))?$/.exec(period) ?? [];
    if (!base) return period;
    const quota = moves ? `${moves} ${moves === "1" ? "move" : "moves"} in ` : "";
    const extra = Number(bonus) ? ` + ${timeInWords(Number(bonus))}${BONUSES[kind]}` : "";
    return quota + timeInWords(Number(base)) + extra;
  }
  return control?.split(":").map(periodInWords).join(", then ") ?? "";
}

/** @type {(seconds: number) => string} */
function timeInWords(seconds) {
  if (seconds === 0 || seconds % 60) return `${seconds} s`;
  if (seconds % 86_400 === 0) return seconds === 86_400 ? "1 day" : `${seconds / 86_400} days`;
  return seconds > 7200 && seconds % 3600 === 0 ? `${seconds / 3600} h` : `${seconds / 60} min`;
}

/** @type {(value?: string) => string} */
const known = (value = "") => (["?", "-"].includes(value.trim()) ? "" : value.trim());

/**
 * @param {Summary} game
 * @returns {{ event: string, round: string }} each empty if absent, or PGN's mark for unknown
 */
export function occasionOf({ tags }) {
  return { event: known(tags.Event), round: known(tags.Round) && `Round ${tags.Round}` };
}
