// The page that `export` writes: the games, the deck and the credits.

/** @import { Exported } from "./exported.js" */
/** @import { Lesson } from "./local-venue.js" */
import { button, byId } from "../dom.js";
import { creditsScreen, deckScreen } from "./browsing.js";
import { attachPictures } from "./faces.js";
import { furnish, present, setHeader, stage } from "./frame.js";
import { ifAllowed } from "./kept-game.js";
import { localVenue } from "./local-venue.js";
import { showTrouble } from "./trouble.js";
import { enter } from "./venue.js";
import { phrase } from "./words.js";

/** @param {Lesson} [lesson] */
export function openPage(lesson) {
  /** @type {Exported} */
  const exported = JSON.parse(byId("exported")?.textContent ?? "");
  attachPictures(exported);
  const venue = { ...localVenue(exported, lesson), links: () => links("page_play") };

  /** @type {Record<string, () => Promise<unknown>>} */
  const pages = {
    page_play: () => enter(venue).then(() => stage.querySelector("input")?.focus({ preventScroll: true })),
    page_cards: () => read("page_cards", deckScreen(exported)),
    credits: () => read("credits", creditsScreen(exported)),
  };

  /** @param {string} current */
  function links(current) {
    return Object.entries(pages).map(([key, open]) =>
      button("", phrase(key), open, { "aria-current": key === current && "page" }),
    );
  }

  /**
   * @param {string} key
   * @param {HTMLElement} screen
   */
  async function read(key, screen) {
    showTrouble(null);
    setHeader(exported.lobby.deck.title, links(key));
    present(screen);
    screen.querySelector("h2")?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  byId("unable")?.remove();
  furnish(exported.words);
  const shown = ifAllowed(() => history.state);
  venue.lobby().then(({ unfinished }) => enter(venue, unfinished && shown));
}
