// Changes go to the server one at a time, in the order in which they were made.

import { ask, isStale } from "../api.js";
import { announce } from "../dom.js";
import { phrase } from "../play/words.js";
import { store, update } from "./store.js";

/** @import {Card, Changed, Deck} from "./replies.js" */
/** @typedef {{fingerprint: string, outsideChanges: number}} Sight */

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let waiting = 0;
// How often another program has changed the list. The page's own changes never make a later one stale.
let outsideChanges = 0;

/** @returns {Deck} */
export const deck = () => /** @type {any} */ (store.deck);

export const isSaving = () => waiting > 0;

/** Resolves once every change so far has been saved or refused. */
export const allSaved = () => queue;

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * The list as the teacher sees it now.
 * @returns {Sight}
 */
export const sight = () => ({ fingerprint: deck().list?.fingerprint ?? "", outsideChanges });

/** @param {Sight} then */
export const seenSince = (then) => (then.outsideChanges === outsideChanges ? sight() : then).fingerprint;

/**
 * For a row with no card to find it by, whose number holds only while nothing at all changes.
 * @returns {Sight}
 */
export const exactSight = () => ({ ...sight(), outsideChanges: -1 });

/** @type {(fresh: Deck) => Promise<Deck>} */
let complete = async (fresh) => fresh;

/**
 * Lets the opened card add its details to each new deck before that is shown, so that the two always agree.
 * @param {typeof complete} addDetails
 */
export function completeDecksWith(addDetails) {
  complete = addDetails;
}

const latestDeck = async () => complete(await ask("api/deck"));

/** @param {Deck} fresh */
function takeFromOutside(fresh) {
  if (fresh.list?.fingerprint !== deck()?.list?.fingerprint) outsideChanges += 1;
  if (fresh.revision !== deck()?.revision) update({ deck: fresh });
}

export async function reload() {
  const before = deck();
  if (isSaving()) return;
  const fresh = await latestDeck();
  // A change that was made in the meantime brings its own, newer deck.
  if (deck() === before && !isSaving()) takeFromOutside(fresh);
}

/**
 * `send` runs when its turn comes, so it must look up row numbers then.
 * @param {() => Promise<Changed>} send
 * @param {boolean} aloud False where the caller tells the teacher itself.
 * @returns {Promise<Changed>}
 */
export function inTurn(send, aloud = true) {
  async function run() {
    try {
      const changed = await send();
      update({ deck: await complete(changed.deck), news: changed.news ?? store.news, trouble: null });
      announce([aloud && changed.said, changed.news].filter(Boolean).join(" "));
      return changed;
    } catch (error) {
      if (isStale(error)) takeFromOutside(await latestDeck());
      throw error;
    } finally {
      waiting -= 1;
    }
  }
  waiting += 1;
  const turn = queue.then(run);
  queue = turn.catch(() => {});
  return turn;
}

/**
 * @param {string} action
 * @param {() => object} change
 */
export function changeList(action, change, then = sight()) {
  return inTurn(() => ask(`api/list/${action}`, { ...change(), seen: seenSince(then) }));
}

/**
 * An addition names no row, so whatever else has changed, it still means the same.
 * @param {string} name
 */
export function addSpecies(name) {
  const send = () => inTurn(() => ask("api/list/add", { name, seen: sight().fingerprint }), false);
  return send().catch((error) => (isStale(error) ? send() : Promise.reject(error)));
}

/** @param {Card} card */
export function rowOf({ id, name }) {
  const row = deck().cards?.find((each) => each.id === id)?.row;
  if (!row) throw new Error(phrase("editing.no_longer_listed", { name }));
  return row;
}

/** @param {number} change */
export const undo = (change) => changeList("undo", () => ({ change }));

/** @param {string} list */
export const build = (list) => inTurn(() => ask("api/build", { list }));
