// Free analysis on the board: the steps along the game, the line being tried, and the engine's view.

import { byId, setText } from "./dom.js";
import { isFree } from "./shortcuts.js";
import { notation, phrase } from "./words.js";

/** @import { Analysis, Move, Request, Send, View } from "./protocol.js" */

/** @type {Record<string, string>} The button that each key stands for. */
const KEYS = {
  Home: "analysis-first",
  ArrowLeft: "analysis-back",
  ArrowRight: "analysis-forward",
  End: "analysis-last",
};

export class AnalysisPanel {
  #panel = byId("analysis");
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    document.addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** @param {View} view */
  show({ analysis, actions, game }) {
    this.#panel.hidden = !analysis;
    byId("lines").hidden = !analysis || (!analysis.evaluating && analysis.branch === null);
    if (!analysis) return;
    const { moves, ply, branch, evaluating } = analysis;
    /** @type {(command: string) => Request | null} */
    const offered = (command) => {
      const isOffered = actions.some((action) => action.command === command);
      return isOffered ? { type: "command", command } : null;
    };
    /** @type {(to: number) => Request | null} */
    const going = (to) => (branch === null && ply === to ? null : { type: "goto", ply: to });
    this.#wire("analysis-first", going(0));
    this.#wire("analysis-back", offered("step back"));
    this.#wire("analysis-forward", offered("step forward"));
    this.#wire("analysis-last", going(moves.length));
    this.#wire("main-line", offered("main line"));
    this.#wire("evaluate", offered("evaluate"));

    byId("evaluate").ariaPressed = String(evaluating);
    byId("trial").hidden = branch === null;
    setText(byId("trial-line"), numbered(game.moves.slice(branch ?? ply)));
    showOpinion(analysis, game.result !== "*");
  }

  /**
   * @param {string} id
   * @param {Request | null} request
   */
  #wire(id, request) {
    const button = byId(id);
    button.ariaDisabled = String(!request);
    button.onclick = request && (() => this.#send(request));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    // The board's squares and a game that is being looked back at have first call on the arrows.
    if (!(event.key in KEYS) || !isFree(event) || !this.#panel.offsetParent) return;
    event.preventDefault();
    byId(KEYS[event.key]).click();
  }
}

/**
 * @param {Analysis} analysis
 * @param {boolean} isOver Whether the line on the board has ended the game.
 */
function showOpinion({ evaluating, best }, isOver) {
  const waiting = phrase(isOver ? "analysis.over" : "analysis.thinking");
  byId("opinion").hidden = !evaluating;
  // The gauge stays where it was until there is a new opinion, so that it glides from one to the next.
  if (best) byId("gauge").style.setProperty("--white", `${best.whitePercent}%`);
  byId("opinion").ariaBusy = String(!best);
  setText(byId("score"), best?.evaluation ?? "");
  setText(byId("best-line"), best ? notation(best.line) : waiting);
}

/**
 * Such as "2… Nc6 3. Bb5".
 * @param {Move[]} moves
 */
function numbered(moves) {
  const words = moves.map(({ number, colour, san }, index) => {
    if (colour === "white") return `${number}.\u00a0${san}`;
    return index === 0 ? `${number}…\u00a0${san}` : san;
  });
  return notation(words.join(" "));
}
