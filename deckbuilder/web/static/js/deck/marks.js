// The boxes for a student's mark and comment. Nothing that is typed in them is lost.

import { ask } from "../api.js";
import { button, fill, h } from "../dom.js";
import { phrase } from "../play/words.js";
import { messageOf } from "./changes.js";
import { update } from "./store.js";

/** @import {ReviewedRow} from "./replies.js" */

/**
 * Text stays here, and so in its box through any redraw, until the server has stored it.
 * @type {Map<string, string>}
 */
const unsaved = new Map();
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let saves = 0;

/** Resolves once every mark and comment so far has been saved or refused. */
export const marksSaved = () => queue;

export const savesBegun = () => saves;

/**
 * Returns a box that is saved when the teacher leaves it, and a list of what it has held before.
 * @param {ReviewedRow} row
 * @param {"mark" | "comment"} column
 * @param {() => unknown} redraw
 */
function savingBox(row, column, redraw) {
  const [key, label] = [`${column} ${row.where} ${row.author}`, phrase(`review.${column}`)];
  const box =
    column === "mark" ? h("input", { type: "text" }) : h("textarea", { rows: 2, placeholder: label });
  const [everTyped, earlier] = [[...row.ever_typed[column]], h("details.earlier", {})];

  async function send() {
    const text = unsaved.get(key);
    if (text === undefined) return;
    await ask("api/review/cell", { code: row.code, column, text });
    if (unsaved.get(key) === text) unsaved.delete(key);
    everTyped.push(text);
    drawEarlier();
    // An emptied mark goes back to the computed one.
    if (column === "mark" && !text.trim()) redraw();
  }
  function save() {
    if (!unsaved.has(key)) return;
    saves += 1;
    queue = queue.then(send).catch((error) => update({ trouble: messageOf(error) }));
  }
  async function putBack(/** @type {string} */ text) {
    // What is in the box is stored first, so that it can be put back too.
    save();
    await queue;
    if (unsaved.has(key)) return;
    box.value = text;
    box.focus();
    unsaved.set(key, text);
    save();
  }
  function drawEarlier() {
    const texts = [...new Set([...everTyped].reverse())].filter((text) => text.trim() && text !== box.value);
    const buttons = texts.map((text) => button(".plain", text, () => putBack(text)));
    earlier.hidden = !texts.length;
    fill(earlier, h("summary", {}, phrase(`review.earlier_${column}s`)), buttons);
  }

  box.value = unsaved.get(key) ?? row[column];
  box.ariaLabel = `${label}: ${row.author ?? row.species}`;
  box.addEventListener("input", () => unsaved.set(key, box.value));
  for (const name of ["change", "blur"]) box.addEventListener(name, save);
  // Leaving the box would save it, and so move the earlier texts in the middle of a click on one.
  earlier.addEventListener("mousedown", (/** @type {Event} */ event) => event.preventDefault());
  drawEarlier();
  save();
  return { box, earlier };
}

/**
 * @param {ReviewedRow} row
 * @param {() => unknown} redraw
 */
export function marking(row, redraw) {
  const [mark, comment] = [savingBox(row, "mark", redraw), savingBox(row, "comment", redraw)];
  const outOf = row.out_of !== "0" && phrase("review.out_of", { total: row.out_of });
  const markLabel = h("label", {}, phrase("review.mark"), mark.box, outOf);
  return h("div.marking", {}, markLabel, comment.box, mark.earlier, comment.earlier);
}

addEventListener("beforeunload", (event) => {
  if (unsaved.size) event.preventDefault();
});
