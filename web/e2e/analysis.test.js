import assert from "node:assert/strict";
import { test } from "node:test";
import { scene, TWO_PEOPLE } from "./support/scene.js";

const seesMarked = (viewer, san) => viewer.seesText("#moves [aria-current]", san);

test(
  "analysis steps through the game, tries a line and leads home, all by lights",
  scene({ options: [...TWO_PEOPLE, "--clock", "30"] }, async ({ viewer }) => {
    await viewer.play("f2f3", "e7e5", "e2e4");
    await viewer.choose("Analyse on the board");
    await viewer.button("Step back").click();
    await seesMarked(viewer, "e5");
    await viewer.seesGlow("e2");
    await viewer.drag("e4", "e2");
    await viewer.seesTone("play");

    await viewer.drag("g2", "g4");
    await viewer.seesText("#trial-line", /2\.\sg4/);
    await viewer.button("Evaluate").click();
    await viewer.seesText("#best-line", "Qh4#");
    await viewer.seesText("#score", "#-1");
    await viewer.seesMoves("f3", "e5", "e4");

    await viewer.button("Leave this line").click();
    await viewer.page.locator("#trial").waitFor({ state: "hidden" });
    await viewer.choose("Back to the game");
    await viewer.page.locator("#clock").waitFor();
    await viewer.seesOn("g4", /extra|move from/);
    await viewer.setUp("Put them back for me");
    await viewer.seesOn("e4", "white pawn");
    await viewer.play("b8c6");
    await viewer.seesMoves("f3", "e5", "e4", "Nc6");
  }),
);

test(
  "in analysis the robot follows a click on a move, and the arrow keys",
  scene({ options: ["--against", "human", "--robot-speed", "5"] }, async ({ viewer }) => {
    await viewer.seesTone("play");
    await viewer.play("e2e4", "e7e5", "d2d4");
    await viewer.choose("Analyse on the board");
    await viewer.button("Step back").waitFor();

    await viewer.entry("e4").click();
    await viewer.seesOn("e7", "black pawn");
    await viewer.seesOn("d2", "white pawn");
    await viewer.seesTone("play");
    assert.equal(await viewer.page.locator("#review").isVisible(), false);

    await viewer.press("ArrowRight");
    await seesMarked(viewer, "e5");
    await viewer.seesOn("e5", "black pawn");
    await viewer.seesTone("play");

    await viewer.choose("Back to the game");
    await viewer.seesOn("d4", "white pawn");
    await viewer.seesStatus("Black to move");
  }),
);
