/** Whether a game has what was typed into the search box, however that was spelled. */

/** Letters that have no accent to take off, as a keyboard without them has them typed. */
const PLAIN = new Map(
  Object.entries({
    ł: "l",
    ø: "o",
    đ: "d",
    ð: "d",
    ħ: "h",
    ı: "i",
    ß: "ss",
    æ: "ae",
    œ: "oe",
    þ: "th",
    "⁄": "/",
    "’": "'",
  }),
);
const RESULT = /(?<![\w.-])(1-0|0-1|1\/2-1\/2)(?![\w.-])/;
const ROUND = /\bround\s*(\d[\d.]*)/;

/** @type {(text: string) => string} the marks of other scripts stay, since they make other letters */
const folded = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/([\p{Script=Latin}\p{Script=Greek}])\p{M}+/gu, "$1")
    .normalize("NFC")
    .replace(/\p{Dash}/gu, "-")
    .replace(/[^ -~]/g, (letter) => PLAIN.get(letter) ?? letter);

/**
 * @param {string} search
 * @returns {(tags: Record<string, string>, result?: string, names?: string[]) => boolean}
 */
export function matcher(search) {
  const typed = folded(search).replace(
    /(1-0|0-1|1\/2-1\/2)|(\d) - (\d)/,
    (_, whole, one, other) => whole ?? `${one}-${other}`,
  );
  // Their digits would be found in any date, so these are held against their own tags.
  const [result, round] = [RESULT.exec(typed)?.[1], ROUND.exec(typed)?.[1]];
  const rest = typed.replace(RESULT, " ").replace(ROUND, " ");
  const words = rest.split(/[\s,-]+/).filter((word) => !/^(vs?\.?|versus|·)?$/.test(word));
  return (tags, played = tags.Result, names = []) => {
    if (result && result !== played) return false;
    if (round && !`${tags.Round}.`.startsWith(`${round.replace(/\.$/, "")}.`)) return false;
    const text = words.length > 0 ? folded([...Object.values(tags), ...names].join(" ")) : "";
    return words.every((word) => text.includes(word));
  };
}
