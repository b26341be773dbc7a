// Keys that work wherever the focus is, unless something there has a use for them.

import { isDialogOpen } from "./dialogs.js";
import { byIdAs } from "./dom.js";

/**
 * Whether a key is the page's to act on: not typed text, the browser's, or spent already.
 * @param {KeyboardEvent} event
 */
export function isFree({ target, altKey, ctrlKey, metaKey, defaultPrevented }) {
  const isSpent = defaultPrevented || target instanceof HTMLInputElement;
  return !(isSpent || altKey || ctrlKey || metaKey || isDialogOpen());
}

/**
 * @param {string} key In lower case.
 * @param {(event: KeyboardEvent) => void} act
 */
export function onShortcut(key, act) {
  document.addEventListener("keydown", (event) => {
    if (event.key?.toLowerCase() !== key || event.repeat || !isFree(event)) return;
    // Dictation and unsteady hands set off single keys, so those can be kept to the board.
    const isOnBoard = event.target instanceof Element && event.target.matches(".square");
    if (!isOnBoard && !byIdAs("letters", HTMLInputElement).checked) return;
    // Or the letter would be typed into whatever it has given the focus to.
    if (key !== " ") event.preventDefault();
    act(event);
  });
}
