import assert from "node:assert/strict";
import { test } from "node:test";
import { FOOLS_MATE, scene, TWO_PEOPLE } from "./support/scene.js";

test(
  "two people drag their pieces to a mate",
  scene({ options: TWO_PEOPLE }, async ({ viewer }) => {
    await viewer.play(...FOOLS_MATE);

    await viewer.seesMoves("f3", "e5", "g4", "Qh4#");
    await viewer.seesTone("over");
    await viewer.seesText("#result", "0–1");
    await viewer.seesOn("e1", "loser");
    const kinds = new Set(viewer.sent.map(({ type }) => type));
    assert.deepEqual([...kinds], ["lift", "put"], "only a hand's gestures are sent");
  }),
);

test(
  "the engine's move is lit, and a click carries it out",
  scene({ options: ["--no-robot"] }, async ({ viewer }) => {
    await viewer.play("e2e4");
    const from = await viewer.page.getByLabel("move from").getAttribute("data-square");
    const to = await viewer.page.getByLabel("move to").getAttribute("data-square");
    await viewer.seesGlow(from);

    await viewer.button("Move it for me").click();

    await viewer.seesOn(from, "empty");
    await viewer.seesOn(to, /black \w+$/);
    await viewer.seesTone("play");
    await viewer.play("d2d4");
    assert.equal((await viewer.moves())[2], "d4");
  }),
);

test(
  "a pawn that is dropped on the last rank asks what it becomes",
  scene(
    { options: [...TWO_PEOPLE, "--fen", "8/P6p/7k/8/8/8/8/4K3 w - - 0 1"] },
    async ({ viewer }) => {
      await viewer.setUp();
      await viewer.carry("a7", "a8");
      await viewer.seesOn("a8", "can go here");
      await viewer.page.mouse.up();
      await viewer.page.getByRole("dialog").getByRole("button", { name: "knight" }).click();
      await viewer.seesMoves("a8=N");
      await viewer.seesOn("a8", /white knight$/);

      await viewer.page.locator("#promotion-offer").getByRole("button", { name: "rook" }).click();
      await viewer.seesMoves("a8=R");
      await viewer.seesOn("a8", "white rook");
    },
  ),
);

test(
  "a mistake is pointed out, and play goes on once it is put right",
  scene({ options: TWO_PEOPLE }, async ({ viewer }) => {
    await viewer.drag("b1", "b4");

    await viewer.seesTone("fix");
    await viewer.seesText("#prompt", /b4.*b1/);
    await viewer.seesOn("b4", "white knight, extra piece");
    await viewer.seesOn("b1", "empty, missing piece");
    await viewer.seesGlow("b1");

    await viewer.drag("b4", "b1");
    await viewer.seesTone("play");
    await viewer.play("b1c3");
    await viewer.seesMoves("Nc3");
  }),
);

test(
  "a new game is refused a bad FEN, and is set up for a good one",
  scene({ options: TWO_PEOPLE }, async ({ viewer }) => {
    const fen = viewer.page.getByRole("textbox", { name: "FEN" });
    await viewer.button("New game").click();
    await viewer.page.getByLabel("A FEN").check();
    await fen.fill("no such position");
    await viewer.button("Start the game").click();
    await viewer.seesText("#new-game .refusal", "FEN");

    await fen.fill("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w KQkq - 0 1");
    await viewer.button("Start the game").click();
    await viewer.page.locator("#new-game").waitFor({ state: "hidden" });
    await viewer.seesOn("d1", "white queen, extra piece");

    await viewer.setUp();
    await viewer.seesOn("d1", /empty$/);
  }),
);

test(
  "resigning asks first",
  scene({ options: TWO_PEOPLE }, async ({ viewer }) => {
    const question = viewer.page.getByRole("alertdialog");
    async function askToResign() {
      await viewer.page.getByText("More", { exact: true }).click();
      await viewer.page.locator("#more").getByRole("button", { name: "resign" }).first().click();
    }
    await viewer.play("e2e4");

    await askToResign();
    await question.getByRole("button", { name: "Cancel" }).click();
    await askToResign();
    await question.getByRole("button", { name: "resign" }).click();

    await viewer.seesText("#result", "resign");
    assert.equal(viewer.sent.filter(({ type }) => type === "command").length, 1);
  }),
);
