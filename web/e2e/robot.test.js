import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, scene } from "./support/scene.js";

const QUICK = ["--robot-speed", "5"];
/** The robot is still at work however long the page takes to open. */
const ENDLESS = [...QUICK, "--against", "self"];

/** The second move from now is written only once the first has been carried out. */
async function seesPlayGoOn(viewer) {
  const written = (await viewer.moves()).length;
  await viewer.page
    .locator("#moves li")
    .nth(written + 1)
    .waitFor();
}

function parked(viewer, piece) {
  return viewer.page.getByRole("button", { name: `${piece}, parked` });
}

/** Plays a first move, and checks that the robot's answer ends on the square that it names. */
async function playAndSeeAnswer(viewer) {
  await viewer.seesStatus("Your move");
  await viewer.play("e2e4");
  await viewer.page.locator("#moves li").nth(1).waitFor();
  await viewer.seesStatus("Your move");
  const to = (await viewer.moves())[1].slice(-2);
  await viewer.seesOn(to, /black \w+$/);
  await viewer.seesDrawnOn(to);
}

/** Gives a way to ask how many places a piece has been drawn at while the magnet had it. */
async function countTowedPlaces(viewer) {
  const places = await viewer.page.locator("#pieces").evaluateHandle((layer) => {
    const seen = new Set();
    const look = () => seen.add(layer.querySelector(".towed")?.style.translate);
    new MutationObserver(look).observe(layer, { attributes: true, subtree: true });
    return seen;
  });
  return () => places.evaluate((seen) => [...seen].filter(Boolean).length);
}

test(
  "a newcomer's move is answered by the robot, whose piece glides",
  scene({}, async ({ viewer }) => {
    const towedPlaces = await countTowedPlaces(viewer);
    await playAndSeeAnswer(viewer);
    assert.ok((await towedPlaces()) > 1);
    await viewer.page.locator('#strip[style*="rgb(0, 0, 255)"]').waitFor();
  }),
);

test(
  "with reduced motion on a phone, a dropped piece still arrives",
  scene({ options: QUICK, device: { ...PHONE, reducedMotion: "reduce" } }, async ({ viewer }) => {
    await viewer.button("The rig").click();
    await viewer.button("Drop a piece").click();
    await playAndSeeAnswer(viewer);

    const stop = await viewer.button("Stop").boundingBox();
    assert.ok(stop.y + stop.height <= PHONE.viewport.height, "Stop is on the screen");
    assert.equal(await viewer.page.evaluate(() => document.documentElement.scrollWidth), 360);
  }),
);

test(
  "Escape stops the robot, and after homing it goes on",
  scene({ options: ENDLESS }, async ({ viewer }) => {
    // The robot may be resting for an instant, and then the key is not for it.
    while (!viewer.sent.some(({ command }) => command === "stop")) {
      await viewer.seesGrip();
      await viewer.press("Escape");
    }
    await viewer.seesText("#notes", "The robot is stopped");
    await viewer.page.locator("#gantry:not(.moving, .grips)").waitFor();

    await viewer.button("Home the robot and go on").click();
    await seesPlayGoOn(viewer);
  }),
);

test(
  "after kill -9 in mid-drag the robot carries on",
  scene({ options: ENDLESS }, async ({ program, viewer }) => {
    await viewer.seesGrip();
    await program.kill();
    await program.restart();
    await seesPlayGoOn(viewer);
    viewer.forgiveLostLink();
  }),
);

test(
  "a mouse or the keyboard fetches a parked piece",
  scene({ options: QUICK }, async ({ viewer }) => {
    await viewer.seesStatus("Your move");
    await viewer.drag(parked(viewer, "black queen"), "a4");
    await viewer.seesOn("a4", "black queen, extra piece");
    await parked(viewer, "white queen").press("Enter");
    await viewer.square("h5").press("Enter");
    await viewer.seesOn("h5", "white queen, extra piece");
  }),
);

test(
  "a past game is acted out, its victim is parked, and the present game comes back",
  scene({ options: [...QUICK, "--against", "human"] }, async ({ viewer }) => {
    await viewer.seesStatus("White to move");
    await viewer.play("e2e4", "d7d5", "e4d5");
    await viewer.button("New game").click();
    await viewer.button("Start the game").click();
    await viewer.button("Do it for me").click();
    await viewer.seesStatus("White to move");
    await viewer.play("g1f3");

    await viewer.button("Past games").click();
    await viewer.button("Act out game 1").click();
    await viewer.seesTone("over");
    await viewer.seesMoves("e4", "d5", "exd5");
    await viewer.seesOn("d5", "white pawn");
    const [berth, board] = [parked(viewer, "black pawn"), viewer.page.locator("#board")];
    const [{ x }, { x: left, width }] = [await viewer.middleOf(berth), await board.boundingBox()];
    assert.ok(x < left || x > left + width, "the victim stands beside the board");
    await viewer.seesDrawnOn(berth);

    await viewer.button("Back to the game").click();
    await viewer.seesStatus("Black to move");
    await viewer.seesMoves("Nf3");
    await viewer.seesOn("d7", "black pawn");
  }),
);

test(
  "the engine plays itself, and goes on by hand once the robot is taken out",
  scene({ options: QUICK }, async ({ viewer }) => {
    const { page } = viewer;
    await viewer.button("New game").click();
    await page.getByLabel("Engine plays itself").check();
    await viewer.button("Start the game").click();
    await page.locator("#moves li").nth(2).waitFor();

    await viewer.button("The rig").click();
    await page.getByLabel(/^Robot/).uncheck();
    await page.locator("#wing").waitFor({ state: "hidden" });
    await page.getByLabel("Carry out the engine's moves").check();
    await seesPlayGoOn(viewer);
  }),
);
