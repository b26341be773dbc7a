// Setting the clock: who plays, and with what time. The program reads what is typed.

import { COLOURS } from "../art.js";
import { askIfSure, clearRefusals } from "../dialogs.js";
import { byId, byIdAs, element, fillForm, setChildren } from "../dom.js";
import { phrase } from "../words.js";

/** @import { Face, Send, Settings } from "./protocol.js" */

const MAX_PLAYERS = 6;
const ODDS = " vs ";

export class SettingsDialog {
  #dialog = byIdAs("settings", HTMLDialogElement);
  #form = byIdAs("settings-form", HTMLFormElement);
  #preset = byIdAs("preset", HTMLSelectElement);
  #control = byIdAs("control", HTMLInputElement);
  #odds = byIdAs("odds", HTMLInputElement);
  #rows = Array.from({ length: MAX_PLAYERS }, makeRow);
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
  }

  /** @param {Face} face */
  open({ phase }) {
    if (!this.#settings) return;
    const { names, controls, presets } = this.#settings;
    const choices = [{ name: "", spelling: "" }, ...presets];
    setChildren(this.#preset, choices, ({ name, spelling }) => {
      return new Option(
        spelling ? `${phrase(`preset.${name}`)}: ${spelling}` : phrase("hand-clock.typed"),
        spelling,
      );
    });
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
      const number = player + 1;
      name.placeholder =
        names.length === 2 && player < 2
          ? phrase(`side.${COLOURS[player]}`)
          : phrase("hand-clock.player", { number });
      name.ariaLabel = phrase("hand-clock.name-of", { number });
      control.ariaLabel = phrase("hand-clock.control-of", { number });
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
    const question = phrase("hand-clock.under-way");
    if (this.#isUnderWay && !(await askIfSure(question, phrase("hand-clock.afresh")))) return;
    this.#send({ type: "set", ...this.#read() });
  }
}

function makeRow() {
  const name = element("input", { maxLength: 24 });
  const control = element("input", {
    maxLength: 100,
    autocapitalize: "off",
    spellcheck: false,
  });
  return { row: element("div", { className: "field" }, name, control), name, control };
}
