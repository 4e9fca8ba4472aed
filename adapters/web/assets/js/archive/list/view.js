/** The PGN view's form and list: their first state, their requests, and the controls that act on them. */

import { go, rewriteAddress } from "../../address.js";
import * as api from "../../api.js";
import { onArrival, pastedText, takePicked } from "../../arrivals.js";
import { rescueFocus, reveal, showSection } from "../../controls.js";
import { byId, find, onClicks, onSubmit } from "../../dom.js";
import { downloadOnClick } from "../../download.js";
import { runView } from "../../state.js";
import { chooseGames, findPuzzles } from "../archive.js";
import { mendedFile } from "../mended.js";
import { addressOf, puzzleSearch, stampOf } from "../selection.js";
import { clearShelf } from "../shelf.js";
import * as actions from "./actions.js";
import { cardsOf } from "./cards.js";
import { draw, PAGE } from "./draw.js";
import { EXAMPLE } from "./example.js";
import { typedFilter } from "./form.js";
import { open, sourceOf } from "./opening.js";

/** @import { Arrival } from "../../arrivals.js" */
/** @import { State } from "./actions.js" */
/** @typedef {import("../../state.types.js").View<State, typeof actions>} View */

/** A longer text would make the box slow. */
const MAX_EDITABLE = 200_000;

const box = find("pgn-text", HTMLTextAreaElement);

/**
 * @param {Omit<State, "pages" | "choices"> & { cameFrom?: string }} start with the address of the card to come back to
 * @param {AbortSignal} signal
 */
export function openList({ cameFrom, ...start }, signal) {
  const { archive, selection, restoring } = start;
  const puzzles = archive?.puzzles.get(puzzleSearch(selection));
  const cards = archive && cameFrom ? cardsOf(archive, selection, puzzles).cards : [];
  const index = cards.findIndex(({ address }) => address === cameFrom);
  const { language, encoding } = archive?.source ?? restoring ?? {};
  showSection("archive");
  find("opener", HTMLDetailsElement).open = !archive && !restoring;
  if (selection.filter && !archive?.chosen.has(selection.filter))
    find("archive-filters", HTMLDetailsElement).open = true;
  /** @type {State} */
  const state = {
    ...start,
    puzzles,
    chosen: archive?.chosen.get(selection.filter),
    opening: restoring,
    choices: { language, encoding },
    pages: Math.max(Math.ceil((index + 1) / PAGE), 1),
  };
  const view = runView(state, { actions, draw, tasks }, signal);
  const card = byId("entries").children[index]?.querySelector("a");
  card?.focus({ preventScroll: true });
  card?.scrollIntoView({ block: "nearest" });
  wireOpener(view);
  wireList(view);
}

/** @type {(state: State) => import("../../state.types.js").Tasks<State, typeof actions>} */
function tasks({ archive, selection, opening, chosen, puzzles, awaits }) {
  const [{ filter, show }, search] = [selection, puzzleSearch(selection)];
  const isSifted = !filter || (chosen && !(chosen instanceof api.Problem));
  return {
    open: opening && [opening, (view) => open(view, opening)],
    address: archive &&
      !awaits && [selection, () => rewriteAddress(addressOf(selection), stampOf(archive))],
    choose: archive &&
      filter !== "" &&
      !chosen && [
        filter,
        async ({ act, signal }) => {
          const found = await chooseGames(archive, filter, signal).catch(api.asProblem);
          if (awaits === "game" && !(found instanceof api.Problem) && !signal.aborted)
            go(location.hash);
          else act.sifted(found);
        },
      ],
    puzzles: archive &&
      isSifted &&
      !puzzles &&
      (show === "puzzles" || awaits === "puzzle") && [
        search,
        async ({ act, signal }) => {
          const found = await findPuzzles(archive, search, signal).catch(api.asProblem);
          if (awaits && !(found instanceof api.Problem) && !signal.aborted) go(location.hash);
          else act.searched(found);
        },
      ],
  };
}

/** @param {View} view */
function wireOpener({ act, signal }) {
  /** @type {(arrival: Arrival, takesChoices?: boolean) => void} */
  function take(arrival, takesChoices = false) {
    const { pasted = "" } = arrival;
    box.value = pasted.length <= MAX_EDITABLE ? pasted : "";
    act.received(sourceOf(arrival), takesChoices);
    reveal(byId("reading"));
  }
  /** @param {ClipboardEvent} event a paste in the place of all the box's text needs no button */
  function paste(event) {
    const text = event.clipboardData?.getData("text");
    if (!text?.trim() || box.selectionEnd - box.selectionStart < box.value.trim().length) return;
    event.preventDefault();
    take(pastedText(text));
  }
  function submit() {
    if (box.value.trim()) return take(pastedText(box.value), true);
    act.notOpened("The box is empty. Paste games into it, or choose a file.");
    box.focus();
  }
  const [picker, language, encoding] = [
    find("pgn-file", HTMLInputElement),
    find("pgn-language", HTMLSelectElement),
    find("pgn-encoding", HTMLSelectElement),
  ];
  onArrival(take);
  onSubmit("opener-form", submit, signal);
  box.addEventListener("paste", paste, { signal });
  picker.addEventListener("change", () => takePicked(picker), { signal });
  for (const list of [language, encoding])
    list.addEventListener(
      "change",
      () => act.chose({ language: language.value, encoding: encoding.value }),
      { signal },
    );
  onClicks(
    {
      "pick-pgn": () => picker.click(),
      "example-pgn": () => {
        box.value = EXAMPLE;
        act.received(
          { ...sourceOf(pastedText(EXAMPLE)), name: "Three old games", language: "" },
          false,
        );
      },
      "retry-reading": act.retried,
      "stop-reading": () => {
        act.notOpened();
        find("opener", HTMLDetailsElement).open = true;
      },
    },
    signal,
  );
}

/** @param {View} view */
function wireList(view) {
  const {
    act,
    signal,
    state: { archive },
  } = view;
  const choose = () =>
    act.selected({
      show: byId("archive-show").querySelector(":checked")?.getAttribute("value") ?? "",
      filter: view.state.selection.filter,
      search: find("archive-search", HTMLInputElement).value,
      within: Number(find("puzzle-length", HTMLSelectElement).value),
      missed: find("only-missed", HTMLInputElement).checked,
    });
  byId("sieve").addEventListener("input", choose, { signal });
  const form = find("filter-form", HTMLFormElement);
  const apply = () => act.filtered(typedFilter());
  const submit = () => {
    apply();
    // The form may fill the screen, and hide what it has chosen.
    byId("entries-count").scrollIntoView({ block: "center" });
  };
  onSubmit("filter-form", submit, signal);
  // A text is applied by Enter or the button, since half of a date or a FEN is an error.
  form.addEventListener(
    "change",
    ({ target }) =>
      target instanceof Element && target.matches("select, [type=checkbox]") && apply(),
    { signal },
  );
  if (archive) downloadOnClick("mended-archive", () => mendedFile(archive, signal), signal);
  onClicks(
    {
      "retry-puzzles": () => act.searched(undefined),
      "clear-archive-filters": () => {
        form.reset();
        apply();
      },
      "more-entries": () => {
        const { pages } = view.state;
        act.turnedTo(pages + 1);
        byId("entries").children[pages * PAGE]?.querySelector("a")?.focus({ preventScroll: true });
      },
      "close-archive": () => {
        clearShelf();
        box.value = "";
        go("#/pgn", {});
        rescueFocus(byId("pick-pgn"));
      },
    },
    signal,
  );
}
