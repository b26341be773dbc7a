// The coach's review of the game that is being looked back at.

import { byId, element, setChildren, setText } from "../dom.js";
import { Arrow, criticism, markMoves } from "./drawing.js";
import { ReportFetcher } from "./fetcher.js";
import { Graph } from "./graph.js";

/** @import { Game, Send } from "../protocol.js" */
/** @import { Report, Tally, Verdict } from "./protocol.js" */

/** @type {{key: keyof Tally, label: string, grade?: Verdict["grade"]}[]} */
const COLUMNS = [
  { key: "accuracy", label: "Accuracy" },
  { key: "inaccuracies", label: "Inaccuracies", grade: "inaccuracy" },
  { key: "mistakes", label: "Mistakes", grade: "mistake" },
  { key: "blunders", label: "Blunders", grade: "blunder" },
];

export class ReviewPanel {
  /** @type {{game: Game, ply: number} | null} */
  #place = null;
  #fetcher = new ReportFetcher(() => this.#draw());
  #arrow = new Arrow();
  #graph;
  #onPick;

  #verdict = element("p", { id: "verdict", className: "verdict", ariaLive: "polite" });
  #tallies = element("tbody");
  #findings = element("div", { className: "findings" });
  #progress = element("progress", { ariaLabel: "Moves reviewed" });
  #failure = element("p", { className: "failure", role: "alert" });
  #work = element("button", { onclick: () => this.#startOrStop() });
  #next = element("button", { onclick: () => this.#goToMistake() }, "Next mistake");
  #analyse = element("button", {}, "Analyse on the board");
  #practise = element("button", {}, "Practise my mistakes");
  #download = element("a", { download: "" }, "Annotated PGN");
  #card = makeCard("report", "Review");
  #summary = makeCard("report-summary", "How each side played");

  /**
   * @param {(ply: number) => void} onPick
   * @param {Send} send
   */
  constructor(onPick, send) {
    this.#onPick = onPick;
    this.#graph = new Graph(onPick);
    this.#analyse.onclick = () => {
      if (this.#place) send({ type: "analyse", id: this.#place.game.id, ply: this.#place.ply });
    };
    this.#practise.onclick = () => send({ type: "puzzle", own: true });

    this.#findings.append(this.#graph.element, this.#verdict);
    const steps = makeButtons(this.#work, this.#progress, this.#next, this.#analyse);
    this.#card.append(this.#findings, this.#failure, steps);
    const table = element("table", {}, makeHeadings(), this.#tallies);
    this.#summary.append(table, makeButtons(this.#practise, this.#download));
    // The summary comes after the moves, so that those and the graph fit on one screen.
    byId("review").after(this.#card);
    byId("moves").closest("section")?.after(this.#summary);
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

  #draw() {
    const { report } = this.#fetcher;
    const verdict = report?.verdicts[(this.#place?.ply ?? 0) - 1];
    this.#card.hidden = !this.#place;
    this.#findings.hidden = !report?.verdicts.length;
    this.#summary.hidden = this.#findings.hidden;
    this.#arrow.show(verdict?.better);
    markMoves(report?.verdicts ?? []);
    this.#drawButtons(report);
    if (!this.#place || !report?.verdicts.length) return;

    const { game, ply } = this.#place;
    const description = [byId("review-move").textContent, verdict?.evaluation, verdict?.grade];
    this.#graph.show(report, ply, description.filter(Boolean).join(", "));
    this.#verdict.dataset.grade = verdict?.grade ?? "";
    setChildren(this.#verdict, [{ verdict, ply }], () => makeVerdict(verdict, ply));
    const sides = /** @type {const} */ (["white", "black"]);
    const rows = sides.map((side) => ({ side, name: game[side], tally: report[side] }));
    setChildren(this.#tallies, rows, ({ name, tally }) => makeRow(name, tally));
    this.#download.href = `api/games/${game.id}/review/pgn`;
  }

  /** @param {Report | null} report */
  #drawButtons(report) {
    const { plies = 0, verdicts = [], isBusy = false, failure = null } = report ?? {};
    const isComplete = verdicts.length === plies;
    const start = verdicts.length ? "Finish the review" : "Review this game";
    setText(this.#work, isBusy ? "Stop reviewing" : start);
    setText(this.#failure, failure ?? "");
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
    const advice = ply ? "This move has not been reviewed yet." : "Choose a move on the graph.";
    return element("small", {}, advice);
  }
  const { evaluation, better } = verdict;
  const words = element("span", {}, element("b", {}, evaluation), " ", criticism(verdict));
  if (better)
    words.append(" ", element("small", {}, `Better: ${better.line} (${better.evaluation})`));
  return words;
}

/**
 * @param {string} id
 * @param {string} ariaLabel
 */
function makeCard(id, ariaLabel) {
  return element("section", { id, ariaLabel, className: "card report", hidden: true });
}

/** @param {HTMLElement[]} buttons */
function makeButtons(...buttons) {
  return element("div", { className: "buttons" }, ...buttons);
}

function makeHeadings() {
  const headings = COLUMNS.map(({ label, grade }) => {
    const heading = element("th", { scope: "col" }, label);
    if (grade) heading.dataset.grade = grade;
    return heading;
  });
  return element("thead", {}, element("tr", {}, element("td"), ...headings));
}

/**
 * @param {string} name
 * @param {Tally} tally
 */
function makeRow(name, tally) {
  const cells = COLUMNS.map(({ key, grade }) => {
    return element("td", {}, tally[key] === null ? "–" : `${tally[key]}${grade ? "" : "%"}`);
  });
  return element("tr", {}, element("th", { scope: "row" }, name), ...cells);
}
