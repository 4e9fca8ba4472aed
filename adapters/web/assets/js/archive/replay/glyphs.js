/** What each numeric annotation glyph of PGN means: a symbol where players have one, and else words. */

/** These belong to the move, and are written with no space. */
const OF_MOVES = ["", "!", "?", "!!", "??", "!?", "?!"];

/** @type {Record<number, string>} */
const SYMBOLS = {
  ...{
    7: "□",
    8: "□",
    9: "(the worst move)",
    10: "=",
    11: "=",
    12: "=",
    13: "∞",
    14: "+/=",
    15: "=/+",
  },
  ...{ 16: "±", 17: "∓", 18: "+−", 19: "−+", 20: "+−", 21: "−+", 22: "zugzwang", 23: "zugzwang" },
  ...{ 36: "↑", 37: "↑", 40: "→", 41: "→", 44: "=∞", 45: "=∞", 132: "⇆", 133: "⇆", 146: "N" },
};

/** Programs write these after a move, and books before it. @type {Record<number, string>} */
const INTRODUCTIONS = {
  140: "with the idea",
  141: "aimed against",
  142: "better is",
  143: "worse is",
  144: "just as good is",
  145: "editor’s note:",
};

const AMOUNTS = ["a slight", "a moderate", "a decisive"];
const GRADES = ["very poor", "poor", "good", "very good"];
/** @type {(kinds: string[], ...topics: string[]) => string[]} */
const each = (kinds, ...topics) =>
  topics.flatMap((topic) => kinds.map((kind) => `${kind} ${topic}`));

/** What a side has, from $24 on. White has the even number, and Black the next. */
const POSSESSIONS = [
  ...each(AMOUNTS, "advantage in space", "lead in development"),
  ...["the initiative", "a lasting initiative", "the attack"],
  ...each(["too little", "enough", "more than enough"], "compensation"),
  ...each(AMOUNTS, "edge in the centre", "edge on the kingside", "edge on the queenside"),
  ...each(["a weak", "a safe"], "back rank", "king"),
  ...each(["a badly placed", "a well placed"], "king"),
  ...each(["a very weak", "a weak", "a strong", "a very strong"], "pawn structure"),
  ...each(["badly placed", "well placed"], "knights", "bishops", "rooks"),
  ...each(["a badly placed", "a well placed"], "queen"),
  ...each(["poor", "good"], "coordination"),
  ...each(
    GRADES.map((grade) => `had a ${grade}`),
    "opening",
    "middlegame",
    "ending",
  ),
  ...each(["slight", "moderate", "decisive"], "counterplay"),
  ...["little time", "very little time"],
];

/**
 * @param {number[]} glyphs
 * @returns {{ before: string, after: string }} one that has no agreed meaning is left out
 */
export function glyphsInWords(glyphs) {
  const sorted = glyphs.toSorted((one, other) => one - other);
  /** @param {number} glyph */
  function after(glyph) {
    const has = POSSESSIONS[Math.floor((glyph - 24) / 2)];
    const words = SYMBOLS[glyph] ?? (has && `(${glyph % 2 ? "Black" : "White"} has ${has})`);
    return OF_MOVES[glyph] ?? (words ? ` ${words}` : "");
  }
  const before = sorted.flatMap((glyph) => INTRODUCTIONS[glyph] ?? []).map((words) => `${words} `);
  return { before: before.join(""), after: sorted.map(after).join("") };
}
