// Lists and photographs, dropped on the page or chosen in a file dialog.

import { ask, refusalOf } from "../api.js";
import { button, h } from "../dom.js";
import { phrase } from "../play/words.js";
import { confirmed, typedTitle } from "./asking.js";
import { deck, inTurn, messageOf, rowOf, seenSince, sight } from "./changes.js";
import { chosenSpeciesColumn } from "./columns.js";
import { inputField, openForm } from "./forms.js";
import { openNewDeck } from "./opening.js";
import { store, update } from "./store.js";

/** @import {Card} from "./replies.js" */
/** @typedef {{list: File | undefined, pictures: File[], refusal: string | null}} SortedFiles */

// The server's limit for its largest kind of file. A browser shows no refusal that comes while it is sending.
const MOST_MEGABYTES = 60;

/**
 * @param {string} address
 * @param {File} file
 * @param {Record<string, string>} [more]
 * @returns {Promise<any>}
 */
export async function upload(address, file, more = {}) {
  if (file.size > MOST_MEGABYTES * 1e6)
    throw new Error(phrase("dropping.too_large", { name: file.name, megabytes: MOST_MEGABYTES }));
  const query = new URLSearchParams({ name: file.name, ...more });
  const post = { method: "POST", headers: { "Content-Type": "application/octet-stream" }, body: file };
  const response = await fetch(`${address}?${query}`, post).catch(() => {
    throw new Error(phrase("dropping.not_sent", { name: file.name }));
  });
  const answer = await response.json();
  const species = !more.species && answer.columns && (await chosenSpeciesColumn(answer.columns));
  if (species) return upload(address, file, { ...more, species });
  if (!response.ok) throw refusalOf(response, answer);
  return answer;
}

/**
 * @param {File[]} files
 * @param {string[]} endings
 */
const endingIn = (files, endings) =>
  files.filter((file) => endings.some((end) => file.name.toLowerCase().endsWith(end)));

/**
 * A stray Thumbs.db is refused, and does not cost the photographs beside it.
 * @param {File[]} files
 * @param {{list_endings: string[], picture_endings: string[]}} endings
 * @returns {SortedFiles}
 */
export function sortedFiles(files, { list_endings, picture_endings }) {
  const pictures = endingIn(files, picture_endings);
  const [list, ...more] = endingIn(files, list_endings);
  if (more.length) throw new Error(phrase("dropping.one_list_at_a_time"));
  const [first, ...others] = files.filter((file) => file !== list && !pictures.includes(file));
  if (!first) return { list, pictures, refusal: null };
  const cause = phrase(others.length ? "dropping.unusable_files" : "dropping.unusable_file", {
    name: first.name,
    count: others.length,
  });
  const advice = phrase("dropping.give_list_or_photographs", { endings: list_endings.join(", ") });
  return { list, pictures, refusal: `${cause} ${advice}` };
}

/** @param {(string | null)[]} texts */
const lines = (texts) => [...new Set(texts)].filter(Boolean).join("\n");

/**
 * @param {string} address The deck's address, or nothing for this page's deck.
 * @param {File[]} pictures
 * @param {(string | null)[]} refusals Gains a message for each picture that is refused.
 * @returns {Promise<import("./replies.js").Changed>}
 */
async function sendPhotographs(address, pictures, refusals) {
  /** @type {string[]} */
  const names = [];
  for (const file of pictures) {
    await upload(`${address}api/upload/photograph`, file).then(
      (stored) => names.push(stored.name),
      (error) => refusals.push(error.message),
    );
  }
  if (!names.length) throw new Error(lines(refusals));
  return ask(`${address}api/photographs`, { names });
}

/**
 * Asks for a title, and opens a new deck that has the list and the photographs that came with it.
 * @param {File} list
 * @param {SortedFiles} files
 * @param {string} like The name of the deck whose settings it starts with, if any.
 */
export async function deckFromList(list, { pictures, refusal }, like) {
  const suggested = list.name.replace(/\.[^.]*$| \(Responses\)| - Form Responses \d+| ?\(\d+(-\d+)?\)/gi, "");
  const note = like && phrase("dropping.same_settings");
  const title = await typedTitle(
    phrase("dropping.new_deck_from", { name: list.name }),
    suggested,
    phrase("dropping.make_new_deck"),
    note,
  );
  if (!title) return;
  await openNewDeck(async () => {
    const { address, news } = await upload("/api/shelf/list", list, { title, like });
    const refusals = [refusal];
    if (!pictures.length) return { address, news, trouble: lines(refusals) };
    return sendPhotographs(address, pictures, refusals).then(
      (changed) => ({ address, news: lines([news, changed.news]), trouble: lines(refusals) }),
      (error) => ({ address, news, trouble: messageOf(error) }),
    );
  });
}

/**
 * Returns whether the list was a newer export of this deck's form, whose answers are now in the deck.
 * @param {File} list
 */
async function addedAnswers(list) {
  if (!deck().list) return false;
  const changed = await inTurn(() => upload("api/upload/answers", list));
  return "merged" in changed && changed.merged;
}

/**
 * Returns whether the list has become this deck's. A class's deck never takes another list.
 * @param {File} list
 */
async function usedAsOwnList(list) {
  const { cards, list: own } = deck();
  const letters = (/** @type {string} */ name) =>
    name.replace(/^.*\/|( ?\(\d+\)|-\d+)?\.[^.]*$|[^\p{L}\p{N}]/gu, "");
  const isNamesake = own && !own.has_authors && letters(own.name) === letters(list.name);
  const question = phrase("dropping.is_newer_version", { name: list.name });
  if (
    cards &&
    !(isNamesake && (await confirmed(question, phrase("dropping.use_here"), phrase("dropping.another_deck"))))
  )
    return false;
  await inTurn(() => upload("api/upload/list", list));
  return true;
}

/**
 * A newer export adds its answers, another list makes a new deck, and photographs find their cards.
 * @param {File[]} files
 */
export async function takeFiles(files) {
  try {
    const sorted = sortedFiles(files, deck());
    const { list, pictures } = sorted;
    if (list && !(await addedAnswers(list)) && !(await usedAsOwnList(list))) {
      return await deckFromList(list, sorted, decodeURIComponent(location.pathname.split("/")[2] ?? ""));
    }
    const [listNews, refusals] = [list ? store.news : null, [sorted.refusal]];
    const withListNews = (/** @type {import("./replies.js").Changed} */ changed) => ({
      ...changed,
      news: lines([listNews, changed.news]),
    });
    if (pictures.length) await inTurn(() => sendPhotographs("", pictures, refusals).then(withListNews));
    if (lines(refusals)) throw new Error(lines(refusals));
  } catch (error) {
    update({ trouble: messageOf(error) });
  }
  scrollTo(0, 0);
}

/**
 * @param {Card} card
 * @param {File} file
 */
export function setPicture(card, file) {
  const then = sight();
  return inTurn(() => upload("api/upload/picture", file, { row: `${rowOf(card)}`, seen: seenSince(then) }));
}

/**
 * @param {string} selector
 * @param {string} label
 * @param {(files: File[]) => unknown} take
 * @param {{accept?: string, multiple?: boolean}} [options]
 */
export function chooser(selector, label, take, options = {}) {
  const input = h("input", { type: "file", hidden: true, ...options });
  input.addEventListener("change", () => {
    const files = [...input.files];
    input.value = "";
    if (files.length) take(files);
  });
  return [button(selector, label, () => input.click(), { "data-key": label }), input];
}

// What was typed is kept, in case the list is refused or the title is cancelled.
let typedList = "";

/**
 * A list that is typed or pasted takes the same way as a file.
 * @param {(files: File[]) => unknown} take
 */
function typeList(take) {
  const box = { rows: 12, required: true, autofocus: true, spellcheck: false };
  const field = inputField(phrase("dropping.how_to_type"), box, "textarea");
  const input = /** @type {HTMLTextAreaElement} */ (field.lastChild);
  input.value = typedList;
  const dialog = openForm(phrase("dropping.type_list"), field, phrase("shelf.make_deck"), () => {
    const file = new File([input.value], `${phrase("dropping.typed_list")}.txt`);
    dialog.addEventListener("close", () => take([file]));
  });
  dialog.addEventListener("close", () => {
    typedList = input.value;
  });
}

/** @param {(files: File[]) => unknown} take */
export const dropZone = (take) =>
  h(
    "div.drop-zone",
    {},
    h(
      "p",
      {},
      h("strong", {}, phrase("dropping.drop_list_here")),
      h("br", {}),
      phrase("dropping.kinds_of_list"),
    ),
    h(
      "div.actions",
      {},
      chooser("", phrase("dropping.choose_list"), take, { multiple: true }),
      button("", phrase("dropping.type_list"), () => typeList(take)),
    ),
  );

/**
 * @param {HTMLElement} target
 * @param {(files: File[]) => unknown} take
 */
export function acceptDrops(target, take) {
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    target.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      target.classList.toggle("dropping", type === "dragover");
      if (type === "drop" && event.dataTransfer.files.length) take([...event.dataTransfer.files]);
    });
  }
}
