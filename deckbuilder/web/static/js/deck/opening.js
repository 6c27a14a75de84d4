// Going to a deck that has just been made, with what there is to say about it.

import { phrase } from "../play/words.js";
import { withProgress } from "./activity.js";
import { update } from "./store.js";

/** @typedef {{address: string, news: string | null, trouble?: string}} NewDeck */

let isMaking = false;

/** @param {() => Promise<NewDeck>} make */
export async function openNewDeck(make) {
  if (isMaking) return;
  isMaking = true;
  update({ news: phrase("shelf.making_deck"), trouble: null });
  try {
    const { address, news, trouble } = await withProgress("/api/shelf/status", make);
    try {
      sessionStorage.setItem(address, JSON.stringify({ news, trouble }));
    } catch {
      // A browser that forbids storage still opens the deck.
    }
    // Back then leads to the shelf, and not to the ways to begin a deck.
    if (location.hash === "#new") history.replaceState(null, "", location.pathname);
    location.assign(address);
  } finally {
    isMaking = false;
    update({ news: null });
  }
}

export function showNewsOfNewDeck() {
  try {
    update(JSON.parse(sessionStorage.getItem(location.pathname) ?? "{}"));
    sessionStorage.removeItem(location.pathname);
  } catch {
    // As above, there is then nothing to show.
  }
}
