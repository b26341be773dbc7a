// The archive: a list of games, a page at a time.

import { clearRefusals, showRefusal } from "./dialogs.js";
import { byId, byIdAs, element, setChildren } from "./dom.js";
import { askForReview } from "./review/fetcher.js";
import { resultInPrint } from "./score-sheet.js";
import { counted, language, phrase } from "./words.js";

/** @import { Game, Send, Summary } from "./protocol.js" */

export class PastGames {
  #dialog = byIdAs("past-games", HTMLDialogElement);
  #older = byId("older-games");
  #send;
  #onPick;

  /**
   * @param {Send} send
   * @param {(game: Game) => void} onPick
   */
  constructor(send, onPick) {
    this.#send = send;
    this.#onPick = onPick;
    byId("open-past-games").onclick = () => {
      clearRefusals();
      this.#dialog.showModal();
      this.#listAfter([]);
    };
  }

  close() {
    this.#dialog.close();
  }

  /** @param {Summary[]} newer The games that stay above the next page. */
  async #listAfter(newer) {
    const oldest = newer.at(-1);
    /** @type {{games: Summary[], more: boolean} | null} */
    const page = await fetchJson(oldest ? `api/games?before=${oldest.id}` : "api/games");
    if (!page) return;
    const games = [...newer, ...page.games];
    setChildren(byId("games"), games, (game) => this.#makeRow(game));
    this.#older.hidden = !page.more;
    this.#older.onclick = () => this.#listAfter(games);
  }

  /** @param {Summary} game */
  #makeRow({ id, startedAt, white, black, result, plies }) {
    const date = new Date(startedAt * 1000).toLocaleString(language(), {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const details = `${date} · ${counted("games.moves", Math.ceil(plies / 2))}`;
    const open = element(
      "button",
      { className: "quiet pick", onclick: () => this.#pick(id) },
      element("span", {}, `${white} – ${black}`, element("small", {}, details)),
      result === "*"
        ? element("small", {}, phrase("games.unfinished"))
        : element("b", {}, resultInPrint(result)),
    );
    const link = {
      href: `api/games/${id}/pgn`,
      download: "",
      ariaLabel: phrase("games.pgn-one", { id }),
    };
    const onclick = () => this.#send({ type: "act", id });
    const act = {
      className: "act",
      ariaLabel: phrase("games.act-one", { id }),
      hidden: plies === 0,
      onclick,
    };
    const review = {
      ...act,
      ariaLabel: phrase("games.review-one", { id }),
      onclick: () => this.#review(id),
    };
    const buttons = [
      element("button", review, phrase("games.review")),
      element("button", act, phrase("games.act")),
    ];
    return element("li", {}, open, ...buttons, element("a", link, "PGN"));
  }

  /** @param {number} id */
  async #review(id) {
    const answer = await askForReview(id, "POST");
    if (typeof answer === "string") showRefusal(answer);
    else await this.#pick(id);
  }

  /** @param {number} id */
  async #pick(id) {
    /** @type {Game | null} */
    const game = await fetchJson(`api/games/${id}`);
    if (!game) return;
    this.#dialog.close();
    this.#onPick(game);
  }
}

/** @param {string} route */
async function fetchJson(route) {
  try {
    const response = await fetch(route);
    if (response.ok) return await response.json();
    showRefusal(phrase("games.unreadable", { status: response.status }));
  } catch {
    showRefusal(phrase("games.unreachable"));
  }
  return null;
}
