/** The parts of the answer to `POST /pgn` that the page reads. */

import type { Color, Move, Notice, PlacedPiece } from "../types.js";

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
};
export type UnreadableGame = { number: number; tags: Tags; problem: { detail: string } };
export type Entry = ReadGame | UnreadableGame;

export type Puzzle = {
  game: number;
  ply: number;
  fen: string;
  mate_in: number;
  line: Move[];
  missed: boolean;
  tags: Tags;
};

export type Contents = {
  games: Entry[];
  warnings: Notice[];
  puzzles?: Puzzle[];
  puzzles_complete?: boolean;
};

/** A PGN as it was given, and how to read it. */
export type Source = {
  name: string;
  bytes: Blob;
  /** Pasted text is Unicode, whatever encoding is chosen for files. */
  pasted: boolean;
  language?: string;
  encoding?: string;
};
