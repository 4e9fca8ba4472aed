/** The parts of the answer to `POST /pgn` that the page reads. */

import type { Color, Move, Notice, Opening, PlacedPiece, ProblemDocument } from "../types.js";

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
  opening?: Opening;
  matched_ply?: number;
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
  keys: Move[];
  line: Move[];
  missed: boolean;
  tags: Tags;
};

export type Sifting = {
  games: number;
  chosen: number;
  players: { name: string; games: number }[];
  duplicates: { number: number; duplicate_of: number }[];
};

/** What some filters choose: by its number, each game that they leave. */
export type Chosen = { games: Map<number, Entry>; sifting?: Sifting };

export type Results = { white: number; draws: number; black: number; unfinished: number };
export type Branch = Results & { uci: string; san: string; opening: Opening | null };
export type Explored = Results & { opening: Opening | null; moves: Branch[] };

export type Games = {
  games: Entry[];
  selection?: Sifting;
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
  /** What the filters that have been applied choose, by their query. */
  chosen: Map<string, Chosen>;
  /** Those that have been searched for, by the query of the search. */
  puzzles: Map<string, Puzzles>;
};
