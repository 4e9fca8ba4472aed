/** What the page says and shows of each variant. The rules themselves are the server's. */

import { COLUMNS, inWords, opposite, pieceOfLetter, readPlacement } from "./chess.js";

/** @import { Color, Piece, Pieces } from "./types.js" */

/**
 * @typedef {object} Variant
 * @property {string} title
 * @property {string} [rule] how it differs, in a line
 * @property {string} [ending] its own way to end, as a list names it
 * @property {(winner: Color, pieces: Pieces) => string} [wonBy] the same, to follow a result
 * @property {string} [drawnBy]
 * @property {string[]} [goal] the squares that a king is to reach
 * @property {boolean} [judged] whether Judge, which knows ordinary chess, can take its positions
 * @property {boolean} [countsMaterial] whether a lead in material means what it usually does
 * @property {boolean} [sideBySide] both sides start at the bottom, so the board is not turned
 * @property {boolean} [explodes]
 * @property {boolean} [mustCapture]
 */

const ORDINARY = { judged: true, countsMaterial: true };

/** @type {Record<string, Variant>} */
export const VARIANTS = {
  standard: { ...ORDINARY, title: "Standard" },
  chess960: {
    ...ORDINARY,
    title: "Chess960",
    rule: "The pieces start in a random order. Castle by moving the king onto its rook.",
  },
  king_of_the_hill: {
    ...ORDINARY,
    title: "King of the Hill",
    rule: "Win by mate, or by bringing your king to one of the four centre squares.",
    ending: "King on the hill",
    wonBy: () => "as the king reached the hill",
    goal: ["d4", "e4", "d5", "e5"],
  },
  three_check: {
    title: "Three-check",
    rule: "Win by mate, or by giving check three times.",
    ending: "Third check",
    wonBy: () => "by giving the third check",
    countsMaterial: true,
  },
  crazyhouse: {
    title: "Crazyhouse",
    rule: "A piece that you capture joins your pocket. Instead of moving, you may drop one on an empty square.",
  },
  atomic: {
    title: "Atomic",
    rule: "A capture explodes both pieces, and their neighbours except pawns. Win by mate, or by exploding the king.",
    ending: "King exploded",
    wonBy: (winner) => `as ${inWords(opposite(winner))}’s king exploded`,
    countsMaterial: true,
    explodes: true,
  },
  antichess: {
    title: "Antichess",
    rule: "You must capture if you can, and the king is an ordinary piece. Win by having no piece or no move left.",
    ending: "Nothing left to move",
    wonBy: (winner, pieces) =>
      [...pieces.values()].some(({ color }) => color === winner)
        ? "by having no move left"
        : "by losing every piece",
    mustCapture: true,
  },
  horde: {
    title: "Horde",
    rule: "White has 36 pawns and no king, and wins by mate. Black wins by capturing them all.",
    ending: "Horde captured",
    wonBy: () => "by capturing the whole horde",
  },
  racing_kings: {
    title: "Racing Kings",
    rule: "Nobody may give check. The first king on the eighth row wins, but Black draws by arriving straight after White.",
    ending: "Race won",
    wonBy: () => "as the king reached the eighth row first",
    drawnBy: "as both kings reached the eighth row",
    goal: [...COLUMNS].map((column) => `${column}8`),
    sideBySide: true,
  },
};

VARIANTS.giveaway = {
  ...VARIANTS.antichess,
  title: "Giveaway",
  rule: `${VARIANTS.antichess?.rule} You may castle.`,
};
VARIANTS.suicide = {
  ...VARIANTS.antichess,
  title: "Suicide",
  rule: "You must capture if you can, and the king is an ordinary piece. Win by having no piece left, or fewer pieces at a stalemate.",
  wonBy: (winner, pieces) =>
    [...pieces.values()].some(({ color }) => color === winner)
      ? "by having fewer pieces at a stalemate"
      : "by losing every piece",
};
for (const [name, usual] of Object.entries(VARIANTS)) {
  if (["standard", "chess960", "racing_kings", "suicide"].includes(name)) continue;
  const rule = `${usual.rule} The pieces start in a random order.`;
  VARIANTS[`${name}960`] = { ...usual, title: `${usual.title}960`, rule };
}

/**
 * @param {{ variant: string }} game
 * @returns {Variant} a server may have been built with variants of its own
 */
export const variantOf = ({ variant }) => VARIANTS[variant] ?? { title: inWords(variant) };

/** @type {(game: { variant: string }) => string | undefined} */
export const titleUnlessStandard = (game) =>
  game.variant === "standard" ? undefined : variantOf(game).title;

/**
 * @param {string} fen as the server writes it, perhaps with pockets and marks on promoted pieces
 * @returns {Pieces}
 */
export const piecesIn = (fen) => readPlacement(fen.replace(/~|\[\w*\]/g, "")) ?? new Map();

/**
 * @param {string} fen
 * @returns {Piece[] | undefined} both sides' pieces in hand; nothing if the variant has no pockets
 */
export function pocketsIn(fen) {
  const letters = /\[(\w*)\]/.exec(fen)?.[1];
  return letters?.split("").flatMap((letter) => pieceOfLetter(letter) ?? []);
}

export const WINNING_CHECKS = 3;

/**
 * @param {string} fen
 * @returns {Record<Color, number> | undefined} the checks that each side has given, if they count
 */
export function checksIn(fen) {
  const left = / (\d)\+(\d) /.exec(fen);
  if (!left) return undefined;
  return { white: WINNING_CHECKS - Number(left[1]), black: WINNING_CHECKS - Number(left[2]) };
}
