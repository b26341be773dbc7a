// The account on Lichess, and finding a game there.

import { byId, byIdAs, element, setChildren, setText } from "../dom.js";
import { CLOCKS, PaceField } from "../pace-field.js";
import { phrase } from "../words.js";
import { termsAsTyped } from "./terms.js";

/** @import { Lobby } from "../protocol.js" */

const AI_LEVELS = ["1", "2", "3", "4", "5", "6", "7", "8"];
const CORRESPONDENCE = [1, 2, 3, 5, 7, 10, 14].map((days) => ({ days }));

export class LichessPane {
  #form = byIdAs("lichess-form", HTMLFormElement);
  #player = byIdAs("player-name", HTMLInputElement);
  #level = byIdAs("ai-level", HTMLSelectElement);
  #attend = byIdAs("attend", HTMLInputElement);
  #pace = new PaceField(byId("lichess-pace"), [...CLOCKS, ...CORRESPONDENCE]);
  #type;

  /** @param {(line: string) => void} type */
  constructor(type) {
    this.#type = type;
    this.#level.append(...AI_LEVELS.map((level) => new Option(level)));
    this.#form.onchange = () => this.#showWhatApplies();
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      const command = this.#command;
      const whom = { challenge: this.#player.value.trim(), "lichess-ai": this.#level.value };
      const terms = termsAsTyped(this.#pace, this.#form);
      type(command === "seek" ? `seek ${terms}` : `${command} ${whom[command]} ${terms}`);
    };
    this.#attend.onclick = (event) => {
      // The switch moves once the program has agreed.
      event.preventDefault();
      type(`lichess ${this.#attend.checked ? "on" : "off"}`);
    };
    byId("broadcast-form").onsubmit = (event) => {
      event.preventDefault();
      type(`broadcast ${byIdAs("round", HTMLInputElement).value.trim()}`);
    };
    byId("stop-broadcast").onclick = () => type("broadcast off");
    byId("sign-out").onclick = () => type("sign-out");
  }

  /** @param {Lobby} lobby */
  show({ account, username, waiting, isBusy, games, opponents, broadcast }) {
    byId("signed-out").hidden = account !== "signed-out";
    byId("signed-in").hidden = account === "signed-out";
    this.#attend.checked = account === "attending" || account === "connecting";
    if (account !== "signed-out") {
      setText(byId("account"), phrase(`online.account.${account}`, { name: username ?? "" }));
    }
    this.#form.hidden = isBusy || waiting !== null;
    this.#pace.translate();
    this.#showWhatApplies();
    setChildren(byId("opponents"), opponents, (name) => new Option(name));

    byId("other-games").hidden = games.length === 0;
    const numbered = games.map((game, index) => ({ ...game, index }));
    setChildren(byId("other-games-list"), numbered, (game) => this.#makeRow(game));

    byId("broadcast-form").hidden = broadcast !== null;
    byId("broadcasting").hidden = broadcast === null;
    setText(byId("broadcast-round"), phrase("online.broadcasting", { round: broadcast ?? "" }));
  }

  get #command() {
    const against = new FormData(this.#form).get("against");
    return /** @type {"seek" | "challenge" | "lichess-ai"} */ (against);
  }

  #showWhatApplies() {
    const command = this.#command;
    offer("player-field", command === "challenge");
    offer("ai-level-field", command === "lichess-ai");
    offer("rated-field", command !== "lichess-ai");
    setText(byId("find-game"), phrase(`online.go.${command}`));
  }

  /** @param {Lobby["games"][number]} game */
  #makeRow({ text, line }) {
    const row = element("li", {}, element("p", {}, text));
    if (!line) return row;
    const button = element("button", { onclick: () => this.#type(line) }, phrase("online.switch"));
    button.setAttribute("aria-description", text);
    row.append(button);
    return row;
  }
}

/**
 * A field that is hidden is neither checked nor read.
 * @param {string} id
 * @param {boolean} applies
 */
function offer(id, applies) {
  byId(id).hidden = !applies;
  byId(id).querySelector("input")?.toggleAttribute("disabled", !applies);
}
