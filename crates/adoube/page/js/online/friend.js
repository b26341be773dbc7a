// Inviting a friend to a room, and joining theirs.

import { byId, byIdAs, setChildren } from "../dom.js";
import { linkRow } from "../link-row.js";
import { CLOCKS, PaceField } from "../pace-field.js";
import { termsAsTyped } from "./terms.js";

/** @import { Lobby } from "../protocol.js" */

export class FriendPane {
  #form = byIdAs("invite-form", HTMLFormElement);
  #name = byIdAs("own-name", HTMLInputElement);
  #pace = new PaceField(byId("invite-pace"), CLOCKS);
  #isInviting = false;

  /** @param {(line: string) => void} type */
  constructor(type) {
    /** @param {string} line */
    const enter = (line) => {
      const name = this.#name.value.trim();
      if (name && name !== this.#name.defaultValue) type(`name ${name}`);
      type(line);
    };
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      this.#isInviting = true;
      enter(`invite ${termsAsTyped(this.#pace, this.#form)}`);
    };
    byId("join-form").onsubmit = (event) => {
      event.preventDefault();
      enter(`join ${byIdAs("their-link", HTMLInputElement).value.trim()}`);
    };
    byId("rejoin").onclick = () => enter("join");
  }

  /** @param {Lobby} lobby */
  show({ name, invitation, waiting, isBusy, hasLeftARoom }) {
    this.#name.defaultValue = name ?? "";
    this.#pace.translate();
    for (const id of ["invite-form", "joining"]) byId(id).hidden = isBusy || waiting !== null;
    byId("rejoin").hidden = !hasLeftARoom;
    byId("invitation").hidden = !invitation;
    byId("only-here").hidden = !invitation?.isLocal;

    const offers = /** @type {const} */ (["play", "watch"]).flatMap((kind) => {
      const link = invitation?.[kind];
      return link ? [{ kind, link }] : [];
    });
    const links = byId("invitation-links");
    if (setChildren(links, offers, linkRow) && this.#isInviting && invitation) {
      this.#isInviting = false;
      links.querySelector("button")?.focus();
    }
  }
}
