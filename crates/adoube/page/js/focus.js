// Keeps the focus from falling to the top of the page when a redraw takes its element away.

/** @param {HTMLElement} home The section that takes the focus when no nearer one is left. */
export function keepFocus(home) {
  /** @type {HTMLElement[]} What last had the focus, and then the sections and dialog around it. */
  let trail = [];
  document.addEventListener("focusin", (event) => {
    const path = event.composedPath().filter((part) => part instanceof HTMLElement);
    trail = path.filter((part, index) => index === 0 || part.matches("section, dialog"));
  });
  // A press on nothing lets the focus go on purpose.
  document.addEventListener("pointerdown", () => trail.splice(0));

  new MutationObserver((changes) => {
    const [focused, ...around] = trail;
    if (!focused || !changes.some((change) => disturbs(change, focused))) return;
    // While the link is lost it waits, and is given back afterwards.
    const isElsewhere = ![focused, document.body].some((it) => it === document.activeElement);
    if (isElsewhere || focused.closest("[inert]")) return;
    if (isShown(focused)) return focused.focus({ preventScroll: true });
    const heading = [...around, home].find(isShown)?.querySelector("h2");
    if (!heading) return;
    heading.tabIndex = -1;
    heading.focus({ preventScroll: true });
  }).observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ["hidden", "inert", "open"],
  });
}

/**
 * @param {MutationRecord} change
 * @param {HTMLElement} focused
 */
function disturbs({ type, target, removedNodes }, focused) {
  return (type === "attributes" ? [target] : [...removedNodes]).some((it) => it.contains(focused));
}

/** @param {HTMLElement} part */
function isShown(part) {
  return part.getClientRects().length > 0;
}
