// Holds whatever a page shows to axe-core's rules, in each look and at each width.

import axe from "axe-core";

const DESKTOP = { width: 1280, height: 720 };
/** As narrow as a desktop's window is at 400% zoom. */
const PHONE = { width: 320, height: 640 };

/** Every rule of WCAG 2.2 at level AA, and axe-core's own advice. */
const EVERY_RULE = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
const HIGH_CONTRAST = ["color-contrast-enhanced"];

const LOOKS = [
  { size: DESKTOP, colorScheme: "light", contrast: "no-preference", runOnly: EVERY_RULE },
  { size: DESKTOP, colorScheme: "dark", contrast: "more", runOnly: HIGH_CONTRAST },
  { size: PHONE, colorScheme: "light", contrast: "more", runOnly: HIGH_CONTRAST },
  { size: PHONE, colorScheme: "dark", contrast: "no-preference", runOnly: EVERY_RULE },
];

/** axe-core passes over text on a gradient, so the faint ones give way to the colour below them. */
const FLAT = "body, .guide { background-image: none !important }";

/** Gives a line for each fault, and leaves the page at a desktop's width. */
export async function audit(page) {
  if (await page.evaluate(() => !window.axe)) {
    await page.evaluate(axe.source);
    await page.evaluate(async (rules) => {
      document.adoptedStyleSheets = [await new CSSStyleSheet().replace(rules)];
    }, FLAT);
  }
  const faults = [];
  for (const { size, runOnly, ...media } of LOOKS) {
    await page.setViewportSize(size);
    await page.emulateMedia({ ...media, reducedMotion: "reduce" });
    await page.waitForFunction(hasSettled, media);
    const found = await page.evaluate(findFaults, runOnly);
    faults.push(...found.map((it) => `${size.width}px, ${Object.values(media).join(", ")}: ${it}`));
  }
  await page.setViewportSize(DESKTOP);
  return faults;
}

/** Runs in the page, which a change of media reaches a little late, and then fades. */
function hasSettled({ colorScheme, contrast }) {
  const look = `(prefers-color-scheme: ${colorScheme}) and (prefers-contrast: ${contrast})`;
  const isFading = document.getAnimations().some((it) => it instanceof CSSTransition);
  return matchMedia(look).matches && !isFading;
}

/** Runs in the page. */
async function findFaults(runOnly) {
  // The page's scripts hear of a change of media with the next frame.
  await new Promise(requestAnimationFrame);
  const { violations } = await window.axe.run({ runOnly, resultTypes: ["violations"] });
  const broken = violations.flatMap(({ id, nodes }) => {
    return nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`);
  });
  const cutOff = [...document.querySelectorAll("button, a, input, select, p, dd, td")].filter(
    (part) => {
      const { left, right } = part.getBoundingClientRect();
      return !part.closest(".unseen") && (left < 0 || right > window.innerWidth);
    },
  );
  return [...broken, ...cutOff.map((part) => `off the side: ${part.outerHTML.slice(0, 80)}`)];
}
