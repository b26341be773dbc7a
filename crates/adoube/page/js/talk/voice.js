// Speech through the browser. It keeps its own queue, so that what is stale can be dropped.

import { phrase } from "../words.js";

/** @import { Line, Settings } from "../protocol.js" */

/** About what a browser's voice says in a minute at its usual rate. */
const USUAL_WORDS_A_MINUTE = 175;
/** Voices are listed a moment after the page loads. */
const LISTING_MS = 1500;

export class BrowserVoice {
  #isChosen = false;
  #language = "";
  #rate = 1;
  #hasHadTime = false;
  #trouble = "";
  /** @type {Line[]} */
  #waiting = [];
  /** @type {{line: Line, utterance: SpeechSynthesisUtterance} | null} */
  #speaking = null;
  #advise;

  /** @param {(advice: string) => void} advise */
  constructor(advise) {
    this.#advise = advise;
    window.speechSynthesis?.addEventListener("voiceschanged", () => this.#check());
    for (const type of ["click", "keyup"]) document.addEventListener(type, () => this.#check());
    setTimeout(() => {
      this.#hasHadTime = true;
      this.#check();
    }, LISTING_MS);
  }

  get works() {
    return this.#isChosen && this.#findTrouble() === null;
  }

  /**
   * @param {Settings} settings
   * @param {string} language
   */
  follow({ voice, rate }, language) {
    if (this.#isChosen && voice !== "browser") this.hush();
    this.#isChosen = voice === "browser";
    this.#language = language;
    this.#rate = rate / USUAL_WORDS_A_MINUTE;
    this.#check();
  }

  /**
   * A line replaces a waiting one on its topic. One that interrupts also drops passing talk.
   * @param {Line} line
   */
  say(line) {
    if (!this.works) return;
    /** @type {(other: Line) => boolean} */
    const isStale = ({ topic, mustBeHeard }) =>
      topic === line.topic || (line.interrupts && !mustBeHeard);
    this.#waiting = [...this.#waiting.filter((other) => !isStale(other)), line];
    if (line.interrupts && this.#speaking && isStale(this.#speaking.line)) this.#cutOff();
    if (!this.#speaking) this.#speakNext();
  }

  hush() {
    this.#waiting = [];
    if (this.#speaking) this.#cutOff();
  }

  #cutOff() {
    this.#speaking = null;
    speechSynthesis.cancel();
  }

  #speakNext() {
    const line = this.#waiting.shift();
    this.#speaking = null;
    if (!line) return;
    const utterance = new SpeechSynthesisUtterance(line.spoken);
    const voice = this.#findVoice();
    Object.assign(utterance, { voice, lang: voice?.lang ?? this.#language, rate: this.#rate });
    utterance.onend = utterance.onerror = () => {
      if (this.#speaking?.utterance === utterance) this.#speakNext();
    };
    this.#speaking = { line, utterance };
    speechSynthesis.speak(utterance);
  }

  /** The system's choice comes first, and then one that needs no network. */
  #findVoice() {
    const [wanted] = this.#language.split("-");
    const voices = speechSynthesis
      .getVoices()
      .filter(({ lang }) => lang.split(/[-_]/)[0] === wanted);
    return voices.find((it) => it.default) ?? voices.find((it) => it.localService) ?? voices.at(0);
  }

  #findTrouble() {
    if (!window.speechSynthesis) return "voice.unsupported";
    if (!this.#findVoice()) return "voice.missing";
    return navigator.userActivation?.hasBeenActive === false ? "voice.asleep" : null;
  }

  #check() {
    const key = this.#isChosen && this.#hasHadTime ? this.#findTrouble() : null;
    const trouble = key ? phrase(key) : "";
    if (trouble !== this.#trouble) this.#advise(trouble);
    this.#trouble = trouble;
  }
}
