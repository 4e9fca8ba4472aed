/** The parts of the API's documents that the page reads. `openapi.yaml` has them in full. */

import type { Problem } from "./http.js";

export type Color = "white" | "black";
export type PieceType = "king" | "queen" | "rook" | "bishop" | "knight" | "pawn";
export type Piece = { type: PieceType; color: Color };
export type PlacedPiece = Piece & { position: { row: number; column: string } };
/** A board's pieces, by the names of their squares. */
export type Pieces = ReadonlyMap<string, Piece>;

export type Notice = { code: string; message: string };
export type Fault = Notice & { pointer?: string; squares?: string[] };

export type ProblemDocument = {
  code?: string;
  detail?: string;
  cause?: string;
  reason?: string;
  errors?: Fault[];
  line?: number;
  fen?: string;
  /** In seconds. */
  retry_after?: number;
};

export type Explanation = {
  summary: string;
  king: PlacedPiece | null;
  flights: { square: string; reason: string; by: PlacedPiece[]; message: string }[];
  defences: { reason: string; by: PlacedPiece[]; message: string }[];
  escapes: { from: string; to: string; message: string }[];
  stuck?: { reason: string; by: PlacedPiece[]; message: string }[];
  patterns: string[];
  sentences: string[];
};

export type Verdict = {
  status: string;
  winner: Color | null;
  attackers: PlacedPiece[];
  fen: string;
  warnings: Notice[];
  explanation?: Explanation;
};

export type Metrics = {
  win_distribution: Record<Color | "no_checkmate", number>;
  conquering_pieces: Record<string, number>;
  invalid_boards: number;
  invalid_reasons: Record<string, number>;
};
export type Day = Metrics & { day: string };
export type Statistics = Metrics & { store: string; days: Day[] };

export type Move = {
  uci: string;
  san: string;
  from: string;
  to: string;
  promotion: PieceType | null;
  /** Only in a game. */
  played_at?: string;
  player?: Color;
};

export type Position = {
  fen: string;
  variant: string;
  turn: Color;
  status: string;
  winner: Color | null;
  over: boolean;
  reason: string | null;
  claimable: string[];
  warnings: Notice[];
  moves: Move[];
  legal_moves: Move[];
};

/** What the solver is asked, beside the board. */
export type Question = {
  max_moves: number;
  stipulation?: string;
  any?: boolean;
  tree?: boolean;
  solutions?: number;
  knight?: string;
};

export type Reachability = {
  result: "reachable" | "unreachable" | "undecided";
  line?: Move[];
  pgn?: string;
  reason?: Notice & { squares: string[] };
  warnings: Notice[];
};

/** One question that the server has read in a text. */
export type Reading = {
  line: number;
  id: string | null;
  variant: string;
  fen: string;
  moves: string[];
  final_fen: string;
  stipulation: string | null;
  max_moves: number | null;
  solutions?: number;
  twin?: string;
  warnings: Notice[];
};
export type Contents = { format: string | null; questions: (Reading | Problem)[] };

export type Branch = Move & {
  replies: Branch[];
  threats?: Branch[];
  allows_threat?: boolean;
  refutation?: Move;
};

export type Solution = {
  max_moves: number;
  stipulation?: string;
  shortest?: boolean;
  solutions?: Move[][];
  tree?: Branch[];
  tries?: Branch[];
  set_play?: Branch[];
  tree_complete?: boolean;
  result: string;
  mate_in: number | null;
  mate_within?: number;
  no_mate_within: number;
  flaws?: Notice[];
  keys: { uci: string; san: string; mate_in: number }[];
  keys_complete: boolean;
  line: { uci: string; san: string }[];
  fen: string;
  warnings: Notice[];
};

export type Engine = { level?: number; name?: string };
export type EngineOffer = { engine: Engine; variants: string[] };
export type Player = { name: string | null; engine: Engine | null };
export type Offer = "draw" | "undo" | "redo";
export type Clock = { white_ms: number; black_ms: number; delay_ms: number; running: Color | null };

export type Filters = { status?: "playing" | "over"; player?: string; event?: string };

/** A game as a list has it. */
export type Summary = Record<Color, Player> & {
  id: string;
  status: string;
  result: string;
  ply: number;
  fen: string;
  variant: string;
  time_control: string | null;
  created_at: string;
  listed: boolean;
  tags: Record<string, string>;
};

export type Page = { games: Summary[]; next: string | null };

export type Opening = { eco: string; name: string };

export type Game = Position &
  Summary & {
    version: number;
    start_fen: string;
    result_pending?: boolean;
    captured: Record<Color, PieceType[]>;
    offers: Record<Offer, Color | null>;
    can_redo: boolean;
    clock: Clock | null;
    aborts_at: string | null;
    ended_by_arbiter: boolean;
    cancelled_by?: Color;
    note: string | null;
    opening: Opening | null;
  };

/** A message of a game's stream: its state, or one change with the fields that it may alter. */
export type Message = {
  type: string;
  version: number;
  seat?: Color;
  game?: Game;
  ply?: number;
  new_moves?: Move[];
  warnings?: Notice[];
};

export type Tokens = Partial<Record<Color | "arbiter", string | null>>;
