// Finds English on a page that should be German.

/** Words that give English away, and a phrase's key or slot that was never filled. */
const NOT_GERMAN =
  /\b(the|to|of|is|and|your?|for|with|white|black|game|moves?|board|level|again)\b|[{}]/i;

/** Whatever on the page was left untranslated. */
export async function notGerman(page) {
  return (await wording(page)).filter((text) => NOT_GERMAN.test(text));
}

/** Everything that can be read or heard, a line at a time. */
function wording(page) {
  return page.evaluate(() => {
    const names = ["aria-label", "aria-valuetext", "title", "placeholder", "label"];
    const parts = [...document.querySelectorAll("title, body *")];
    return parts.flatMap((part) => {
      const texts = [...part.childNodes].filter((child) => child instanceof Text);
      return [...texts.map(({ data }) => data), ...names.map((it) => part.getAttribute(it) ?? "")];
    });
  });
}
