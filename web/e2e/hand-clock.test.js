import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, scene, TWO_PEOPLE } from "./support/scene.js";

async function openClock(viewer, program) {
  await viewer.page.goto(`${program.address}/clock`);
  await viewer.page.locator("#clock[data-phase]").waitFor();
}

const side = (viewer, name) => viewer.page.locator(".player-side", { hasText: name });

test(
  "three players tap round a phone, and another screen and a reload show the same clock",
  scene({ options: TWO_PEOPLE, device: PHONE }, async ({ program, viewer, join }) => {
    const { page } = viewer;
    await openClock(viewer, program);
    await viewer.button("Settings").tap();
    await page.getByLabel("3", { exact: true }).check();
    await page.getByLabel("Name of player 1").fill("<i>Ada");
    await page.getByLabel("Time control", { exact: true }).fill("300+3");
    await viewer.button("Set the clock").tap();
    await viewer.seesText(".refusal", "300 could be minutes or seconds");
    await page.getByLabel("Preset").selectOption("15+10");
    await viewer.button("Set the clock").tap();
    await side(viewer, "Player 3").getByText("15:00").waitFor();
    const turns = await page.locator(".dial").evaluateAll((dials) => {
      return dials.map((dial) => getComputedStyle(dial).rotate);
    });
    assert.deepEqual(turns, ["none", "90deg", "-90deg"]);

    const other = await join();
    await openClock(other, program);
    await side(viewer, "Player 3").tap();
    await other.seesStatus("<i>Ada to move.");
    await side(viewer, "<i>Ada").tap();
    await other.seesStatus("Player 2 to move.");
    await side(other, "Player 2").tap();
    await viewer.seesStatus("Player 3 to move.");
    assert.equal(viewer.sent.filter(({ type }) => type === "press").length, 2);

    await page.reload();
    await viewer.button("Undo").tap();
    await other.seesStatus("Player 2 to move.");
    await viewer.button("Arbiter").tap();
    await viewer.button("Drop out of the game").tap();
    await side(other, "Player 2").getByText("Out of the game").waitFor();
    await other.seesStatus("Paused, with Player 3 to move.");
  }),
);

test(
  "the keyboard plays at time odds to a flag, which sounds, and the arbiter gives time",
  scene({ options: TWO_PEOPLE }, async ({ program, viewer }) => {
    const { page } = viewer;
    await page.addInitScript(() => {
      const { start } = OscillatorNode.prototype;
      window.heard = [];
      OscillatorNode.prototype.start = function (when) {
        window.heard.push(this.frequency.value);
        start.call(this, when);
      };
      navigator.wakeLock.request = async () => {
        window.isAwake = true;
        return { release: () => Object.assign(window, { isAwake: false }) };
      };
    });
    await openClock(viewer, program);
    await viewer.button("Settings").click();
    await page.getByLabel("Time odds").check();
    await page.getByLabel("Time control of player 2").fill("2s");
    await viewer.button("Set the clock").click();
    await side(viewer, "Black").and(page.locator("[data-state=low]")).getByText("0:02.0").waitFor();

    await viewer.press("Space");
    await page.waitForFunction(() => window.isAwake);
    await viewer.press("p");
    await viewer.seesStatus("Paused, with White to move.");
    await viewer.press("p", "1");
    await viewer.seesStatus("Black has run out of time.");
    await page.waitForFunction(() => window.isAwake === false && window.heard.length >= 3);

    await viewer.button("Arbiter").click();
    await viewer.button("+2 min").click();
    await viewer.seesText("#standing", "2:00");
    await page.getByLabel("Seconds").fill("30");
    await viewer.button("Set time").click();
    await viewer.button("Done").click();
    await side(viewer, "Black").getByText("2:30").waitFor();
    await viewer.seesStatus("Paused, with Black to move.");
  }),
);
