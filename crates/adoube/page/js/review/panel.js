// The coach's review of the game that is being looked back at.

import { byId, byIdAs, element, setChildren, setText } from "../dom.js";
import { notation, phrase } from "../words.js";
import { Arrow, criticism, markMoves } from "./drawing.js";
import { ReportFetcher } from "./fetcher.js";
import { Graph } from "./graph.js";

/** @import { Game, Send } from "../protocol.js" */
/** @import { Report, Tally, Verdict } from "./protocol.js" */

export class ReviewPanel {
  /** @type {{game: Game, ply: number} | null} */
  #place = null;
  #fetcher = new ReportFetcher(() => this.#draw());
  #arrow = new Arrow();
  #graph;
  #onPick;

  #verdict = byId("verdict");
  #findings = byId("findings");
  #progress = byIdAs("report-progress", HTMLProgressElement);
  #work = byId("report-work");
  #next = byId("report-next");
  #practise = byId("report-practise");
  #download = byIdAs("report-pgn", HTMLAnchorElement);

  /**
   * @param {(ply: number) => void} onPick
   * @param {Send} send
   */
  constructor(onPick, send) {
    this.#onPick = onPick;
    this.#graph = new Graph(onPick);
    this.#work.onclick = () => this.#startOrStop();
    this.#next.onclick = () => this.#goToMistake();
    byId("report-analyse").onclick = () => {
      if (this.#place) send({ type: "analyse", id: this.#place.game.id, ply: this.#place.ply });
    };
    this.#practise.onclick = () => send({ type: "puzzle", own: true });
    // A review may just have been started from there.
    byId("past-games").addEventListener("close", () => {
      if (this.#place) this.#fetcher.ask(this.#place.game.id);
    });
  }

  /**
   * @param {{game: Game, ply: number} | null} place Null when nobody is looking back.
   */
  show(place) {
    const [before, after] = [this.#place, place].map((it) => it && identity(it.game));
    this.#place = place;
    if (before !== after) {
      this.#fetcher.forget();
      if (place) this.#fetcher.ask(place.game.id);
    }
    this.#draw();
  }

  /** What the coach says of the move that is shown, if it has been reviewed. */
  get verdict() {
    const isJudged = this.#fetcher.report?.verdicts[(this.#place?.ply ?? 0) - 1];
    return isJudged ? this.#verdict.textContent : null;
  }

  #draw() {
    const { report } = this.#fetcher;
    const verdict = report?.verdicts[(this.#place?.ply ?? 0) - 1];
    byId("report").hidden = !this.#place;
    this.#findings.hidden = !report?.verdicts.length;
    byId("report-summary").hidden = this.#findings.hidden;
    this.#arrow.show(verdict?.better);
    markMoves(report?.verdicts ?? []);
    this.#drawButtons(report);
    if (!this.#place || !report?.verdicts.length) return;

    const { game, ply } = this.#place;
    const description = [byId("review-move").textContent, verdict?.evaluation, verdict?.gradeName];
    this.#graph.show(report, ply, description.filter(Boolean).join(", "));
    this.#verdict.dataset.grade = verdict?.grade ?? "";
    setChildren(this.#verdict, [{ verdict, ply }], () => makeVerdict(verdict, ply));
    const sides = /** @type {const} */ (["white", "black"]);
    const rows = sides.map((side) => ({ side, name: game[side], tally: report[side] }));
    setChildren(byId("tallies"), rows, ({ name, tally }) => makeRow(name, tally));
    this.#download.href = `api/games/${game.id}/review/pgn`;
  }

  /** @param {Report | null} report */
  #drawButtons(report) {
    const { plies = 0, verdicts = [], isBusy = false, failure = null } = report ?? {};
    const isComplete = verdicts.length === plies;
    const start = verdicts.length ? "review.finish" : "review.start";
    setText(this.#work, phrase(isBusy ? "review.stop" : start));
    setText(byId("report-failure"), failure ?? "");
    Object.assign(this.#progress, { hidden: isComplete || !isBusy, max: plies || 1 });
    this.#progress.value = verdicts.length;
    this.#work.className = isBusy ? "" : "primary";
    this.#work.hidden = isComplete;
    this.#next.hidden = !verdicts.some(({ better }) => better);
    this.#practise.hidden = !verdicts.some(({ isPuzzle }) => isPuzzle);
    this.#download.hidden = !isComplete || plies === 0;
  }

  #startOrStop() {
    const method = this.#fetcher.report?.isBusy ? "DELETE" : "POST";
    if (this.#place) this.#fetcher.ask(this.#place.game.id, method);
  }

  /** After the last one, it comes round to the first. */
  #goToMistake() {
    const verdicts = this.#fetcher.report?.verdicts ?? [];
    const plies = verdicts.flatMap(({ better }, index) => (better ? index + 1 : []));
    this.#onPick(plies.find((ply) => ply > (this.#place?.ply ?? 0)) ?? plies[0]);
  }
}

/**
 * A review holds for one game with exactly these moves.
 * @param {Game} game
 */
function identity({ id, moves }) {
  return [id, ...moves.map(({ san }) => san)].join(" ");
}

/**
 * @param {Verdict | undefined} verdict
 * @param {number} ply
 */
function makeVerdict(verdict, ply) {
  if (!verdict) {
    return element("small", {}, phrase(ply ? "review.waiting" : "review.choose"));
  }
  const { evaluation, better } = verdict;
  const words = element("span", {}, element("b", {}, evaluation), " ", criticism(verdict));
  if (better) {
    const advice = phrase("review.better", {
      line: notation(better.line),
      evaluation: better.evaluation,
    });
    words.append(" ", element("small", {}, advice));
  }
  return words;
}

/**
 * @param {string} name
 * @param {Tally} tally
 */
function makeRow(name, { accuracy, inaccuracies, mistakes, blunders }) {
  const figures = [accuracy === null ? "–" : `${accuracy}%`, inaccuracies, mistakes, blunders];
  const cells = figures.map((figure) => element("td", {}, String(figure)));
  return element("tr", {}, element("th", { scope: "row" }, name), ...cells);
}
