// The check of the connection, which shows what the doctor command says.

import { ask, serviceFaults } from "../api.js";
import { button, fill, h } from "../dom.js";
import { phrase } from "../play/words.js";
import { show } from "./asking.js";
import { messageOf } from "./changes.js";

/** @typedef {{name: string, works: boolean | null, detail: string}} Finding */

/** @param {Finding} finding */
function findingRow({ name, works, detail }) {
  const verdict = works
    ? phrase("doctor.works")
    : phrase(works === null ? "doctor.not_asked" : "doctor.fails");
  return h(
    "tr",
    { class: { broken: works === false } },
    h("th", { scope: "row" }, name),
    h("td.outcome", {}, verdict),
    h("td", {}, detail),
  );
}

async function check() {
  const body = h("div", { role: "status" }, phrase("doctor.asking"));
  const actions = h("div.actions");
  const heading = h("h2", { id: "doctor-title" }, phrase("doctor.heading"));
  const dialog = /** @type {HTMLDialogElement} */ (
    h("dialog.doctor", { "aria-labelledby": "doctor-title" }, heading, body, actions)
  );
  actions.append(button("", phrase("doctor.close"), () => dialog.close()));
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  show(dialog);
  try {
    /** @type {{findings: Finding[], notes: string[], report: string}} */
    const { findings, notes, report } = await ask("api/doctor", {});
    const paragraphs = notes.map((note) => note && h("p", {}, note));
    fill(body, h("table", {}, findings.map(findingRow)), paragraphs);
    const href = URL.createObjectURL(new Blob([report], { type: "text/plain" }));
    actions.prepend(h("a.button", { href, download: "doctor.txt" }, phrase("doctor.save_report")));
  } catch (error) {
    fill(body, messageOf(error));
  }
}

export const doctorButton = () => button("", phrase("doctor.check"), check, { "data-key": "doctor" });

/**
 * Returns the button if an outside service caused this refusal.
 * @param {string} refusal
 */
export const doctorOffer = (refusal) => serviceFaults.has(refusal) && doctorButton();
