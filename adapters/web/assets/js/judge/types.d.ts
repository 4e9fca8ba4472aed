/** The state of the Judge view. */

import type { Analysis } from "../analysis/types.js";
import type { Arrival } from "../arrivals.js";
import type { View as AnyView } from "../state.types.js";
import type { Color } from "../types.js";
import type * as actions from "./actions.js";
import type { Goal } from "./goal.js";
import type { Subject } from "./subject.js";

export type State = Analysis & {
  subject: Subject;
  /** For Undo, the latest last. */
  earlier: Pick<State, "subject" | "verdicts">[];
  /** Whether the last change was a keystroke, so that Undo takes the next one back with it. */
  isTyping: boolean;
  /** What was asked for while the server was still reading the text. */
  waiting?: { verdict?: boolean; search?: string[] };
  arrival?: Arrival;
  /** Why the last arrival was not opened. */
  refusal?: string;

  goal: Goal;
  /** The goal of `search`. */
  sought?: Goal;
  bottom: Color;
  /** `move`, `erase`, or a piece's letter. */
  tool: string;
  selected?: string;
};

export type View = AnyView<State, typeof actions>;
