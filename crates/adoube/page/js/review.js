// Stepping through a game, past or present. It touches nothing but this viewer's screen.

import { announce } from "./announcer.js";
import { byId, setText } from "./dom.js";
import { rearrange } from "./placement.js";
import { ReviewPanel } from "./review/panel.js";
import { moveName } from "./score-sheet.js";
import { isFree } from "./shortcuts.js";
import { notation, phrase } from "./words.js";

/** @import { Game, Lights, Piece, Send } from "./protocol.js" */

/** @typedef {{game: Game, ply: number, pieces: Piece[], lights: Lights}} Snapshot */

/** @type {{id: string, key: string, step: number}[]} */
const CONTROLS = [
  { id: "review-first", key: "Home", step: -Infinity },
  { id: "review-previous", key: "ArrowLeft", step: -1 },
  { id: "review-next", key: "ArrowRight", step: 1 },
  { id: "review-last", key: "End", step: Infinity },
];

export class Review {
  /** @type {Snapshot | null} */
  snapshot = null;
  #panel;
  #onChange;

  /**
   * @param {() => void} onChange
   * @param {Send} send
   */
  constructor(onChange, send) {
    this.#onChange = onChange;
    this.#panel = new ReviewPanel((ply) => this.#step(ply - (this.snapshot?.ply ?? 0)), send);
    for (const { id, step } of CONTROLS) byId(id).onclick = () => this.#step(step);
    byId("review-close").onclick = () => this.close();
    document.addEventListener("keydown", (event) => this.#onKey(event));
  }

  /**
   * @param {Game} game
   * @param {number} wantedPly How many moves have been made, kept within the game.
   */
  open(game, wantedPly) {
    this.#show(game, wantedPly);
    const move = game.moves[(this.snapshot?.ply ?? 0) - 1];
    const place = move ? moveName(move) : phrase("back.first");
    // A move that has the focus is read out for that.
    if (document.activeElement?.ariaLabel !== place) announce(place, { interrupts: true });
    if (this.#panel.verdict) announce(this.#panel.verdict);
  }

  /**
   * @param {Game} game
   * @param {number} wantedPly
   */
  #show(game, wantedPly) {
    const ply = Math.min(Math.max(wantedPly, 0), game.moves.length);
    const move = ply > 0 ? game.moves[ply - 1] : null;
    const pieces = rearrange(this.snapshot?.pieces ?? [], move?.board ?? game.start);
    /** @type {Lights} */
    const lights = move ? { [move.from]: "from", [move.to]: "to" } : {};
    this.snapshot = { game, ply, pieces, lights };

    const dots = move?.colour === "black" ? "…" : ".";
    setText(byId("review-status"), phrase("back.game", { id: game.id }));
    setText(
      byId("review-move"),
      move ? `${move.number}${dots} ${notation(move.san)}` : phrase("back.first"),
    );
    for (const { id, step } of CONTROLS) {
      byId(id).ariaDisabled = String(ply === (step < 0 ? 0 : game.moves.length));
    }
    this.#onChange();
  }

  /** @param {Game} present The game in progress, which may have grown or been taken back. */
  follow(present) {
    if (this.snapshot?.game.id === present.id) this.#show(present, this.snapshot.ply);
  }

  /**
   * Shows the coach's review, which also marks the score sheet, so call it after that is written.
   * @param {boolean} isAllowed
   */
  annotate(isAllowed) {
    this.#panel.show(isAllowed ? this.snapshot : null);
  }

  close() {
    this.snapshot = null;
    this.#onChange();
  }

  /** @param {number} step */
  #step(step) {
    if (this.snapshot) this.open(this.snapshot.game, this.snapshot.ply + step);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    // With the focus on the board, the arrows have been spent on going round its squares.
    if (!this.snapshot || !isFree(event)) return;
    if (event.key === "Escape") this.close();
    const control = CONTROLS.find(({ key }) => key === event.key);
    if (!control) return;
    event.preventDefault();
    this.#step(control.step);
  }
}
