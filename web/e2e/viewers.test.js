import assert from "node:assert/strict";
import { test } from "node:test";
import { scene, TWO_PEOPLE } from "./support/scene.js";

test(
  "two viewers stay in step, and one can take over the other's piece",
  scene({ options: TWO_PEOPLE }, async ({ viewer: first, join }) => {
    const second = await join();
    await second.button("Flip the board").click();
    assert.ok((await second.middleOf("a1")).y < (await second.middleOf("a8")).y);

    await first.play("e2e4");
    await second.seesOn("e4", "white pawn");

    await first.square("c7").click();
    await second.seesOn("c7", "black pawn in hand");
    await second.drag("c7", "c5");

    for (const viewer of [first, second]) {
      await viewer.seesMoves("e4", "c5");
      await viewer.seesOn("c7", "empty");
    }
  }),
);

test(
  "after kill -9 the page finds its way back to the same game",
  scene({ options: TWO_PEOPLE }, async ({ program, viewer }) => {
    await viewer.play("d2d4", "d7d5");

    await program.kill();
    await viewer.seesText("#link", "Reconnecting");
    await program.restart();
    await viewer.page.locator("#link").waitFor({ state: "hidden" });

    await viewer.play("c2c4");
    await viewer.seesMoves("d4", "d5", "c4");
    viewer.forgiveLostLink();
  }),
);
