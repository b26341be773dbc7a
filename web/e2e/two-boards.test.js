import assert from "node:assert/strict";
import { test } from "node:test";
import { audit } from "./support/audit.js";
import { Cable } from "./support/cable.js";
import { Program } from "./support/program.js";
import { gathering, STILL } from "./support/scene.js";

const ROBOT = ["--robot-speed", "5"];
const GAME = ["e4", "e5", "Bc4", "Nc6", "Qh5", "Nf6", "Qxf7#"];

/** The robot has to have made the opponent's move first. */
async function moveByHand(viewer, move) {
  await viewer.seesStatus("Your move");
  await viewer.seesTone("play");
  await viewer.play(move);
}

/** The last game of a board's archive, without clock times. */
async function archived(board) {
  const pgn = (await board.command("games", "export")).stdout.split("[Event ").at(-1);
  const tag = (name) => pgn.match(new RegExp(`\\[${name} "(.*)"\\]`))?.[1];
  const text = pgn.split("\n\n")[1].replace(/\{[^}]*\}|\d+\.+/g, "");
  return { white: tag("White"), black: tag("Black"), moves: text.trim().split(/\s+/) };
}

test(
  "two robot boards and a watcher end with one game, though a link is cut and the server killed",
  gathering(async ({ test, visit }) => {
    const server = await Program.serve(test);
    const cable = await Cable.to(test, server.address);
    const invitation = ["--against", "friend", "--rooms", server.address, "--colour", "white"];
    const adasBoard = await Program.start(test, [
      ...ROBOT,
      ...invitation,
      "--name",
      "Ada",
      "--clock",
      "10+5",
    ]);
    const ada = await visit(adasBoard.address, STILL);
    await ada.button("Online").click();
    const link = await ada.page.getByLabel("Send your friend this link").inputValue();
    const watcher = await visit(
      await ada.page.getByLabel("Others can watch here").inputValue(),
      STILL,
    );
    await watcher.seesText("#prompt", "when both players have come");

    const joining = ["--join", link.replace(server.address, cable.address), "--name", "Ben"];
    const bensBoard = await Program.start(test, [...ROBOT, ...joining]);
    const ben = await visit(bensBoard.address, STILL);
    await ada.page.locator("#online").waitFor({ state: "hidden" });
    await moveByHand(ada, "e2e4");
    await moveByHand(ben, "e7e5");
    await watcher.seesMoves("e4", "e5");

    cable.cut();
    await watcher.page.locator("#absence-black").waitFor();
    await moveByHand(ada, "f1c4");
    await watcher.seesMoves("e4", "e5", "Bc4");
    assert.deepEqual(await ben.moves(), ["e4", "e5"]);
    cable.mend();
    await moveByHand(ben, "b8c6");
    await ada.seesStatus("Your move");

    await server.kill();
    await watcher.seesText("#link", "Connection lost");
    await ada.play("d1h5");
    await server.restart();
    await moveByHand(ben, "g8f6");
    await moveByHand(ada, "h5f7");

    for (const viewer of [ada, ben, watcher]) {
      await viewer.seesTone("over");
      await viewer.seesMoves(...GAME);
    }
    await watcher.seesText("#prompt", "Checkmate. Ada wins.");
    const position = await watcher.position();
    assert.ok(position.length === 31 && position.includes("f7 white queen"));
    for (const [viewer, board] of [
      [ada, adasBoard],
      [ben, bensBoard],
    ]) {
      await viewer.seesDrawnOn("f7");
      assert.deepEqual(await viewer.position(), position);
      assert.deepEqual(await archived(board), {
        white: "Ada",
        black: "Ben",
        moves: [...GAME, "1-0"],
      });
    }
    assert.deepEqual(await audit(watcher.page), []);
    watcher.forgiveLostLink();
  }),
);
