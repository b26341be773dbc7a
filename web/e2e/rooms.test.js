import assert from "node:assert/strict";
import { test } from "node:test";
import { audit } from "./support/audit.js";
import { Cable } from "./support/cable.js";
import { notGerman } from "./support/german.js";
import { Listener } from "./support/listener.js";
import { Program } from "./support/program.js";
import { gathering, PHONE, STILL, scene, TWO_PEOPLE } from "./support/scene.js";

const MARKUP = '<img src="x"> <b>hi</b> {close}';
/** BQNNRKRB, where the king can castle at once by changing places with its rook. */
const CASTLES_AT_ONCE = 3;

async function openRoom(server, plan) {
  const headers = { "content-type": "application/json" };
  const request = { method: "POST", headers, body: JSON.stringify(plan) };
  return (await fetch(`${server.address}/room/new`, request)).json();
}

test(
  "a board invites a friend, who plays in a browser by pointer, keys and typing, and hears it all",
  scene({ options: TWO_PEOPLE, device: STILL }, async ({ viewer: host, visit }) => {
    await host.button("The rig").click();
    await host.page.getByLabel("Carry out the engine's moves").check();
    await host.press("Escape");
    await host.button("Online").click();
    await host.page.getByLabel("Your name").fill("Ada");
    await host.page.locator("#invite-form").getByLabel("Black").check();
    await host.button("Invite a friend").click();
    await host.seesText("#only-here", "only on this computer");
    await host.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await host.button("Copy the link for your friend").click();
    await host.seesText(".link-to-play button", "Copied");
    const link = await host.page.evaluate(() => navigator.clipboard.readText());
    assert.deepEqual(await audit(host.page), []);

    const friend = await visit(link, STILL);
    const listener = await Listener.at(friend.page);
    await friend.seesText(
      "#welcome[open]",
      "You play White against Ada. 15 minutes + 10 s a move.",
    );
    await friend.page.getByLabel("Your name").fill("<i>Ben</i>");
    await friend.press("Enter");
    await listener.hears(/You play White against Ada\. Your move/);
    await host.page.locator("#online").waitFor({ state: "hidden" });
    await host.seesText("#player-white", "<i>Ben</i>");
    for (const name of ["Coach", "Puzzles", "Pause the clock"]) {
      assert.ok(await host.button(name).isHidden(), name);
    }

    await friend.write(MARKUP);
    await host.seesText("#chat-lines", `<i>Ben</i> ${MARKUP}`);
    await host.write("<u>Good luck</u>");
    await listener.hears(/^Ada writes: <u>Good luck<\/u>$/);
    for (const { page } of [host, friend]) {
      assert.equal(await page.locator("#chat-lines :is(img, i, u, bdi b)").count(), 0);
    }

    async function answer(move) {
      await host.seesStatus("Your move");
      await host.seesTone("play");
      await host.play(move);
      await friend.seesStatus("Your move");
    }
    await friend.play("a2a4");
    await answer("b7b5");
    await listener.hears(/^Ada played pawn from b7 to b5\.$/);
    await friend.square("a4").focus();
    await friend.press("Enter");
    await listener.hears(/It can go to (a5, b5|b5, a5)\./);
    await friend.press("ArrowUp", "ArrowRight", "Enter");
    await listener.hears(/^You played pawn from a4 to b5, taking a pawn\.$/);
    await answer("b8c6");
    await friend.type("Ke2");
    await friend.seesText("#toast", "not a legal move");
    await friend.type("bxc6");
    await answer("c8b7");
    for (const square of ["c6", "b7"]) await friend.square(square).click();
    await answer("e7e6");
    await friend.drag("b7", "a8");
    await friend.button("Knight").click();
    await host.seesOn("a8", /white knight/);

    await friend.type("position");
    await listener.hears(
      /^White: king e1; queen d1; rook a1, h1; bishop c1, f1; knight a8, b1, g1;/,
    );
    await friend.square("a1").press("t");
    await listener.hears(/^White has 15 minutes.* Black has 1\d minutes/);

    await friend.choose("Offer a draw");
    await host.choose("Decline");
    await friend.seesText("#toast", "declines");
    await host.choose("Offer a draw");
    await listener.hears(/^Ada offers a draw\.$/);
    assert.deepEqual(await audit(friend.page), []);
    await friend.choose("Accept the draw");
    await listener.hears(/^A draw by agreement\.$/);
    await host.seesText("#result", "½–½");
    await host.seesMoves("a4", "b5", "axb5", "Nc6", "bxc6", "Bb7", "cxb7", "e6", "bxa8=N");
    assert.deepEqual(await host.position(), await friend.position());

    await friend.choose("Play again");
    await host.seesText("#lobby", "<i>Ben</i> asks for another game");
    assert.deepEqual(await audit(host.page), []);
    await host.choose("Play again");
    await listener.hears(/You play Black against Ada/);
  }),
);

test(
  "a room is opened and played in German, under a proxy's path",
  gathering(async ({ test, visit }) => {
    const server = await Program.serve(test);
    const proxy = await Cable.to(test, server.address, "/schach");
    const german = { ...STILL, locale: "de-AT" };
    const faultsOf = async ({ page }) => [...(await notGerman(page)), ...(await audit(page))];

    const host = await visit(`${proxy.address}/`, german, ".worded #plan select");
    await host.page.getByLabel("Dein Name").fill("Ada");
    await host.page.getByLabel("Weiß").check();
    await host.page.locator("select").selectOption("other");
    await host.page.getByLabel("Minuten", { exact: true }).fill("7");
    assert.deepEqual(await faultsOf(host), []);
    await host.button("Raum öffnen").click();
    await host.seesText("#terms", "7 Minuten + 5 s pro Zug");
    await host.page.reload();
    const link = await host.page.getByLabel("Schick deinem Gast").inputValue();
    assert.match(link, /\/schach\/room\/[\w-]+#[\w-]+$/);
    assert.notEqual(link, host.page.url());
    assert.deepEqual(await faultsOf(host), []);

    const friend = await visit(link, german);
    await friend.page.getByLabel("Dein Name").fill("Ben");
    assert.deepEqual(await faultsOf(friend), []);
    await friend.page.locator("#welcome .primary").click();
    await host.seesStatus("Du bist am Zug");
    await host.type("sf3");
    await friend.seesText("#prompt", "Ada zieht: Springer von g1 nach f3.");
    await friend.play("d7d5");
    await host.seesMoves("Sf3", "d5");
    await friend.button("Einstellungen und Tasten").click();
    assert.deepEqual(await faultsOf(friend), []);

    await host.page.getByText("Mehr", { exact: true }).click();
    await host.button("Aufgeben").click();
    await host.page.locator("#confirm-yes").click();
    await friend.seesText("#prompt", "Ada hat aufgegeben. Ben gewinnt.");

    const stranger = await visit(link.replace(/#.*/, "#wrong"), german);
    await stranger.seesText("#prompt", "der Link stimmt nicht");
    assert.deepEqual(await faultsOf(stranger), []);
  }),
);

test(
  "a board joins by a pasted link, is allowed a takeback, and can go back to the room",
  scene({ options: TWO_PEOPLE, device: STILL }, async ({ test, viewer: board, visit }) => {
    const server = await Program.serve(test);
    const { room, host, guest } = await openRoom(server, { name: "Ada", side: "black" });
    const ada = await visit(`${server.address}/room/${room}#${host}`, STILL);
    await board.button("Online").click();
    await board.page.getByLabel("Your name").fill("Ben");
    await board.page.getByText("I have been sent a link").click();
    for (const seat of ["", `#${guest}`]) {
      await board.page.locator("#their-link").fill(`${server.address}/room/${room}${seat}`);
      await board.press("Enter");
      if (!seat) await board.seesText("#online-news", "That link is for watching");
    }
    await board.seesText("#player-black", "Ada");
    await board.play("e2e4");
    await ada.seesText("#prompt", "Ben played pawn from e2 to e4.");
    await board.choose("Ask to take back");
    await ada.choose("Allow the takeback");
    await board.seesMoves();
    await ada.seesOn("e2", /white pawn/);

    await board.button("New game").click();
    await board.page.locator("#new-game").getByLabel("A person").check();
    await board.button("Start the game").click();
    await ada.seesText("#notes", "Ben is not connected.");
    await board.button("Online").click();
    await board.button("Back to the last room").click();
    await board.seesText("#player-black", "Ada");
    await ada.page.locator("#absence-white").waitFor({ state: "hidden" });
  }),
);

test(
  "on a phone, Chess960 castling that is tapped into a dead link is sent again",
  gathering(async ({ test, visit }) => {
    const server = await Program.serve(test);
    const cable = await Cable.to(test, server.address);
    const plan = { name: "Ada", side: "black", chess960: CASTLES_AT_ONCE };
    const { room, guest } = await openRoom(server, plan);
    const friend = await visit(`${cable.address}/room/${room}#${guest}`, PHONE);
    await friend.page.getByLabel("Your name").fill("Ben");
    await friend.page.locator("#welcome .primary").tap();
    await friend.seesStatus("Your move");

    cable.deaden();
    for (const square of ["f1", "g1"]) await friend.square(square).tap();
    await friend.seesMoves("O-O");
    await friend.seesOn("g1", /white king/);
    await friend.seesOn("f1", /white rook/);
    const moves = friend.sent.filter(({ type }) => type === "move").map(({ move }) => move);
    assert.deepEqual(moves, ["f1g1", "f1g1"]);
    friend.forgiveLostLink();
  }),
);
