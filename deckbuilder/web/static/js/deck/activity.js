// The panel that shows how far the server's long work has come.

import { ask } from "../api.js";
import { byId, fill, h, pause } from "../dom.js";
import { phrase } from "../play/words.js";

/** @typedef {[step: string, done: number, total: number]} Activity */

export const POLL_MILLISECONDS = 500;

/** @type {Map<string, Activity | undefined>} */
const latest = new Map();

/**
 * The deck and the shelf each report their own work, and neither hides the other's.
 * @param {string} reporter
 * @param {Activity} [reported]
 */
export function showActivity(reporter, reported) {
  const panel = /** @type {HTMLElement} */ (byId("activity"));
  const activity = [...latest.set(reporter, reported).values()].find(Boolean);
  // A popover, as only that can lie above an open dialog.
  panel.togglePopover?.(Boolean(activity));
  if (!activity) return fill(panel);
  const [step, done, total] = activity;
  const count = total > 0 && phrase("page.progress", { done, total });
  if (panel.firstChild?.textContent !== `${step}…`) fill(panel, h("strong", {}, `${step}…`), h("div"));
  const bar = h("progress", { "aria-label": step, max: total || null, value: total ? done : null });
  fill(/** @type {HTMLElement} */ (panel.lastChild), h("span", { "aria-hidden": true }, count), bar);
}

/**
 * Shows the activities that `address` reports, for as long as the work lasts.
 * @template T
 * @param {string} address
 * @param {() => Promise<T>} work
 */
export async function withProgress(address, work) {
  let isWorking = true;
  async function poll() {
    await pause(POLL_MILLISECONDS);
    const status = isWorking && (await ask(address).catch(() => null));
    if (!isWorking || !status) return;
    showActivity(address, status.activities.at(-1));
    poll();
  }
  poll();
  try {
    return await work();
  } finally {
    isWorking = false;
    showActivity(address);
  }
}
