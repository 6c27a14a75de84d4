// Dialogs, and buttons that wait for a press that is meant for them.

import { button, byId, fill, h } from "../dom.js";
import { guardPresses, settled } from "../play/presses.js";
import { phrase } from "../play/words.js";

const question = /** @type {HTMLDialogElement} */ (byId("question"));

guardPresses(question);
addEventListener(
  "click",
  (event) => {
    const control = event.target instanceof Element && event.target.closest("button");
    // The second click of a double click was aimed at whatever the first one has replaced.
    if (control && (event.detail > 1 || control.ariaDisabled)) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);
addEventListener("popstate", () => {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
});

/**
 * Opens it so that Back closes it, and does not leave the page.
 * @param {HTMLDialogElement} dialog
 * @param {"any" | "closerequest"} closedBy With "any", a press beside it closes it too.
 */
export function show(dialog, closedBy = "any") {
  if (!history.state?.dialog) history.pushState({ dialog: true }, "");
  // The second click of a double click may fall beside it.
  dialog.setAttribute("closedby", "closerequest");
  settled().then(() => dialog.setAttribute("closedby", closedBy));
  dialog.showModal();
}

/**
 * @param {HTMLElement} control
 * @returns {HTMLElement} The same, deaf until any double press is over.
 */
export function patient(control) {
  control.ariaDisabled = "true";
  settled().then(() => {
    control.ariaDisabled = null;
  });
  return control;
}

/**
 * @param {string} text
 * @param {string} yes
 * @param {string} no
 * @returns {Promise<boolean>}
 */
export function confirmed(text, yes, no) {
  const answer = (/** @type {string} */ value) => () => question.close(value);
  fill(
    question,
    h("p", { id: "question-text" }, text),
    h(
      "div.actions",
      {},
      patient(button(".primary", yes, answer("yes"))),
      patient(button("", no, answer(""), { autofocus: true })),
    ),
  );
  return asked();
}

/**
 * Shows the question that the dialog holds. A dropped file may put another in its place.
 * @returns {Promise<boolean>} Whether the teacher said yes to this question.
 */
function asked() {
  const content = question.firstChild;
  question.returnValue = "";
  show(question);
  return new Promise((resolve) => {
    const onclose = () => resolve(question.contains(content) && question.returnValue === "yes");
    question.addEventListener("close", onclose, { once: true });
  });
}

/**
 * @param {string} heading
 * @param {string} suggested
 * @param {string} yes
 * @param {string} [note]
 * @returns {Promise<string | null>} Null if the teacher cancels.
 */
export function typedTitle(heading, suggested, yes, note) {
  const box = h("input", {
    value: suggested,
    required: true,
    pattern: ".*\\S.*",
    maxlength: 200,
    autofocus: true,
  });
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    question.close("yes");
  }
  const cancel = button("", phrase("page.cancel"), () => question.close(""));
  fill(
    question,
    h(
      "form.titling",
      { onsubmit },
      h("h2", { id: "question-text" }, heading),
      note && h("p", {}, note),
      h("label.field", {}, h("span", {}, phrase("shelf.title_label")), box),
      h("div.actions", {}, h("button.primary", {}, yes), cancel),
    ),
  );
  const answer = asked();
  box.select();
  return answer.then((isYes) => (isYes ? box.value : null));
}
