// What is being typed. Each box stays as it is, through other saves and redraws, until its own text is saved.

import { isStale } from "../api.js";
import { button, fill, h } from "../dom.js";
import { phrase } from "../play/words.js";
import { isSaving, messageOf, sight } from "./changes.js";
import { update } from "./store.js";

/** @import {Entry} from "./replies.js" */
/** @import {Sight} from "./changes.js" */

/** @type {Map<string, {form: HTMLFormElement, isTouched: () => boolean}>} */
const editors = new Map();

/** @param {string} key */
export const editorAt = (key) => editors.get(key)?.form;

/**
 * @param {string} key
 * @param {Entry} entry
 * @param {(text: string, then: Sight) => Promise<unknown>} save
 * @param {(hadFocus: boolean) => void} closed
 */
export function openEditor(key, { label, column, typed, hint, own, reference }, save, closed) {
  const box = h(["fact", "text"].includes(column) ? "textarea" : "input", {
    "aria-label": label,
    "aria-describedby": `hint-${column}`,
    "data-key": `typing ${column}`,
  });
  const help = h("div", { id: `hint-${column}` }, h("p.source", {}, hint));
  let [then, sent, saves] = [sight(), typed, 0];
  box.value = typed;

  function close() {
    const hadFocus = form.contains(document.activeElement);
    if (editorAt(key) === form) editors.delete(key);
    closed(hadFocus);
  }
  /** @param {string} message */
  function refuse(message) {
    box.ariaInvalid = "true";
    fill(help, h("p.refusal", { role: "alert" }, message));
    if (!form.getClientRects().length)
      update({ trouble: phrase("editing.not_saved", { label, reason: message }) });
  }
  /** @param {string} text */
  async function send(text) {
    const [before, inBox] = [sent, box.value];
    [sent, saves, form.ariaBusy] = [text, saves + 1, "true"];
    try {
      await save(text, then);
      if (box.value === inBox && saves === 1) close();
    } catch (error) {
      sent = before === text ? typed : before;
      // The teacher has now been told of the other change, so saving again may go ahead.
      if (isStale(error)) then = sight();
      refuse(messageOf(error));
    } finally {
      saves -= 1;
      if (!saves) form.ariaBusy = null;
    }
  }
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    if (!box.value.trim() && !own && !saves) refuse(phrase("editing.nothing_typed"));
    else if (box.value !== sent) send(box.value);
    else if (!saves) close();
  }
  const fetched = reference
    ? phrase("editing.use_fetched_value", { value: reference })
    : phrase("editing.empty_my_cell");
  const form = h(
    "form",
    { onsubmit },
    box,
    help,
    h(
      "div.actions",
      {},
      h("button.primary.small", {}, phrase("page.save")),
      button(".small", phrase("page.cancel"), close),
      own && button(".plain", fetched, () => saves || send("")),
    ),
  );
  editors.set(key, { form, isTouched: () => box.value !== sent });
  return box;
}

addEventListener("beforeunload", (event) => {
  if (isSaving() || [...editors.values()].some((each) => each.isTouched())) event.preventDefault();
});
