// Online play on the board's own page. All of it is done by the lines that one could type.

import { ChatPanel } from "./chat.js";
import { clearRefusals } from "./dialogs.js";
import { byId, byIdAs } from "./dom.js";
import { FriendPane } from "./online/friend.js";
import { LichessPane } from "./online/lichess.js";
import { Notices } from "./online/notices.js";

/** @import { Dialogue, Line, Lobby, Send } from "./protocol.js" */

/** Signing in to Lichess comes back to this. */
const FRAGMENT = "#online";

export class Online {
  #dialog = byIdAs("online", HTMLDialogElement);
  #venues = [...byId("venue").querySelectorAll("input")];
  /** @type {Lobby | null} */
  #lobby = null;
  #isBackFromSigningIn = false;
  #notices;
  #friend;
  #lichess;
  #chat;

  /** @param {Send} send */
  constructor(send) {
    /** @param {string} text */
    const type = (text) => {
      this.forgetNews();
      send({ type: "line", text });
    };
    this.#notices = new Notices(this.#dialog, type);
    this.#friend = new FriendPane(type);
    this.#lichess = new LichessPane(type);
    this.#chat = new ChatPanel((text) => type(`chat ${text}`));
    byId("open-online").onclick = () => this.#open();
    byId("venue").onchange = () => {
      this.forgetNews();
      this.#showVenue();
    };
    addEventListener("hashchange", () => this.#followAddress());
    this.#followAddress();
  }

  /** @param {Dialogue} dialogue */
  show({ online: lobby }) {
    const isFirst = this.#lobby === null;
    this.#lobby = lobby;
    byId("open-online").hidden = !lobby;
    if (!lobby) return;
    if (isFirst && lobby.account !== "signed-out" && !lobby.invitation) this.#turnTo("lichess");
    byId("online-busy").hidden = !lobby.isBusy;
    this.#notices.show(lobby);
    this.#friend.show(lobby);
    this.#lichess.show(lobby);
    this.#chat.show(lobby.chat, lobby.canChat);
  }

  /**
   * @param {Line[]} fresh What has just been said.
   * @param {Line[]} all That, and what came before.
   */
  hear(fresh, all) {
    // Why signing in failed was said while the browser was away.
    const hasFailed = this.#isBackFromSigningIn && this.#lobby?.account === "signed-out";
    this.#isBackFromSigningIn = false;
    const missed = hasFailed ? all.filter(({ topic }) => topic === "online").slice(-1) : [];
    this.#notices.hear([...missed, ...fresh]);
  }

  forgetNews() {
    this.#notices.forget();
  }

  #followAddress() {
    if (location.hash !== FRAGMENT) return;
    history.replaceState(null, "", location.pathname + location.search);
    this.#isBackFromSigningIn = this.#lobby === null;
    this.#turnTo("lichess");
    this.#open();
  }

  #open() {
    clearRefusals();
    this.#dialog.showModal();
    this.#venues.find(({ checked }) => checked)?.focus();
  }

  /** @param {"friend" | "lichess"} venue */
  #turnTo(venue) {
    for (const radio of this.#venues) radio.checked = radio.value === venue;
    this.#showVenue();
  }

  #showVenue() {
    for (const { value, checked } of this.#venues) byId(`${value}-pane`).hidden = !checked;
  }
}
