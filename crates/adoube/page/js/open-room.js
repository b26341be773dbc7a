// The form that opens a room, and takes its host there.

import { byId, byIdAs, setText } from "./dom.js";
import { CLOCKS, PaceField } from "./pace-field.js";
import { recall, remember } from "./preferences.js";
import { hostsAddress } from "./room/address.js";
import { loadWords, phrase } from "./words.js";

const CHESS960_POSITIONS = 960;
const SERVER_FULL = 503;

await loadWords("words");
document.title = `${phrase("door.title")} · Adoube`;

const form = byIdAs("plan", HTMLFormElement);
const name = byIdAs("own-name", HTMLInputElement);
const clock = new PaceField(byId("pace"), CLOCKS);
const button = byId("open");

name.value = recall("name") ?? "";
form.onsubmit = async (event) => {
  event.preventDefault();
  if (button.ariaDisabled) return;
  remember("name", name.value.trim());
  setText(byId("failure"), "");
  button.ariaDisabled = "true";
  const failure = await openRoom().catch(() => "door.unreachable");
  button.ariaDisabled = null;
  if (failure) setText(byId("failure"), phrase(failure));
};

/** @returns {Promise<string | null>} The key of what went wrong. */
async function openRoom() {
  const response = await fetch("new", {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(plan()),
  });
  if (!response.ok) return response.status === SERVER_FULL ? "door.full" : "door.failed";
  location.assign(hostsAddress(await response.json()));
  return null;
}

function plan() {
  const choices = new FormData(form);
  const [colour, byLot] = [choices.get("colour"), Math.random() < 0.5 ? "white" : "black"];
  return {
    name: name.value,
    side: colour === "random" ? byLot : colour,
    pace: clock.pace,
    chess960: choices.has("chess960") ? Math.floor(Math.random() * CHESS960_POSITIONS) : null,
  };
}
