// Light or dark: as the system has it, unless the switch says otherwise.

import { byId } from "./dom.js";
import { recall, remember } from "./preferences.js";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const toggle = byId("theme");
let chosen = recall("theme");

toggle.onclick = () => {
  const other = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
  // Switching back to what the system has means following it again.
  chosen = other === systemTheme() ? null : other;
  remember("theme", chosen);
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
