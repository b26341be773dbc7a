import assert from "node:assert/strict";
import { test } from "node:test";
import { FOOLS_MATE, scene, TWO_PEOPLE } from "./support/scene.js";

/** The engine needs seconds of a core, and a busy machine gives it only part of one. */
const REVIEW_MS = 180_000;
/** Taking the queen allows mate, and few moves are good, so it makes a puzzle. */
const LEGALS_TRAP = "rn1qkbnr/ppp2p1p/3p2p1/4N3/2B1P1b1/2N5/PPPP1PPP/R1BQK2R b KQkq - 0 5";

async function playAndReview(viewer, moves) {
  await viewer.play(...moves);
  await viewer.button("Past games").click();
  await viewer.button("Review game 1").click();
  await viewer.page.getByRole("link", { name: "Annotated PGN" }).waitFor({ timeout: REVIEW_MS });
}

test(
  "a review marks a blunder, says why and draws the better move",
  scene({ options: TWO_PEOPLE }, async ({ viewer }) => {
    const { page } = viewer;
    await playAndReview(viewer, FOOLS_MATE);
    assert.deepEqual(await page.locator("#moves [data-grade=blunder]").allTextContents(), ["g4"]);
    assert.match(
      await page.locator("#report-summary tbody").innerText(),
      /White\s+\d+%.*1\s+Black\s+\d+%/,
    );

    const graph = page.getByRole("slider", { name: "Evaluation" });
    const spot = await viewer.middleOf(graph.locator("[data-grade=blunder]"));
    await page.mouse.click(spot.x, spot.y - 6);
    await viewer.seesText("#verdict", /Blunder\. That allows mate in one.*Better: 2\. /);
    await viewer.seesOn("g4", "white pawn");
    assert.equal(await graph.getAttribute("aria-valuetext"), "2. g4, #-1, Blunder");
    const arrow = page.locator(".better-move path");
    assert.match(await arrow.getAttribute("data-move"), /^[a-h][123][a-h][234]$/);

    await viewer.press("ArrowRight");
    await viewer.seesOn("h4", "black queen");
    assert.equal(await arrow.count(), 0);
    await viewer.press("Home", "ArrowUp", "ArrowUp");
    await viewer.button("Next mistake").click();
    await viewer.seesText("#review-move", "2. g4");

    const pgn = await viewer.download(page.getByRole("link", { name: "Annotated PGN" }));
    assert.match(pgn, /2\.\sg4\s\$4/);
    await viewer.press("Escape");
    assert.equal(await page.locator("#moves [data-grade], .better-move path").count(), 0);
  }),
);

test(
  "a review leads to analysis on the board, and to practice",
  scene({ options: [...TWO_PEOPLE, "--fen", LEGALS_TRAP] }, async ({ viewer }) => {
    await viewer.setUp();
    await playAndReview(viewer, ["g4d1"]);
    await viewer.entry("Bxd1").click();
    await viewer.button("Analyse on the board").click();
    await viewer.page.locator("#report").waitFor({ state: "hidden" });
    assert.deepEqual(viewer.sent.at(-1), { type: "analyse", id: 1, ply: 1 });

    await viewer.button("Past games").click();
    await viewer.button("Review game 1").click();
    await viewer.button("Practise my mistakes").click();
    await viewer.page.locator("#report").waitFor({ state: "hidden" });
    assert.deepEqual(viewer.sent.at(-1), { type: "puzzle", own: true });
  }),
);
