// Choosing how the deck prints, with a look at the PDF's own first pages.

import { ask } from "../api.js";
import { counted, fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { banner } from "./banners.js";
import { settingsForm } from "./settings.js";

export function printView() {
  const [result, sheets] = [h("div", { "aria-live": "polite" }), h("div.sheets")];
  const options = settingsForm(["layout", "paper", "backs", "template", "language", "card_size"], { help: false });
  const authors = settingsForm(["figures", "show_author"], { help: false });
  authors.element.hidden = true;
  let latest = 0;

  async function update() {
    const number = ++latest;
    options.update();
    authors.update();
    sheets.ariaBusy = "true";
    const job = await ask("api/print").catch((error) => ({ fault: error.message }));
    if (number !== latest) return;
    sheets.ariaBusy = null;
    if (!job.fault) authors.element.hidden = !job.has_authors;
    fill(result, job.fault ? banner("fault", job.fault) : ready(job));
    fill(
      sheets,
      job.previews?.map((src, index) => preview(src, `Page ${index + 1} of ${job.pages}`)),
    );
  }
  const panel = h("div.panel", {}, h("h1", {}, "Print"), options.element, authors.element, result);
  return { element: h("section.printing", {}, panel, sheets), update };
}

function ready({ pages, advice, misprints }) {
  return [
    h(
      "a.button.primary.large",
      { href: "deck.pdf", download: "deck.pdf", "data-key": "download" },
      icon("download"),
      `Download the PDF, ${counted(pages, "page")}`,
    ),
    h(
      "ol.advice",
      {},
      advice.map((line) => h("li", {}, line)),
    ),
    misprints.map((problem) => banner("caution", problem)),
    h("p.source", {}, "Your choices are kept for next time, in deck.toml."),
  ];
}

function preview(src, caption) {
  return h("figure", {}, h("img", { src, alt: `${caption} of the PDF` }), h("figcaption", {}, caption));
}
