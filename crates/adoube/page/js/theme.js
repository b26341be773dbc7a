// Light or dark: as the system has it, unless the switch says otherwise.

import { byId } from "./dom.js";

const KEY = "adoube-theme";
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const toggle = byId("theme");
let chosen = recall();

toggle.onclick = () => {
  const other = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
  // Switching back to what the system has means following it again.
  chosen = other === systemTheme() ? null : other;
  remember();
  apply();
};
systemIsDark.onchange = apply;
apply();

function systemTheme() {
  return systemIsDark.matches ? "dark" : "light";
}

function apply() {
  const theme = chosen ?? systemTheme();
  document.documentElement.dataset.theme = theme;
  toggle.ariaPressed = String(theme === "dark");
}

function recall() {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}

function remember() {
  try {
    if (chosen) localStorage.setItem(KEY, chosen);
    else localStorage.removeItem(KEY);
  } catch {
    // With storage switched off, the choice lasts until the page is closed.
  }
}
