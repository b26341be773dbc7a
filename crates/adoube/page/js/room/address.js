// What a room's address holds. Secrets are in the fragment, which a browser sends to nobody.

import { recall, remember } from "../preferences.js";

/**
 * Where a host goes first. It brings the friend's secret along, since storage may be off.
 * @param {{room: string, host: string, guest: string}} opened
 */
export function hostsAddress({ room, host, guest }) {
  return `./${room}#${host}&${guest}`;
}

/** Takes the friend's secret out of the address, which is then a link to one seat like any other. */
export function readAddress() {
  const room = location.pathname.split("/").at(-1);
  const watch = location.origin + location.pathname;
  // A full stop after a link in a message often becomes part of it.
  const [seat, given] = location.hash.match(/[\w-]+/g) ?? [];
  const memory = `friend-in-${room}`;
  if (given) {
    remember(memory, given);
    history.replaceState(null, "", `#${seat}`);
  }
  const friend = given ?? recall(memory);
  return {
    socket: new URL(`${watch.replace(/^http/, "ws")}/socket`),
    seat,
    watch,
    play: friend && `${watch}#${friend}`,
    forgetFriend: () => remember(memory, null),
  };
}
