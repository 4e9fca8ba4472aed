/** What a board is told, and what it tells. */

import type { Color, Pieces } from "../types.js";
import type { Mark } from "./marks.js";

export type Highlights = Partial<
  Record<"last" | "check" | "selected" | "target" | "fault" | "goal" | "blast", string[]>
>;

export type Scene = {
  pieces: Pieces;
  /** The side whose first row is nearest. */
  bottom: Color;
  highlights?: Highlights;
  marks?: Mark[];
  stressed?: Mark[];
  /** The sides whose pieces can be picked up. */
  movable?: Color[];
};

/** A place is a square, or somewhere beside the board that has pieces. */
export type Gesture =
  | { type: "tap" | "lift"; place: string }
  /** `to` is absent off the board. */
  | { type: "drop"; from: string; to: string | undefined }
  /** A piece's letter, Delete or Backspace. */
  | { type: "key"; place: string; key: string }
  | { type: "cancel" };
