// Goes between the choice of a game and its table, within one page.

/** @import { Setup, Table, Venue } from "./table.js" */
import { button } from "../dom.js";
import { present, setHeader, stage } from "./frame.js";
import { runGame } from "./game.js";
import { lobbyScreen } from "./lobby.js";
import { setBusy } from "./presses.js";
import { showTrouble, troubleOf } from "./trouble.js";
import { phrase } from "./words.js";

/**
 * Shows the game with this id, or else the lobby.
 * @param {Venue} venue
 * @param {string | null} [id]
 */
export async function enter(venue, id) {
  /** @type {{stop: () => void} | undefined} */
  let running;

  /** @param {() => Promise<unknown>} change */
  async function attempt(change) {
    setBusy(stage, true);
    showTrouble(null);
    try {
      await change();
      return true;
    } catch (error) {
      setBusy(stage, false);
      showTrouble(troubleOf(error));
      return false;
    }
  }

  async function choose() {
    const lobby = await venue.lobby();
    running?.stop();
    venue.showing?.(null);
    setHeader(lobby.deck.title, venue.links?.() ?? []);
    const deal = (/** @type {Setup} */ setup) => attempt(async () => sit(await venue.start(setup)));
    const resume = (/** @type {string} */ id) => attempt(() => sit(venue.resume(id)));
    await present(lobbyScreen(lobby, deal, resume));
  }

  async function again() {
    const { latest } = await venue.lobby();
    await (latest ? sit(await venue.start(latest)) : choose());
  }

  /** @param {Table} table */
  async function sit(table) {
    const view = await table.look();
    running?.stop();
    venue.showing?.(view.id);
    running = runGame(table, view, {
      links: [button("", phrase("new_game"), () => attempt(choose)), venue.deckLink?.()],
      afterwards: () => [
        button(".gold.large", phrase("play_again"), () => attempt(again)),
        button(".large", phrase("another_game"), () => attempt(choose)),
      ],
    });
  }

  if (!id) await attempt(choose);
  else if (!(await attempt(() => sit(venue.resume(id))))) await choose();
}
