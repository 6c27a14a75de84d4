// Choosing how the deck prints, with a look at the PDF's own first pages.

import { ask } from "../api.js";
import { fill, h } from "../dom.js";
import { phrase } from "../play/words.js";
import { banner } from "./banners.js";
import { deck } from "./changes.js";
import { box, calibration, downloadLink, printRun, printShop } from "./paper.js";
import { settingsForm } from "./settings.js";

export function printView() {
  const [result, sheets] = [h("div", { "aria-live": "polite" }), h("div.sheets")];
  const options = settingsForm(["layout", "backs", "paper", "language", "template", "card_size"], { help: false });
  const authors = settingsForm(["figures", "show_author"], { help: false });
  const run = printRun(draw);
  const [above, below] = [[options, authors, run, printShop()], [calibration(), box()]];
  // It is never replaced, since leaving a box to press it redraws the rest between press and release.
  const download = downloadLink(".primary.large", "", () => `deck.pdf?${run.query()}`);
  download.hidden = true;
  let latest = 0;

  async function draw() {
    const [number, query] = [++latest, run.query()];
    sheets.ariaBusy = result.ariaBusy = "true";
    const job = await ask(`api/print?${query}`).catch((error) => ({ fault: error.message }));
    if (number !== latest) return;
    sheets.ariaBusy = result.ariaBusy = null;
    download.hidden = Boolean(job.fault);
    download.href = `deck.pdf?${query}`;
    download.lastChild.textContent = phrase("printing.download", { count: job.pages ?? 0 });
    fill(result, job.fault ? banner("fault", job.fault) : ready(job, query));
    fill(
      sheets,
      job.previews?.map((src, index) =>
        preview(`${src}?${query}`, phrase("printing.page", { number: index + 1, total: job.pages })),
      ),
    );
  }
  function update() {
    authors.element.hidden = !deck().list?.has_authors;
    for (const part of [...above, ...below]) part.update();
    draw();
  }
  const elements = (parts) => parts.map((part) => part.element);
  const heading = h("h1", {}, phrase("page.print"));
  const panel = h("div.panel", {}, heading, elements(above), download, result, elements(below));
  return { element: h("section.printing", {}, panel, sheets), update };
}

function ready({ sets, advice, misprints }, query) {
  return [
    sets > 1 && banner("note", phrase("printing.sets_made", { count: sets })),
    query.has("only") && banner("note", phrase("printing.reprint_made")),
    h(
      "ol.advice",
      {},
      advice.map((line) => h("li", {}, line)),
    ),
    misprints.map((problem) => banner("caution", problem)),
  ];
}

function preview(src, caption) {
  return h("figure", {}, h("img", { src, alt: caption }), h("figcaption", { "aria-hidden": true }, caption));
}
