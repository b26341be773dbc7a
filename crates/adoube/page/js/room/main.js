// Joins the parts of a room's page to the room, and to each other.

import { announce, wireAnnouncer } from "../announcer.js";
import { loadArt } from "../art.js";
import { beep } from "../beeper.js";
import { ChatPanel } from "../chat.js";
import { showRefusal, wireDialogs } from "../dialogs.js";
import { byId, byIdAs, setText } from "../dom.js";
import { keepFocus } from "../focus.js";
import { Guide } from "../guide.js";
import { linkRow } from "../link-row.js";
import { isPhrase, loadWords, phrase } from "../words.js";
import { readAddress } from "./address.js";
import { Clocks } from "./clocks.js";
import { connect } from "./connection.js";
import { Game } from "./game.js";
import { apology, guidance, REQUESTS, SIT } from "./guidance.js";
import { isDeclined, newsOf } from "./news.js";
import { wireSettings } from "./settings.js";
import { showSheet } from "./sheet.js";
import { RoomTable } from "./table.js";
import { RoomTalk } from "./talk.js";
import { WelcomeDialog } from "./welcome.js";

/** @import { Link } from "./connection.js" */
/** @import { ChatLine, Message, Move, Party } from "./protocol.js" */

const YOUR_TURN = [{ hz: 587, atMs: 0, forMs: 140 }];

await Promise.all([loadArt(), loadWords("words")]);
wireDialogs();
wireAnnouncer();
wireSettings();
keepFocus(byId("guide"));

/** @type {Party | null} */
let party = null;
/** @type {Game | null} */
let game = null;
/** @type {Move | null} A move that has been sent, and that the room has yet to show or refuse. */
let sent = null;
/** @type {ChatLine[] | null} */
let remarks = null;
let isLinked = false;

const address = readAddress();
const send = connect(address, { onMessage, onLink });
const clocks = new Clocks();
const talk = new RoomTalk(play, clocks);
const table = new RoomTable(play, (question) => talk.askOfSquare(question));
const welcome = new WelcomeDialog((name) => send({ type: "name", name }));
const guide = new Guide(({ command }) =>
  command === SIT ? welcome.open() : send(REQUESTS[command]),
);
const chat = new ChatPanel((text) => send({ type: "chat", text }));

document.body.classList.toggle("watching", !address.seat);
byId("watch-link").append(linkRow({ kind: "watch", link: address.watch }));
if (address.play) byId("friends-link").append(linkRow({ kind: "play", link: address.play }));
byId("open-share").onclick = () => byIdAs("share", HTMLDialogElement).showModal();
// A link to another seat of this room loads no page by itself.
addEventListener("hashchange", () => location.reload());

/** @param {Message} message */
function onMessage(message) {
  switch (message.type) {
    case "welcome":
      party = message.party;
      // A move may have been lost with the link. If it was not, the room ignores it.
      if (sent) send(sent);
      break;
    case "state":
      onGame(new Game(message, party));
      break;
    case "chat":
      onChat(message.lines);
      break;
    case "refused":
      onRefusal(message.why, message.ply);
      break;
  }
}

/** @param {Game} newest */
function onGame(newest) {
  const before = game;
  game = newest;
  if (!game.isOn || sent?.game !== game.state.game || sent.ply !== game.san.length) sent = null;
  welcome.show(game);
  guide.show(guidance(game));
  clocks.show(game);
  talk.show(game);
  showSheet(game);
  showTable();
  showChat();
  byId("friends-link").hidden = game.hasBegun || !address.play || party !== "host";
  if (game.hasBegun) address.forgetFriend();

  const news = newsOf(before, game);
  if (news.length > 0) announce(news.join(" "));
  if (isDeclined(before, game)) showRefusal(phrase("room.declined"));
  if (game.isOwnTurn && before && !before.isOwnTurn) beep(YOUR_TURN);
}

/** @param {ChatLine[]} lines */
function onChat(lines) {
  const heard = remarks ? (remarks.at(-1)?.id ?? 0) : Infinity;
  for (const { name, text } of lines.filter((line) => line.id > heard && line.party !== party)) {
    announce(phrase("online.writes", { name, text }));
  }
  remarks = lines;
  showChat();
}

/**
 * @param {string} why
 * @param {number | null} ply
 */
function onRefusal(why, ply) {
  // A move that was sent again after the game had moved on is no fault of the player's.
  if (ply !== null && ply !== sent?.ply) return;
  if (ply !== null) sent = null;
  showTable();
  showRefusal(phrase(`room.refused.${isPhrase(`room.refused.${why}`) ? why : "not-now"}`));
}

/** @param {Link} link */
function onLink(link) {
  isLinked = link === "up";
  if (!isLinked) clocks.freeze();
  document.body.classList.toggle("offline", !isLinked);
  document.body.classList.toggle("shut-out", !game && (link === "gone" || link === "full"));
  setText(byId("link"), link === "lost" ? phrase("link-lost") : "");
  for (const part of document.querySelectorAll(".needs-link")) {
    part.toggleAttribute("inert", !isLinked);
  }
  showTable();
  if (link !== "gone" && link !== "full") return;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const reason = apology(link);
  if (byId("prompt").textContent !== reason.prompt.text) announce(reason.prompt.text);
  guide.show(reason);
}

/** @param {string} move */
function play(move) {
  if (!game?.isOn) return showRefusal(phrase("room.refused.not-now"));
  if (!game.isOwnTurn || sent) return showRefusal(phrase("room.not-your-turn"));
  sent = { type: "move", game: game.state.game, ply: game.san.length, move };
  send(sent);
  showTable();
}

function showTable() {
  if (game) table.show(game, { sent: sent?.move, isLinked });
}

function showChat() {
  const lines = (remarks ?? []).map((line) => ({ ...line, isOwn: line.party === party }));
  chat.show(lines, Boolean(game?.side && game.hasBegun));
}
