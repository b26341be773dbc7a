// The microphone's button and key: held while speaking, or pressed before and after.

import { beep } from "../beeper.js";
import { byId } from "../dom.js";
import { onShortcut } from "../shortcuts.js";
import { phrase } from "../words.js";
import { record } from "./recording.js";

const KEY = "v";
/** A longer press is a hold, whose end ends the clip. */
const TAP_MS = 400;
/** A microphone that is forgotten closes by itself. */
const LONGEST_CLIP_MS = 8000;

const OPENED = [{ hz: 880, atMs: 0, forMs: 60 }];
const CLOSED = [{ hz: 587, atMs: 0, forMs: 60 }];

export class PushToTalk {
  #button = byId("listen");
  /** @type {(() => void) | null} Ends the clip that is being made. */
  #finish = null;
  /** @type {number | null} When the microphone opened, if the press that opened it still lasts. */
  #heldSinceMs = null;
  #isDown = false;
  #onStart;
  #advise;

  /**
   * @param {() => void} onStart
   * @param {(advice: string) => void} advise
   */
  constructor(onStart, advise) {
    this.#onStart = onStart;
    this.#advise = advise;
  }

  wire() {
    const button = this.#button;
    button.onpointerdown = (event) => {
      if (event.button !== 0) return;
      button.setPointerCapture(event.pointerId);
      this.#press();
    };
    button.onpointerup = button.onpointercancel = () => this.#release();
    button.oncontextmenu = (event) => event.preventDefault();
    // A click with no pointer behind it comes from a keyboard or a screen reader.
    button.onclick = (event) => event.detail === 0 && this.#toggle();
    onShortcut(KEY, () => button.offsetParent && this.#press());
    document.addEventListener("keyup", ({ key }) => key?.toLowerCase() === KEY && this.#release());
  }

  #press() {
    this.#isDown = true;
    this.#toggle();
  }

  #release() {
    if (this.#heldSinceMs !== null && performance.now() - this.#heldSinceMs > TAP_MS)
      this.#finish?.();
    this.#isDown = false;
    this.#heldSinceMs = null;
  }

  async #toggle() {
    if (this.#finish) return this.#finish();
    this.#advise("");
    if (!navigator.mediaDevices) return this.#advise(phrase("listen.insecure"));
    const clip = await this.#listen();
    if (clip) this.#advise(await upload(clip));
  }

  async #listen() {
    const finished = new Promise((resolve) => {
      this.#finish = () => resolve(null);
    });
    try {
      const stop = await record();
      this.#onStart();
      this.#heldSinceMs = this.#isDown ? performance.now() : null;
      this.#show(true);
      await Promise.race([
        finished,
        new Promise((resolve) => setTimeout(resolve, LONGEST_CLIP_MS)),
      ]);
      const clip = await stop();
      this.#show(false);
      if (!clip) this.#advise(phrase("listen.too-short"));
      return clip;
    } catch (error) {
      const isRefused = error instanceof DOMException && error.name === "NotAllowedError";
      this.#advise(phrase(isRefused ? "listen.refused" : "listen.no-microphone"));
      return null;
    } finally {
      this.#finish = null;
    }
  }

  /** @param {boolean} isListening */
  #show(isListening) {
    this.#button.ariaPressed = String(isListening);
    beep(isListening ? OPENED : CLOSED);
  }
}

/**
 * What was understood comes back as something said.
 * @param {Blob} clip
 * @returns {Promise<string>} Why the program has not listened, or nothing.
 */
async function upload(clip) {
  try {
    const response = await fetch("api/listen", { method: "POST", body: clip });
    return response.ok ? "" : await response.text();
  } catch {
    return phrase("listen.unreachable");
  }
}
