// A dialog that holds a form. It stays open, with all that was typed, until the form is accepted.

import { button, fill, h } from "../dom.js";
import { phrase } from "../play/words.js";
import { show } from "./asking.js";
import { messageOf } from "./changes.js";

/**
 * @param {string} heading
 * @param {unknown} content
 * @param {string} yes The label of the button that submits it.
 * @param {(values: Record<string, string>) => unknown} submit It gets the named fields, and throws to refuse.
 * @returns {HTMLDialogElement}
 */
export function openForm(heading, content, yes, submit) {
  const refusal = h("p.refusal", { role: "alert" });
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    fill(refusal);
    try {
      await submit(/** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form))));
      dialog.close();
    } catch (error) {
      fill(refusal, messageOf(error));
      refusal.scrollIntoView({ block: "nearest" });
    }
    form.ariaBusy = null;
  }
  const cancel = button("", phrase("page.cancel"), () => dialog.close());
  const actions = h("div.actions", {}, h("button.primary", {}, yes), cancel);
  const form = h("form", { onsubmit }, h("h2", {}, heading), content, refusal, actions);
  const dialog = h("dialog.form", { "aria-label": heading, onclose: () => dialog.remove() }, form);
  document.body.append(dialog);
  show(dialog, "closerequest");
  return dialog;
}

/**
 * @param {string} label
 * @param {object} attributes
 */
export const inputField = (label, attributes, tag = "input") =>
  h("label.field", {}, h("span", {}, label), h(tag, { autocomplete: "off", ...attributes }));

/** The attributes of a box that must hold more than spaces. */
export const FILLED = { required: true, pattern: ".*\\S.*" };

/** @param {string} text */
export const help = (text) => h("p.source", {}, text);
