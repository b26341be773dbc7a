// A link to pass on, with a button that copies it.

import { announce } from "./announcer.js";
import { element } from "./dom.js";
import { phrase } from "./words.js";

const RECEIPT_MS = 2500;

/** @param {{kind: "play" | "watch", link: string}} offer */
export function linkRow({ kind, link }) {
  const box = element("input", { readOnly: true, value: link, onfocus: () => box.select() });
  const caption = element("span", {}, phrase(`share.${kind}`));
  const label = element("label", { className: "field" }, caption, box);
  const ready = { textContent: phrase("share.copy"), ariaLabel: phrase(`share.copy-${kind}`) };
  const button = element("button", { type: "button", ...ready });
  button.classList.toggle("primary", kind === "play");
  const advice = element("small", { hidden: true }, phrase("share.by-hand"));
  button.onclick = async () => {
    advice.hidden = await copy(box);
    announce(phrase(advice.hidden ? "share.copied" : "share.by-hand"));
    if (!advice.hidden) return;
    button.focus();
    Object.assign(button, { textContent: phrase("share.copied"), ariaLabel: null });
    setTimeout(() => Object.assign(button, ready), RECEIPT_MS);
  };
  return element("div", { className: `entry link-row link-to-${kind}` }, label, button, advice);
}

/**
 * A page on plain http has no clipboard, but may still copy what is selected.
 * @param {HTMLInputElement} box
 */
async function copy(box) {
  try {
    await navigator.clipboard.writeText(box.value);
    return true;
  } catch {
    box.focus();
    box.select();
    return document.execCommand("copy");
  }
}
