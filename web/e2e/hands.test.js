import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, scene, TWO_PEOPLE } from "./support/scene.js";

test(
  "the keyboard alone lifts, puts back, moves and takes off",
  scene({ options: TWO_PEOPLE }, async ({ viewer }) => {
    await viewer.press("Tab", "Tab", "Enter");

    await viewer.press("Enter", "ArrowUp");
    await viewer.seesOn("e3", "white pawn in hand");
    await viewer.seesOn("e4", "can go here");
    await viewer.press("Escape");
    await viewer.seesOn("e2", /white pawn$/);

    await viewer.press("ArrowDown", "ArrowLeft", "Space", "ArrowUp", "ArrowUp", "Enter");
    await viewer.seesMoves("d4");

    await viewer.press("Home", "PageDown", "Delete");
    await viewer.seesOn("a1", "empty, missing piece");
  }),
);

test(
  "a finger taps and drags on a small phone, where the board holds still",
  scene({ options: TWO_PEOPLE, device: PHONE }, async ({ viewer }) => {
    const { page } = viewer;
    const screen = await page.context().newCDPSession(page);
    async function touch(type, ...squares) {
      const touchPoints = await Promise.all(squares.map((square) => viewer.middleOf(square)));
      await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
    const boardAtFirst = await page.locator("#board").boundingBox();

    await viewer.square("d2").tap();
    await viewer.square("e2").tap();
    await viewer.square("e4").tap();
    await viewer.seesMoves("e4");

    await touch("touchStart", "g8");
    await touch("touchMove", "g7");
    await touch("touchMove", "f6");
    await touch("touchEnd");
    await viewer.seesMoves("e4", "Nf6");

    await viewer.square("a1").tap();
    await viewer.square("a5").tap();
    await viewer.seesTone("fix");
    const prompt = await page.locator("#prompt").boundingBox();
    assert.ok(prompt.y + prompt.height <= PHONE.viewport.height, "the prompt is on the screen");
    assert.deepEqual(await page.locator("#board").boundingBox(), boardAtFirst);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  }),
);

test(
  "a dropped piece stays put while the program catches up, and its victim goes to the tray",
  scene(
    { options: [...TWO_PEOPLE, "--fen", "4k3/7p/8/3r4/4P3/8/8/4K3 w - - 0 1"] },
    async ({ viewer }) => {
      await viewer.setUp();
      await viewer.drag("e4", "d5");
      const seen = await viewer.square("d5").evaluateHandle((square) => {
        const contents = () => square.ariaLabel.match(/(white|black) [\w ]+|empty/g).join();
        const all = new Set([contents()]);
        new MutationObserver(() => all.add(contents())).observe(square, { attributes: true });
        return all;
      });
      await viewer.seesMoves("exd5");
      assert.deepEqual(await seen.evaluate((all) => [...all]), ["white pawn"]);

      await viewer.drag(viewer.slot("r"), "a6");
      await viewer.seesOn("a6", "black rook, extra piece");
      await viewer.drag("a6", viewer.slot("r"));
      await viewer.seesTone("play");
    },
  ),
);

test(
  "the rig panel makes pieces slide, takes the lights' shapes away and breaks a sensor",
  scene({ options: TWO_PEOPLE }, async ({ viewer }) => {
    const { page } = viewer;
    await viewer.button("The rig").click();
    await page.getByLabel("Slide").check();
    await page.getByLabel("One-colour LEDs").check();
    await page.locator("#legend[hidden]").waitFor({ state: "attached" });
    await page.getByLabel("Square", { exact: true }).selectOption("h5");
    await viewer.button("Break").click();
    await viewer.button("Mend h5").click();
    await viewer.button("Mend h5").waitFor({ state: "detached" });
    await viewer.press("Escape");

    await viewer.square("e2").click();
    await viewer.seesOn("e4", "can go here");
    await viewer.seesGlow("e4");
    assert.equal(await page.locator("#board .mark").count(), 0);

    await viewer.drag("e2", "e4");
    await viewer.seesMoves("e4");
    assert.ok(viewer.sent.some(({ type, square }) => type === "over" && square === "e3"));
  }),
);
