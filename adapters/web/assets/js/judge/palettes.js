/** The two rows of pieces and tools round the editor's board. */

import { describe, inWords, letterOf, opposite, pieceOfLetter, TYPES } from "../chess.js";
import { button, byId, isOutdated } from "../dom.js";
import { icon, pieceImage } from "../parts.js";

/** @import { Board } from "../board/board.js" */
/** @import { State, View } from "./types.js" */

/** @type {(state: State, act: View["act"], board: Board) => void} */
export function showPalettes({ bottom, tool }, act, board) {
  for (const color of [opposite(bottom), bottom]) {
    const palette = byId(color === bottom ? "palette-bottom" : "palette-top");
    if (isOutdated(palette, [color, board])) {
      const tools = ["move", ...TYPES.map((type) => letterOf({ type, color })), "erase"];
      palette.ariaLabel = `${inWords(color)} pieces`;
      palette.replaceChildren(...tools.map((name) => toolButton(name, act, board)));
    }
    for (const control of palette.querySelectorAll("button"))
      control.ariaPressed = `${control.value === tool}`;
  }
  byId("judge-board").classList.toggle("painting", tool !== "move");
}

/** @type {(tool: string, act: View["act"], board: Board) => HTMLElement} */
function toolButton(tool, act, board) {
  const piece = pieceOfLetter(tool);
  const label = inWords(piece ? describe(piece) : `${tool} pieces`);
  const look = piece ? pieceImage(piece) : icon(tool === "move" ? "pointer" : "erase");
  const control = button(
    { "aria-label": label, title: label, value: tool },
    () => act.tookTool(tool),
    look,
  );
  if (piece)
    control.addEventListener("pointerdown", (press) => board.carry(press, control, tool, piece));
  return control;
}
