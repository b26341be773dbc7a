// The two clocks beside the board. The program keeps the time; this only counts on between views.

import { COLOURS } from "./art.js";
import { beep, FLAG, LOW_TIME } from "./beeper.js";
import { digits } from "./digits.js";
import { byId, setText } from "./dom.js";
import { onShortcut } from "./shortcuts.js";
import { phrase } from "./words.js";

/** @import { Action, Clock, Colour, Dial, Send, View } from "./protocol.js" */

export class ClockPanel {
  #panel = byId("clock");
  #pause = byId("pause");
  /** @type {Clock | null} */
  #clock = null;
  /** @type {Action[]} */
  #actions = [];
  #arrivedMs = 0;
  #frame = 0;
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    this.#pause.onclick = () => this.#togglePause();
    for (const colour of COLOURS) {
      byId(`press-${colour}`).onclick = () => this.#press(colour);
    }
    onShortcut("h", () => this.#togglePause());
    onShortcut("c", () => this.#clock?.manual && this.#press(this.#presser()));
    onShortcut(" ", (event) => {
      if (!this.#clock?.manual || spendsSpace(event.target)) return;
      event.preventDefault();
      this.#press(this.#presser());
    });
  }

  /** @param {View} view */
  show({ clock, actions }) {
    if (clock && this.#clock) warn(this.#clock, clock);
    this.#clock = clock;
    this.#arrivedMs = performance.now();
    this.#actions = actions.filter(({ place }) => place === "clock");
    this.#panel.hidden = !clock;
    if (clock) this.#showControls(clock);
    this.#tick();
  }

  /** With no link there is no knowing whether the time still runs. */
  freeze() {
    cancelAnimationFrame(this.#frame);
  }

  /** @param {Clock} clock */
  #showControls(clock) {
    this.#panel.dataset.state = clock.state;
    const action = this.#pauseAction();
    this.#pause.ariaDisabled = String(!action);
    this.#pause.ariaLabel = action?.label ?? phrase("clock.pause");
    this.#pause.title = `${this.#pause.ariaLabel} (H)`;
    const icon = action?.command === "resume" ? "play" : "pause";
    this.#pause.querySelector("use")?.setAttribute("href", `#icon-${icon}`);

    for (const colour of COLOURS) {
      const { classList } = byId(`dial-${colour}`);
      classList.toggle("running", clock.running === colour);
      classList.toggle("low", clock[colour].low);
      classList.toggle("flag", clock[colour].flag);
      const press = byId(`press-${colour}`);
      press.hidden = !clock.manual;
      press.ariaDisabled = String(this.#presser() !== colour);
    }
  }

  #tick() {
    this.freeze();
    const clock = this.#clock;
    if (!clock) return;
    for (const colour of COLOURS) {
      const dial = this.#dialNow(clock[colour]);
      const [time, text] = [byId(`time-${colour}`), digits(dial.ms)];
      setText(time, text);
      // The figures are as large as their number allows.
      time.style.setProperty("--length", String(text.length));
      setText(byId(`detail-${colour}`), remark(dial));
    }
    if (COLOURS.some((colour) => clock[colour].rate !== 0)) {
      this.#frame = requestAnimationFrame(() => this.#tick());
    }
  }

  /**
   * @param {Dial} dial As the last view had it.
   * @returns {Dial}
   */
  #dialNow(dial) {
    if (dial.rate === 0) return dial;
    const elapsedMs = performance.now() - this.#arrivedMs;
    const ms = dial.ms + dial.rate * Math.max(0, elapsedMs - dial.delayMs);
    return { ...dial, ms: Math.max(0, ms), delayMs: Math.max(0, dial.delayMs - elapsedMs) };
  }

  /** A quick hand presses before the view that offers it has come, so a running side always may. */
  #presser() {
    return COLOURS.find((colour) => this.#find(`press ${colour}`)) ?? this.#clock?.running;
  }

  /** @param {Colour | null | undefined} colour */
  #press(colour) {
    if (colour) this.#send({ type: "command", command: `press ${colour}` });
  }

  #togglePause() {
    const action = this.#pauseAction();
    if (action) this.#send({ type: "command", command: action.command });
  }

  #pauseAction() {
    return this.#find("pause") ?? this.#find("resume");
  }

  /** @param {string} command */
  #find(command) {
    return this.#actions.find((action) => action.command === command);
  }
}

/** @param {Dial} dial */
function remark({ flag, rate, delayMs, detail }) {
  if (flag) return phrase("clock.flag");
  const delay = delayMs > 0 ? phrase("clock.delay", { seconds: Math.ceil(delayMs / 1000) }) : null;
  return (rate === 0 ? (detail ?? delay) : (delay ?? detail)) ?? "";
}

/**
 * Sounds what has just happened, and not what was so when the page was opened.
 * @param {Clock} before
 * @param {Clock} after
 */
function warn(before, after) {
  /** @param {"low" | "flag"} sign */
  const isNew = (sign) => COLOURS.some((colour) => after[colour][sign] && !before[colour][sign]);
  if (isNew("flag")) beep(FLAG);
  else if (isNew("low") && after.state === "running") beep(LOW_TIME);
}

/**
 * Whether the space bar already has a job here. On a real board's squares it has none.
 * @param {EventTarget | null} focused
 */
function spendsSpace(focused) {
  return focused instanceof Element && focused.matches("button:not(.real-board .square), summary");
}
