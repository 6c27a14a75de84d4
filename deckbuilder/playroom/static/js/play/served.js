// The games of `deckbuilder serve`, which everybody plays at one screen.

/** @import { Table, Venue, View } from "./table.js" */
import { ask } from "../api.js";
import { h } from "../dom.js";
import { latestSetup, rememberSetup } from "./memory.js";
import { phrase } from "./words.js";

// Each look records the clock, so this is the most that a restart can give back.
const CLOCK_MILLISECONDS = 1000;

/** @param {string} id */
const pathOf = (id) => `api/games/${encodeURIComponent(id)}`;

/** @param {string} page */
const linkTo = (page) => h("a", { href: `./#${page}` }, phrase(`page_${page}`));

/** @returns {Venue} */
export function servedVenue() {
  /** @type {View | null} */
  let shown = null;
  let offered = {};
  let arriving = true;

  /**
   * @param {string} id
   * @returns {Table}
   */
  function resume(id) {
    /** @param {View} view */
    function noted(view) {
      shown = view;
      return view;
    }
    return {
      look: () => ask(pathOf(id)).then(noted),
      act: (action, step, move) => ask(`${pathOf(id)}/${action}`, { step, move }).then(noted),
    };
  }

  setInterval(() => {
    if (shown?.seconds_left && !shown.outcome) ask(pathOf(shown.id)).catch(() => {});
  }, CLOCK_MILLISECONDS);

  return {
    resume,
    async lobby() {
      const lobby = await ask("api/games");
      if (!lobby.deck) {
        location.replace("./");
        await new Promise(() => {});
      }
      offered = lobby;
      return { ...lobby, latest: latestSetup(lobby) };
    },
    async start(setup) {
      const { id } = await ask("api/games", setup);
      rememberSetup(setup, offered);
      return resume(id);
    },
    showing(id) {
      if (!id) shown = null;
      const address = id ? `play?game=${encodeURIComponent(id)}` : "play";
      history[arriving ? "replaceState" : "pushState"](null, "", address);
      arriving = false;
    },
    links: () => ["cards", "print", "balance"].map(linkTo),
    deckLink: () => linkTo("cards"),
  };
}
