/** The parts of the answer to `POST /pgn` that the page reads. */

import type { Color, Move, Notice, PlacedPiece, ProblemDocument } from "../types.js";

export type Tags = Record<string, string>;

/** A position of a game. `parent` and `children` are indexes, and the first child is the same line. */
export type MoveNode = {
  parent: number | null;
  children: number[];
  /** Null at the start, and for a pass. */
  move: Move | null;
  fen: string;
  label: string;
  comments_before: string[];
  comments: string[];
  nags: number[];
};

export type ReadGame = {
  number: number;
  tags: Tags;
  variant: string;
  result: string;
  ply: number;
  fen: string;
  status: string;
  winner: Color | null;
  warnings: Notice[];
  attackers?: PlacedPiece[];
  patterns?: string[];
  nodes?: MoveNode[];
  repairs?: Repair[];
  /** When mending, what the mended file has for it. */
  pgn?: string;
};
export type UnreadableGame = Pick<ReadGame, "number" | "tags" | "nodes" | "pgn"> & {
  variant?: string;
  problem: ProblemDocument & { repairs?: Repair[] };
};
export type Entry = ReadGame | UnreadableGame;

export type Repair = {
  edits: { ply: number }[];
  message: string;
  clear: boolean;
  pgn: string;
  unmended_pgn?: string;
};
export type Claim = {
  valid: boolean;
  drawn_already: string | null;
  turn: Color;
  reasons: string;
  good_moves: Move[];
};

export type Puzzle = {
  game: number;
  ply: number;
  fen: string;
  mate_in: number;
  line: Move[];
  missed: boolean;
  tags: Tags;
};

export type Games = {
  games: Entry[];
  warnings: Notice[];
  puzzles?: Puzzle[];
  puzzles_cut_by?: string;
  repairs_complete?: boolean;
};

export type Puzzles = { puzzles: Puzzle[]; cutBy?: string };

/** How to read a PGN. */
export type Choices = { language?: string; encoding?: string };

/** A PGN as it was given. */
export type Source = Choices & {
  id: string;
  name: string;
  bytes: Blob;
  /** Pasted text is Unicode, whatever encoding is chosen for files. */
  isPasted: boolean;
  /** Whether it came from another view, so that the list was only on the way to it. */
  isHandedOver?: boolean;
};

export type Archive = {
  source: Source;
  entries: Entry[];
  warnings: Notice[];
  /** Those that have been searched for, by their greatest length. */
  puzzles: Map<number, Puzzles>;
};
