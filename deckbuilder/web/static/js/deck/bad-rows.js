// Mending or removing a row that gave no card.

import { button } from "../dom.js";
import { phrase } from "../play/words.js";
import { confirmed } from "./asking.js";
import { changeList, deck, exactSight } from "./changes.js";
import { editorAt, openEditor } from "./editor.js";
import { attempt, update } from "./store.js";

/** @import {BadRow} from "./replies.js" */

/** @param {string} species */
function rowNaming(species) {
  const bad = deck().bad_rows?.find((each) => each.species === species);
  if (!bad) throw new Error(phrase("editing.bad_row_gone", { species }));
  return bad.row;
}

/** @param {string} species */
function retype(species) {
  const entry = {
    label: phrase("editing.species"),
    column: `species-${rowNaming(species)}`,
    typed: species,
    own: false,
  };
  const box = openEditor(
    `bad ${species}`,
    { ...entry, hint: phrase("editing.species_hint"), undo: null },
    (text, then) => changeList("cells", () => ({ row: rowNaming(species), cells: { species: text } }), then),
    () => update({}),
  );
  update({});
  box.select();
}

/** @param {number} row */
async function remove(row) {
  const then = exactSight();
  if (
    await confirmed(
      phrase("editing.confirm_row_removal", { row: `${row}` }),
      phrase("editing.yes_remove"),
      phrase("page.keep_it"),
    )
  ) {
    await changeList("remove", () => ({ row }), then);
  }
}

/** @param {BadRow} bad */
export function remedies({ row, species }) {
  const removeIt = attempt(() => remove(row));
  return (
    editorAt(`bad ${species}`) ?? [
      species && button("", phrase("editing.mend_name"), () => retype(species)),
      button("", phrase("editing.remove_row", { row: `${row}` }), removeIt),
    ]
  );
}
