// What this browser remembers for its viewer. With storage switched off, it remembers nothing.

/** @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(`adoube-${name}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string | null} value Null forgets it.
 */
export function remember(name, value) {
  try {
    if (value) localStorage.setItem(`adoube-${name}`, value);
    else localStorage.removeItem(`adoube-${name}`);
  } catch {
    // The choice lasts until the page is closed.
  }
}

/**
 * Makes a checkbox keep its state from one visit to the next.
 * @param {HTMLInputElement} checkbox Its id is the name that it is remembered by.
 * @param {boolean} atFirst
 */
export function rememberSwitch(checkbox, atFirst) {
  checkbox.checked = (recall(checkbox.id) ?? String(atFirst)) === "true";
  checkbox.onchange = () => remember(checkbox.id, String(checkbox.checked));
}
