/** Writes a game in the layout of chess.js. */

/** @import { Move } from "./move.js" */

/**
 * @param {Record<string, string>} headers
 * @param {Move[]} moves
 * @param {(ply: number) => string | undefined} commentAt
 * @param {{newline: string, maxWidth: number}} layout
 */
export function writePgn(headers, moves, commentAt, { newline, maxWidth }) {
  /** @param {number} ply */
  const comment = (ply) => (commentAt(ply) === undefined ? [] : [`{${commentAt(ply)}}`]);
  /** Each full move stays on one line, unless its comments make it too long. */
  const groups = [comment(0)];
  moves.forEach(({ color, before, san }, ply) => {
    const number = before.slice(before.lastIndexOf(" ") + 1);
    if (color === "w") groups.push([`${number}.`]);
    else if (ply === 0) groups.push([`${number}. ...`]);
    groups.at(-1)?.push(san, ...comment(ply + 1));
  });
  const units = groups
    .filter((words) => words.length > 0 || moves.length === 0)
    .map((words) => words.join(" "));
  const lines = fold([...units, headers.Result ?? "*"], maxWidth || Infinity);
  const tags = Object.entries(headers).map(
    ([name, value]) => `[${name.replace(/\W/g, "_")} "${escaped(value)}"]`,
  );
  return [...tags, ...(moves.length > 0 ? [""] : []), ...lines].join(newline);
}

/**
 * A line end in a value could forge a tag.
 * @param {string} value
 */
function escaped(value) {
  return value.replace(/["\\]/g, "\\$&").replace(/[\p{Cc}\u2028\u2029]/gu, " ");
}

/**
 * @param {string[]} units
 * @param {number} width
 */
function fold(units, width) {
  /** @type {string[]} */
  const lines = [];
  for (const unit of units.flatMap((it) =>
    it.length > width && it.includes("{") ? it.split(" ") : it,
  )) {
    const line = lines.at(-1);
    if (line === undefined || line.length + 1 + unit.length > width) lines.push(unit);
    else lines[lines.length - 1] = `${line} ${unit}`;
  }
  return lines;
}
