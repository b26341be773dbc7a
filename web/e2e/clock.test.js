import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, scene, TWO_PEOPLE } from "./support/scene.js";

const timed = (control, ...more) => [...TWO_PEOPLE, "--clock", control, ...more];
const seesDial = ({ page }, colour, look) => page.locator(`#dial-${colour}.${look}`).waitFor();
const seesState = ({ page }, state) => page.locator(`#clock[data-state="${state}"]`).waitFor();

/** Has the arbiter give a side this many seconds. */
async function setTime(viewer, side, seconds) {
  const dialog = viewer.page.locator("#arbiter");
  await viewer.button("Sound and corrections").click();
  await dialog.getByRole("radio", { name: side }).check();
  await dialog.getByLabel("Hours").fill("0");
  await dialog.getByLabel("Minutes").fill("0");
  await dialog.getByLabel("Seconds").fill(String(seconds));
  await viewer.button("Set time").click();
  await viewer.press("Escape");
}

/** From here on, gives the pitch of each tone that the page has sounded since it was last asked. */
async function listen({ page }) {
  const tones = await page.evaluateHandle(() => {
    const heard = [];
    OscillatorNode.prototype.start = function (when) {
      heard.push(this.frequency.value);
      AudioScheduledSourceNode.prototype.start.call(this, when);
    };
    return heard;
  });
  return () => tones.evaluate((heard) => heard.splice(0));
}

test(
  "a new game takes a preset or a typed control, and says what is wrong with a bad one",
  scene({ options: TWO_PEOPLE }, async ({ viewer }) => {
    const { page } = viewer;
    const preset = page.getByRole("combobox", { name: "Clock" });
    const typed = page.getByRole("textbox", { name: "Time control" });
    assert.equal(await page.locator("#clock").isVisible(), false);

    await viewer.button("New game").click();
    await preset.selectOption("40/90+30, 30+30");
    await viewer.button("Start the game").click();
    await viewer.seesText("#time-black", "1:30:00");
    await viewer.seesText("#detail-black", "40 moves");

    await viewer.button("New game").click();
    assert.equal(await preset.inputValue(), "40/90+30, 30+30");
    await preset.selectOption({ label: "Type a time control…" });
    await typed.fill("300+3");
    await viewer.button("Start the game").click();
    await viewer.seesText("#new-game .refusal", "5+3");
    await typed.fill("7+2 vs 0+5x30");
    await viewer.button("Start the game").click();
    await viewer.seesText("#time-white", "7:00");
    await viewer.seesText("#detail-black", "5 periods");

    await viewer.button("New game").click();
    await preset.selectOption({ label: "No clock" });
    await viewer.button("Start the game").click();
    await page.locator("#clock").waitFor({ state: "hidden" });
  }),
);

test(
  "moves switch the clock, and the page counts on between views",
  scene({ options: timed("90+30") }, async ({ viewer }) => {
    await viewer.play("e2e4");
    await seesDial(viewer, "black", "running");
    await viewer.play("e7e5");
    await seesDial(viewer, "white", "running");
    const black = await viewer.page.locator("#time-black").textContent();

    // No view can say that an hour has gone, so only the page's own counting can show it.
    await viewer.page.evaluate(() => {
      const now = performance.now.bind(performance);
      performance.now = () => now() * 100_000;
    });
    await viewer.seesText("#time-white", "0:00.0");
    await viewer.seesText("#time-black", black);
  }),
);

test(
  "a delay is counted down before the time is",
  scene({ options: timed("5 d600") }, async ({ viewer }) => {
    await viewer.play("e2e4");
    await viewer.seesText("#detail-black", /^delay 5\d\d$/);
    await viewer.seesText("#time-black", /^5:00$/);
  }),
);

test(
  "an arbiter corrects a paused clock, which outlasts a power cut",
  scene({ options: timed("30") }, async ({ program, viewer }) => {
    await viewer.play("e2e4");
    await viewer.button("Pause").click();
    await seesState(viewer, "paused");

    await setTime(viewer, "Black", 9);
    await viewer.seesText("#time-black", "0:09.0");
    await viewer.button("Sound and corrections").click();
    await viewer.button("+2 min").click();
    await viewer.seesText("#black-has", "2:09");
    await viewer.press("Escape", "t");
    await viewer.seesText("main > .news", /Black.* 2 minutes.* 9 seconds/);

    await program.kill();
    await viewer.seesText("#link", "Connection lost");
    await program.restart();
    await viewer.page.locator("body:not(.offline)").waitFor();
    await viewer.page.reload();
    await viewer.seesText("#time-black", "2:09");
    await viewer.press("h");
    await seesDial(viewer, "black", "running");
    viewer.forgiveLostLink();
  }),
);

test(
  "low time and the flag are shown and sounded, unless the sound is off",
  scene({ options: timed("30") }, async ({ viewer }) => {
    const heard = await listen(viewer);
    await viewer.play("e2e4");
    await setTime(viewer, "White", 50);
    await seesDial(viewer, "white", "low");
    const warning = await heard();
    assert.notDeepEqual(warning, []);

    await setTime(viewer, "Black", 1);
    await seesDial(viewer, "black", "flag");
    await viewer.seesText("#time-black", "0:00.0");
    await viewer.seesText("#result", "Black ran out of time");
    assert.ok((await heard()).some((pitch) => !warning.includes(pitch)));

    await viewer.button("Sound and corrections").click();
    await viewer.page.getByRole("checkbox", { name: "Sound" }).uncheck();
    await viewer.button("+2 min").click();
    await viewer.press("Escape");
    await seesDial(viewer, "black", "dial:not(.flag)");
    await viewer.page.reload();
    const heardMuted = await listen(viewer);
    await setTime(viewer, "Black", 0);
    await seesDial(viewer, "black", "flag");
    assert.deepEqual(await heardMuted(), []);
  }),
);

test(
  "a manual clock waits for a tap or a key",
  scene({ options: timed("30", "--press"), device: PHONE }, async ({ viewer }) => {
    await viewer.button("Start the clock").tap();
    await viewer.play("e2e4");
    await viewer.seesText("#prompt", "press your clock");
    await seesDial(viewer, "white", "running");

    await viewer.button("Press White's clock").tap();
    await seesDial(viewer, "black", "running");
    await viewer.play("e7e5");
    await viewer.press("c");
    await seesDial(viewer, "white", "running");
  }),
);
