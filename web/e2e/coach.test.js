import assert from "node:assert/strict";
import { test } from "node:test";
import { scene, TWO_PEOPLE } from "./support/scene.js";

/** Black mates with the queen on h4. */
const MATE_IN_ONE = ["f2f3", "e7e5", "g2g4"];
const GRADE = /, (best|good|inaccurate|mistake|blunder)$/;

async function switchCoach(viewer, part, isOn) {
  await viewer.button("Coach").click();
  await viewer.page.getByLabel(part).setChecked(isOn);
  await viewer.press("Escape");
}

test(
  "a lifted piece's squares are graded, for the player who asked",
  scene({ options: TWO_PEOPLE }, async ({ viewer }) => {
    const legend = viewer.page.locator("#grades");
    assert.equal(await legend.isVisible(), false);
    await switchCoach(viewer, "Graded squares for Black", true);
    await legend.getByText("blunder").waitFor();

    await viewer.square("f2").click();
    await viewer.seesOn("f3", "can go here");
    await viewer.square("f3").click();
    await viewer.seesMoves("f3");
    await viewer.play(...MATE_IN_ONE.slice(1));

    await viewer.square("d8").click();
    await viewer.seesOn("h4", "best");
    await viewer.seesOn("e7", /mistake|blunder/);
    await viewer.square("h4").locator(".mark.best").waitFor();
    await viewer.seesGlow("h4");
    assert.equal(await viewer.page.getByLabel(GRADE).count(), 4);
  }),
);

test(
  "a hint shows the piece and then the move, from the keyboard, and can be turned off",
  scene({ options: TWO_PEOPLE }, async ({ viewer }) => {
    await viewer.play(...MATE_IN_ONE);
    await viewer.button("Hint").press("Enter");
    await viewer.seesOn("d8", "hint");
    await viewer.seesText("#notes", "queen on d8");
    await viewer.seesOn("h4", /empty$/);

    await viewer.press("Enter");
    await viewer.seesOn("h4", "hint");

    await viewer.button("Take back").click();
    await viewer.drag("g4", "g2");
    await viewer.button("Hint").waitFor();
    await switchCoach(viewer, "Hints for White", false);
    await viewer.button("Hint").waitFor({ state: "hidden" });
  }),
);

test(
  "a blunder is explained, and can be taken back or played on",
  scene({ options: TWO_PEOPLE }, async ({ viewer }) => {
    const answer = (name) => viewer.page.locator("#prompt-actions").getByRole("button", { name });
    await viewer.play(...MATE_IN_ONE.slice(0, 2));
    await switchCoach(viewer, "Blunder warnings for White", true);

    await viewer.play("g2g4");
    await viewer.seesText("#prompt", /allows mate.*Take it back/);
    await answer("Take back").click();
    await viewer.seesOn("g2", /missing|move to/);
    await viewer.drag("g4", "g2");
    await viewer.seesStatus("White to move");
    await viewer.seesMoves("f3", "e5");

    await viewer.play("g2g4");
    await answer("Play on").click();
    await viewer.seesStatus("Black to move");
    await viewer.seesMoves("f3", "e5", "g4");
  }),
);

test(
  "against the engine only the person is coached, and levels have ratings",
  scene({ options: ["--no-robot"] }, async ({ viewer }) => {
    const { page } = viewer;
    await viewer.button("Coach").click();
    assert.equal(await page.getByRole("checkbox", { name: "for White" }).count(), 3);
    assert.equal(await page.getByRole("checkbox", { name: "for Black" }).count(), 0);
    await viewer.press("Escape");

    await viewer.button("New game").click();
    const levels = await page.locator("#level option").allTextContents();
    assert.ok(levels.length >= 10);
    for (const level of levels) assert.match(level, /rated about \d+$/);
  }),
);
