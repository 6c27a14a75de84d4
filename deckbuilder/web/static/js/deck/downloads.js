// Handouts and exports, each made when it is asked for.

import { ask } from "../api.js";
import { button, fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { phrase } from "../play/words.js";
import { banner } from "./banners.js";
import { allSaved, messageOf } from "./changes.js";
import { attempt } from "./store.js";

/** @import {Link, Made, Offer} from "./replies.js" */

const GAMES = ["html", "scorm"];

// Files have English names in every language, so those that come in a set are labelled by what they are.
const KINDS = /^(lesson|worksheet|answer-key|plot|tree|quiz|student-brief|form-questions)\b.*\.(\w+)$/;

/** @param {string} name */
function fileLabel(name) {
  const [, kind, ending] = KINDS.exec(name) ?? [];
  return kind ? `${phrase(`downloads.file_${kind.replace("-", "_")}`)} (${ending})` : name;
}

/** @param {Link} file */
export const fileLink = ({ text, url }, label = fileLabel(text)) =>
  h("a.button.small", { href: url, download: text, title: text }, icon("download"), label);

/** @param {Offer} offer */
export function offerRow({ label, about, route, ask: asked }) {
  const result = h("div.made", { "aria-live": "polite" });
  async function make() {
    await allSaved();
    /** @type {Made} */
    const { files, notes } = await ask(route, asked);
    const links = files.map((file) => fileLink(file));
    fill(
      result,
      h("div.actions", {}, links),
      notes.map((note) => h("p.source", {}, note)),
    );
    if (links.length === 1) links[0].click();
  }
  const refused = (/** @type {unknown} */ error) => fill(result, banner("fault", messageOf(error)));
  return h(
    "li",
    {},
    h("div", {}, h("strong", {}, label), h("p.source", {}, about)),
    button(".small", phrase("downloads.get_it"), attempt(make, refused), {
      "aria-label": `${phrase("downloads.get_it")}: ${label}`,
    }),
    result,
  );
}

/**
 * @param {string} title
 * @param {unknown[]} content
 */
const panel = (title, ...content) => h("div.panel", {}, h("h2", {}, title), content);

/** @param {unknown} games */
const howPupilsPlay = (games) =>
  panel(
    phrase("downloads.to_let_pupils_play"),
    h(
      "ul.findings",
      {},
      h("li", {}, phrase("downloads.play_here")),
      h("li", {}, h("a", { href: "#class" }, phrase("class.heading"))),
      h("li", {}, phrase("downloads.play_at_home")),
    ),
    games,
  );

export function downloadsView() {
  const body = h("div.report", {});
  async function update() {
    try {
      const { handouts, exports } = await ask("api/downloads");
      const list = (/** @type {Offer[]} */ offers) => h("ul.offers", {}, offers.map(offerRow));
      const isGame = (/** @type {Offer} */ offer) => GAMES.includes(offer.ask.format);
      const others = exports.filter((/** @type {Offer} */ offer) => !isGame(offer));
      fill(
        body,
        panel(phrase("downloads.for_the_lesson"), list(handouts)),
        h(
          "div",
          {},
          howPupilsPlay(list(exports.filter(isGame))),
          panel(phrase("downloads.exports"), list(others)),
        ),
      );
    } catch (error) {
      fill(body, banner("fault", messageOf(error)));
    }
  }
  return {
    element: h("section", {}, h("div.heading", {}, h("h1", {}, phrase("page.downloads"))), body),
    update,
  };
}
