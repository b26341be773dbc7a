// Keeps up with the review of one game, which the program works out and stores.

import { showRefusal } from "../dialogs.js";
import { phrase } from "../words.js";

/** @import { Report } from "./protocol.js" */

const POLL_MS = 500;
const RETRY_MS = 3000;

/**
 * @param {number} id
 * @param {"GET" | "POST" | "DELETE"} method To read, start or stop it.
 * @returns {Promise<Report | string>} The report, or why there is none.
 */
export async function askForReview(id, method) {
  try {
    const response = await fetch(`api/games/${id}/review`, { method });
    return await (response.ok ? response.json() : response.text());
  } catch {
    return phrase("review.unreachable");
  }
}

export class ReportFetcher {
  /** @type {Report | null} */
  report = null;
  #timer = 0;
  #asked = 0;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** Drops the report, and any answer that is still on its way. */
  forget() {
    this.report = null;
    this.#asked++;
    clearTimeout(this.#timer);
  }

  /**
   * Asks, and goes on asking for as long as the work lasts.
   * @param {number} id
   * @param {"GET" | "POST" | "DELETE"} method
   */
  async ask(id, method = "GET") {
    clearTimeout(this.#timer);
    const asked = ++this.#asked;
    const answer = await askForReview(id, method);
    if (asked !== this.#asked) return;
    if (typeof answer === "string") {
      if (method !== "GET") showRefusal(answer);
      this.#timer = setTimeout(() => this.ask(id), RETRY_MS);
      return;
    }
    this.report = answer;
    if (answer.isBusy) this.#timer = setTimeout(() => this.ask(id), POLL_MS);
    this.#onChange();
  }
}
