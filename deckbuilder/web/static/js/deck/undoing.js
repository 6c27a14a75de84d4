// The latest change, in sight wherever the page is scrolled to, with the way back.

import { button, byId, fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { phrase } from "../play/words.js";
import { patient } from "./asking.js";
import { deck, undo } from "./changes.js";
import { attempt } from "./store.js";

const bar = /** @type {HTMLElement} */ (byId("undo"));
/** @type {number | undefined} */
let shown;

export function showLatestChange() {
  const change = deck()?.undo;
  // Behind a dialog it could not be pressed.
  if (change?.id === shown || document.querySelector("dialog[open]")) return;
  shown = change?.id;
  if (!change) return fill(bar);
  const undoIt = attempt(() => undo(change.id));
  fill(
    bar,
    h("p", {}, change.said),
    patient(button(".small", phrase("page.undo"), undoIt, { "data-key": "undo" })),
    button(".round", icon("cross"), () => fill(bar), { "aria-label": phrase("page.hide") }),
  );
}

addEventListener("close", showLatestChange, { capture: true });
