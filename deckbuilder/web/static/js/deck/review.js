// The figures that a class handed in, beside the reference.

import { ask } from "../api.js";
import { button, fill, h } from "../dom.js";
import { phrase } from "../play/words.js";
import { confirmed } from "./asking.js";
import { banner } from "./banners.js";
import { deck, inTurn, messageOf } from "./changes.js";
import { fileLink } from "./downloads.js";
import { chooser, takeFiles, upload } from "./dropping.js";
import { marking, marksSaved, savesBegun } from "./marks.js";
import { attempt, update as updateStore } from "./store.js";

/** @import {Made, ReviewedRow} from "./replies.js" */

/**
 * @param {ReviewedRow} row
 * @param {HTMLElement | false} marks
 */
function handIn({ author, species, where, figures, findings }, marks) {
  const labelOf = (/** @type {string} */ column) => figures.find((each) => each.column === column)?.label;
  return h(
    "li.panel",
    {},
    h("div", {}, h("strong", {}, author), h("p", {}, h("i", {}, species)), h("p.source", {}, where)),
    h(
      "div",
      {},
      h(
        "div.actions",
        {},
        figures.map(({ label, verdict }) =>
          h(`span.verdict.${verdict}`, {}, phrase(`downloads.verdict_${verdict}`, { label })),
        ),
      ),
      findings.map(({ column, given, message }) =>
        h(
          "p",
          {},
          h("strong", {}, labelOf(column) ?? phrase("editing.species"), given && ` “${given}”`, ": "),
          message,
        ),
      ),
      marks,
    ),
  );
}

/** @param {unknown} error */
const showTrouble = (error) => updateStore({ trouble: messageOf(error) });

/** @param {File[]} files */
async function bringBack([file]) {
  const changed = await inTurn(() => upload("api/upload/answers", file));
  if (!("merged" in changed && changed.merged))
    throw new Error(phrase("review.not_a_review", { name: file.name }));
}

/**
 * @param {Made & {rows: ReviewedRow[]}} review
 * @param {() => unknown} redraw
 */
function reviewed({ rows, files, notes }, redraw) {
  const savesBefore = savesBegun();
  const links = [phrase("downloads.workbook"), phrase("downloads.slips")].map((label, place) => {
    const link = fileLink(files[place], label);
    // Once something has been typed, the files are made again.
    const downloadAfresh = attempt(async () => {
      await marksSaved();
      fileLink((await ask("api/review", {})).files[place]).click();
    });
    link.addEventListener("click", (/** @type {Event} */ event) => {
      if (savesBegun() > savesBefore) downloadAfresh(event);
    });
    return link;
  });
  const doubtful = rows.filter((row) => row.findings.length);
  const shown = [...doubtful, ...rows.filter((row) => !row.findings.length)];
  const isStudentsFirst = (/** @type {ReviewedRow} */ row) =>
    shown.find((each) => each.code === row.code) === row;
  return [
    h(
      "div.heading",
      {},
      h("p", {}, phrase("downloads.handed_in", { count: rows.length, doubtful: doubtful.length })),
      h(
        "div.actions",
        {},
        links,
        chooser(".small", phrase("review.bring_back"), (chosen) => bringBack(chosen).catch(showTrouble)),
      ),
    ),
    h(
      "ul.hand-ins",
      {},
      shown.map((row) => handIn(row, isStudentsFirst(row) && marking(row, redraw))),
    ),
    notes.map((note) => h("p.source", {}, note)),
  ];
}

const nothingToReview = () =>
  h(
    "div.drop-zone",
    {},
    h("p", {}, phrase("downloads.nothing_to_review")),
    h("p.quiet", {}, phrase("downloads.where_brief_is")),
    chooser("", phrase("dropping.choose_list"), takeFiles, { multiple: true }),
  );

async function forgetClass() {
  const { lines } = await ask("api/forget");
  const question = [phrase("downloads.confirm_forgetting"), ...lines].join("\n\n");
  if (await confirmed(question, phrase("downloads.forget_class"), phrase("page.keep_it")))
    await inTurn(() => ask("api/forget", { lines }));
}

export function reviewView() {
  const body = h("div", { "aria-live": "polite" });
  let latest = 0;
  async function update() {
    const number = ++latest;
    if (!deck().list?.has_typed_figures) return fill(body, nothingToReview());
    // A box that is taken off the page would not report what was being typed in it.
    if (document.activeElement instanceof HTMLElement && body.contains(document.activeElement))
      document.activeElement.blur();
    fill(body, h("p.quiet", {}, phrase("downloads.checking")));
    await marksSaved();
    const content = await ask("api/review", {}).then(
      (review) => reviewed(review, update),
      (error) => banner("fault", messageOf(error)),
    );
    if (number === latest) fill(body, content);
  }
  const forget = button(".danger.small", `${phrase("downloads.forget_class")}…`, attempt(forgetClass));
  return {
    element: h("section", {}, h("div.heading", {}, h("h1", {}, phrase("page.review")), forget), body),
    update,
  };
}
