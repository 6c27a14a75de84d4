// Which column of the list holds what.

import { ask } from "../api.js";
import { h, menu } from "../dom.js";
import { phrase } from "../play/words.js";
import { inTurn } from "./changes.js";
import { openForm } from "./forms.js";

/**
 * @typedef {object} Column
 * @property {string} name Its heading, or else its letter.
 * @property {string | null} key What it is read as.
 * @property {string[]} sample
 * @property {"item" | "ranking" | null} offer What its cells suit. The rest is suggested for that.
 * @property {string | null} built_in The key of the built-in item that its heading names.
 * @property {string} label
 * @property {string} unit
 * @property {string} better
 * @property {string[]} levels
 */

const LONGEST_CHOICE = 70;

/**
 * A menu's entry for a column, which shows its first cells.
 * @param {Column} column
 */
export function columnChoice({ name, sample }) {
  const text = sample.length ? `${name}: ${sample.join(" · ")}` : name;
  return [name, text.length > LONGEST_CHOICE ? `${text.slice(0, LONGEST_CHOICE)}…` : text];
}

export async function openColumns() {
  /** @type {{columns: Column[], roles: {key: string, label: string}[]}} */
  const { columns, roles } = await ask("api/definition");
  /** @param {string} key */
  const current = (key) => columns.find((each) => each.key === key)?.name ?? "";
  const menus = roles.map(({ key, label }) => {
    const none = key === "species" && current(key) ? [] : [["", phrase("making.no_column")]];
    return menu(label, [...none, ...columns.map(columnChoice)], current(key), () => {}, { name: key });
  });
  const content = [h("p", {}, phrase("making.columns_help")), h("div.pairs", {}, menus)];
  openForm(phrase("making.columns"), content, phrase("page.save"), (values) => {
    const changed = Object.entries(values).filter(([key, name]) => name !== current(key));
    const chosen = Object.values(values);
    const twice = changed.find(([, name]) => name && chosen.indexOf(name) !== chosen.lastIndexOf(name));
    if (twice) throw new Error(phrase("making.column_twice", { column: twice[1] }));
    return changed.length && inTurn(() => ask("api/columns", Object.fromEntries(changed)));
  });
}

/**
 * Asks which column of a dropped list holds the species.
 * @param {Column[]} columns
 * @returns {Promise<string | null>} Null if the teacher cancels.
 */
export function chosenSpeciesColumn(columns) {
  const choices = [["", ""], ...columns.filter((each) => each.sample.length).map(columnChoice)];
  const content = [
    menu(phrase("making.species"), choices, "", () => {}, { name: "species", required: true }),
    h("p.source", {}, phrase("making.species_help")),
  ];
  return new Promise((resolve) => {
    const dialog = openForm(phrase("making.which_species"), content, phrase("shelf.make_deck"), (values) =>
      resolve(values.species),
    );
    dialog.addEventListener("close", () => resolve(null));
  });
}
