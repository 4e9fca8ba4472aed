/** Positions as people copy them. */

/** Lichess names a variant between its page and the FEN's first rank. */
const SAYS_MORE =
  /[?&](?:moves|pgn|variant)=|\/(?:analysis|editor)\/(?!standard\/|[kqrbnp1-8]{1,8}(?:\/|%2F))[^/?#]+\//i;

/**
 * @param {string} text
 * @returns {string} without the link, label, PGN tag or quotes round it
 */
export function bareFen(text) {
  const trimmed = text.trim();
  const wrapped = /^(?:\[FEN\s+"([^"]*)"\]|FEN\s*[:=]?\s*(.*))$/i.exec(trimmed);
  const inner = wrapped?.[1] ?? wrapped?.[2] ?? fenInLink(trimmed) ?? trimmed;
  return inner.replace(/%(2F|20)/gi, decodeURIComponent).replace(/^["']|["']$/g, "");
}

/**
 * @param {string} text
 * @returns {string | undefined} nothing if the link has moves or a variant too, as they change the
 *   question
 */
function fenInLink(text) {
  if (!/^https?:\/\/\S+$/i.test(text) || SAYS_MORE.test(text)) return undefined;
  const field = /[?&]fen=([^&#]*)/i.exec(text)?.[1]?.replaceAll("+", " ");
  return field ?? /\/((?:[kqrbnp1-8]{1,8}\/){7}[^/?#]+)(?:[?#]|$)/i.exec(text)?.[1];
}

/**
 * @param {string} text
 * @returns {boolean} whether it is meant as a whole position, even one with a slip in it
 */
export const isWholeBoard = (text) =>
  /(?:[a-z\d]{1,9}\/){5}/i.test(bareFen(text)) || /"(?:pieces|fen)"\s*:/i.test(text);

/**
 * Makes a pasted position take the place of the field's text. A fragment goes in at the caret.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 */
export function replaceOnPaste(field) {
  /** @param {Event} event a phone's keyboard may paste with no `paste` event */
  function selectAll(event) {
    const text =
      event instanceof ClipboardEvent
        ? event.clipboardData?.getData("text")
        : event instanceof InputEvent && event.data;
    if (text && isWholeBoard(text)) field.select();
  }
  field.addEventListener("paste", selectAll);
  field.addEventListener("beforeinput", selectAll);
}
