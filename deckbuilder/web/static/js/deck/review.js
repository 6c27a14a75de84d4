// The figures that a class handed in, beside the reference.

import { ask } from "../api.js";
import { button, fill, h } from "../dom.js";
import { phrase } from "../play/words.js";
import { confirmed } from "./asking.js";
import { banner } from "./banners.js";
import { deck, inTurn, messageOf } from "./changes.js";
import { fileLink } from "./downloads.js";
import { chooser, takeFiles } from "./dropping.js";
import { attempt } from "./store.js";

/** @import {Made, ReviewedRow} from "./replies.js" */

/** @param {ReviewedRow} row */
function handIn({ author, species, where, figures, findings }) {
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
    ),
  );
}

/** @param {Made & {rows: ReviewedRow[]}} review */
function reviewed({ rows, files: [workbook, slips], notes }) {
  const doubtful = rows.filter((row) => row.findings.length);
  return [
    h(
      "div.heading",
      {},
      h("p", {}, phrase("downloads.handed_in", { count: rows.length, doubtful: doubtful.length })),
      h(
        "div.actions",
        {},
        fileLink(workbook, phrase("downloads.workbook")),
        fileLink(slips, phrase("downloads.slips")),
      ),
    ),
    h("ul.hand-ins", {}, [...doubtful, ...rows.filter((row) => !row.findings.length)].map(handIn)),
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
    fill(body, h("p.quiet", {}, phrase("downloads.checking")));
    const content = await ask("api/review", {}).then(reviewed, (error) => banner("fault", messageOf(error)));
    if (number === latest) fill(body, content);
  }
  const forget = button(".danger.small", `${phrase("downloads.forget_class")}…`, attempt(forgetClass));
  return {
    element: h("section", {}, h("div.heading", {}, h("h1", {}, phrase("page.review")), forget), body),
    update,
  };
}
