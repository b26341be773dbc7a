// Setting the clock: who plays, and with what time. The program reads what is typed.

import { askIfSure, clearRefusals } from "../dialogs.js";
import { byId, byIdAs, element, fillForm, setChildren } from "../dom.js";

/** @import { Face, Send, Settings } from "./protocol.js" */

const MAX_PLAYERS = 6;
const ODDS = " vs ";

export class SettingsDialog {
  #dialog = byIdAs("settings", HTMLDialogElement);
  #form = byIdAs("settings-form", HTMLFormElement);
  #preset = byIdAs("preset", HTMLSelectElement);
  #control = byIdAs("control", HTMLInputElement);
  #odds = byIdAs("odds", HTMLInputElement);
  #rows = Array.from({ length: MAX_PLAYERS }, (_, player) => makeRow(player + 1));
  /** @type {Settings | null} */
  #settings = null;
  #isUnderWay = false;
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    byId("players").append(...this.#rows.map(({ row }) => row));
    this.#form.oninput = ({ target }) => {
      const { value: preset } = this.#preset;
      if (target === this.#preset && preset) this.#fillControls(preset.split(ODDS));
      if (target === this.#odds && this.#odds.checked) {
        for (const { control } of this.#rows) control.value = this.#control.value;
      }
      clearRefusals();
      this.#arrange();
    };
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      this.#submit();
    };
  }

  /** @param {Settings} settings */
  follow(settings) {
    this.#settings = settings;
    const choices = [{ name: "Typed", spelling: "" }, ...settings.presets];
    setChildren(this.#preset, choices, ({ name, spelling }) => {
      return new Option(spelling ? `${name}: ${spelling}` : name, spelling);
    });
  }

  /** @param {Face} face */
  open({ phase }) {
    if (!this.#settings) return;
    const { names, controls } = this.#settings;
    this.#isUnderWay = phase !== "ready" && phase !== "over";
    fillForm(this.#form, { players: names.length });
    for (const [player, { name }] of this.#rows.entries()) name.value = names[player] ?? "";
    this.#fillControls(controls);
    this.#arrange();
    clearRefusals();
    this.#dialog.showModal();
  }

  close() {
    this.#dialog.close();
  }

  /** @param {string[]} controls One for all, or one for each. */
  #fillControls(controls) {
    this.#odds.checked = controls.length > 1;
    this.#control.value = controls[0];
    for (const [player, { control }] of this.#rows.entries()) {
      control.value = controls[player] ?? controls[0];
    }
  }

  #arrange() {
    const { names, controls } = this.#read();
    for (const [player, { row, name, control }] of this.#rows.entries()) {
      row.hidden = player >= names.length;
      name.placeholder =
        (names.length === 2 && ["White", "Black"][player]) || `Player ${player + 1}`;
      control.hidden = !this.#odds.checked;
    }
    byId("control-field").hidden = this.#odds.checked;
    this.#preset.value = controls.join(ODDS);
    if (this.#preset.selectedIndex < 0) this.#preset.value = "";
  }

  #read() {
    const rows = this.#rows.slice(0, Number(new FormData(this.#form).get("players")));
    const fields = this.#odds.checked ? rows.map(({ control }) => control) : [this.#control];
    return {
      names: rows.map(({ name }) => name.value),
      controls: fields.map(({ value }) => value),
    };
  }

  async #submit() {
    const question = "A game is under way. Its times will be lost.";
    if (this.#isUnderWay && !(await askIfSure(question, "Start afresh"))) return;
    this.#send({ type: "set", ...this.#read() });
  }
}

/** @param {number} number */
function makeRow(number) {
  const name = element("input", { ariaLabel: `Name of player ${number}`, maxLength: 24 });
  const control = element("input", {
    ariaLabel: `Time control of player ${number}`,
    maxLength: 100,
    autocapitalize: "off",
    spellcheck: false,
  });
  return { row: element("div", { className: "field" }, name, control), name, control };
}
