/** A game's moves as a book prints them, with each variation indented under the move that it replaces. */

import { byId, html } from "../../dom.js";
import { moveInWords, prose } from "./annotations.js";
import { alternatives } from "./tree.js";

/** @import { MoveNode } from "../types.js" */

/** Deeper variations would leave no room for their moves. */
const MOST_INDENTS = 8;

const panel = byId("movetext");

/**
 * @param {MoveNode[]} nodes
 * @param {string} result
 */
export function showMovetext(nodes, result) {
  const text = document.createDocumentFragment();
  // A stack of its own, as variations may nest a thousand deep.
  const waiting = nodes.length > 0 ? [{ place: 0, depth: 0 }] : [];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { depth } = next;
    const { paragraph, variations, rest } = writeParagraph(nodes, next.place);
    if (depth > 0) paragraph.className = "variation";
    paragraph.style.setProperty("--depth", `${Math.min(depth, MOST_INDENTS)}`);
    text.append(paragraph);
    if (rest !== undefined) waiting.push({ place: rest, depth });
    for (const place of variations.toReversed()) waiting.push({ place, depth: depth + 1 });
  }
  if (result) text.append(html("p", {}, html("strong", {}, result)));
  panel.replaceChildren(text);
  panel.scrollTop = 0;
}

/**
 * Writes a line up to the first move that has variations.
 * @param {MoveNode[]} nodes
 * @param {number} first
 * @returns {{ paragraph: HTMLElement, variations: number[], rest?: number }}
 */
function writeParagraph(nodes, first) {
  const paragraph = html("p");
  /** @type {(comments: string[]) => boolean} whether there was anything to say */
  const comment = (comments) => {
    const words = prose(comments);
    if (words) paragraph.append(html("bdi", {}, words), " ");
    return words !== "";
  };
  let numbered = true;
  let place = first;
  for (let node = nodes[place]; node; node = nodes[place]) {
    numbered = comment(node.comments_before) || numbered;
    if (place !== 0) {
      const attributes = { type: "button", tabindex: -1, "data-place": place };
      paragraph.append(html("button", attributes, moveInWords(node, numbered)), " ");
    }
    numbered = comment(node.comments) || place === 0;
    const choices = alternatives(nodes, place);
    if (choices[0] === place && choices.length > 1)
      return { paragraph, variations: choices.slice(1), rest: node.children[0] };
    place = node.children[0] ?? -1;
  }
  return { paragraph, variations: [] };
}

/** @param {number} place the move to mark, which becomes the text's one stop for Tab */
export function markMove(place) {
  const hadFocus = panel.contains(document.activeElement);
  const before = panel.querySelector('[tabindex="0"]');
  before?.setAttribute("tabindex", "-1");
  before?.removeAttribute("aria-current");
  const move = panel.querySelector(place === 0 ? "button" : `[data-place="${place}"]`);
  if (!(move instanceof HTMLElement)) return;
  move.tabIndex = 0;
  move.ariaCurrent = place === 0 ? null : "true";
  if (hadFocus) move.focus({ preventScroll: true });
  // A move under the pointer stays there. Otherwise there is room for the comment that follows it.
  const top = move.offsetTop - panel.scrollTop;
  const inView = top >= 0 && top <= panel.clientHeight * 0.6;
  if (place === 0) panel.scrollTop = 0;
  else if (!inView && !move.matches(":hover"))
    panel.scrollTop = move.offsetTop - panel.clientHeight / 5;
}
