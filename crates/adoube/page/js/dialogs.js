// What all dialogs share, and the two ways to interrupt: a question and a refusal.

import { byId, byIdAs } from "./dom.js";

const TOAST_MS = 5000;
let toastTimer = 0;

/** Lets each dialog be closed by its cross, or by a press beside it. */
export function wireDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.querySelector("[data-close]")?.addEventListener("click", () => dialog.close());
    dialog.addEventListener("pointerdown", ({ target, clientX: x, clientY: y }) => {
      const { left, right, top, bottom } = dialog.getBoundingClientRect();
      if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
    });
  }
}

export function isDialogOpen() {
  return document.querySelector("dialog[open]") !== null;
}

/**
 * @param {HTMLDialogElement} dialog
 * @returns {Promise<string | null>} The value of the button that closed it, if one did.
 */
export function ask(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue || null), { once: true });
  });
}

/**
 * @param {string} question
 * @param {string} yes The label of the button that agrees.
 */
export async function askIfSure(question, yes) {
  byId("confirm-question").textContent = question;
  byId("confirm-yes").textContent = yes;
  return (await ask(byIdAs("confirm", HTMLDialogElement))) !== null;
}

/**
 * Says why nothing happened: in the open dialog, which would cover a toast, or else as a toast.
 * @param {string} text
 */
export function showRefusal(text) {
  const inDialog = document.querySelector("dialog[open] .refusal");
  if (inDialog) {
    inDialog.textContent = text;
    inDialog.scrollIntoView({ block: "nearest" });
    return;
  }
  const toast = byId("toast");
  toast.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toast.replaceChildren(), TOAST_MS);
}

export function clearRefusals() {
  for (const refusal of document.querySelectorAll(".refusal")) refusal.replaceChildren();
}
