/** Light or dark: the system's choice, until the visitor makes one. */

import { byId, onClicks } from "./dom.js";
import { onChange, recall, remember } from "./storage.js";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

/** @returns {boolean} */
function isDark() {
  const chosen = recall("theme");
  return chosen ? chosen === "dark" : systemIsDark.matches;
}

function apply() {
  document.documentElement.dataset.theme = isDark() ? "dark" : "light";
  byId("theme").setAttribute("aria-pressed", `${isDark()}`);
}

export function startTheme() {
  apply();
  systemIsDark.addEventListener("change", apply);
  onChange("theme", apply);
  onClicks({ theme: () => remember("theme", isDark() ? "light" : "dark") });
}
