import assert from "node:assert/strict";
import { test } from "node:test";
import { scene, TWO_PEOPLE } from "./support/scene.js";

test(
  "a game can be stepped through and exported, while it lasts and afterwards",
  scene({ options: TWO_PEOPLE }, async ({ viewer }) => {
    const { page } = viewer;
    const movetext = /1\. e4 d5 2\. exd5 \*/;
    await viewer.play("e2e4", "d7d5", "e4d5");

    await viewer.button("Move 1, white: pawn from e2 to e4, e4").click();
    await viewer.seesOn("d7", "black pawn");
    await viewer.button("Back to play").click();
    await viewer.seesOn("d5", "white pawn");
    assert.match(await viewer.download(page.getByRole("link", { name: "PGN" })), movetext);
    assert.notEqual(await viewer.download(page.getByRole("link", { name: "Trace" })), "");

    await viewer.button("New game").click();
    await viewer.button("Start the game").click();
    await viewer.seesMoves();
    await viewer.button("Past games").click();
    const row = page.locator("#games li", { hasText: "2 moves" });
    assert.match(await viewer.download(row.getByRole("link")), movetext);
    assert.match(await viewer.download(page.getByText("Every game as PGN")), movetext);

    await row.getByRole("button", { name: "2 moves" }).click();
    await viewer.seesText("#review-move", "Starting position");
    await viewer.seesOn("e2", "white pawn");
    await viewer.button("Next move").click();
    await viewer.seesOn("e4", "white pawn");
    await viewer.press("End", "ArrowLeft");
    await viewer.seesText("#review-move", "1… d5");
    await viewer.seesOn("d5", "black pawn");

    await viewer.press("Escape");
    await viewer.seesMoves();
  }),
);
