// News, challenges and the wait for an opponent: in the dialog, and beside the board.

import { byId, element, setChildren, setText } from "../dom.js";
import { phrase } from "../words.js";

/** @import { Line, Lobby } from "../protocol.js" */

/** @typedef {{text: string, choices: {key: string, line: string | null}[]}} Matter */

/** As long as the pause that Lichess asks for. */
const NEWS_MS = 60_000;

export class Notices {
  /** @type {Line[]} */
  #news = [];
  /** @type {Lobby | null} */
  #lobby = null;
  #timer = 0;
  #dialog;
  #type;

  /**
   * @param {HTMLDialogElement} dialog
   * @param {(line: string) => void} type
   */
  constructor(dialog, type) {
    this.#dialog = dialog;
    this.#type = type;
    byId("dismiss-news").onclick = () => this.forget();
    dialog.addEventListener("close", () => this.forget());
  }

  /** @param {Lobby} lobby */
  show(lobby) {
    this.#lobby = lobby;
    // News that a row tells as well must not appear when that row has gone.
    this.#news = this.#news.filter(({ text }) => !isShownAnyway(text, lobby));
    this.#draw();
  }

  /** @param {Line[]} lines */
  hear(lines) {
    const topics = this.#dialog.open ? ["answer", "online"] : ["online"];
    const news = lines.filter(({ topic }) => topics.includes(topic));
    if (news.length === 0) return;
    this.#news = news.filter(({ text }) => !(this.#lobby && isShownAnyway(text, this.#lobby)));
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.forget(), NEWS_MS);
    this.#draw();
    byId("online-bulletin").scrollIntoView({ block: "nearest" });
  }

  forget() {
    this.#news = [];
    this.#draw();
  }

  #draw() {
    const matters = this.#lobby ? mattersOf(this.#lobby) : [];
    const news = this.#news.map(({ text }) => text).join(" ");
    for (const place of ["online", "lobby"]) {
      setChildren(byId(`${place}-matters`), matters, (matter) => this.#makeRow(matter));
      setText(byId(`${place}-news`), news);
      byId(`${place}-bulletin`).hidden = !news;
    }
    byId("lobby").hidden = !news && matters.length === 0;
  }

  /** @param {Matter} matter */
  #makeRow({ text, choices }) {
    const buttons = choices.flatMap(({ key, line }) => {
      if (!line) return [];
      const className = key === "online.accept" ? "primary" : "";
      const button = element("button", { className, onclick: () => this.#type(line) }, phrase(key));
      button.setAttribute("aria-description", text);
      return button;
    });
    const row = element("div", { className: "buttons" }, ...buttons);
    return element("li", {}, element("p", {}, text), row);
  }
}

/**
 * @param {Lobby} lobby
 * @returns {Matter[]}
 */
function mattersOf({ challenges, waiting }) {
  const matters = challenges.map(({ text, accept, decline }) => ({
    text: phrase("online.challenged", { challenge: text }),
    choices: [
      { key: "online.accept", line: accept },
      { key: "button.decline", line: decline },
    ],
  }));
  const withdrawal = { key: "online.withdraw", line: "withdraw" };
  return waiting ? [...matters, { text: waiting, choices: [withdrawal] }] : matters;
}

/**
 * @param {string} news
 * @param {Lobby} lobby
 */
function isShownAnyway(news, { challenges, waiting, invitation }) {
  const shown = [waiting, invitation?.watch, ...challenges.map(({ text }) => text)];
  return shown.some((text) => text && news.includes(text));
}
